"""Each game of a batch is the numbered game that ``Game2048`` or ``DropMerge`` plays."""

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from dropmerge import DropMerge, Game2048, Rules2048
from dropmerge._core import engine
from tests.helpers import (
    BOARDS_2048,
    EVERY_DROP_BOARD,
    STANDARD_BOARDS,
    Board,
    climb_to_the_final_tile,
)
from tests.rl.helpers import (
    HOUSES,
    LARGE,
    House,
    episode_number,
    make,
    make_vector,
    mask_of,
    observation_of,
    plain,
    random_legal,
)

EVERY_2048_BOARD = [House(Rules2048(x, y)) for x in range(2, 9) for y in range(2, 9)]
EVERY_BOARD = EVERY_2048_BOARD + EVERY_DROP_BOARD


class Shadow:
    """The games of a vector environment, played one by one."""

    def __init__(self, board, envs, seed, games=None):
        self.board, self.envs = board, envs
        self.origins = [(seed + index) % 2**32 for index in range(envs.num_envs)]
        self.episodes = [0] * envs.num_envs
        self.games = games or [board.new(origin) for origin in self.origins]
        self.check(*envs.reset(seed=seed, options={"position": games}))

    def check(self, observations, info):
        assert observations.tolist() == [observation_of(game) for game in self.games]
        assert info["action_mask"].tolist() == [mask_of(self.board, game) for game in self.games]
        assert info["seed"].tolist() == [game.seed for game in self.games]
        assert observations in self.envs.observation_space

    def restart(self, index):
        self.episodes[index] += 1
        number = episode_number(self.origins[index], self.episodes[index])
        self.games[index] = self.board.new(number)

    def step(self, actions):
        mode = self.envs.metadata["autoreset_mode"]
        observations, rewards, terminated, truncated, info = self.envs.step(actions)
        assert not truncated.any()
        last_info = info.get("final_info", info)
        assert ("score" in last_info) == terminated.any()
        for index, game in enumerate(self.games):
            if game.is_over and mode is AutoresetMode.NEXT_STEP:
                assert (rewards[index], terminated[index]) == (0, False)
                self.restart(index)
                continue
            score = game.score
            game.play(self.board.moves[actions[index]])
            assert (rewards[index], terminated[index]) == (game.score - score, game.is_over)
            if game.is_over:
                result = last_info["score"][index], last_info["max_tile"][index]
                assert result == (game.score, game.max_tile)
            if game.is_over and mode is AutoresetMode.SAME_STEP:
                assert info["final_obs"][index].tolist() == observation_of(game)
                assert info["final_info"]["seed"][index] == game.seed
                self.restart(index)
        self.check(observations, info)
        if terminated.any() and mode is AutoresetMode.DISABLED:
            for index in np.flatnonzero(terminated):
                self.restart(index)
            self.check(*self.envs.reset(options={"reset_mask": terminated}))

    def play(self, steps):
        """Random actions, of which some are refused."""
        random = np.random.default_rng(0)
        for _ in range(steps):
            masks = self.envs.action_masks()
            self.step(random_legal(random, masks | (random.random(masks.shape) < 0.2)))


def random_start(board, seed):
    """A crowded position of large and small tiles, with many that can merge."""
    random = np.random.default_rng(seed)
    lowest = random.integers(1, 22)

    def tiles(*shape):
        return 2 ** random.integers(lowest, lowest + 4, shape)

    while True:
        if board.game == "2048":
            kept = random.random((board.rows, board.columns)) < 0.8
            game = Game2048.from_board(tiles(*kept.shape) * kept, seed=seed)
        else:
            stacks = [tiles(random.integers(board.rows + 1)) for _ in range(board.columns)]
            spare = random.integers(3)
            game = DropMerge.from_stacks(
                stacks, *tiles(2), rows=board.rows, discards=spare, seed=seed
            )
        if not game.is_over:
            return game


@pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.value)
def test_episodes_follow_each_other_in_every_autoreset_mode(board, mode, path):
    count, steps = (3, 1000) if board == Board("2048", 5, 5) else (35, 150)
    shadow = Shadow(board, make_vector(board, count, autoreset_mode=mode), seed=482137)
    shadow.play(steps)
    assert any(shadow.episodes)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("house", HOUSES, ids=str)
def test_episodes_follow_each_other_under_house_rules(house, mode, path):
    shadow = Shadow(house, make_vector(house, 17, autoreset_mode=mode), seed=482137)
    shadow.play(150)
    assert any(shadow.episodes)
    assert shadow.envs.positions == tuple(game.position for game in shadow.games)


@pytest.mark.parametrize("board", [*STANDARD_BOARDS, *HOUSES, LARGE, Board("drop", 8, 8)], ids=str)
def test_a_large_batch_plays_as_the_portable_path_does(board, monkeypatch):
    """Only a large batch takes the widest vectors, where the processor has them."""
    count = engine.lib.DM_BATCH_WIDEST_FROM + 37
    limits = {"max_episode_steps": 130, "max_refusals": 4}
    fastest = make_vector(board, count, **limits)
    monkeypatch.setattr(engine, "ENGINE", engine.new_engine(portable=True))
    portable, random = make_vector(board, count, **limits), np.random.default_rng(0)
    starts = [random_start(board, seed) for seed in range(9)] * (count // 9)
    np.testing.assert_equal(
        *(envs.reset(seed=1, options={"position": starts}) for envs in (fastest, portable))
    )
    for _ in range(150):
        actions = random.integers(len(board.moves), size=count)
        np.testing.assert_equal(fastest.step(actions), portable.step(actions))
    np.testing.assert_equal(fastest.afterstates(), portable.afterstates())


@pytest.mark.parametrize("count", [1, 7, 16, 31, 32, 33, 64, 101])
def test_the_batch_size_changes_no_game(board, count, path):
    Shadow(board, make_vector(board, count), seed=2**32 - 5).play(12)


@pytest.mark.parametrize("board", EVERY_BOARD, ids=str)
def test_every_board_plays_on_from_crowded_positions(board, path):
    games = [random_start(board, seed) for seed in range(37)]
    Shadow(board, make_vector(board, len(games)), 0, games).play(12)


@pytest.mark.parametrize("board", [*BOARDS_2048, House(Rules2048(8, 8))], ids=str)
def test_every_pattern_of_a_row_slides_in_every_direction(board, path):
    size = board.rows
    tiles = np.array([0, 2, 4, 8] if size < 8 else [0, 2])
    rows = tiles[np.indices([len(tiles)] * size).reshape(size, -1).T][1:]
    for action in range(4):
        grids = [np.rot90(np.pad([row], [(1, size - 2), (0, 0)]), 3 - action) for row in rows]
        games = [Game2048.from_board(grid, seed=seed) for seed, grid in enumerate(grids)]
        Shadow(board, make_vector(board, len(games)), 0, games).step(np.full(len(games), action))


@pytest.mark.parametrize("board", STANDARD_BOARDS + HOUSES, ids=str)
def test_a_single_environment_plays_the_numbered_games(board, path):
    env, random = make(board), np.random.default_rng(0)
    for episode in range(3):
        observation, info = env.reset(seed=None if episode else 482137)
        assert info["seed"] == episode_number(482137, episode)
        game = board.new(info["seed"])
        assert observation.tolist() == observation_of(game)
        while not game.is_over:
            action, score = random.integers(len(board.moves)), game.score
            game.play(env.action_to_move(action))
            info = {"action_mask": mask_of(board, game), "seed": game.seed}
            info |= {"score": game.score, "max_tile": game.max_tile}
            expected = [observation_of(game), game.score - score, game.is_over, False, info]
            assert plain(env.step(action)) == expected
        assert env.position == game.position


@pytest.mark.parametrize(("size", "rank"), [(3, 9), (4, 16), (5, 25), (4, 29)])
def test_the_largest_tiles_are_within_bounds_and_score_exactly(size, rank, path):
    grid = np.zeros((size, size), int)
    grid[0, :2] = 2**rank
    board, games = Board("2048", size, size), [Game2048.from_board(grid, seed=0)]
    Shadow(board, make_vector(board, 1), 0, games).step([3])
    assert games[0].max_tile == games[0].score == 2 ** (rank + 1)


def test_a_large_board_scores_tiles_beyond_32_bits_exactly(path):
    """No start is allowed near them, so the position goes straight into the batch."""
    envs = make_vector(LARGE, 1)
    envs.reset(seed=0)
    observation = envs._batch.observation_of(0)
    observation[...] = 0
    observation[0, :4] = [32, 32, 1, 1]
    after, rewards, *_ = envs.step([3])
    assert after in envs.observation_space
    assert (after[0, 0, :2].tolist(), rewards[0]) == ([33, 2], 2**33 + 4)


def test_the_most_discards_and_one_more_are_within_bounds(path):
    games = [DropMerge.from_stacks([[32], []], now=32, next=2, discards=99, seed=0)]
    board = Board("drop", 2, 6)
    Shadow(board, make_vector(board, 1), 0, games).step([0])
    assert games[0].discards_left == 100


def test_the_final_tile_ends_a_game_of_drop_merge(path):
    """No start is allowed near it, so the position goes straight into the batch."""
    game = climb_to_the_final_tile(DropMerge)
    last, score = game.history[-1], game.score
    game.undo()
    envs = make_vector(Board("drop", 8, 8), 1)
    envs.reset(seed=0)
    envs._batch.observation_of(0)[...] = observation_of(game)
    observations, rewards, terminated, _, info = envs.step([last])
    assert observations in envs.observation_space
    assert (observations[0, :64].max(), rewards[0], terminated[0]) == (40, score - game.score, True)
    assert not info["action_mask"].any()
