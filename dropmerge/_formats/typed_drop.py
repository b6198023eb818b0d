"""Drop Merge positions as people type them: a hand, and the board as it looks or as its stacks."""

import re

from dropmerge._base import inputs
from dropmerge._core import packing
from dropmerge._formats import grids
from dropmerge._formats.cells import is_cell, is_number, number_of, tile_of, tokens_of
from dropmerge._formats.grids import GROUP, Rows

_STANDARD_ROWS = {3: 5, 4: 6, 5: 7}
_FIELD = re.compile(
    r"\b(now|current|next|discard|rows|columns)(?:s?(?:[ _]left|[ _]tile)?(?: is)?)"
    r"(?:[ \t:=,;|>]|-(?![0-9])){0,40}[\[(]?([0-9][0-9.^k]{0,40})(?<!\.)[\])]?"
)
_COUNTED = re.compile(
    r"(?<![\w.])([0-9]{1,40}|no) (discard|rows|columns)s?\b(?![ \t:=]{0,40}[0-9])"
)
_STACKS = re.compile(r"\bstacks\b")
_SIZE = re.compile(r"\b([2-8])[x×]([2-8])\b")
_IN_WORDS = "none|zero|one|two|three|four|five|six|seven|eight|nine|ten"
_STATUS = re.compile(
    r"\b(?:best |high )?(?:score|best|points|moves?|undos?|seed|game)[ \t:#]{1,40}"
    r"[0-9]{1,40}(?:,[0-9]{3}){0,9}(?![ \t,]{0,40}[0-9/|])"
)


def fields_in(text: str) -> set[str]:
    """Which of ``now``, ``next`` and ``stacks`` a plain text names."""
    names = {"now" if name == "current" else name for name, _ in _FIELD.findall(text)}
    return names & {"now", "next"} | set(_STACKS.findall(text))


def read(text: str) -> bytes:
    """The packed position in a plain text."""
    text = _COUNTED.sub(lambda match: f"{match[2]} {match[1].replace('no', '0')}", text)
    fields = _fields(text)
    for name in ("now", "next"):
        if name not in fields:
            raise ValueError(
                f"{name} is missing: a Drop Merge position has a hand, such as 'now 4, next 2'"
            )
    now, next = (tile_of(name, fields[name]) for name in ("now", "next"))
    text = _FIELD.sub(" field ", text)
    _check_no_count_is_lost(text, fields)
    stacks, shown_rows = _listed_stacks(text), None
    if stacks is None:
        rows = _picture(text)
        stacks, shown_rows = _stacks_in(rows), len(rows)
    counts = {name: _count(name, cell) for name, cell in fields.items()}
    if counts.get("columns", len(stacks)) != len(stacks):
        raise ValueError(f"columns is {counts['columns']}, but the board has {len(stacks)}")
    titled = {int(width): int(height) for width, height in _SIZE.findall(text)}.get(len(stacks))
    height = counts.get("rows", titled or shown_rows or _STANDARD_ROWS.get(len(stacks)))
    if height is None:
        raise ValueError(f"say how high these {len(stacks)} stacks may grow, as in 'rows 6'")
    return packing.pack_stacks(stacks, now, next, height, counts.get("discard", 1))


def _fields(text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    for word, cell in _FIELD.findall(text):
        name = "now" if word == "current" else word
        if not is_number(cell):
            raise ValueError(f"{name}: {cell!r} is not a number")
        if fields.setdefault(name, cell) != cell:
            raise ValueError(f"{name} is given twice, as {fields[name]} and as {cell}")
    return fields


def _check_no_count_is_lost(rest: str, fields: dict[str, str]) -> None:
    """A count that was not read must not give way to the default in silence."""
    unread = rf"[ \t:]{{1,40}}(?:-[0-9]|(?:no|{_IN_WORDS})\b)"
    if "discard" not in fields and re.search(rf"\bdiscard(?:s|{unread})", rest):
        raise ValueError("discards must be followed by their number, as in 'discards 1'")
    if "rows" not in fields and re.search(rf"\brows{unread}|\b(?:{_IN_WORDS}) rows\b", rest):
        raise ValueError("rows must be followed by their number, as in 'rows 6'")


def _count(name: str, cell: str) -> int:
    number = number_of(cell)
    if not isinstance(number, int):
        raise ValueError(f"{name}: {cell} is not a whole number")
    return number


def _listed_stacks(text: str) -> list[list[int]] | None:
    """Columns, bottom first: after the word ``stacks``, or in brackets and of unequal heights."""
    named = _STACKS.search(text)
    rest = text[named.end() :] if named else text
    if named and (nested := re.search(r"(?s)[\[(]\s*[\[(].*?[\])][\s,]{0,40}[\])]", rest[:4096])):
        rest = nested[0]
    lists = [tokens_of(group.replace("\n", " ")) for group in GROUP.findall(rest)]
    lists = [list(filter(None, cells)) for cells in lists if not _is_remark(cells)]
    if len(lists) < 2:
        if not named:
            return None
        lists = _unbracketed_stacks(rest)
    elif not named:
        if any(not number_of(cell) for cells in lists for cell in cells):
            return None
        if lists[0] and len(set(map(len, lists))) == 1:
            raise ValueError(
                "these lists may be rows or stacks: write 'stacks' before them, or give the rows "
                "as plain lines"
            )
    return [_stack(number, cells) for number, cells in enumerate(lists)]


def _is_remark(tokens: list[str]) -> bool:
    """Such as the words in ``stacks (bottom first)``, where ``(l6)`` is a slip."""
    return bool(tokens) and all(token.isalpha() and not is_cell(token) for token in tokens)


def _unbracketed_stacks(text: str) -> list[list[str]]:
    """One to a line, or parted by slashes, bars or semicolons. A label may lead each."""
    stacks = []
    follows_unlabelled = False
    for line in _STATUS.sub("", text).split("\n"):  # Or "score: 128" would be one more stack.
        line = re.sub(r"\([^()]*\)|\bfield\b", "", line)
        label, _, line = line.rpartition(":")
        line = line.strip(" \t,=")
        parts = re.split("[/|;]", line) if line or re.search("[0-9]", label) else []
        if parts and label.strip() and follows_unlabelled:
            raise ValueError(
                f"{label.strip()[:20]!r} may be a stack or a note: label every stack, or none"
            )
        follows_unlabelled |= bool(parts) and not label.strip()
        stacks += [list(filter(None, tokens_of(part))) for part in parts]
    return stacks


def _stack(column: int, cells: list[str]) -> list[int]:
    """The tiles in a column's cells, bottom first."""
    place = f"column {column} (counted from 0)"
    for cell in cells:
        if not is_cell(cell):
            raise ValueError(f"{place}: {cell[:20]!r} is neither a tile nor an empty cell")
    values = [tile_of(place, cell) for cell in cells]
    while values and not values[-1]:
        values.pop()
    if 0 in values:
        raise ValueError(f"{place}: the {values[-1]} floats above an empty cell")
    return values


def _stacks_in(rows: Rows) -> list[list[int]]:
    return [_stack(x, list(cells)) for x, cells in enumerate(zip(*rows[::-1], strict=True))]


def _picture(text: str) -> Rows:
    """The rows of a board drawn as it looks, top first."""
    lines = (re.sub(r"[,;|\t ]*\bfield\b[,;|\t ]*", " ", line[:1000]) for line in text.split("\n"))
    table = grids.Table("\n".join(lines), inputs.SIDES_DROP[0])
    # Unlike a square, this board would still fit with a mistyped row left out.
    if slip := table.slip():
        raise ValueError(slip)
    first_fault = None
    for rows in table.readings():
        try:
            _check_picture(rows)
            return rows
        except ValueError as fault:
            first_fault = first_fault or fault
    raise first_fault or ValueError("there is no board here")


def _check_picture(rows: Rows) -> None:
    if not rows:
        raise ValueError("there is a hand here, but no board")
    grids.check_even(rows)
    if len(rows) not in inputs.SIDES_DROP or len(rows[0]) not in inputs.SIDES_DROP:
        raise ValueError(
            f"the board is {len(rows[0])} wide and {len(rows)} high; Drop Merge has 2 to 8 of each"
        )
    _stacks_in(rows)
