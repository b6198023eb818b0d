"""Saving and loading long games, and refusing input that is past a limit."""

import functools
import random
import timeit
import tracemalloc

import pytest

from dropmerge import Game2048, load, read_board

LONG = 30_000
MOST_HINTS = 500_000
MIB = 1 << 20


@functools.cache
def longest_history():
    """Of game 1 on 5x5, up to ten times LONG. When the hint dies, it goes back and strays."""
    game, rng = Game2048(size=5, seed=1), random.Random(0)
    earlier, longest = [game.copy()], game.copy()
    for _ in range(MOST_HINTS):
        if game.move_count == 10 * LONG:
            break
        if game.is_over:
            longest = max(longest, game, key=lambda each: each.move_count)
            del earlier[max(len(earlier) - rng.randrange(4), 1) :]
            game = earlier[-1].copy()
            game.play(rng.choice(game.legal_moves))
        elif game.play(game.hint(depth=2).move) and game.move_count % 500 == 0:
            earlier.append(game.copy())
    return max(longest.history, game.history, key=len)


def game_of(moves):
    game = Game2048(size=5, seed=1)
    assert sum(map(game.play, longest_history()[:moves])) == moves
    return game


def seconds(action):
    return min(timeit.repeat(action, number=1, repeat=15))


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def action_on(name, game, path):
    game.save(path)
    assert load(path) == game
    return functools.partial(game.save if name == "save" else load, path)


@pytest.mark.parametrize("name", ["save", "load"])
def test_a_long_game(target, tmp_path, name):
    action = action_on(name, game_of(LONG), tmp_path / "game")
    target(f"{name}, 30,000 moves", 1000 * seconds(action), at_most=20, unit=" ms")


def test_the_size_of_a_long_save(target):
    target("a save of 30,000 moves", len(game_of(LONG).dumps()) / 1000, at_most=40, unit=" KB")


@pytest.mark.parametrize("name", ["save", "load"])
@pytest.mark.parametrize("measure", [seconds, peak_memory], ids=["time", "memory"])
def test_ten_times_the_length(target, tmp_path, name, measure):
    tenth = len(longest_history()) // 10
    short, long = (
        measure(action_on(name, game_of(moves), tmp_path / "game")) for moves in (tenth, 10 * tenth)
    )
    what = f"{name}, ten times the length: {'time' if measure is seconds else 'memory'}"
    detail = f"{10 * tenth:,} moves against {tenth:,}"
    target(what, long / short, at_most=12, unit="×", detail=detail)


def refusal_of(read, source):
    def refuse():
        with pytest.raises(ValueError, match=r"too (large|deep|much)"):
            read(source)

    return refuse


def test_refusing_a_huge_file(target, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(4096 * MIB)
    refuse = refusal_of(load, tmp_path / "huge")
    target("refusing a file of 4 GiB", 1000 * seconds(refuse), at_most=100, unit=" ms")
    target("memory to refuse it", peak_memory(refuse) / 1024, at_most=64, unit=" KiB")


def test_refusing_deep_nesting(target, tmp_path):
    (tmp_path / "deep").write_text('{"a":' + "[" * 10 * MIB)
    refuse = refusal_of(load, tmp_path / "deep")
    target("refusing 10 MiB of nesting", 1000 * seconds(refuse), at_most=100, unit=" ms")


def test_refusing_a_huge_board(target):
    refuse = refusal_of(read_board, "2 " * 32 * MIB)
    target("refusing a typed board of 64 MiB", 1000 * seconds(refuse), at_most=100, unit=" ms")
