"""A game number deals the same tiles for ever.

The recorded games come from a third implementation of the rules, independent of both of ours.
"""

import datetime
import json

import pytest

from dropmerge import DISCARD, Direction, reference
from tests.helpers import DATA

RECORDED = json.loads((DATA / "numbered_games.json").read_text(encoding="utf-8"))
DIRECTIONS = {direction.name[0]: direction for direction in Direction}


def lists(lines):
    return [list(line) for line in lines]


@pytest.mark.parametrize(
    ("counter", "key", "words"),
    [
        ((0x00000000, 0x00000000), 0x00000000, (0xFF1DAE59, 0x6CD10DF2)),
        ((0xFFFFFFFF, 0xFFFFFFFF), 0xFFFFFFFF, (0x2C3F628B, 0xAB4FD7AD)),
        ((0x243F6A88, 0x85A308D3), 0x13198A2E, (0xDD7CE038, 0xF62A4C12)),
    ],
)
def test_a_draw_gives_the_published_answers_of_philox(counter, key, words):
    n, stream = counter
    assert reference.draw(key, stream, n) == words


def test_pick_spans_its_range():
    assert [reference.pick(word, 10) for word in (0, 2**31, 2**32 - 1)] == [0, 5, 9]


def test_game_482137_opens_as_the_rules_say(Game2048):
    assert Game2048(seed=482137).board == (
        (0, 0, 0, 0),
        (0, 2, 0, 0),
        (0, 0, 0, 2),
        (0, 0, 0, 0),
    )


@pytest.mark.parametrize("record", RECORDED["2048"], ids=lambda r: f"{r['size']}-{r['seed']}")
def test_a_recorded_game_of_2048_replays(Game2048, record):
    game = Game2048(size=record["size"], seed=record["seed"])
    assert lists(game.board) == record["opening"]
    assert all(game.play(DIRECTIONS[letter]) for letter in record["moves"])
    assert lists(game.board) == record["board"]
    assert (game.score, game.is_over) == (record["score"], record["over"])


@pytest.mark.parametrize(
    "record", RECORDED["drop_merge"], ids=lambda r: f"{r['columns']}x{r['rows']}-{r['seed']}"
)
def test_a_recorded_game_of_drop_merge_replays(DropMerge, record):
    game = DropMerge(columns=record["columns"], rows=record["rows"], seed=record["seed"])
    assert [game.now, game.next] == record["opening_hand"]
    assert all(game.play(DISCARD if letter == "X" else int(letter)) for letter in record["moves"])
    assert (lists(game.stacks), [game.now, game.next]) == (record["stacks"], record["hand"])
    assert (game.score, game.discards_left) == (record["score"], record["discards"])
    assert game.is_over == record["over"]


def test_a_daily_game_has_its_recorded_number(DropMerge):
    for record in RECORDED["daily"]:
        columns, rows = record["columns"], record["rows"]
        game = DropMerge.daily(columns, rows, datetime.date.fromisoformat(record["day"]))
        assert (game.seed, game.columns, game.rows) == (record["seed"], columns, rows)


def test_the_daily_game_is_todays_on_the_classic_board(DropMerge):
    before, seed, after = datetime.date.today(), DropMerge.daily().seed, datetime.date.today()
    assert seed in {DropMerge.daily(4, 6, day).seed for day in (before, after)}
