"""Other programs' files, written here from their descriptions in docs/saves.md."""

import json
import string

import pytest

from dropmerge import Direction, Game2048, Rules2048, load, loads
from tests.helpers import UNICODE_ENCODINGS, play_randomly

BOARD = ((2, 4, 8, 0), (0, 0, 16, 0), (0, 2048, 0, 0), (0, 0, 0, 2))
ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(192, 256))) + "¤¾"
VERSE_MOVES = [Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT]


def game_state(board=BOARD, **fields):
    cells = [
        [{"position": {"x": x, "y": y}, "value": v} if v else None for y, v in enumerate(column)]
        for x, column in enumerate(zip(*board, strict=True))
    ]
    state = {"grid": {"size": len(board), "cells": cells}, "score": 20_000, "over": False}
    return json.dumps(state | fields, separators=(",", ":"))


def record(row, column, value=2, move=Direction.UP, timing=2047):
    number = timing << 10 | row << 7 | column << 4 | value // 4 << 2 | VERSE_MOVES.index(move)
    return "".join(ALPHABET[number >> shift & 127] for shift in (14, 7, 0))


def replay_of(game):
    replay = Game2048(seed=game.seed, rules=game.rules)
    cells = ((y, x, v) for y, row in enumerate(replay.board) for x, v in enumerate(row) if v)
    text = f"{game.rows}x{game.columns}-1.5_" + "".join(record(*cell) for cell in cells)
    for move in game.history:
        replay.play(move)
        tile = replay.last_turn.new_tile
        text += record(*tile.cell, tile.value, move, timing=replay.move_count * 37 % 2048)
    return text


@pytest.mark.parametrize(
    "copy",
    [
        str,
        json.dumps,
        "'{}'".format,
        '"{}"'.format,
        lambda text: json.dumps({"bestScore": "9", "gameState": text}),
        lambda text: json.dumps({"gameState": json.loads(text)}, indent=2),
    ],
)
def test_the_web_games_state_however_it_was_copied(copy):
    game = loads(copy(game_state()))
    assert (game.board, game.score, game.seed, game.move_count) == (BOARD, 20_000, 0, 0)
    for encoding in UNICODE_ENCODINGS:
        assert loads(copy(game_state()).encode(encoding)) == game


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game_state([[3, 0, 0]] * 3), r"cells\[0\]\[0\]: 3 is not a tile"),
        (game_state([[2] * 6] * 6), '"size" must be from 3 to 5'),
        (game_state(score=-1), "score must be"),
        (game_state(score="1"), '"score" must be a whole number'),
        (game_state(grid={"size": 3, "cells": [[None] * 3] * 2}), "3 columns of 3 cells"),
        (game_state(grid={"size": 3, "cells": [[2] * 3] * 3}), 'null or have a "value"'),
        ('{"gameState": null}', '"gameState" must be an object'),
    ],
    ids=range(7),
)
def test_a_damaged_game_state_is_refused(text, cause):
    with pytest.raises(ValueError, match=f"gameState is damaged: .*{cause}"):
        loads(text)


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("encoding", ["latin-1", *UNICODE_ENCODINGS])
def test_a_replay_gives_the_same_game(size, encoding, tmp_path):
    played = play_randomly(Game2048(size, seed=size))
    text = replay_of(played)
    (path := tmp_path / "game.vrs").write_bytes(f"{text[:50]}\r\n{text[50:]}\n".encode(encoding))
    game = load(path)
    assert (game.history, game.board, game.score) == (played.history, played.board, played.score)
    assert game.seed == 0
    assert loads(game.dumps()) == game


@pytest.mark.parametrize("rows", [2, 3])
def test_a_replay_on_a_board_that_is_not_square(rows):
    played = play_randomly(Game2048(seed=1, rules=Rules2048(4, rows)))
    for text in replay_of(played), f"4x{rows}{replay_of(played)[3:]}":
        game = loads(text)
        assert (game.rules, game.board, game.score) == (played.rules, played.board, played.score)


def older_replay_of(game, header, alphabet):
    replay = Game2048(game.size, game.seed)
    turns = [(0, y, x, v) for y, row in enumerate(replay.board) for x, v in enumerate(row) if v]
    for move in game.history:
        replay.play(move)
        turns.append((move, *replay.last_turn.new_tile.cell, replay.last_turn.new_tile.value))
    return header + "".join(
        alphabet[move << 5 | v // 4 << 4 | x << 2 | y] for move, y, x, v in turns
    )


CODE_PAGE = bytes(range(32, 256)).decode("cp850")


@pytest.mark.parametrize(
    "alphabet", [CODE_PAGE, CODE_PAGE.replace("\x7f", "")], ids=["DEL", "none"]
)
@pytest.mark.parametrize(
    ("header", "size"),
    [("replay", 4), ("replay_", 4), ("replay:", 4), ("replay:3x3", 3), ("replay_3x3_", 3)],
)
def test_an_older_replay_gives_the_same_game(header, size, alphabet):
    for seed in range(40):  # Some open with a space or a colon, and some end with a space.
        played = play_randomly(Game2048(size, seed=seed), 30 + seed)
        game = loads(older_replay_of(played, header, alphabet) + "\r\n" * (seed % 2))
        assert (game.history, game.board) == (played.history, played.board)


def test_a_space_at_the_end_of_an_older_replay_is_a_move():
    assert loads("replay_'+ ").history == (Direction.UP,)


OPENING = "3x3-1_" + record(0, 0) + record(0, 1, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9x4-1_" + record(0, 0) * 2, "9x4 board"),
        ("3x3-1_" + record(0, 0), "before its two opening tiles"),
        ("3x3-1_" + record(0, 0) * 2, "an opening tile"),
        ("replay_!# ", "move 1, up, .* not empty"),
        ("replay_!€", "record 2 holds '€'"),
        (OPENING + "00", "cut short, within record 3"),
        (OPENING + "0!0", "record 3 holds '!'"),
        (OPENING + record(2, 2, move=Direction.LEFT), "move 1, left, cannot be played"),
        (OPENING + record(2, 0, move=Direction.DOWN), "move 1, down, .* not empty"),
        (OPENING + record(0, 3, move=Direction.DOWN), "move 1, down, .* off the board"),
    ],
    ids=range(10),
)
def test_a_damaged_replay_is_refused_with_the_place(text, cause):
    with pytest.raises(ValueError, match=cause):
        loads(text)
