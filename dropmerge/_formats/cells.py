"""The cells of a typed board: how a number and an empty cell may be spelt, and what parts them."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from dropmerge._base import inputs

BLANK = ""
"""A field with nothing in it, which is either an empty cell or mere padding."""

_LARGE_TILES = [1 << rank for rank in range(10, 41)]
# No tile ends in three digits that are a tile themselves, so "2,048" cannot be two cells.
_GROUPED = "|".join(f"{tile:,}".replace(",", "[,.' ]") for tile in reversed(_LARGE_TILES))
_THOUSANDS = {f"{tile // size}k": tile for tile in _LARGE_TILES[:10] for size in (1000, 1024)}
_EMPTY_WORDS = {"x", "o", "none", "null", "nil", "nan", "na", "<na>", "empty", "blank", "undefined"}

_NUMBER = re.compile(r"\+?[0-9]{1,40}(?:\.[0-9]{0,40})?(?:e[+-]?[0-9]{1,2})?")
_POWER = re.compile(r"2\^([0-9]{1,2})")
_MARK = re.compile(r"(?:_|[^\w?<>])+")
_DELIMITER = re.compile(r"[|,;&]")

# In order. Each removes one kind of dress from the cells.
_UNDRESSING: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\x1b\[[0-9;:?]{0,64}[a-z]", ""),  # a terminal's colours
    (r"(?:\\r)?\\n", "\n"),  # a string as source code spells it
    (r"\\t", "\t"),
    (r"\\\\|`+|\"{3}|'{3}", " "),
    (r"<([^<>]{8,})>", r"\1"),  # a repr
    (r"[\u2018-\u201b]", "'"),
    (r"[\u201c-\u201f]", '"'),
    (r"[│┃║┆┇┊┋╎╏¦]", "|"),
    (r"(?:# |// ?)[a-z]{2}.*", ""),  # a comment
    (rf"(?<![0-9])(?:{_GROUPED})(?![0-9e])", lambda match: re.sub(r"\D", "", match[0])),
    (r"""["]([^"\n]*)["]|'([^'\n]*)[']""", lambda match: _unquoted(match)),
    (r"""["']""", ""),
    (r"(?<![^;\t\n])([0-9]+),0+(?![^;\t\n])", r"\1"),  # a decimal comma
    (r"(?<![\w.])[a-z][\w.]*\(([0-9.e+]+|nan)\)", r"\1"),  # np.int64(2)
    (r"(?<![0-9])2\*\*(?=[0-9])", "2^"),
    (r"(?<![\w*])[*_]*([0-9]+)[*_]*(?![\w*])", r"\1"),  # emphasis, or an underlined cell
    (r"#?\bn/a\b", "."),
    (r"(?<=[a-z0-9])[:=]", ": "),  # a label keeps apart from what follows
]
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")


class Line(NamedTuple):
    """The longest run of cells on a line, and what else is known of the line."""

    cells: tuple[str, ...]
    word: str | None = None  # the first token that is no cell
    tokens: tuple[str, ...] = ()
    numbers: int = 0
    barred: bool = False


def plain(text: str) -> str:
    """The text in ordinary lower-case characters and lines, with bare numbers."""
    text = unicodedata.normalize("NFKC", _SUPERSCRIPT.sub(r"^\g<0>", text))
    invisible = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
    text = "\n".join(text.translate(invisible).replace("\x1a", "").lower().splitlines())
    for pattern, replacement in _UNDRESSING:
        text = re.sub(pattern, replacement, text)
    return "\n".join(line for line in text.split("\n") if line.strip(" "))


def _unquoted(match: re.Match[str]) -> str:
    content = match[1] or match[2] or ""
    return content if content.strip() else "."


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _POWER.fullmatch(cell)) or cell in _THOUSANDS


def is_cell(token: str) -> bool:
    """A number, or a mark for an empty cell: any symbol that is not a query, or a usual word."""
    return not token or is_number(token) or token in _EMPTY_WORDS or bool(_MARK.fullmatch(token))


def number_of(cell: str) -> int | Decimal:
    """0 for an empty cell, and a Decimal only for a fraction."""
    if not is_number(cell):
        return 0
    if cell in _THOUSANDS:
        return _THOUSANDS[cell]
    if power := _POWER.fullmatch(cell):
        return 1 << int(power[1])
    number = Decimal(cell)
    return int(number) if number == int(number) else number


def tile_of(place: str, cell: str, advice: str = "") -> int:
    """A tile's value, or 0 for an empty cell."""
    value = number_of(cell)
    if not isinstance(value, int) or value & (value - 1):
        raise ValueError(f"{place}: {cell} is not a power of two{advice}")
    if value == 1:
        raise ValueError(f"{place}: 1 is not a tile{advice}")
    if value > inputs.MAX_TILE:
        raise ValueError(f"{place}: {cell} is above 2^30, the largest tile that can be given")
    return value


def tokens_of(text: str) -> list[str]:
    """Delimiters part fields, which may be blank. Spaces part the cells within one."""
    parts = _DELIMITER.split(text) if _DELIMITER.search(text) else text.split("\t")
    fields = [part.split() for part in parts]
    if len(fields) == 1 or any(sum(map(is_cell, field)) == len(field) > 1 for field in fields):
        return [token for field in fields for token in field]
    return [token for field in fields for token in field or [BLANK]]


def line_of(text: str) -> Line:
    inside, bar, beside = text.rpartition("|")
    if inside.lstrip().startswith("|") and not all(map(is_cell, tokens_of(beside))):
        text = inside + bar  # A note beside a framed board
    tokens = tokens_of(text)
    runs = [(cells, tuple(run)) for cells, run in groupby(tokens, is_cell)]
    longest = max((run for cells, run in runs if cells), key=len, default=())
    word = next((run[0] for cells, run in runs if not cells), None)
    return Line(longest, word, tuple(tokens), sum(map(is_number, tokens)), bool(bar))
