"""The figures that a right engine shows. The seeds are fixed, so no verdict changes by chance.

The reference plays fewer games, under bounds that widen to match.
"""

import itertools
import random
import statistics
from collections import Counter

import pytest

from dropmerge import DISCARD, reference
from tests.helpers import DROP_BOARDS, assert_share, play_randomly, tiles, top_row


@pytest.fixture
def sample(implementation):
    return lambda size: range(size // 20 if implementation is reference else size)


def spawn_after(game, move):
    assert game.play(move)
    return game.last_turn.new_tile


def test_one_opening_tile_in_ten_is_a_4(Game2048, sample):
    fours = Counter(tiles(Game2048(size=3, seed=seed)).count(4) for seed in sample(20_000))
    assert_share(fours[1] + 2 * fours[2], 2 * fours.total(), 0.1)
    assert_share(fours[2], fours.total(), 0.01)


def test_a_spawn_is_a_4_one_time_in_ten_and_favours_no_cell(Game2048, sample):
    start = Game2048.from_board(top_row([8, 0, 0]))
    new_tiles = [spawn_after(start.copy(seed=seed), "right") for seed in sample(10_000)]
    assert_share(sum(tile.value == 4 for tile in new_tiles), len(new_tiles), 0.1)
    cells = Counter(tile.cell for tile in new_tiles)
    assert len(cells) == 8
    for hits in cells.values():
        assert_share(hits, len(new_tiles), 1 / 8)


def test_every_seed_has_its_own_first_12_spawns(Game2048, implementation):
    seeds = range(200 if implementation is reference else 30_000)
    sequences = set()
    for seed in seeds:
        game = Game2048(seed=seed)
        # The moves depend on the board alone, so other positions mean other spawns.
        positions = [game.position]
        for _ in range(10):
            game.play(game.legal_moves[0])
            positions.append(game.position)
        sequences.add(hash(tuple(positions)))
    assert len(sequences) == len(seeds)


def test_near_seeds_agree_no_more_than_distant_ones(Game2048, sample):
    def choices(seed):
        """Which of six empty cells each of the first two spawns takes."""
        first = Game2048.from_board(top_row([8, 16, 32]), seed=seed)
        second = Game2048.from_board(top_row([8, 16, 0]), seed=seed)
        second.play("right", spawn=(0, 0, 2))
        return [spawn_after(game, "down").cell for game in (first, second)]

    near = [choices(seed) for seed in sample(3000)]
    distant = [choices(seed + 1_000_000) for seed in sample(3000)]
    for others in near[1:], distant:
        for turn, other_turn in itertools.product((0, 1), repeat=2):
            same = [a[turn] == b[other_turn] for a, b in zip(near, others, strict=False)]
            assert_share(sum(same), len(same), 1 / 6)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_the_board_and_the_score_account_for_every_spawn(Game2048, size):
    game = Game2048(size=size, seed=21)
    spawned = tiles(game)
    while not game.is_over and game.move_count < 300:
        spawned.append(play_randomly(game, 1, seed=game.move_count).last_turn.new_tile.value)
    assert sum(tiles(game)) == sum(spawned)
    built = sum(tile * (tile.bit_length() - 2) for tile in tiles(game))
    assert game.score == built - 4 * spawned.count(4)


def deal(DropMerge, biggest, seed):
    game = DropMerge.from_stacks([[biggest], []], now=2, next=2, seed=seed)
    game.play(DISCARD)
    return game.next


@pytest.mark.parametrize(("biggest", "bonus", "lots"), [(64, 16, 7), (2048, 512, 17)])
def test_deals_come_at_their_odds(DropMerge, sample, biggest, bonus, lots):
    dealt = Counter(deal(DropMerge, biggest, seed) for seed in sample(8000))
    assert (max(dealt), len(dealt)) == (bonus, (lots + 1) // 2)
    for tile, hits in dealt.items():
        assert_share(hits, dealt.total(), (1 if tile == bonus else 2) / lots)


@pytest.mark.parametrize(("biggest", "agreement"), [(32, 0.74), (1024, 0.90)])
def test_a_player_one_doubling_ahead_mostly_gets_the_same_tile(
    DropMerge, sample, biggest, agreement
):
    seeds = sample(3000)
    same = sum(deal(DropMerge, biggest, s) == deal(DropMerge, 2 * biggest, s) for s in seeds)
    assert_share(same, len(seeds), agreement)


def drop_at_random(game, choose):
    """Discards only when stuck. Returns the number of drops."""
    drops = 0
    while legal := game.legal_moves:
        columns = legal[:-1] if legal[-1] == DISCARD else legal
        game.play(choose(columns) if columns else DISCARD)
        drops += bool(columns)
    return drops


@pytest.mark.parametrize(
    ("board", "mean_drops", "median_score"),
    list(zip(DROP_BOARDS, [39, 62, 89], [212, 356, 520], strict=True)),
    ids=str,
)
def test_random_drops_last_and_score_as_expected(
    implementation, sample, board, mean_drops, median_score
):
    choose = random.Random(0).choice
    games = [board.new(seed, implementation) for seed in sample(1500)]
    drops = [drop_at_random(game, choose) for game in games]
    rounding = 0.5
    margin = 4 * statistics.stdev(drops) / len(drops) ** 0.5 + rounding
    assert statistics.fmean(drops) == pytest.approx(mean_drops, abs=margin)
    sides = Counter((game.score > median_score) - (game.score < median_score) for game in games)
    assert_share(sides[1] + sides[0] / 2, len(games), 0.5)
    if board.columns == 4:
        assert_share(sum(game.max_tile == 32 for game in games), len(games), 0.66)
        assert sum(game.max_tile > 128 for game in games) <= 1
