"""Finds the rows of cells in typed text, whatever surrounds them.

Brackets give the rows if there are any, else the lines do, else the separators of a single line.
Titles and rules are left out. What may be either a cell or layout (a blank field, a frame, a line
of dashes, row and column numbers) gives several *readings*, and the board's shape decides.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from dropmerge._formats.cells import BLANK, Line, is_cell, is_number, line_of, number_of

Rows = list[tuple[str, ...]]

GROUP = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
"""An innermost pair of brackets."""

_BRACKET = re.compile(r"[\[\](){}]")
_ROW_SEPARATORS = "/;|,\t"
_RULING = re.compile(r"[+=:─-╿]|[-_~*#–—]{3}")
_RULE = Line(())


class Table:
    """The lines of a plain text that hold a board of at least ``narrowest`` columns."""

    def __init__(self, text: str, narrowest: int) -> None:
        self._narrowest = narrowest
        self._lines = _lines_of(text, narrowest)
        self._width = _usual_width(self._lines, narrowest)
        beside_numbers = (line for line in self._lines if line.numbers and self._fills(line))
        self._marks = {BLANK, *(cell for line in beside_numbers for cell in line.cells)}
        self._kept = list(self._rows_and_rules())

    def readings(self) -> Iterator[Rows]:
        """Each way to take the rows. The first is the one to explain if none fits."""
        sure = [line for line in self._kept if not self._is_doubtful(line)]
        for lines in (self._kept, sure):
            for rows in _ways_with_rules(lines):
                yield from _ways_with_blanks(_without_numbering(rows))
                yield from _ways_with_blanks(rows)

    def slip(self) -> str | None:
        """A word that stands where a cell should, described for an error."""
        row = 1
        for line in self._lines:
            if line.word and not self._fills(line) and self._is_mistyped(line, line.word):
                return f"row {row}: {line.word[:20]!r} is neither a tile nor an empty cell"
            row += self._fills(line) and bool(line.numbers or self._is_empty_row(line))
        return None

    def _is_mistyped(self, line: Line, word: str) -> bool:
        tokens = list(filter(None, line.tokens))
        cells = sum(is_number(token) or (len(token) == 1 and is_cell(token)) for token in tokens)
        if len(line.tokens) == self._width and any(map(str.isdigit, word)):
            return True
        return len(line.tokens) >= self._width > 0 and 2 * cells > len(tokens)

    def _fills(self, line: Line) -> bool:
        return len(line.cells) == self._width

    def _is_empty_row(self, line: Line) -> bool:
        """Whether it has only the marks that stand for empty cells in the other rows."""
        return self._fills(line) and self._marks.issuperset(line.cells)

    def _is_doubtful(self, line: Line) -> bool:
        if line is _RULE or line.numbers:
            return line is self._kept[0] and self._is_numeric_title(line)
        return bool(line.word) or not self._is_empty_row(line)

    def _rows_and_rules(self) -> Iterator[Line]:
        begun = False
        for line in self._lines:
            if not (line.cells and self._fills(line)) and (line.word or not any(line.cells)):
                continue
            if not line.numbers and any(map(_RULING.search, set(line.cells) - self._marks)):
                yield _RULE
            elif begun or self._fills(line) or not self._is_numeric_title(line):
                begun = True
                yield line

    def _is_numeric_title(self, line: Line) -> bool:
        """Such as ``2048`` or ``--- 2048 ---``. Over a narrow board it may be a row cut short."""
        marks = [cell for cell in line.cells if not is_number(cell)]
        decorated = len(line.cells) < self._narrowest or all(len(mark) > 1 for mark in marks)
        return self._narrowest > 2 and line.numbers == 1 and decorated


def _lines_of(text: str, narrowest: int) -> list[Line]:
    def width(text: str) -> int:
        return len(line_of(text.replace("/", " ").replace("\n", " ")).cells)

    groups = GROUP.findall(text)
    wide = [group for group in groups if width(group) >= narrowest]
    if len(wide) > 1:
        lines = [line_of(group.replace("\n", " ")) for group in groups]
        return [line for line in lines if line.word or len(line.cells) >= narrowest]
    if wide and width(wide[0]) >= narrowest**2:
        text = wide[0].strip()
        widths = [width(line.rstrip(", ;")) for line in text.split("\n")]
        if set(widths) != {len(widths)} and ";" not in text:  # One list, wrapped anywhere
            text = text.replace("\n", " ")

    text = GROUP.sub(lambda group: f" {group[1].strip(' ') or '.'} ", text)
    texts = _BRACKET.sub(" ", text).split("\n")
    lines = [line_of(text) for text in texts]
    if sum(len(line.cells) >= narrowest and any(line.cells) for line in lines if not line.word) < 2:
        longest = max(texts, key=width)
        if width(longest) >= 2 * narrowest and len(rows := _parted(longest)) > 1:
            return rows
    return lines


def _parted(text: str) -> list[Line]:
    """The rows of a board on one line: the rarest separator parts them, if they are not cells."""
    for separator in sorted((each for each in _ROW_SEPARATORS if each in text), key=text.count):
        rows = [line_of(part) for part in text.split(separator) if part.strip()]
        if sum(len(row.cells) > 1 for row in rows) > 1:
            return rows
    return []


def _usual_width(lines: Sequence[Line], narrowest: int) -> int:
    wide = [line for line in lines if len(line.cells) >= narrowest]
    rows = (
        [line for line in wide if any(map(is_number, line.cells))]
        or [line for line in wide if not line.word and not _RULING.search(max(line.cells, key=len))]
        or [line for line in lines if line.numbers]
    )
    widths = Counter(len(line.cells) for line in rows)
    wordless = {len(line.cells) for line in rows if not line.word}
    return max(widths, key=lambda width: (widths[width], width in wordless, width), default=0)


def _ways_with_rules(lines: Sequence[Line]) -> Iterator[list[Line]]:
    bands = [list(band) for ruled, band in groupby(lines, lambda line: line is _RULE) if not ruled]
    yield [line for band in bands for line in band]
    filled = [[line for line in band if any(line.cells)] for band in bands]
    if len(bands) > 2 and all(len(band) < 2 for band in filled):  # Cells several lines high
        yield [(text or band)[0] for text, band in zip(filled, bands, strict=True)]
    if len(bands) == 2 and not filled[0]:  # The blank header that Markdown needs
        yield bands[1]


def _counts(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2, … or 1, 2, 3, …, in either direction."""
    if len(cells) < 2 or not all(map(is_number, cells)):
        return False
    numbers = [number_of(cell) for cell in cells]
    runs = [list(range(first, first + len(cells))) for first in (0, 1)]
    return numbers in runs or numbers[::-1] in runs


def _without_numbering(lines: list[Line]) -> list[Line]:
    body, labels = lines, []
    for edge, rest in ((lines[:1], lines[1:]), (lines[-1:], lines[:-1])):
        if rest and _counts(cells := [cell for cell in edge[0].cells if cell]):
            body, labels = rest, cells
    for at in (0, 1):  # Outside a frame, or inside it
        if (
            all(len(line.cells) > max(at, len(labels)) for line in body)
            and not any(any(line.cells[:at]) for line in body)
            and _counts([line.cells[at] for line in body])
        ):
            framed = all(line.barred and not line.cells[-1] for line in body)
            return [line._replace(cells=(BLANK,) * framed + line.cells[at + 1 :]) for line in body]
    return body


def _ways_with_blanks(lines: Sequence[Line]) -> Iterator[Rows]:
    rows = [line.cells for line in lines]
    filled = [cells for row in rows if (cells := tuple(filter(None, row)))]
    # A board that marks its empty cells has no use for blank ones.
    if any(not number_of(cell) for row in filled for cell in row):
        yield filled
    if all(line.barred for line in lines):
        left, right = (all(row[edge] == BLANK for row in rows) for edge in (0, -1))
        if left and right:
            yield [row[1:-1] for row in rows]
        yield rows
        if left != right:
            yield [row[1:] if left else row[:-1] for row in rows]
    else:
        yield rows
        if rows and len(set(map(len, rows))) == 1:
            yield _without_surplus(rows, len(rows[0]))
            columns = _without_surplus(list(zip(*rows, strict=True)), len(rows))
            yield list(zip(*columns, strict=True))
    # On a full board, blanks that stand alike in every row are margins.
    if (
        len({"".join("#" if cell else " " for cell in row).rstrip() for row in rows if any(row)})
        == 1
    ):
        yield filled


def _without_surplus(lines: Rows, count: int) -> Rows:
    """Less the blank rows, or columns, beyond ``count``, if there is only one way to drop them."""
    filled = [at for at, line in enumerate(lines) if any(line)]
    if len(filled) == count:
        return [lines[at] for at in filled]
    if filled and filled[0] == 0 and filled[-1] < count:
        return lines[:count]
    if filled and filled[-1] == len(lines) - 1 and filled[0] >= len(lines) - count:
        return lines[-count:]
    return lines


def check_even(rows: Rows) -> None:
    """Raise ValueError for a row that is not as long as most."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (widths[width], width))
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            raise ValueError(
                f"row {number} has {len(row)} cell{'s' * (len(row) != 1)} where others have "
                f"{usual}; write 0 or . for each empty cell"
            )
