import datetime
import json
import pickle
import random

import pytest

from dropmerge import DISCARD, DropMerge, Game2048, load, loads
from tests.helpers import (
    DATA,
    STANDARD_BOARDS,
    UNICODE_ENCODINGS,
    Board,
    climb_to_the_final_tile,
    play_randomly,
    snapshot,
)

DAY = datetime.date(2026, 1, 31)
STARTS = {
    **{str(board): board.new for board in [*STANDARD_BOARDS, Board("drop", 8, 2)]},
    "from a board": lambda seed: Game2048.from_board(
        [[2**20, 0, 2], [0, 0, 0], [4, 0, 0]], seed=seed, score=2**40
    ),
    "from stacks": lambda seed: DropMerge.from_stacks(
        [[2, 64], [], [8]], now=4, next=512, rows=7, discards=9, seed=seed, score=12
    ),
    "daily": lambda seed: DropMerge.daily(3, 5, DAY + datetime.timedelta(seed)),
}


class Tagged(Game2048):
    pass


def act(game, rng):
    """A move, a move with a tile given by hand, or an undo."""
    kind = rng.random()
    if kind < 0.15 or game.is_over:
        return game.undo()
    move = rng.choice(game.legal_moves)
    if kind < 0.8:
        return game.play(move)
    if isinstance(game, DropMerge):
        return game.play(move, deal=2 ** rng.randint(1, 12))
    rows = game.position.afterstate(move)[0].board
    empty = [(y, x) for y, row in enumerate(rows) for x, value in enumerate(row) if not value]
    return game.play(move, spawn=(*rng.choice(empty), rng.choice([2, 4])))


def edited(game, /, **fields):
    return json.dumps(json.loads(game.dumps()) | fields)


def short_2048():
    game = Game2048(size=3, seed=1)
    for move in ("left", "up", "right", "down"):
        assert game.play(move)
    return game


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("steps", [0, 1, 30, 200])
def test_a_loaded_game_goes_on_as_the_original_would(start, steps):
    game, rng = STARTS[start](steps), random.Random(steps)
    for _ in range(steps):
        act(game, rng)
    twins = [loads(game.dumps()), pickle.loads(pickle.dumps(game))]
    assert twins == [game, game]
    assert [getattr(twin, "day", None) for twin in twins] == [getattr(game, "day", None)] * 2

    def future(game):
        rng = random.Random(0)
        undone = [(game.undo(), snapshot(game)) for _ in range(26)]
        played = [(act(game, rng), snapshot(game)) for _ in range(20)]
        game.restart()
        return undone, played, snapshot(game)

    assert [future(twin) for twin in twins] == [future(game)] * 2


@pytest.mark.parametrize("plain_moves", range(0, 10, 2))
def test_a_given_tile_may_fall_anywhere_in_a_long_save(plain_moves):
    game = DropMerge.from_stacks([[]] * 8, now=2, next=2, rows=8, discards=20, seed=0)
    for _ in range(plain_moves):
        game.play(DISCARD)
    game.play(DISCARD, deal=2**20)
    game.play(DISCARD, deal=2**20)
    while game.move_count < 2000:
        assert game.play(game.move_count % 8, deal=2**20)
    assert len(game.dumps()) > 17_000
    assert loads(game.dumps()) == game


def test_the_largest_tile_loads():
    game = climb_to_the_final_tile(DropMerge)
    assert loads(game.dumps()) == game


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_holds_the_save_and_no_private_name(protocol):
    data = pickle.dumps(short_2048(), protocol)
    assert b'"version": 1' in data
    assert b"dropmerge._" not in data
    assert pickle.loads(data) == short_2048()


def test_a_pickled_subclass_keeps_its_class_and_attributes():
    game = Tagged(seed=1)
    game.tag = "mine"
    twin = pickle.loads(pickle.dumps(game))
    assert (type(twin), twin.tag, twin) == (Tagged, "mine", game)


class TestVersion1:
    """These files never change: every release must open them."""

    def test_2048(self):
        game = load(DATA / "save-v1-2048.json")
        assert game.board == ((0, 0, 4), (2, 64, 8), (0, 2, 16))
        assert (game.seed, game.score, game.move_count, game.undos_left) == (482137, 380, 12, 12)

    def test_drop_merge(self):
        game = load(DATA / "save-v1-drop.json")
        assert (game.stacks, game.now, game.next, game.discards_left) == (
            ((4,), (4, 16, 8, 4, 2), (4,)),
            4,
            4,
            0,
        )
        assert (game.day, game.history[:3], game.undos_left) == (DAY, (0, DISCARD, 1), 2)

    def test_pickles(self):
        games = [load(DATA / f"save-v1-{name}.json") for name in ("2048", "drop")]
        assert pickle.loads((DATA / "games-v1.pickle").read_bytes()) == games


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
        lambda text: json.dumps(json.loads(text) | {"note": "für später"}).encode("cp1252"),
        lambda text: json.dumps(text).encode(),
        lambda text: f"My game:\n\n```json\n{text}```\n".encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
        lambda text: text.replace("LU", "L\\nU ").encode(),
    ],
)
def test_a_save_that_another_program_wrote_again_still_opens(resave, tmp_path):
    (path := tmp_path / "game.json").write_bytes(resave(short_2048().dumps()))
    assert load(path) == load(str(path)) == short_2048()


@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
def test_a_save_opens_in_every_encoding_with_or_without_a_byte_order_mark(encoding):
    for seed in range(20):
        for game in Game2048(3 + seed % 3, seed), DropMerge(seed=seed):
            saved = play_randomly(game, seed**2).dumps()
            for text in saved, json.dumps(json.loads(saved), separators=(",", ":")):
                assert loads(text.encode(encoding)) == game


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"score": 9999}, '"score" is 9999, but the moves lead to'),
        ({"board": [[2048, 0, 0], [0] * 3, [0] * 3]}, '"board" is'),
        ({"moves": "LUR"}, "but the moves lead to"),
        ({"moves": "LUQD"}, "move 3, 'Q', is not one of U R D L"),
        ({"moves": "LUé"}, "move 3, 'é', is not one of"),
        ({"moves": "L" * 50}, r"move \d+, 'L', cannot be played"),
        ({"moves": "L(0,9,2)"}, "move 1, .* gives no possible tile"),
        ({"moves": "LU(0,0,2)"}, "move 2, .* a cell that is not empty"),
        ({"moves": "(0,0,2)"}, "move 1, "),
        ({"moves": ["L"]}, '"moves" must be a string'),
        ({"undos_left": 5}, '"undos_left" must be from 0 to 4'),
        ({"seed": -1}, "seed must be from 0"),
        ({"seed": None}, '"seed" must be a whole number'),
        ({"size": True}, '"size" must be a whole number'),
        ({"game": "chess"}, "'chess'"),
        ({"day": "2026-01-31"}, "only a game of Drop Merge"),
        ({"start": {"score": 0, "board": [[2] * 4] * 4}}, "2048 4x4, but the game is 2048 3x3"),
        ({"start": {"score": 0, "board": [[3] * 3] * 3}}, 'in "start", .* 3 is not a tile'),
        ({"version": 0}, '"version" must be 1 or more'),
        ({"version": 3, "moves": None}, "version 3, from a newer release"),
        ({"format": "other"}, '"format" must be "dropmerge"'),
    ],
    ids=str,
)
def test_an_edited_save_is_refused_with_the_place(fields, cause):
    with pytest.raises(ValueError, match=cause):
        loads(edited(short_2048(), **fields))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"day": "2026-02-01"}, "the daily game of 2026-02-01 is"),
        ({"day": "yesterday"}, "must be a date"),
        ({"moves": "XX"}, "move 2, 'X', cannot be played"),
        ({"moves": "4"}, "not one of 0 1 2 3 X"),
        ({"discards_left": 2}, '"discards_left" is 2'),
        ({"undos_left": 4}, "from 0 to 3"),
    ],
    ids=str,
)
def test_an_edited_drop_merge_save_is_refused(fields, cause):
    with pytest.raises(ValueError, match=cause):
        loads(edited(DropMerge.daily(day=DAY), **fields))


def test_a_move_after_the_end_is_refused():
    game = play_randomly(Game2048(size=3, seed=2))
    with pytest.raises(ValueError, match=f"move {game.move_count + 1}, 'U', comes after"):
        loads(edited(game, moves=json.loads(game.dumps())["moves"] + "U"))


def test_every_missing_field_is_named_and_every_cut_is_refused():
    text = short_2048().dumps()
    for key in json.loads(text):
        with pytest.raises(ValueError, match=f'"{key}" is missing'):
            loads(json.dumps({k: v for k, v in json.loads(text).items() if k != key}))
    for length in range(1, text.index("}")):
        with pytest.raises(ValueError, match="cut short"):
            loads(text[:length])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("hello", "'hello' is not a dropmerge save"),
        ("[1, 2]", "is not a dropmerge save"),
        ('{"a": 1} {"b": 2}', "line 1, column 10"),
        ('{"a":' * 100_000, "nested too deeply"),
        ("[" * 100_000, "nested too deeply"),
        ('{"a": [' + "0," * 1_000_000 + "0]}", "too much"),
        ('{"seed": ' + "9" * 5000 + "}", "5,000 digits"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "binary"),
        (" " * (2**26 + 1), "at most 64 MiB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        loads(text)


def test_errors_name_the_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.json"):
        load(tmp_path / "absent.json")
    with (path := tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**26 + 1)
    with pytest.raises(ValueError, match=r"huge.json.*at most 64 MiB"):
        load(path)


@pytest.mark.parametrize("call", [lambda: loads(None), lambda: load(3), lambda: Game2048().save(1)])
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError, match="str"):
        call()
