"""``hint(target=)``: each move's chance of a tile."""

import lzma

import pytest

from dropmerge import DISCARD, DropMerge, Game2048, Rules2048, read_position, solve
from dropmerge._hints import search
from tests.helpers import DATA, play_randomly

ONE_DROP_FROM_64 = DropMerge.from_stacks([[32, 16, 8, 4, 2], [], []], now=2, next=4, rows=5)


def midgame(seed, moves=60):
    game = DropMerge(3, 5, seed=seed)
    while game.move_count < moves:
        game.play(game.hint(depth=1).move)
    return game


@pytest.mark.parametrize("limits", [{}, {"depth": 3}, {"nodes": 5000}, {"time": 0.002}], ids=str)
def test_every_legal_move_has_a_chance_and_the_hint_has_the_best(limits):
    game = midgame(1)
    hint = game.hint(target=1024, **limits)
    assert hint.unit == "chance"
    assert set(hint.values) == set(game.legal_moves)
    assert all(0 <= chance <= 1 for chance in hint.values.values())
    assert hint.values[hint.move] == pytest.approx(max(hint.values.values()), abs=0.002)


def test_a_further_tile_has_less_chance():
    game = midgame(2)
    chances = [max(game.hint(target=2**rank).values.values()) for rank in (9, 10, 11, 12, 30)]
    assert chances == sorted(chances, reverse=True)
    assert chances[0] > 0.5 > 0.001 > chances[-1]


def test_a_win_is_taken_at_once():
    hint = ONE_DROP_FROM_64.hint(target=64)
    assert (hint.move, hint.values[0], hint.risk[0]) == (0, 1, 0)


def test_a_win_that_ends_the_game_is_still_a_win():
    stacks = [[2, 4, 8, 256, 128], [8, 16, 32, 64, 4], [2, 4, 8, 16, 32]]
    game = DropMerge.from_stacks(stacks, now=128, next=2, rows=5, discards=0)
    assert game.hint(target=512).values == {0: 1}


def test_a_move_that_leaves_next_nowhere_to_go_has_no_chance():
    stacks = [[4, 8, 16, 32], [4, 8, 16, 32, 64], [2, 4, 16, 32, 64]]
    game = DropMerge.from_stacks(stacks, now=8, next=2, rows=5, discards=0)
    assert game.hint(target=128).values == {0: 0}


@pytest.mark.parametrize("target", [64, 2**30], ids=["sure", "hopeless"])
def test_between_equal_chances_it_plays_for_the_whole_game(target):
    game = DropMerge.from_stacks([[16, 2], [32, 8], [4]], now=8, next=2, rows=5, discards=9)
    hint, plain = game.hint(target=target, depth=3), game.hint(depth=3)
    assert hint.values[DISCARD] == pytest.approx(hint.values[hint.move], abs=1e-4)
    assert hint.move == plain.move == 1


def test_the_chances_of_one_depth_are_the_mean_of_those_before():
    def chances(position, depth):
        return search.search(position, depth=depth, target=512, prune=False).values

    def best(position):
        if position.max_tile >= 512 or position.is_over:
            return position.max_tile >= 512
        return max(chances(position, 1).values())

    for game in [midgame(3), midgame(4, 100), play_randomly(DropMerge(3, 5, seed=5), 25)]:
        expected = {
            move: sum(
                odds * best(dealt) for dealt, odds in game.position.afterstate(move)[0].outcomes()
            )
            for move in game.legal_moves
        }
        assert chances(game.position, 2) == pytest.approx(expected, abs=1e-5)


def test_a_target_leaves_no_trace_in_the_next_hint():
    game = midgame(6)
    plain, aimed = game.hint(), game.hint(target=512)
    game.hint(target=1024)
    assert (game.hint(target=512), game.hint()) == (aimed, plain)


def test_threads_change_no_chance():
    game = midgame(7)
    alone, shared = (game.hint(target=1024, depth=4, time=20, threads=n) for n in (1, 3))
    assert (alone.move, alone.values) == (shared.move, shared.values)


@pytest.mark.parametrize(
    ("target", "error", "cause"),
    [
        (32, ValueError, "already reached.*next tile to play for is 64"),
        (16, ValueError, "already reached"),
        (100, ValueError, "power of two.*100"),
        (0, ValueError, "power of two"),
        (-64, ValueError, "power of two"),
        (2**31, ValueError, "power of two"),
        (64.0, TypeError, "integer"),
        ("64", TypeError, "integer"),
        (True, TypeError, "integer"),
    ],
)
def test_a_bad_target_is_refused(target, error, cause):
    with pytest.raises(error, match=cause):
        ONE_DROP_FROM_64.hint(target=target)


def test_an_evaluator_that_knows_no_chances_invents_none(tmp_path):
    released = tmp_path / "released.dmev"
    released.write_bytes(lzma.decompress((DATA / "drop-2x2-v1.dmev.xz").read_bytes()))
    for evaluator in (None, "compact", released):
        with pytest.raises(ValueError, match=r"no chances.*'dropmerge train drop --size 2x2 "):
            DropMerge(2, 2).hint(target=64, evaluator=evaluator)
    with pytest.raises(ValueError, match="no chances for 2048 4x4"):
        Game2048().hint(target=2048, evaluator="compact")


def test_the_exact_hint_of_2048_takes_a_win_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", str(tmp_path))
    solve(Rules2048(2, 3), target=16)
    game = Game2048.from_board([[8, 0], [8, 0], [0, 0]])
    hint = game.hint(target=16, evaluator="exact")
    assert (hint.unit, hint.values[hint.move]) == ("chance", 1)
    game.play(hint.move)
    assert game.max_tile == 16


def test_the_command_line_gives_the_same_chances(cli):
    board = "now 2, next 4, stacks 32 16 8 4 2 / . / ."
    report = cli("hint", "--board", board, "--target", 512, "--json").json
    hint = ONE_DROP_FROM_64.hint(target=512)
    assert (report["unit"], report["move"]) == ("chance", str(hint.move))
    assert list(report["values"].values()) == list(hint.values.values())
    assert "already reached" in cli("hint", "--board", board, "--target", 32).error


def test_autoplay_plays_on_once_the_target_stands(cli):
    arguments = ["drop", "--size", "3x5", "--seed", 1, "--depth", 1, "--json"]
    assert cli("autoplay", *arguments, "--target", 64).json["max_tile"] > 64
    assert (
        "no chances" in cli("autoplay", *arguments, "--target", 64, "--evaluator", "compact").error
    )


@pytest.mark.parametrize(
    "board",
    [
        "32 4 2 2 / 8 64 256 8 / 4 32 16 4 / 2 16 64 2",
        "8 4 256 8 / 64 2 16 32 / 2 128 64 4 / 2 32 2 2",
    ],
)
def test_a_fatal_move_that_looks_safe_does_not_hide_the_way_out(board):
    position = read_position(board)
    pruned = position.hint(target=512, depth=7)
    whole = search.search(position, target=512, depth=7, prune=False)
    assert max(whole.values.values()) > 0.5
    assert max(pruned.values.values()) == pytest.approx(max(whole.values.values()), abs=0.1)
