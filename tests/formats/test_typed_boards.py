import json
import pprint
import random

import numpy as np
import pytest

from dropmerge import DropMerge, Game2048, read_board, read_position, write_board
from tests.helpers import DATA

BOARD = ((0, 2, 0, 4), (8, 0, 16, 2), (32, 64, 0, 0), (1024, 256, 128, 4))
ORDERS = ["top-left-first", "top-left-last"]
REPORTED = json.loads((DATA / "typed_boards.json").read_text(encoding="utf-8"))


def random_board(rng):
    """With a tile or more, and often with whole rows and columns empty, or with none."""
    size, lowest = rng.randint(3, 5), rng.choice([-150, -10, 1])
    ranks = [rng.randint(lowest, 17) for _ in range(size * size)]
    ranks[rng.randrange(size * size)] = rng.randint(1, 17)
    values = [2**rank if rank > 0 else 0 for rank in ranks]
    return tuple(tuple(values[at : at + size]) for at in range(0, size * size, size))


BOARDS = [
    BOARD,
    *(random_board(random.Random(seed)) for seed in range(20)),
]


def typed(cells=" ", rows="\n", empty="0", row="{}", cell="{}", around="{}"):
    def write(board):
        lines = (
            row.format(cells.join(cell.format(value) if value else empty for value in line), y=y)
            for y, line in enumerate(board)
        )
        return around.format(rows.join(lines))

    return write


def ruled(bar, rule, padding=False, empty=" " * 7):
    def write(board):
        size = len(board)
        blank = [bar + (" " * 7 + bar) * size] * padding
        lines = [rule(size)]
        for row in board:
            text = bar + "".join((f"{value:^7}" if value else empty) + bar for value in row)
            lines += [*blank, text, *blank, rule(size)]
        return "\n".join(lines)

    return write


def headed(header, body):
    return lambda board: header(len(board)) + "\n" + body(board)


def lists(board):
    return [list(row) for row in board]


STYLES = {
    **{
        f"{mark} for empty": typed(empty=mark)
        for mark in [".", "-", "_", "*", "x", "X", "·", "–", "—", "□", "#", "--", "...", "__"]
    },
    **{
        f"{word} for empty": typed(empty=word)
        for word in ["None", "null", "NaN", "N/A", "empty", "00"]
    },
    "commas and spaces": typed(", "),
    "commas after every cell": typed(",", row="{},"),
    "commas on all lines but the last": typed(", ", ",\n"),
    "semicolons and blanks": typed(";", empty=""),
    "tabs and blanks": typed("\t", empty=""),
    "aligning tabs": typed("\t\t", row="\t{}"),
    "quoted fields": typed(",", cell='"{}"', empty='""'),
    "quoted thousands": typed(",", cell='"{:,}"'),
    "thousands": typed(cell="{:,}"),
    "thousands among commas": typed(",", cell="{:,}"),
    "decimal commas": typed(";", cell="{},00", empty="0,00"),
    "zero padding": typed(cell="{:06}", empty="000000"),
    "no-break spaces": typed("\xa0"),
    "double spacing": typed(rows="\n\n"),
    "old Mac lines": typed(rows="\r"),
    "colours": typed(cell="\x1b[1;33m{}\x1b[0m"),
    "bold": typed(cell="**{}**"),
    "bracketed cells": typed("", cell="[{:>6}]", empty="[      ]"),
    "bars between cells": typed(" | ", empty=" "),
    "one flat line": typed(rows=" "),
    "one flat line of blanks": typed(",", ",", empty=""),
    "one cell a line": typed("\n"),
    "one line, slashes": typed(",", "/"),
    "one line, bars": typed(rows=" | "),
    "one line, commas": typed(rows=", "),
    "one line, a label": typed(rows=" / ", around="Board: {}"),
    "MATLAB": typed(rows="; ", around="A = [{}];"),
    "MATLAB on lines": typed(rows=";\n", around="A = [{}]"),
    "LaTeX": typed(" & ", " \\\\\n", around="\\begin{{matrix}}\n{}\n\\end{{matrix}}"),
    "C": typed(", ", ",\n", row="  {{{}}}", around="int board[][5] = {{\n{}\n}};"),
    "YAML": typed(", ", row="- [{}]", around="board:\n{}"),
    "strings, one a row": typed(rows=",\n", row='"{}"', around="[{}]"),
    "a code fence": typed(around="```text\n{}\n```"),
    "a quotation": typed(row="> {}", empty="."),
    "comments": typed(row="{}  # row {y}"),
    "row labels": typed(row="row {y}: {}"),
    "a title with numbers": typed(around="Game 482137 (4x4), move 1,250\nScore: 20480\n{}"),
    "a number as the title": typed(around="2048\n{}"),
    "a decorated title": typed(around="--------- 2048 ---------\n\n{}"),
    "a dated title": typed(around="12/25/2026 08:30\n{}\nWhat now? Best: 4096"),
    "a padded title": typed(",", around="Score,128,\n,,\n{}\n,,"),
    "a spreadsheet's margin": typed(",", row=",{},,", around="sep=,\n{}"),
    "tuples": repr,
    "our own str": lambda board: str(Game2048.from_board(board)),
    "our own repr": lambda board: repr(Game2048.from_board(board).position),
    "repr of a string": lambda board: repr(typed()(board)),
    "indented JSON": lambda board: json.dumps({"score": 12, "board": board}, indent=2),
    "pprint, wrapped": lambda board: pprint.pformat([*sum(board, ())], width=31, compact=True),
    "NumPy's repr": lambda board: "Out[3]:\n" + repr(np.array(board, dtype=np.uint32)),
    "NumPy's scalars": lambda board: repr(lists(np.array(board))),
    "NumPy's floats": lambda board: str(np.array(board, dtype=float)),
    "NumPy's flat array": lambda board: repr(np.array(board).ravel()),
    "savetxt": typed(cell="{:.18e}", empty="0.000000000000000000e+00"),
    "a data frame": headed(lambda n: "  " + " ".join(map(str, range(n))), typed(row="{y} {}")),
    "a data frame's CSV": headed(
        lambda n: "," + ",".join(map(str, range(n))), typed(",", row="{y},{}", empty="")
    ),
    "lettered columns": headed(lambda n: "  " + " ".join("abcde"[:n]), typed(row="{y} {}")),
    "Markdown": headed(
        lambda n: "|" + "   |" * n + "\n|" + ":-:|" * n, typed(" | ", row="| {} |", empty="")
    ),
    "Markdown with labels": headed(
        lambda n: "| |" + "".join(f" {x} |" for x in range(n)) + "\n|" + "---|" * (n + 1),
        typed(" | ", row="| {y} | {} |", empty=""),
    ),
    "a note beside the frame": lambda board: ruled("|", lambda n: "-" * 30)(board).replace(
        "|\n", "|  Score: 12\n", 1
    ),
    "box drawing": ruled("│", lambda n: "├" + "───────┼" * n),
    "tall cells": ruled("║", lambda n: "+" + "=======+" * n, padding=True),
    "tall cells with dots": ruled("|", lambda n: "|" + "-------|" * n, True, "   .   "),
}


@pytest.mark.parametrize("style", STYLES)
def test_any_board_reads_back_from_any_style(style):
    for board in BOARDS:
        assert read_board(STYLES[style](board)) == board


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["style"])
def test_styles_from_bug_reports(case):
    if case["board"] is None:
        with pytest.raises(ValueError, match=r"row|hex"):
            read_board(case["text"])
    else:
        assert lists(read_board(case["text"])) == case["board"]


@pytest.mark.parametrize(
    "style",
    [
        typed(",", empty="", row="{},"),
        typed("\t", empty="", row="\t{}"),
        typed(",", empty="", around="My game,,,\n,,,\n{}"),
        typed(",", "\n,,,\n", empty=""),
    ],
)
def test_blank_margins_are_dropped_where_they_cannot_be_cells(style):
    assert read_board(style(BOARD)) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_bytes_in_any_usual_encoding(encoding):
    text = typed(rows="\r\n", empty="·", around="Größe 4\r\n{}")(BOARD)
    assert read_board(text.encode(encoding)) == BOARD


@pytest.mark.parametrize(
    "tile", ["2k", "2K", "2^11", "2**11", "2¹¹", "2.048", "2'048", "\uff12\uff10\uff14\uff18"]
)
def test_a_tile_has_many_spellings(tile):
    assert read_board(f"{tile} 2 0\n0 0 0\n0 0 4")[0] == (2048, 2, 0)


@pytest.mark.parametrize("options", [{}, {"ranks": True}, *({"hex": order} for order in ORDERS)])
def test_what_is_written_reads_back(options):
    for board in BOARDS:
        assert read_board(write_board(board, **options), **options) == board


def test_ranks_that_count_up_are_not_taken_for_row_and_column_numbers():
    board = read_board("0 1 2 3\n1 2 3 4\n2 3 4 5\n3 4 5 6", ranks=True)
    assert (board[0], board[3]) == ((0, 2, 4, 8), (8, 16, 32, 64))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("010230415600a872", "top-left-first"),
        ("My board\n0102 3041 5600 A872\n", "top-left-first"),
        ("0102\n3041\n5600\na872", "top-left-first"),
        ("0x10230415600a872", "top-left-first"),
        ("278a006514032010", "top-left-last"),
        ("board = 0x278A_0065_1403_2010ULL;", "top-left-last"),
    ],
)
def test_a_hex_board_is_read_only_in_a_named_order(text, order):
    assert read_board(text, hex=order) == BOARD
    with pytest.raises(ValueError, match=r"--hex.*top-left-first.*top-left-last"):
        read_board(text)


def test_hex_is_written_in_both_orders_and_goes_beyond_f():
    board = [[65536, 2, 0], [0, 0, 0], [0, 0, 4]]
    assert [write_board(board, hex=order) for order in ORDERS] == ["g10000002", "20000001g"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("no idea", "'no idea' is not a board"),
        ("2 4 8\n0 0 48\n0 0 0", "row 2, column 3: 48 is not a power of two.*--ranks"),
        ("0 1 2\n0 0 0\n0 0 0", "row 1, column 2: 1 is not a tile.*ranks=True"),
        ("2.5 0 0\n0 0 0\n0 0 0", "2.5 is not a power of two"),
        ("2 4 8\n2 -4 2\n0 0 0", "row 2: '-4' is neither"),
        ("2 4 8 0\n2 4 l6 2\n0 0 0 0\n0 0 0 0", "row 2: 'l6' is neither"),
        ("[[2, 4, 8], [2, ?, 2], [0, 0, 0]]", "row 2: '\\?' is neither"),
        ("2 4 8 0\n0 2 0\n0 0 0 0\n0 0 0 0", "row 2 has 3 cells where others have 4"),
        ("2 4 8 0\n0 2 0\n0 0 0\n0 0 0", "row 1 has 4 cells"),
        ("2 4 8 0 / 0 2 0 / 0 0 0 0 0 / 0 0 0 0", "row 2 has 3 cells"),
        ("[[2, 4, 8, 0], [0, 2, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0]]", "row 2 has 3 cells"),
        ("2 4 8\n0 2 0\n0 0 0\n2 4", "row 4 has 2 cells"),
        ("2 4 8 0\n0 2 0 0\n0 0 0 0", "3 rows of 4"),
        ("2,4,,8\n,2,4,8\n2,,4,8", "3 rows of 4"),
        ("|2|4|8|0|\n|---|---|---|---|\n|0|2|0|0|\n|0|0|0|0|", "3 rows of 4"),
        (",,\n2,,4\n,8,\n,,", "4 rows of 3, counting blank fields"),
        ("2 4\n0 2", "2 rows of 2"),
        ("0 2 0 4 8 0 16 2 32 64", "1 row of 10"),
        ("0 0 2\n" * 6, "6 rows of 3; Drop Merge needs a hand"),
        (f"{2**31} 0 0\n0 0 0\n0 0 0", "above 2\\^30"),
        (f"{2**30} {2**30} 0\n0 0 0\n0 0 0", "total"),
        (str(DropMerge(4, 4, seed=1)), "Drop Merge"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("0 " * 4000, "too many"),
        ("0 " * 40_000, "at most 64 KiB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_board(text)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"ranks": True}, ValueError, "row 3, column 1: 32 is not a rank"),
        ({"hex": "top-left-last"}, ValueError, "not a hex board"),
        ({"hex": "first"}, ValueError, "top-left-first"),
        ({"hex": True}, TypeError, "top-left-first"),
        ({"ranks": "yes"}, TypeError, "True or False"),
        ({"ranks": True, "hex": "top-left-last"}, ValueError, "not both"),
    ],
)
def test_wrong_options_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        read_board(typed()(BOARD), **options)


def test_text_must_be_text():
    with pytest.raises(TypeError, match="str or bytes"):
        read_position(BOARD)
