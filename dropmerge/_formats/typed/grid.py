"""Makes a rectangle of the rows, by taking away the layout from the outside in.

    board = [captions] [column numbers] {rule | [row number] row} [column numbers] [captions]

In 2048 the shape is known, and tells a margin from a line of empty cells. In Drop Merge it is not,
so only what cannot be cells is layout.
"""

import math
import re
from collections import Counter
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from dropmerge._formats.typed.cells import BLANK, count_up, is_number, is_tile, number_of
from dropmerge._formats.typed.notes import NEEDS_HAND, Notes
from dropmerge._formats.typed.rows import Row

Cells = list[list[str]]

_RULING = re.compile(r"[+=:─-╿]|[-~*#–—]{3}")
_DASHES = re.compile(r"[-_~*#^–—]+")
_RULE = Row([])
_SIDES = [str(side) for side in range(2, 9)]
_USUAL_CELL_COUNTS = (9, 16, 25)


class Shape(NamedTuple):
    """A 2048 board's. With no sides, it is square."""

    columns: int | None = None
    rows: int | None = None

    def fits(self, columns: int, rows: int) -> bool:
        return (columns, rows) == (self.columns or rows, self.rows or rows)

    @property
    def cell_counts(self) -> tuple[int, ...]:
        return (self.columns * self.rows,) if self.columns and self.rows else _USUAL_CELL_COUNTS

    def fold(self, cells: list[str]) -> Cells:
        width = self.columns or math.isqrt(len(cells))
        return [cells[at : at + width] for at in range(0, len(cells), width)]


def grid_of(rows: list[Row], notes: Notes, shape: Shape | None) -> Cells:
    """The cells, top row first. ``shape`` is None in Drop Merge."""
    has_one_cell_a_line = all(row.filled == row.cells[:1] and len(row.cells) < 3 for row in rows)
    if shape and has_one_cell_a_line and len(rows) in shape.cell_counts:
        return shape.fold([row.cells[0] for row in rows])
    rows = _with_rules_marked(rows, shape)
    above, rows, below = _between_captions(rows)
    rows = _without_numbering(rows, notes, shape)
    marks_empties = _marks_empties(rows, first=0)
    is_tabbed = any(row.delimiters == {"\t"} for row in rows)
    rows = _without_padding_rows(rows, marks_empties)
    framed = cells = _without_frame(rows, shape)
    if not cells:
        return []
    if is_tabbed and not marks_empties and shape == Shape():
        _check_no_row_is_trimmed(cells)
    if not (shape and _fits(cells, shape)):
        cells = _without_margins(cells, is_tabbed, marks_empties, shape)
    _check_even(cells)
    # Where blanks are cells, trimming the text may have cut a row down to one number.
    may_be_trimmed = is_tabbed and any(BLANK in row for row in cells)
    for caption in above + below:
        is_suspect = cells != framed or (may_be_trimmed and caption in above)
        may_be_row = not shape or (is_suspect and not marks_empties)
        _check_caption(caption, caption in above, may_be_row, cells, notes)
    return shape.fold(cells[0]) if shape and _is_flat(cells, shape) else cells


def _marks_empties(rows: list[Row], first: int) -> bool:
    """Whether empty cells are written out, from place ``first`` on, so that blanks are layout."""
    delimited = [row for row in rows if row.delimiters and row.filled]  # A title's marks are none.
    return any(not number_of(cell) for row in delimited or rows for cell in row.filled[first:])


def _is_flat(cells: Cells, shape: Shape) -> bool:
    return len(cells) == 1 and len(cells[0]) in shape.cell_counts


def _fits(cells: Cells, shape: Shape) -> bool:
    return _is_flat(cells, shape) or all(shape.fits(len(row), len(cells)) for row in cells)


def _usual(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _usual_width(rows: list[Row]) -> int:
    wide = [row for row in rows if len(row.cells) > 1 and not _RULING.search(row.cells[1])]
    numbered = [row for row in rows if len(row.cells) > 1 and row.numbers]
    return _usual([len(row.cells) for row in numbered or wide])


def _is_framed(rows: list[Row]) -> bool:
    return all(row.ends_in_bar and row.cells[0] == row.cells[-1] == BLANK for row in rows)


def _with_rules_marked(rows: list[Row], shape: Shape | None) -> list[Row]:
    """A line of marks alone is a row of empty cells, or a rule."""
    width = _usual_width(rows)
    numbered = [row for row in rows if row.numbers and len(row.cells) == width]
    used = {cell for row in numbered for cell in row.filled if not is_number(cell)}

    def is_ornament(mark: str) -> bool:
        """In Drop Merge no shape would show that dots stand for rows that were left out."""
        return not mark.startswith(".") or (shape is not None and mark == "...")

    def is_rule(row: Row) -> bool | None:
        """None for a line of dashes that is as wide as a row."""
        marks, are_dashes = row.filled, all(map(_DASHES.fullmatch, row.filled))
        if row.numbers or not marks:
            return False
        if used.issuperset(marks):
            return are_dashes and len(row.cells) > width
        if any(map(_RULING.search, marks)):
            return True
        if len(row.cells) == width:
            return None if are_dashes else False
        return are_dashes or row.has_words or (len(marks) == 1 and is_ornament(marks[0]))

    verdicts = [is_rule(row) for row in rows]
    if shape:
        sure = sum(
            v is False and len(row.cells) == width for row, v in zip(rows, verdicts, strict=True)
        )
        height = shape.rows or width - 2 * _is_framed(numbered)
        dashes_rule = sure >= height and (None, None) not in pairwise(verdicts)
    else:  # Nothing in Drop Merge lies beneath an empty cell's tile.
        lowest = next((row for row in rows[::-1] if row.numbers and not count_up(row.filled)), None)
        floor = len(rows) if lowest is None else rows.index(lowest)
        verdicts[floor:] = [verdict is not False for verdict in verdicts[floor:]]
        has_floor = any(is_rule(row) is None for row in rows[floor:])
        drawn = [row for row, v in zip(rows, verdicts, strict=True) if v is False]
        dashes_rule = _marks_empties(
            [row for row in drawn if len(row.cells) == width and not count_up(row.filled)], first=0
        ) or (has_floor and (None, None) not in pairwise(verdicts))
    return [
        _RULE if (dashes_rule if verdict is None else verdict) else row
        for row, verdict in zip(rows, verdicts, strict=True)
    ]


def _between_captions(rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """A caption is a lone number, which marks may adorn, or above the board a pair of sides."""
    width = _usual_width(rows)
    used = Counter(cell for row in rows for cell in set(row.filled))
    marks_empties = _marks_empties([row for row in rows if row.numbers], first=1)

    def is_caption(row: Row, is_above: bool) -> bool:
        marks = [cell for cell in row.filled if not is_number(cell)]
        if is_above and len(row.numbers) == 2 and all(cell in _SIDES for cell in row.numbers):
            return marks in ([], ["x"], ["×"]) and (
                len(row.cells) < width or (bool(marks) and "3" in row.cells)
            )
        if len(row.numbers) != 1 or any(used[mark] > 1 for mark in marks):
            return False
        if BLANK in row.cells:
            return marks_empties and not marks
        return len(row.cells) != width or all(len(mark) > 1 for mark in marks)

    body = [at for at, row in enumerate(rows) if row.filled and not is_caption(row, True)]
    if not body:
        return [], rows, []
    above = [at for at in range(body[0]) if rows[at].filled]
    below = [at for at in range(body[-1] + 1, len(rows)) if rows[at].filled]
    if not all(is_caption(rows[at], False) for at in below):
        below = []
    start, stop = above[-1] + 1 if above else 0, below[0] if below else len(rows)
    return [rows[at] for at in above], rows[start:stop], [rows[at] for at in below]


def _check_caption(
    caption: Row, is_above: bool, may_be_row: bool, cells: Cells, notes: Notes
) -> None:
    numbers, text = caption.numbers, " ".join(caption.filled)
    columns, rows = len(cells[0]), len(cells)
    if notes.awaits_hand and any(map(is_tile, numbers)):
        raise ValueError(f"{text!r} may be a tile in hand, and cannot be read: {NEEDS_HAND}")
    if is_above and numbers[0] in _SIDES:
        sides = sorted(int(number) for number in (numbers * 2)[:2])
        is_size = sides == sorted([columns, rows]) or (rows, columns) == (1, math.prod(sides))
        if not is_size or (len(numbers) == 1 and may_be_row):
            raise ValueError(
                f"the {text!r} above the board is not its size, and is too short for a row; "
                "write 0 or . for each empty cell"
            )
    elif (
        may_be_row
        and is_tile(numbers[0])
        and not (is_above and numbers == ["2048"] and BLANK not in cells[0])
    ):
        raise ValueError(
            f"the {text!r} {'above' if is_above else 'below'} the board may be a row cut short; "
            "write 0 or . for each empty cell, and name a score, as in 'score 128'"
        )


def _without_numbering(rows: list[Row], notes: Notes, shape: Shape | None) -> list[Row]:
    def is_numbering(cells: list[str]) -> bool:
        return count_up(cells) or count_up(cells[::-1])

    filled = [row for row in rows if row.filled]
    if shape and all(shape.fits(len(row.filled), len(filled)) for row in filled):
        return rows  # The board is whole as it is, so these are ranks.
    headers = [row for row in filled[:1] + filled[1:][-1:] if is_numbering(row.filled)]
    if len(filled) > 1:
        for header in headers:
            notes.give("columns", str(len(header.filled)))
        rows = [row for row in rows if not any(row is header for header in headers)]
    if not is_numbering([row.filled[0] for row in rows if row.filled]):
        return rows

    def unnumbered(row: Row) -> Row:
        frame = [BLANK] * (row.ends_in_bar and row.cells[-1] == BLANK)
        return row._replace(cells=frame + row.cells[row.cells.index(row.filled[0]) + 1 :])

    return [unnumbered(row) if row.filled else row for row in rows]


def _without_padding_rows(rows: list[Row], marks_empties: bool) -> list[Row]:
    """Less the rules, and the blank lines that are no rows."""
    width = _usual_width(rows) or _usual([len(row.cells) for row in rows])
    rows = [
        row
        for row in rows
        if row.filled or row is _RULE or (len(row.cells) == width and not marks_empties)
    ]
    bands = [list(band) for is_rule, band in groupby(rows, lambda row: row is _RULE) if not is_rule]
    texts = [[row for row in band if row.filled] for band in bands]
    if len(bands) > 2 and all(len(text) < 2 for text in texts):  # Cells several lines high
        return [(text or band)[0] for text, band in zip(texts, bands, strict=True)]
    if len(bands) == 2 and len(bands[0]) == 1 < len(bands[1]) and not texts[0]:  # Markdown's header
        return bands[1]
    return [row for band in bands for row in band]


def _without_frame(rows: list[Row], shape: Shape | None) -> Cells:
    cells = [row.cells for row in rows]
    if _is_framed(rows) and not (shape and _fits(cells, shape)):
        return [row[1:-1] for row in cells]
    return cells


def _check_no_row_is_trimmed(cells: Cells) -> None:
    """Trimming a spreadsheet's paste takes an empty row away, and a blank column then looks like a
    margin. Only a crowded board of the usual size is likelier to be whole."""
    rows, tiles = len(cells), sum(bool(cell) for row in cells for cell in row)
    is_a_row_short = all(len(row) == rows + 1 for row in cells)
    is_crowded = rows > 3 and 2 * tiles > rows * rows
    if is_a_row_short and rows in (3, 4) and (cells[0][0] or cells[-1][-1]) and not is_crowded:
        raise ValueError(
            f"this has {rows} rows of {rows + 1}, so an empty row may have been trimmed away; "
            "write 0 or . for each empty cell"
        )


def _without_margins(
    cells: Cells, is_tabbed: bool, marks_empties: bool, shape: Shape | None
) -> Cells:
    """Less the blank fields that cannot be cells."""
    if marks_empties and (is_tabbed or len(cells) == 1):  # Tabs that only align
        return [[cell for cell in row if cell] for row in cells]
    columns = [list(column) for column in zip_longest(*cells, fillvalue=BLANK)]
    is_even = len(set(map(len, cells))) == 1
    # A comma may end each line but the last, where a missing tab would be a cell trimmed away.
    is_list = all(map(all, columns[:-1])) and not any(columns[-1]) and not is_tabbed
    if marks_empties or (is_list and not is_even):
        kept = [at for at, column in enumerate(columns) if any(column)]
        return [[row[at] for at in kept if at < len(row)] for row in cells]
    if not shape or not is_even:
        return cells
    if len(cells) == 1:
        count = next((count for count in shape.cell_counts if 0 < len(columns) - count < 3), 0)
        return [[cell for (cell,) in _trimmed(columns, count)]] if count else cells
    if len(cells) > (shape.rows or len(columns)):
        cells = _trimmed(cells, shape.rows or len(columns))
    columns = _trimmed(
        [list(each) for each in zip(*cells, strict=True)], shape.columns or len(cells)
    )
    return [list(row) for row in zip(*columns, strict=True)]


def _trimmed(lines: Cells, count: int) -> Cells:
    """Less the blank rows, or columns, beyond ``count``, if there is only one way to drop them."""
    filled = [at for at, line in enumerate(lines) if any(line)]
    is_lone_gap = len(lines) == count + 1 and any(lines[0]) and any(lines[-1])
    if len(filled) == count and not is_lone_gap:
        return [lines[at] for at in filled]
    if filled and filled[0] == 0 and filled[-1] < count:
        return lines[:count]
    if filled and filled[-1] == len(lines) - 1 and filled[0] >= len(lines) - count:
        return lines[-count:]
    return lines


def _check_even(cells: Cells) -> None:
    usual = _usual([len(row) for row in cells])
    for number, row in enumerate(cells, 1):
        if len(row) != usual:
            raise ValueError(
                f"row {number} has {len(row)} cell{'s' * (len(row) != 1)} where others have "
                f"{usual}; write 0 or . for each empty cell"
            )
