import json

import pytest

from dropmerge import DropMerge, read_position
from tests.helpers import EVERY_DROP_BOARD, play_randomly

POSITION = DropMerge.from_stacks([[8, 4], [], [16, 4, 2]], now=4, next=2, rows=5).position
PICTURE = ". . .\n. . .\n. . 2\n4 . 4\n8 . 16"


@pytest.mark.parametrize("moves", [0, 1, 9, 999])
@pytest.mark.parametrize("board", EVERY_DROP_BOARD[::3], ids=str)
def test_a_games_str_repr_and_json_read_back(board, moves):
    game = play_randomly(board.new(seed=moves), moves)
    fields = {
        name: getattr(game, name) for name in ["stacks", "rows", "now", "next", "discards_left"]
    }
    for text in str(game), repr(game.position), json.dumps(fields, indent=1), repr(fields):
        assert read_position(text) == game.position


@pytest.mark.parametrize(
    "text",
    [
        f"{PICTURE}\nNow: 4\nNext: 2\nDiscards left: 1",
        f"My game, score 128\r\nNEXT=2 NOW=4\r\n\r\n{PICTURE}\n-----\n0 1 2",
        f"current tile is 4, next tile is 2, 1 discard\n{PICTURE}\n- - -",
        "now,4,\nnext,2,\n,,\n,,\n,,2\n4,,4\n8,,16",
        "now 4 next 2 rows 5\n|   |   |  2 |\n| 4 |   |  4 |\n| 8 |   | 16 |\n+---+---+----+",
        "now 4, next 2 / . . . / . . . / . . 2 / 4 . 4 / 8 . 16",
        "now 4 next 2 [[0,0,0],[0,0,0],[0,0,2],[4,0,4],[8,0,16]]",
        "now [4] next [2] [8 4] [] [16 4 2]",
        "DropMerge.from_stacks([[8, 4], [], [16, 4, 2]], now=4, next=2, rows=5, discards=1)",
        "stacks: ((8, 4), (), (16, 4, 2)); now: 4; next: 2",
        "now 4, next 2, stacks 8 4 / / 16 4 2",
        "stacks 8 4 | - | 16 4 2, now 4, next 2",
        "Stacks (bottom first):\n0: 8 4 0\n1: .\n2: 16 4 2\nnow 4\nnext 2",
        "stacks\n0: 8 4\n1:\n2: 16 4 2\nnow 4\nnext 2",
        "now 4, next 2, stacks in this game: 8 4 / . / 16 4 2",
        "now 4, next 2, stacks 8 4 / . / 16 4 2\nScore: 128",
        "now 4, next 2, stacks 8 4 / . / 16 4 2, score 5,396, moves 12",
        "now: 4\nnext: 2\nstacks:\n8 4\n.\n16 4 2\nscore=0\nbest score: 256",
    ],
)
def test_one_position_in_many_styles(text):
    assert read_position(text) == POSITION
    assert read_position(text.encode("utf-16")) == POSITION


@pytest.mark.parametrize(("words", "count"), [("no discards", 0), ("3 discards left", 3), ("", 1)])
def test_discards(words, count):
    assert read_position(f"now 4, next 2, {words}\n{PICTURE}").discards_left == count


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Drop Merge 3x4, now 4, next 2, stacks 8 4 / 2 / .", 4),
        ("Drop Merge 2×7\nnow 4, next 2, stacks 8 4 / 2", 7),
        ("Drop Merge 3x5\nnow 4, next 2\n. . 2\n4 . 4\n8 . 16", 5),
        ("Drop Merge 3x4, rows 6, now 4, next 2, stacks 8 4 / 2 / .", 6),
        (f"5x3\nnow 4, next 2\n{PICTURE}", 5),
    ],
)
def test_a_size_in_the_title_gives_the_rows(text, rows):
    assert read_position(text).rows == rows


def test_a_title_that_says_now_does_not_make_a_2048_board_drop_merge():
    assert read_position("Best now: 128\n2 0 0\n0 0 0\n0 0 4").board[2] == (0, 0, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"now 4\n{PICTURE}", "next is missing"),
        (f"now 4, next 3\n{PICTURE}", "next: 3 is not a power of two"),
        (f"now 4, next 2, now 8\n{PICTURE}", "now is given twice"),
        (f"now 4, next 2, discards 100\n{PICTURE}", "discards must be from 0 to 99"),
        (f"now 4, next 2, discards -1\n{PICTURE}", "discards"),
        (f"now 4, next 2, discards two\n{PICTURE}", "discards"),
        (f"now 4, next 2, discard: none\n{PICTURE}", "discards"),
        ("now 4, next 2, rows six, stacks 8 4 / 2 / .", "rows must be followed"),
        ("now 4, next 2, six rows, stacks 8 4 / 2 / .", "rows must be followed"),
        ("now 4, next 2, rows -3, stacks 8 4 / 2 / .", "rows must be followed"),
        (f"now 4, next 2, rows 2\n{PICTURE}", "3 tiles, but there are 2 rows"),
        (f"now 4, next 2, columns 4\n{PICTURE}", "columns is 4, but the board has 3"),
        ("now 4, next 2, stacks 8 4 / 2 / .\nspare: 4", "'spare' may be a stack or a note"),
        ("now 4, next 2", "no board"),
        ("now 4, next 2\n. 2 .\n. . .\n4 4 .", "column 1.*floats"),
        ("now 4, next 2\n. . .\n2\n4 4 .", "row 2 has 1 cell where"),
        ("now 4, next 2\n. . .\n. z .\n4 4 .", "row 2: 'z' is neither"),
        ("now 4, next 2\n. . .\n. 2 .\n4 l6 8", "row 3: 'l6' is neither"),
        ("now 4, next 2\n. . .\n. 2 .\n4 8 l6 2", "row 3"),
        ("now 4, next 2 [[4, 2], [8, 2]]", "rows or stacks"),
        ("now 4, next 2 stacks [[4, 2], [8, 2]]", "how high"),
        ("now 4, next 2 stacks [[4, 2], [l6], [2]]", "column 1.*'l6'"),
        ("now 4, next 2\n" + ". .\n" * 9, "2 wide and 9 high"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_position(text)
