"""JSON objects from outside: parsed in bounded time and memory, with fields checked on reading."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from dropmerge._base import inputs

# Far above any game's, whose one long part is a string. Parsing 64 MiB of small values would take
# seconds and gigabytes, and deep nesting overflows the parser's stack.
_MAX_DEPTH = 40
_MAX_STRINGS = 1 << 14
_MAX_OUTSIDE_STRINGS = 1 << 16

_OBJECT = re.compile(r"""["'`]?\s{0,99}\{(?:\s|\\[nrt]){0,999}(?:\\{0,9}"|\}|$)""")
_ABOVE = re.compile(r"(?:[^\n{\[]{0,200}\n){1,9}\s{0,99}")  # a title, or a code fence
_DEEP_LIST = re.compile(r"(?:[\[{]\s{0,99}){20}")
_BRACKET = re.compile(r"[][{}]")
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


class Document(dict[str, Any]):
    """A JSON object."""

    def take(self, key: str, kind: type) -> Any:
        if key not in self:
            raise ValueError(f'"{key}" is missing')
        value = self[key]
        if not isinstance(value, kind) or isinstance(value, bool):
            raise ValueError(f'"{key}" must be {_KINDS[kind]}, not {inputs.quote(value)}')
        return value


def parse(text: str) -> Document | None:
    """The object in a text, which may be in the quotes that a browser's console puts round it.

    None if the text, below any title, does not begin like one.
    """
    if _DEEP_LIST.match(text):
        raise ValueError("the JSON is nested too deeply to be a game")
    if wrapping := _ABOVE.match(text):
        text = text[wrapping.end() :].removesuffix("```").rstrip()
    if not _OBJECT.match(text):
        return None
    if text[0] != "{":
        if text[0] == text[-1] and (text[0] != '"' or '\\"' not in text):
            text = text[1:-1]
        else:
            text = _decode(text)
    document: Document = _decode(text)
    return document


@contextlib.contextmanager
def damage_in(what: str) -> Iterator[None]:
    """A wrong type inside a file is a wrong value of the file."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise ValueError(f"{what} is damaged: {error}") from None


def _decode(text: str) -> Any:
    _check_extent(text[: 4 * _MAX_OUTSIDE_STRINGS])  # Most faults show without a full pass.
    _check_extent(text)
    try:
        return json.loads(text, object_hook=Document, parse_int=_integer, parse_float=_real)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise ValueError("the JSON is damaged: it is cut short") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"the JSON is damaged at {place}: {error.msg.lower()}") from None


def _integer(digits: str) -> int:
    if len(digits) > 40:
        raise ValueError(f"the JSON holds a number of {len(digits):,} digits")
    return int(digits)


def _real(text: str) -> int | float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _check_extent(text: str) -> None:
    if "\\" in text:
        text = text.replace("\\\\", "").replace('\\"', "")
    pieces = text.split('"', 2 * _MAX_STRINGS)
    outside = "".join(pieces[::2])
    steps = (
        1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(outside[:_MAX_OUTSIDE_STRINGS])
    )
    if any(depth > _MAX_DEPTH for depth in itertools.accumulate(steps)):
        raise ValueError("the JSON is nested too deeply to be a game")
    if len(pieces) > 2 * _MAX_STRINGS or len(outside) > _MAX_OUTSIDE_STRINGS:
        raise ValueError("the JSON holds too much to be a save: it may be another program's record")
