"""JSON and CSV, which their own parsers turn into the plain lines that the tokenizer reads."""

import csv
import json
import re
from collections.abc import Iterator

from dropmerge._base import documents, inputs

_DECIMAL_COMMA = re.compile(r"([0-9.]+),0+")
_SAVED = [
    re.compile(r"\bformat\W{1,9}dropmerge\b"),
    re.compile(r"\bcells\W{1,400}(?:null\W{1,99}){0,64}(?:position|value)\b"),
]


def saved_game_in(text: str) -> tuple[str, str] | None:
    """A save or the web game's ``gameState``, and the text around it, such as a line of code."""
    start, stop = text.find("{"), text.rfind("}") + 1
    if start < 0 or not any(pattern.search(text) for pattern in _SAVED):
        return None
    if stop <= start:
        stop = len(text)
    saved = text[start:stop]
    is_escaped = saved.find('\\"') == saved.find('"') - 1
    return f'"{saved}"' if is_escaped else saved, f"{text[:start]}\n{text[stop:]}"


def unpacked(text: str) -> str:
    """A JSON object as a line for each key, and a spreadsheet without its quoting."""
    if text.lstrip().startswith("{"):
        try:
            record = documents.parse(text.strip())
        except ValueError:  # It may still be a literal of Python, JavaScript or C.
            record = None
        if record is not None:
            return _record(record)
    if not re.search(r"[\[({]", text) and (delimiter := _delimiter_of(text)):
        try:
            records = list(csv.reader(text.split("\n"), delimiter=delimiter, strict=True))
        except csv.Error:
            return text
        return "\n".join(delimiter.join(map(_field, record)) for record in records)
    return text


def _record(record: documents.Document) -> str:
    fields = list(_flattened(record))
    lists = [json.dumps(value) for _, value in fields if isinstance(value, list)]
    if sum(map(_may_be_board, lists)) > 1 or any("{" in each for each in lists):
        raise ValueError(
            "this JSON is another program's record, not one position: give only the board, and in "
            f"Drop Merge the hand (its keys are {inputs.quote(list(record))})"
        )
    return "\n".join(
        f"{key}: {value if isinstance(value, str) else json.dumps(value)}" for key, value in fields
    )


def _flattened(record: documents.Document) -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        if isinstance(value, documents.Document):
            yield key, ""
            yield from _flattened(value)
        else:
            yield key, value


def _may_be_board(listed: str) -> bool:
    """A flat list of a few numbers, such as the legal moves, is left to the tokenizer."""
    return any(map(str.isdigit, listed)) and (listed.count("[") > 1 or listed.count(",") > 3)


def _delimiter_of(text: str) -> str | None:
    """Unquoted commas are left to the tokenizer, which knows that 2,048 is one tile."""
    candidates = "\t;," if '"' in text else "\t;"
    lines = text.split("\n")
    return next((each for each in candidates if sum(each in line for line in lines) > 1), None)


def _field(text: str) -> str:
    decimal = _DECIMAL_COMMA.fullmatch(text.strip())
    return decimal[1] if decimal else text.replace("\n", " ")
