"""An evaluator file is read whole and right, or refused with the reason."""

import lzma
import random
import struct
import zlib

import pytest

from dropmerge import DropMerge, Game2048
from tests.helpers import DATA, ROOT, STANDARD_BOARDS

STORED = lzma.decompress((DATA / "drop-2x2-v1.dmev.xz").read_bytes())
HEAD = struct.Struct("<4sIBBBBII")
WEIGHT_COUNT = HEAD.unpack_from(STORED)[6]
GAME = DropMerge.from_stacks([[8, 4], [2]], now=2, next=4, rows=2)


def sealed(weights, *, version=1, board=(2, 2, 2), network=1, count=WEIGHT_COUNT, command=0):
    """A file with a right checksum, written from docs/evaluators.md."""
    body = HEAD.pack(b"DMEV", version, *board, network, count, command) + weights
    return body + zlib.crc32(body).to_bytes(4, "little")


def varying(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varying(number >> 7)


def zeros(count):
    return b"\0" + varying(count - 1)


@pytest.fixture
def hint_from(out):
    def hint(data, game=GAME, depth=1):
        out.write_bytes(data)
        return game.hint(depth=depth, evaluator=out)

    return hint


def test_a_file_of_version_1_keeps_its_values(hint_from):
    assert hint_from(STORED).values == pytest.approx({1: 1.061035, "discard": 0.985816})


def test_the_documented_format_is_read(hint_from):
    """With no weights the output is 0, which bends to a half. Dropping a 2 on an 8's board earns
    a tenth of a quarter."""
    assert hint_from(sealed(zeros(WEIGHT_COUNT))).values == {
        1: pytest.approx(0.525),
        "discard": 0.5,
    }


REFUSED = {
    "empty": (b"", "not an evaluator file"),
    "text": (b"2 4 8 16\n", "not an evaluator file"),
    "compressed": (lzma.compress(STORED[:100]), "not an evaluator file"),
    "only a magic": (STORED[:4], "damaged"),
    "cut in the header": (STORED[:15], "damaged"),
    "cut in the weights": (STORED[:5000], "damaged"),
    "cut in the checksum": (STORED[:-1], "damaged"),
    "a bit flipped": (STORED[:999] + bytes([STORED[999] ^ 1]) + STORED[1000:], "damaged"),
    "sent as text": (STORED.replace(b"\n", b"\r\n"), "damaged"),
    "later version": (sealed(zeros(WEIGHT_COUNT), version=3), "later release"),
    "later network": (sealed(zeros(WEIGHT_COUNT), network=200), "later release"),
    "no such board": (sealed(zeros(WEIGHT_COUNT), board=(2, 9, 200)), "damaged"),
    "wrong count": (sealed(zeros(5), count=5), "damaged"),
    "endless command": (sealed(zeros(WEIGHT_COUNT), command=2**32 - 1), "damaged"),
    "too few weights": (sealed(zeros(WEIGHT_COUNT - 1)), "damaged"),
    "too many weights": (sealed(zeros(WEIGHT_COUNT) + b"\1"), "damaged"),
    "endless zeros": (sealed(zeros(2**32) + b"\1"), "damaged"),
    "too large a weight": (sealed(varying(2**16) + zeros(WEIGHT_COUNT - 1)), "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_named_with_its_fault(hint_from, name):
    data, fault = REFUSED[name]
    with pytest.raises(ValueError, match=f"mine.dmev.* {fault}"):
        hint_from(data)


@pytest.mark.parametrize(
    ("game", "name"), [(DropMerge(2, 3), "Drop Merge 2x3"), (Game2048(), "2048 4x4")]
)
def test_another_boards_file_is_refused(hint_from, game, name):
    with pytest.raises(ValueError, match=f"trained for Drop Merge 2x2, not {name}"):
        hint_from(STORED, game)


def test_the_command_line_refuses_in_one_line(cli, out):
    out.write_bytes(STORED[:-1])
    assert "damaged" in cli("autoplay", "drop", "--size", "2x2", "--evaluator", out).error


def test_any_weights_give_a_legal_hint(hint_from):
    extremes = random.Random(0).choices([varying(65534), varying(65535), b"\1"], k=WEIGHT_COUNT)
    hint = hint_from(sealed(b"".join(extremes)), depth=4)
    assert hint.move in GAME.legal_moves
    assert all(0 <= value < 1e4 for value in hint.values.values())


def test_a_replaced_file_is_read_again(hint_from):
    assert hint_from(STORED).values != hint_from(sealed(zeros(WEIGHT_COUNT))).values


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_a_shipped_file_records_the_command_that_made_it(board):
    data = (ROOT / "dropmerge" / "evaluators" / f"{board}.dmev").read_bytes()
    command = f"dropmerge train {board.game} --size {board.columns}x{board.rows} --moves "
    assert data[HEAD.size :].startswith(command.encode())
