"""The tokenizer, and the few ways in which the grammar cuts its tokens up."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from dropmerge._formats.typed.vocabulary import VOCABULARY, Kind

_PUNCTUATION = (Kind.DELIMITER, Kind.COLON, Kind.OPEN, Kind.CLOSE, Kind.NEWLINE)


class Token(NamedTuple):
    kind: Kind
    text: str
    name: str = ""  # Of a field, a label or a delimiter
    value: str = ""  # What the pattern's one group holds, or else the text
    stands_alone: bool = False  # Whether it is set apart on both sides, as a cell is

    @property
    def is_cell(self) -> bool:
        return self.kind is Kind.NUMBER or self.kind is Kind.MARK

    @property
    def is_punctuation(self) -> bool:
        return self.kind in _PUNCTUATION


EMPTY = Token(Kind.MARK, ".", value=".")

# Far above any board's, even with a page of prose. They bound the time that a refusal takes.
_MAX_TOKENS = 16_000
_MAX_CELLS_AND_PUNCTUATION = 3000

_ANY_ENTRY = "|".join(f"({entry.pattern})" for entry in VOCABULARY)
_TOKEN = re.compile(rf"(?:{_ANY_ENTRY})(?:(?<!\n) +)?")
# A terminal's codes, but for those that put the cursor in the middle of a line
_COLOURS = re.compile(r"\x1b\[(?:[0-9;:?]{0,64}[A-GI-Za-eg-z]|(?:[0-9]{1,3};1)?H)")
_GAPS = " \t\n,;|[]()"
_CAMELS_HUMP = re.compile("(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]+")


def _entries() -> dict[int, tuple[Kind, str, int]]:
    """For the number of each pattern's group: its kind, its name and the group of its value."""
    entries, group = {}, 1
    for kind, pattern, name in VOCABULARY:
        inner = re.compile(pattern).groups
        entries[group] = kind, name, group + inner
        group += 1 + inner
    return entries


_ENTRIES = _entries()


def plain(text: str) -> str:
    """The text in ordinary lower-case characters and lines."""
    text = _SUPERSCRIPT.sub(r"^\g<0>", _COLOURS.sub("", text))
    text = _CAMELS_HUMP.sub("_", text)
    # Normalising a whole text would sort each run of combining marks, in quadratic time.
    table = {ord(char): _ordinary(char) for char in set(text) if not char.isascii()}
    return "\n".join(text.translate(table).replace("\x1a", "").lower().splitlines())


def _ordinary(char: str) -> str:
    if unicodedata.category(char) in ("Cf", "Mn", "Me"):
        return ""
    return usual if len(usual := unicodedata.normalize("NFKC", char)) == 1 else char


def tokenize(text: str) -> list[Token]:
    """The tokens of a plain text."""
    tokens: list[Token] = []
    unworded = 0
    for match in _TOKEN.finditer(text):
        kind, name, value = _ENTRIES[group := match.lastindex or 0]
        if kind is not Kind.SPACE:
            start, stop = match.span(group)
            stands_alone = text[start - 1 : start] in _GAPS and text[stop : stop + 1] in _GAPS
            tokens.append(Token(kind, match[group], name, match[value], stands_alone))
            unworded += kind is not Kind.WORD
        if len(tokens) > _MAX_TOKENS or unworded > _MAX_CELLS_AND_PUNCTUATION:
            raise ValueError("this holds too many cells, lines or words for one board")
    return tokens


def split(tokens: Iterable[Token], kind: Kind, name: str | None = None) -> list[list[Token]]:
    """The runs between the tokens of one kind, and perhaps of one name, as ``str.split`` gives."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind is kind and name in (None, token.name):
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def groups_in(tokens: list[Token]) -> list[slice]:
    """What each innermost pair of brackets holds."""
    groups, start = [], None
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            start = at + 1
        elif token.kind is Kind.CLOSE and start is not None:
            groups.append(slice(start, at))
            start = None
    return groups


def without_bracketed_cells(tokens: list[Token]) -> list[Token]:
    """``[ 2 ]`` is a cell, and ``[   ]`` an empty one."""
    bare, done = [], 0
    for at in groups_in(tokens):
        if at.stop - at.start < 2 and all(token.is_cell for token in tokens[at]):
            bare += tokens[done : at.start - 1] + (tokens[at] or [EMPTY])
            done = at.stop + 1
    return bare + tokens[done:]


def quote(tokens: list[Token]) -> str:
    """The start of these tokens, for an error."""
    text = " ".join(token.text for token in tokens[:40]).replace(" :", ":").replace(" ,", ",")
    return repr(text if len(text) <= 40 else f"{text[:37]}...")
