"""Cuts tokens into rows of cells, and hands all that is left to the notes.

    line = prose | [prose] [label] cells [prose]

A list in brackets is a line of its own, however it is wrapped.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

from dropmerge._formats.typed.cells import BLANK, count_up, is_number, number_of
from dropmerge._formats.typed.notes import Notes
from dropmerge._formats.typed.tokens import (
    EMPTY,
    Token,
    groups_in,
    quote,
    split,
    without_bracketed_cells,
)
from dropmerge._formats.typed.vocabulary import ARROWS, Kind

LETTERS = {letter: str(number) for number, letter in enumerate("abcdefgh")}
"""The number of a row or a column that a letter labels."""

_GUTTERS = ("//", "///", "//!", "#", "##", "*", "%", "-", "--", "!", "...")
_SYMBOLS = frozenset([":", "::", ":::", "=", "/", "\\", *ARROWS])


class Row(NamedTuple):
    """A run of cells. It may yet prove to be a rule, a title or the numbers of the columns."""

    cells: list[str]
    delimiters: frozenset[str] = frozenset()
    has_words: bool = False
    ends_in_bar: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def numbers(self) -> list[str]:
        return [cell for cell in self.cells if is_number(cell)]


def rows_in(tokens: list[Token], notes: Notes) -> list[Row]:
    runs: list[list[Token]] = []
    words: list[set[str]] = []  # Those beside each run
    labels: list[str] = []
    lines = _lines(tokens, unwrap=not notes.is_drop_merge)
    for line in _with_symbols_as_empties(without_gutter(lines, is_drop_merge=notes.is_drop_merge)):
        if width := _column_labels(line):
            notes.give("columns", str(width))
            continue
        before, run, after = _around_cells(line)
        label = _take_label(before, run, may_be_named=notes.is_drop_merge)
        is_row = _is_row(before, run, after, label)
        if slip := _slip_in_row(before, run, after) if is_row else _slip_in_prose(line):
            slashes = sum(token.name == "/" for token in line[: line.index(slip)])
            row = 1 + sum(map(_holds_tiles, runs)) + slashes
            raise ValueError(f"row {row}: {quote([slip])} is neither a tile nor an empty cell")
        for prose in (before, after) if is_row else (line,):
            notes.pass_over(prose)
        if is_row:
            runs.append(run)
            words.append({token.text for token in line if token.kind is Kind.WORD})
            labels += [label] if label else []
    _check_labels(labels, sum(map(_holds_tiles, runs)))
    if len(runs) > 1 and ("bottom" in words[0] or "top" in words[-1]):
        notes.give("order", "bottom")

    is_on_one_line = sum(map(_has_several_cells, runs)) == 1
    return [
        _row(part, bool(beside))
        for run, beside in zip(runs, words, strict=True)
        for part in (_parted(run) if is_on_one_line else [run])
    ]


def _lines(tokens: list[Token], *, unwrap: bool) -> list[list[Token]]:
    """With ``unwrap``, even a text's only list is one line, as a flat list of cells may be."""
    tokens = without_bracketed_cells(tokens)
    lists = [at for at in groups_in(tokens) if _has_several_cells(tokens[at])]
    inside = {index for at in lists for index in range(at.start, at.stop)}
    ends = {
        first.stop
        for first, second in pairwise(lists)
        if all(token.kind is not Kind.NEWLINE for token in tokens[first.stop : second.start])
    }
    lines: list[list[Token]] = [[]]
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.text == "[") - (token.text == "]")
        if token.kind is not Kind.NEWLINE:
            lines[-1].append(token)
        if depth > 1 and token.kind is Kind.COLON and not token.stands_alone:
            raise ValueError("the lists hold objects or labels: give each cell as a number")
        is_wrapped = at in inside and (unwrap or len(lists) > 1)
        if at in ends or (token.kind is Kind.NEWLINE and not is_wrapped):
            lines.append([])
    return [line for line in lines if line]


def _with_symbols_as_empties(lines: list[list[Token]]) -> list[list[Token]]:
    """A board with no other empty cells may mark them with a symbol that has another use."""
    rows = [line for line in lines if _is_wordless(line) and _holds_tiles(line)]
    inside = [token for line in rows for token in line]
    symbols = {token.text for token in inside if token.stands_alone and token.text in _SYMBOLS}
    if len(symbols) > 1 or sum(len(line) > 2 and _is_wordless(line) for line in lines) == 1:
        symbols.discard("/")  # It parts the rows.
    if len(symbols) != 1 or any(each.is_cell and not number_of(each.value) for each in inside):
        return lines
    return [
        [EMPTY if token.text in symbols else token for token in line]
        if _is_wordless(line)
        else line
        for line in lines
    ]


def without_gutter(lines: list[list[Token]], *, is_drop_merge: bool) -> list[list[Token]]:
    """Less a comment mark or a bullet before every line, unless it is a column of empty cells."""
    rows = [
        line
        for line in lines
        if _holds_tiles(line) and (line[0].is_cell or line[0].text in _GUTTERS)
    ]
    mark = rows[0][0].value if rows else ""
    if mark not in _GUTTERS or any(line[0].value != mark for line in rows):
        return lines
    rest = [token for line in rows for token in line[1:]]
    cells = [token.value for token in rest if token.is_cell]
    leads_words = any(line[0].kind is Kind.FIELD and line[0].text == mark for line in lines if line)
    has_other_empties = not all(map(number_of, cells)) and (len(rows) > 1 or mark == "#")
    is_enclosed = any(token.is_punctuation and token.name != "," for token in rest)
    # Without the mark a blank field is left, which is an empty cell too.
    is_delimited = all(_count_of(line, ",", ";", "\t") > 1 for line in rows)
    is_surplus = has_other_empties or is_enclosed or is_delimited or len(cells) == len(rows) ** 2
    # Play never leaves one column empty beside others that are all full.
    is_surplus |= is_drop_merge and mark != "-"
    if "/" in mark or leads_words or (is_surplus and mark not in cells):
        return [line[1:] if line and line[0].value == mark else line for line in lines]
    return lines


def _holds_tiles(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.NUMBER or token.value == "." for token in tokens)


def _is_wordless(tokens: list[Token]) -> bool:
    return all(token.is_cell or token.is_punctuation or token.text in _SYMBOLS for token in tokens)


def _has_several_cells(tokens: list[Token]) -> bool:
    """Blank fields between commas count as cells."""
    return sum(token.is_cell for token in tokens) > 1 or _has_blanks(tokens)


def _has_blanks(tokens: list[Token]) -> bool:
    return _is_wordless(tokens) and _count_of(tokens, ",", ";") > 1


def _count_of(tokens: list[Token], *delimiters: str) -> int:
    return sum(token.name in delimiters for token in tokens)


def _column_labels(line: list[Token]) -> int:
    """How many there are in a line such as ``C0 C1 C2`` or ``a b c``. Bare numbers are cells."""
    names = [token for token in line if not token.is_punctuation]
    values = [token.value for token in names]
    is_numbered = count_up(values) and names[0].name == "column"
    is_lettered = len(names) > 1 and values == list(LETTERS)[: len(names)]
    return len(names) if is_numbered or is_lettered else 0


def _around_cells(line: list[Token]) -> tuple[list[Token], list[Token], list[Token]]:
    """The line, cut before and after its longest run of cells."""
    best, start, stop, at = (-1, -1), 0, 0, 0
    for is_run, group in groupby(line, lambda each: each.is_cell or each.kind is Kind.DELIMITER):
        run = list(group)
        if is_run and (extent := (sum(token.is_cell for token in run), len(run))) >= best:
            best, start, stop = extent, at, at + len(run)
        at += len(run)
    return line[:start], line[start:stop], line[stop:]


def _take_label(before: list[Token], run: list[Token], *, may_be_named: bool) -> str:
    """Remove a row's own label, such as ``row 2``, ``2:`` or ``b``, and give its number.

    With ``may_be_named``, any word may stand for "row", as in ``line 2:``.
    """
    names = [token for token in before if not token.is_punctuation]
    if not names or not run:
        return ""
    last = names[-1]
    if last.name == "column" and sum(token.is_cell for token in run) > 1:
        raise ValueError(f"{quote([last])} labels a column: give the board in rows, top first")
    is_letter = last is before[-1] and last.value in LETTERS
    is_named = may_be_named and names[0].kind is Kind.WORD and before[-1].kind is Kind.COLON
    is_number = last.kind is Kind.NUMBER and len(names) == 1 + is_named
    if not (last.name == "row" or is_letter or is_number):
        return ""
    if last is before[-1] and run[0].name in (",", ";", "\t"):  # The label has a field of its own.
        del run[0]
    before.remove(last)
    return LETTERS.get(last.value, last.value)


def _check_labels(labels: list[str], rows: int) -> None:
    steps = {number_of(second) - number_of(first) for first, second in pairwise(labels)}
    if labels and (len(labels) < rows or steps not in (set(), {1}, {-1})):
        raise ValueError("the rows' labels do not count one by one, so a row may be missing")


def _is_row(before: list[Token], run: list[Token], after: list[Token], label: str) -> bool:
    if sum(token.is_cell for token in run) > 1 or (run and not (label or before or after)):
        return True
    # Blank fields beside words only pad a title, unless brackets or a comment's mark end them.
    if _has_blanks(run) and after and (after[0].kind is Kind.CLOSE or after[0].text in _GUTTERS):
        return True
    delimiters = [token.name for token in run if token.kind is Kind.DELIMITER]
    return delimiters.count("|") > 2 or bool(label and delimiters)


def _is_slip(token: Token) -> bool:
    """Such as ``l6``, ``-4``, ``z`` or ``?``, where a longer word is prose."""
    is_garbled = any(map(str.isdigit, token.text)) and sum(map(str.isalpha, token.text)) < 4
    is_garbled |= token.text.startswith("#") and token.text.endswith(("!", "?"))
    return token.kind is Kind.WORD and (len(token.text) == 1 or is_garbled)


def _slip_in_row(before: list[Token], run: list[Token], after: list[Token]) -> Token | None:
    suspects = before[-1:] * (run[0].name != "|") + after[:1] * (run[-1].name != "|")
    if sum(token.is_cell for token in before) > 2:  # The slip has cut a longer line in two.
        suspects = before + suspects
    comment_marks = (token for token in run if token.value.startswith("//"))
    return next(filter(_is_slip, suspects), next(comment_marks, None))


def _slip_in_prose(line: list[Token]) -> Token | None:
    """A row with so many slips that no two of its cells are together."""
    words = [token for token in line if token.kind is Kind.WORD]
    if not words or any(token.kind is Kind.FIELD for token in line) or line[0].text == "2048":
        return None
    cells = sum(_holds_tiles([token]) or token.text == "?" for token in line)
    width = max(cells + len(words), len(split(line, Kind.DELIMITER)))
    is_garbled = cells > 0 and width > 2 and all(map(_is_slip, words))
    return words[0] if cells > len(words) or is_garbled else None


def _parted(run: list[Token]) -> list[list[Token]]:
    """The rows of a board on one line: the rarest delimiter parts them, if it parts no cells."""
    delimiters = [token.name for token in run if token.kind is Kind.DELIMITER]
    for name in sorted(dict.fromkeys(delimiters), key=delimiters.count):
        parts = [part for part in split(run, Kind.DELIMITER, name) if part]
        if sum(len(part) > 1 for part in parts) > 1:
            return [part for part in parts if len(part) > 1 or part[0].is_cell]
    return [run]


def _row(run: list[Token], has_words: bool) -> Row:
    """Delimiters part fields, which may be blank. Beside other delimiters a tab is a space."""
    if run[-1].name in (",", ";") and {token.name for token in run[:-1]} == {"", "\t"}:
        run = run[:-1]  # It only ends the line.
    if run[0].name == ";" and _count_of(run, ";") == 1 and _count_of(run, ",", "\t", "|"):
        run = run[1:]  # It begins a comment.
    delimiters = {token.name for token in run if token.kind is Kind.DELIMITER}
    if len(delimiters) > 1:
        run, delimiters = [token for token in run if token.name != "\t"], delimiters - {"\t"}
    fields = [[token.value for token in field] for field in split(run, Kind.DELIMITER)]
    if all(len(field) < 2 for field in fields):
        fields = [field or [BLANK] for field in fields]
    cells = [cell for field in fields for cell in field]
    return Row(cells, frozenset(delimiters), has_words, ends_in_bar=run[-1].name == "|")
