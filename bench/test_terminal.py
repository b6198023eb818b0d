"""How soon the terminal game answers, from a key written to its terminal to the text read back."""

import contextlib
import random
import statistics
import time

import pytest

from dropmerge import DropMerge, Game2048
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from tests.play.pseudoterminal import Program

KEYS = 60
GAMES = {
    "2048 5x5 at move 10,000": (lambda: Game2048(5, seed=1), 10_000, "wdsa"),
    "Drop Merge 5x7 at move 100": (lambda: DropMerge(5, 7, seed=1), 100, "asdfg"),
}


def best_move(game):
    return game.hint(depth=2).move


@pytest.fixture(params=GAMES)
def saved(request, tmp_path):
    """A game well under way, in the data folder: its name, the game, and the keys of its moves."""
    new, moves, keys = GAMES[request.param]
    game = new()
    while game.move_count < moves:
        game.play(best_move(game))
    with contextlib.closing(Keeper(tmp_path)) as keeper:
        keeper.save(game)
        keeper.remember(Board.of(game))
    return request.param, game, keys


def milliseconds_until(program, keys, words):
    started = time.perf_counter()
    program.type(keys)
    program.shows(words)
    return 1000 * (time.perf_counter() - started)


def test_first_frame(target, saved, tmp_path):
    def launch():
        started = time.perf_counter()
        with Program(tmp_path) as program:
            program.shows("Score")
            program.shows("Quit")
            return time.perf_counter() - started

    seconds = statistics.median(launch() for _ in range(5))
    target(f"play, first frame of {saved[0]}", seconds, at_most=1, unit=" s")


def test_a_move_shows(target, saved, tmp_path):
    name, game, keys = saved
    pause = random.Random(0).uniform
    delays = []
    with Program(tmp_path) as program:
        program.shows("Quit")
        for _ in range(KEYS):
            program.rest(pause(0.02, 0.2))  # So that keys also land in the midst of an animation
            game.play(move := best_move(game))
            key = "x" if isinstance(move, str) else keys[move]
            delays.append(milliseconds_until(program, key, f"Moves {game.move_count:,}"))
    target(
        f"play, slowest of {KEYS} keys in {name}",
        max(delays),
        at_most=50,
        unit=" ms",
        detail=f"median {statistics.median(delays):.0f} ms",
    )


@pytest.mark.parametrize(
    ("key", "words", "back"),
    [("b", "Choose the game", "q"), ("?", "How to play", "q"), ("#", "numbered game", "q")],
)
def test_a_card_shows(target, tmp_path, key, words, back):
    opening, closing = [], []
    with Program(tmp_path) as program:
        program.shows("Quit")
        for _ in range(7):
            program.rest(0.2)
            opening.append(milliseconds_until(program, key, words))
            program.rest(0.2)
            closing.append(milliseconds_until(program, back, "Quit"))
    slower = max(map(statistics.median, (opening, closing)))
    target(f"play, opening or closing the card of {key}", slower, at_most=50, unit=" ms")


def test_another_game_shows(target, tmp_path):
    delays = []
    with Program(tmp_path) as program:
        program.shows("Quit")
        for key, title in [("6", "Drop Merge 5×7"), ("3", "2048 5×5")] * 4:
            milliseconds_until(program, "b", "Esc Back")
            program.rest(0.2)
            delays.append(milliseconds_until(program, key, title))
            program.rest(0.2)
    target("play, changing the game", statistics.median(delays), at_most=50, unit=" ms")
