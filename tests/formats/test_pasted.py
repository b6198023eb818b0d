"""Text that could be part of a position, or change its meaning, is read or refused."""

import contextlib
import itertools
import json
import random

import pytest

import dropmerge
from dropmerge import DropMerge, DropRules, Game2048, Rules2048, read_board, read_position
from tests.formats.test_imports import BOARD as WEB_BOARD
from tests.formats.test_imports import game_state
from tests.formats.test_typed_boards import BOARD, BOARDS, headed, lists, ruled, typed
from tests.helpers import DATA, play_randomly

PASTED = json.loads((DATA / "pasted.json").read_text(encoding="utf-8"))
PLAIN = typed()(BOARD)
HAND = "now 4, next 2"
STACKS = "8 4 / . / 16 4 2"
PICTURE = ". . .\n. . .\n. . 2\n4 . 4\n8 . 16"
POSITION = DropMerge.from_stacks([[8, 4], [], [16, 4, 2]], now=4, next=2, rows=5).position


@pytest.mark.parametrize("case", PASTED, ids=lambda case: case["style"])
def test_what_other_programs_print(case):
    read = getattr(dropmerge, case["call"])
    if case["expected"] is None:
        with pytest.raises(ValueError, match=r"hand|empty cell"):
            read(case["text"])
        return
    found = read(case["text"], **({"hex": case["hex"]} if "hex" in case else {}))
    for name, expected in case["expected"].items():
        value = getattr(found, name)
        assert (lists(value) if isinstance(value, tuple) else value) == expected


def newest(mark, style=typed()):  # noqa: B008
    def write(board):
        tile = str(max(map(max, board)))
        before, _, after = style(board).partition(tile)
        return before + mark.format(tile) + after

    return write


def behind(mark, style):
    return lambda board: "\n".join(mark + line for line in style(board).splitlines())


BOXED = ruled("|", lambda n: "+" + "-------+" * n)
STYLES = {
    **{
        f"the newest tile as {mark}": newest(mark)
        for mark in [">{}<", "> {} <", "*{}*", "{}*", "*{}", "[{}]", "({})", "<{}>", "{}!", "+{}"]
    },
    "the newest tile in a frame": newest("[{}]", BOXED),
    "the newest tile in a list": newest("({})", repr),
    **{
        f"{mark} for empty, between {cells!r}": typed(cells, empty=mark)
        for mark in [":", "::", "=", "/", "\\", "→", "▲"]
        for cells in [" ", ",", " | "]
    },
    **{
        f"cells as {cell}": typed(", ", cell=cell, empty=".")
        for cell in ["Cell({})", "u32({})", "tensor({}.)", "\x1b[1C{}"]
    },
    **{
        f"blank fields in {row}": typed(",", empty="", row=row)
        for row in ["[{}]", "({}),", "b[{y}] = [{}]", "|{}|", "{} # row {y}"]
    },
    **{
        f"{title!r} above blank fields": typed(",", empty="", around=f"{title}\n{{}}")
        for title in ["2048", "=== 2048 ===", "Score:\n128", "SCORE BEST\n128 2048"]
    },
    **{
        f"{note!r} below": typed(around=f"{{}}\n{note}")
        for note in ["spawned 4 at (1, 2)", "Legal moves: [0, 1, 3]", "Max value: 1024", "..."]
    },
    "its size in brackets": headed(lambda n: f"Board ({n} x {n})", typed(",", empty="")),
    "aligning tabs and a comma": typed("\t\t", ",\n"),
    "JSON with the last spawn": lambda board: json.dumps({"board": board, "last": [1, 2]}),
    "underscores": headed(
        lambda n: " " + "_" * 7 * n, typed("|", "\n", "______", "|{}|", "{:_>6}")
    ),
    **{
        f"behind {mark!r}": behind(mark, typed())
        for mark in ["// ", "//", "# ", "  # ", " * ", "-- ", "% ", "; ", "> > ", "/// ", "- "]
    },
    **{
        f"blank fields behind {mark!r}": behind(mark, typed(",", empty=""))
        for mark in ["# ", "#", "-- ", "% ", "* ", "// ", "//! ", "; "]
    },
    "right behind #": behind("#", typed()),
    "a frame and a title behind #": behind("# ", headed(lambda n: "My board", BOXED)),
    "lists behind //": behind("// ", typed(", ", row="[{}],")),
    "a block comment": typed(row=" * {}", around="/*\n{}\n */"),
    "a log": typed(row="2026-12-25 08:30:01,123 INFO {}"),
    "a log with brackets": typed(row="[08:30:01] [debug] {}"),
    "its side above": headed(str, typed()),
    "its sides above": headed(lambda n: f"{n} {n}", typed()),
    "its size above": headed(lambda n: f"{n}x{n}", typed()),
    "its size above, spaced": headed(lambda n: f"{n} x {n}", typed()),
    "its size named": headed(lambda n: f"size: {n}", typed()),
    "its side above a flat list": headed(str, typed(rows=" ")),
    "a score below": typed(around="{}\n1024"),
    "a score of 0 below": typed(around="{}\n0"),
    "a score below dots": typed(empty=".", around="{}\n\n20,480"),
    "a score below a frame": lambda board: BOXED(board) + "\n984",
    "a score below lists": lambda board: f"{lists(board)}\n512",
    "a score below one line": typed(rows=" / ", around="{}\n512"),
    "a score and its gain": typed(around="Score: 128 (+4)  Best: 20 480\n{}"),
    "counts of the game": typed(around="{}\nturn 12/300, 984 points, empty cells: 7, eval=0.53"),
    "columns as C0": headed(lambda n: " ".join(f"C{x}" for x in range(n)), typed(row="R{y} {}")),
    "columns in words": headed(lambda n: ",".join(f"Col {x + 1}" for x in range(n)), typed(",")),
    "R's matrix": headed(
        lambda n: " ".join(f"[,{x + 1}]" for x in range(n)), typed(row="[{y},] {}")
    ),
    "numbered lists": typed(", ", row="{y}: [{}]"),
    "subscripts": typed(", ", row="board[{y}] = [{}]"),
    "arrow keys": typed(around="{}\n← ↑ → ↓"),
    "letter keys": typed(around="{}\n[w] up [a] left [s] down [d] right, (q)uit, ? help"),
    "numbered keys": typed(around="{}\n0: up, 1: right, 2: down, 3: left"),
    "a prompt": typed(around="Current board:\n{}\nYour next move (w/a/s/d)? "),
    "Go": typed(rows=" ", row="[{}]", around="[{}]"),
    "Rust": typed(", ", ", ", "None", "[{}]", "Some({})", "Board {{ cells: [{}], score: 12 }}"),
    "a Python dict": lambda board: repr({"score": 12, "board": lists(board), "over": False}),
    "nested JSON": lambda board: json.dumps({"state": {"size": len(board), "grid": board}}),
    "a JSON string": lambda board: json.dumps({"board": typed()(board)}),
    "a save": lambda board: Game2048.from_board(board).dumps(),
    "a spreadsheet with a quoted title": typed(";", around='"My; board";;\n{}'),
}


@pytest.mark.parametrize("style", STYLES)
def test_any_board_reads_back_from_any_style(style):
    for board in BOARDS:
        assert read_board(STYLES[style](board)) == board


@pytest.mark.parametrize(
    "wrap",
    [
        str,
        "let saved = {};".format,
        "localStorage.setItem('gameState', '{}')".format,
        lambda text: f"gameState = {json.dumps(text)}",
        lambda text: json.dumps(json.loads(text), indent=2),
    ],
)
def test_the_web_games_state_inside_other_text(wrap):
    assert read_board(wrap(game_state())) == WEB_BOARD


@pytest.mark.parametrize(
    "wrap", ["[{}]", "({})", "board: <{}>", '"{}"', "// {}", "{}\nscore 984", "[{}]\n984"]
)
def test_a_hex_board_among_other_text(wrap):
    assert read_board(wrap.format("010230415600a872"), hex="top-left-first") == BOARD


@pytest.mark.parametrize(
    "text",
    [
        f"{HAND}, stacks (top first) 4 8 / . / 2 4 16",
        f"{HAND}, stacks, top to bottom: [[4, 8], [], [2, 4, 16]]",
        f"{HAND}\nstacks 4 8 / . / 2 4 16 (from the top)",
        f"{HAND}, stacks (bottom up, left to right): | 8 4 | . | 16 4 2 |",
        f"{HAND}, discard x1, height 5, width 3, stacks {STACKS}, what now?",
        f"{HAND}\ncol 0: 8 4\ncol 1:\ncol 2: 16 4 2",
        f"{HAND}\nstacks[0] = [8, 4]\nstacks[1] = []\nstacks[2] = [16, 4, 2]",
        f"{HAND}\nstacks\na: 8 4\nb: .\nc: 16 4 2",
        f"# {HAND}\n# stacks\n# 8 4\n# .\n# 16 4 2",
        '{"currentTile": 4, "nextTile": "2", "stacks": [[8, 4], [], [16, 4, 2]], "level": 3}',
        f"Now → [4]   Next → [2].\n{PICTURE}\n984",
        f"{HAND}\nstacks {STACKS}\n-----\n984",
        f"3 5\n{PICTURE}\nC1 C2 C3\n{HAND}",
        f"Drop Merge, level 3\n{HAND}\n{PICTURE}\nA S D drop, 1-3 aim, X discard, Z undo",
        "\n".join(f"// {line}" for line in f"{HAND}\n{PICTURE}".splitlines()),
        f"{HAND}\n" + PICTURE.replace(" 2", " [2]"),
        *(f"{HAND}\n{PICTURE.replace('.', mark)}" for mark in ":=/→"),
        *(
            f"{title}\n{HAND}\n{board}"
            for title in ["Board 1", "Spielstand: 128", "Episode 10, eval 0.53", "Score:\n128"]
            for board in [PICTURE, f"stacks {STACKS}"]
        ),
        json.dumps({"now": 4, "next": 2, "topFirst": True, "stacks": [[4, 8], [], [2, 4, 16]]}),
        *(f"{HAND}\n{rule}\n{PICTURE}" for rule in ["_ _ _", "- - -", "# # #", "^ ^ ^"]),
        f"2048\n{HAND}, discards 1/1, stacks from left to right: 8 4 / [] / 16 4 2",
        f"game.now = 4; game.next = 2; stacks, starting at the bottom: {STACKS}",
        f"{HAND}\ncolumns: [[8, 4], [], [16, 4, 2]]",
        f"{HAND}\nstacks\npile 1: 8 4\npile 2: .\npile 3: 16 4 2",
        f"stacks [[8, 4], [], [16, 4, 2]]\n{HAND}, discards 1 (X)",
        f"{HAND}\n" + typed(row="line {y}: {}")([row.split() for row in PICTURE.splitlines()]),
        f"{HAND}\n" + "\n".join(f"... {line}" for line in PICTURE.splitlines()),
        f"{HAND}\n[ ][ ][ ]\n[ ][ ][ ]\n[ ][ ][2]\n[4][ ][4]\n[8][ ][16]",
    ],
)
def test_one_position_of_drop_merge_in_many_styles(text):
    assert read_position(text) == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"{words}\n{PLAIN}", "hand")
            for words in [
                "Next: 8",
                "# next 8",
                "now=8",
                "Next up is an 8",
                "8 comes next",
                "holding 8",
                "Next\n16",
                "next: eight",
                "discards 1",
                "Drop Merge",
                '"nextValue": 8',
                "Next #8",
                "Next-8",
                "Next: 8?",
                "Tile to drop: 8",
                "Next tile:\n4",
            ]
        ),
        *((f"{PLAIN}\n{words}:\n8", "hand") for words in ["Next piece", "Current", "Hand"]),
        *(
            (f"{words}\n{PLAIN}", "how the board lies")
            for words in [
                "transposed:",
                "isTransposed: true",
                "last row first",
                "the first row is the bottom",
                "origin bottom left",
                "each line is one column",
                "board.T",
            ]
        ),
        (f"columns\n{PLAIN}", "lists columns"),
        ("2\t\t\t\n\t\t\t\n4\t\t4\t4", "trimmed away"),
        ("\t4\t2\t8\n\t\t8\t2\n\t\t2\t2", "trimmed away"),
        ("2,,,\n,,,\n4,,4,4", "3 rows of 4"),
        (f"{HAND}\n\n\n\n\t\t2\n4\t2\t4", "trimmed away"),
        (f"{PLAIN}\n(column-major)", "how the board lies"),
        (f"np.array({lists(BOARD)}).T", "how the board lies"),
        (f"bottom row first\n{PLAIN}", "top first"),
        (f"columns = {lists(BOARD)}", "lists columns"),
        (typed(row="col {y}: {}")(BOARD), "labels a column"),
        ("row 0: 2 0 0\nrow 2: 0 4 0\nrow 3: 0 0 8", "a row may be missing"),
        ("exponents\n2 0 0\n0 4 0\n0 0 8", "--ranks"),
        (f"4x6\n{PLAIN}", "says 4x6, but the board is 4x4"),
        (f"height 6\n{PLAIN}", "rows is 6"),
        (f"5\n{PLAIN}", "not its size"),
        (f"2 4\n{PLAIN}", "not its size"),
        (f"a b c d e\n{PLAIN}", "columns is 5"),
        (f"{PLAIN}\n{PLAIN}", "8 rows of 4"),
        ("2 0 0 -> 0 0 2\n0 0 0 -> 0 0 0\n4 0 0 -> 0 0 4", "in no row"),
        (". . . .\n. . . .\n" + "2 4 8 16\n" * 4, "6 rows of 4"),
        ("# 0 2 0\n# 4 4 0\n# 2 8 2\n# 0 0 0", "4 rows of 3"),
        ("2 0 0\n// 4 0 0\n8 0 0", "row 2"),
        ("16\n\t\t\t8\n\t2\t4\t16\n\t8\t32\t64", "trimmed away"),
        ("2\t4\t8\t\n4\t\t\t\n2\t2\t\t\n16", "trimmed away"),
        ("2\t4\t8\t\n4\t8\t2\t\n2\t4\t8", "row 3 has 3 cells"),
        ("0,2,,4\n8,,0,2\n,2,2,2", "3 rows of 4"),
        ("0 2 0 0 4 0 0 0 8 16 2 0 64 32 8\n512", "1 row of 15"),
        ("2,4,8\n2,#DIV/0!,2\n0,0,0", "row 2: '#div/0!' is neither"),
        ("128 256 512", "1 row of 3"),
        (game_state().replace('"', ""), "localStorage.gameState"),
        (f"x = {game_state()[:150]}", "damaged"),
        ("[[null, null, {t: 8}], [null, null, null], [null, null, null]]", "objects"),
        (json.dumps({"turns": [{"board": BOARD}] * 200}), "another program's record"),
        (json.dumps({"before": BOARD, "after": BOARD}), "another program's record"),
        *(
            (f"{HAND}, {words}, stacks {STACKS}", cause)
            for words, cause in [
                ("cap 8", "tile or a setting"),
                ("trash x2", "tile or a setting"),
                ("then 8", "tile or a setting"),
                ("discards used: 1", "discards must"),
                ("discard: spent", "discards must"),
                ("eight tall", "rows must"),
                ("8-row board", "rows must"),
                ("canDiscard: false", "discards must"),
                ("3 discards used", "plainly"),
                ("max discards 3", "plainly"),
                ("2 rows left", "plainly"),
                ("not top first", "plainly"),
                ("top_first: false", "plainly"),
                ("uppermost first", "how the board lies"),
                ("4x6", "3 columns"),
                ("newest first", "how the stacks are listed"),
                ("right to left", "how the board lies"),
                ("top first, bottom first", "given twice"),
            ]
        ),
        (f"{HAND}, stacks (von oben) {STACKS}", "how the stacks are listed"),
        (f"{HAND}, stacks {STACKS} /", "may add a stack"),
        (f"{HAND}, stacks\n8 4\n\n2\n16", "may be an empty one"),
        (f"{HAND}, stacks\n0: 8 4\n2: 2\n3: 16", "in order"),
        (f"{HAND}, stacks [[8, 4], [2], [two]]", "'two'"),
        (f"{HAND}, stacks [[8, 4], null, [2], [4]]", "may be a stack"),
        (f"{HAND}, stacks 8 4 / 2 / 4\n16", "on one line"),
        ("bottom: 2 4 8\nmiddle: 0 0 0\ntop: 2 0 0", "top first"),
        (f"{HAND}, discards 1, stacks {STACKS}, and 128", "tile or a setting"),
        (f"{HAND}\n    2\n4   4\n8   16", "too short for a row"),
        (f"{HAND}, discards 1\n,inf,16\n4,,4\n8,,16", "tile or a setting"),
        (f"{HAND}, discards 1\n{PICTURE}\noops oops 64", "tile or a setting"),
        (",#DIV/0!,,4\n8,,16,2\n32,64,,\n4,2,8,4", "row 1: '#div/0!' is neither"),
        ("| ,,,\n| ,,2,\n| ,,,\n| 4,,,", "4 rows of 5"),
        (f"{HAND}, 8\n{PICTURE}", "tile or a setting"),
        (f"{HAND}\n16\n{PICTURE}", "cut short"),
        (f"{HAND}\n? ? ?\n{PICTURE}", "neither"),
        (f"{HAND}\n{PICTURE}\nC0 C1 C2 C3", "columns is 4"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_what_may_matter_is_never_skipped(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_position(text)


@pytest.mark.parametrize(
    "style", [typed(), typed(",", empty=""), typed(rows=" / "), typed(rows=" "), repr]
)
def test_rules_admit_any_board(style):
    for columns, rows in itertools.product(range(2, 9), repeat=2):
        rules = Rules2048(columns, rows, fours=25)
        game = play_randomly(Game2048(seed=rows, rules=rules), columns)
        assert read_position(style(game.board), rules=rules) == game.position
        digits = dropmerge.write_board(game.board, hex="top-left-last")
        assert read_board(digits, hex="top-left-last", rules=rules) == game.board


def test_another_size_needs_rules_and_must_fit_them():
    with pytest.raises(ValueError, match="--size 4x2, or rules="):
        read_board("2 0 0 4\n0 0 8 2")
    with pytest.raises(ValueError, match="4 rows of 2, not 2 rows of 4"):
        read_board("2 0 0 4\n0 0 8 2", rules=Rules2048(2, 4))
    with pytest.raises(ValueError, match="rules are those of 2048"):
        read_position(f"{HAND}, stacks {STACKS}", rules=Rules2048())
    with pytest.raises(TypeError, match="must be a Rules2048"):
        read_board(PLAIN, rules=DropRules())
    with pytest.raises(ValueError, match="another height"):
        read_position(f"{HAND}, rows 5, stacks {STACKS}", rules=DropRules(3, 8))
    found = read_position(f"{HAND}, stacks {STACKS}", rules=DropRules(3, 8, discards=4))
    assert (found.rows, found.discards_left) == (8, 4)


@pytest.mark.parametrize("floor", ["- - -", "_ _ _", "# # #"])
def test_a_floor_takes_no_empty_row_with_it(floor):
    assert read_position(f"{HAND}\n- - -\n- - -\n- - -\n8 2 4\n2 4 8\n{floor}").rows == 5


@pytest.mark.parametrize("mark", ["#", "--", "%", "*"])
def test_a_comment_mark_is_no_column_of_drop_merge(mark):
    assert read_position(f"{HAND}\n{mark} 4 2\n{mark} 16 4").stacks == ((16, 4), (4, 2))
    assert read_position(f"{HAND}\n{mark} ,,,\n{mark} ,,4,4").stacks == ((), (), (4,), (4,))


@pytest.mark.parametrize("trim", [str.strip, str.lstrip, str.rstrip])
def test_a_young_games_paste_that_was_trimmed_is_read_whole_or_refused(trim):
    for seed in range(200):
        board = play_randomly(Game2048(seed=seed), seed % 20).board
        with contextlib.suppress(ValueError):
            assert read_board(trim(typed("\t", empty="")(board))) == board


def test_a_spreadsheets_paste_that_was_trimmed_is_read_whole_or_refused():
    rng = random.Random(1)
    for _ in range(600):
        size = rng.randint(4, 5)
        board = [[rng.choice([0, 0, 2, 4, 16]) for _ in range(size)] for _ in range(size)]
        edge = rng.choice([0, -1])
        for row in board:
            row[edge] = 0
        board[edge] = [0] * (size - 1)
        board[edge].insert(size if edge == 0 else 0, rng.choice([0, 2, 4, 16]))
        try:
            found = read_board(typed("\t", empty="")(board).strip())
        except ValueError:
            continue
        assert lists(found) == board


@pytest.mark.parametrize("game", [Game2048(seed=3), DropMerge(seed=3)], ids=repr)
def test_a_cell_that_is_lost_or_garbled_is_always_refused(game):
    lines = [line.split() for line in str(play_randomly(game.copy(), 30)).splitlines()]
    for y in range(isinstance(game, DropMerge), len(lines)):
        for x in range(len(lines[y])):
            for slip in "", "l6", "?", "z", "two", "-4", "2 2":
                row = [*lines[y][:x], slip, *lines[y][x + 1 :]]
                text = "\n".join(map(" ".join, [*lines[:y], row, *lines[y + 1 :]]))
                with pytest.raises(ValueError, match=r"row|cell"):
                    read_position(text)
