"""The text around a board: fields, which are read, and prose, which must be harmless."""

import re
from collections import Counter
from itertools import groupby

from dropmerge._base import inputs
from dropmerge._formats.typed.cells import is_tile, number_of
from dropmerge._formats.typed.tokens import Token, quote
from dropmerge._formats.typed.vocabulary import ASIDE, Kind

NEEDS_HAND = "a Drop Merge position has a hand, such as 'now 4, next 2'"
RANKS_ADVICE = "for ranks such as 11 = 2048, pass --ranks, or in Python ranks=True"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")


_REARRANGED = _words(
    r"revers\w*|upside|flip\w*|mirror\w*|transpos\w*|rotat\w*|invert\w*|backwards?|sideways|"
    r"right.to.left|col(?:umn)?.?(?:major|wise)|by.col(?:umn)?s?|[a-z]{0,40}\.t|origin|"
    r"is (?:an? |one |the )?(?:column|bottom)|(?:last|right|[a-z]{2,6}most)(?: \w{1,9})?.first"
)
_RANKS = _words(r"ranks|exponents?|log_?2|log.base|logarithms?")
_HAND = _words(
    r"now|next\w*|cur|curr|current|hand|hold\w*|held|queue|upcoming|preview|incoming|falling|"
    r"coming|dropping|drop(?!.?merge)|piece|your.tile"
)
_AWAITS_HAND = re.compile(rf"{_HAND.pattern}(?:.(?:tile|block|number))?$")
# Beside a setting, these make it say something else: "2 rows left", "not top first".
_QUALIFIER = _words(r"not|no|false|never|used|spent|earned|max|maximum|free|empty|full|left|more")
_SETTINGS = ("order", "discards", "rows", "columns")
_SPELT_NUMBER = _words(r"none|zero|two|three|four|five|six|seven|eight|nine|ten|sixteen")
_DISCARDS = _words(r"discards?")
_ROWS = _words(r"rows|[2-8].?row|height|tall|high(?!.?score)|deep|depth|capacity")
_GARBLED_NUMBER = re.compile(r"(?<!\S)[^\s#0-9]?([0-9]{1,4})\S?(?!\S)")
_MARKED_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,10}(?![\w-])")  # In a word such as "next-8" or "8?"
_NAMES_COLUMNS = _words(r"columns|cols")


def sides_of(size: str) -> tuple[int, int]:
    first, second = re.findall("[0-9]+", size)
    return int(first), int(second)


class Notes:
    """What a text says beside its cells."""

    def __init__(self, tokens: list[Token], *, ranks: bool = False) -> None:
        self.fields: dict[str, str] = {}
        self.sizes: list[tuple[int, int]] = []
        self.awaits_hand = False
        """Whether a line ends in "next", so that a number on another may be its tile."""
        self.is_among_stacks = False
        """Whether the stacks have begun, so that any tile may belong to one."""
        self._ranks = ranks
        for at, token in enumerate(tokens):
            if token.kind is Kind.FIELD and token.name in _SETTINGS:
                _check_is_unqualified(tokens, at)
            if token.name == "size":
                self.sizes.append(sides_of(token.value))
            elif token.kind is Kind.FIELD and token.name != ASIDE:
                self.give(token.name, "" if token.name == "stacks" else token.value)
        self.is_drop_merge = not self.fields.keys().isdisjoint(
            ["now", "next", "discards", "stacks"]
        )

    def give(self, name: str, value: str) -> None:
        known = self.fields.setdefault(name, value)
        if known != value and (name == "order" or number_of(known) != number_of(value)):
            raise ValueError(f"{name} is given twice, as {known} and as {value}")

    def count(self, name: str) -> int | None:
        if name not in self.fields:
            return None
        number = number_of(self.fields[name])
        if not isinstance(number, int):
            raise ValueError(f"{name}: {self.fields[name]} is not a whole number")
        return number

    def check_count(self, name: str, found: int) -> None:
        if self.count(name) not in (None, found):
            raise ValueError(f"{name} is {self.count(name)}, but the board has {found}")

    def pass_over(self, prose: list[Token]) -> None:
        """Raise ValueError unless these tokens can neither be tiles nor change their meaning."""
        unread = [each for each in prose if each.kind in (Kind.WORD, Kind.NUMBER, Kind.MARK)]
        words = " ".join(token.text for token in unread if token.kind is not Kind.NUMBER)
        numbers = [token.value for token in unread if token.kind is Kind.NUMBER]
        if _REARRANGED.search(words):
            raise ValueError(
                f"{quote(prose)} changes how the board lies: give it as it looks, top row first"
            )
        if _RANKS.search(words) and not self._ranks:
            raise ValueError(f"{quote(prose)} says that these are not values ({RANKS_ADVICE})")
        has_tile = any(map(is_tile, numbers + _MARKED_NUMBER.findall(words)))
        if _HAND.search(words) and (has_tile or _SPELT_NUMBER.search(words)):
            raise ValueError(f"{quote(prose)} may give a tile, and cannot be read: {NEEDS_HAND}")
        self.awaits_hand |= bool(_AWAITS_HAND.search(words))
        if self.is_drop_merge:
            self._check_no_setting_is_lost(prose, words, numbers)
        elif re.search(r"drop merge|(?<!\S)drop_?merge(?!\S)|discard", words):
            raise ValueError(f"{quote(prose)} is about Drop Merge: {NEEDS_HAND}")
        is_heading = len(prose) == 1 or (prose and prose[-1].kind in (Kind.COLON, Kind.OPEN))
        if is_heading and _NAMES_COLUMNS.search(words) and "stacks" not in self.fields:
            raise ValueError(
                f"{quote(prose)} lists columns: give rows, top first, or in Drop Merge 'stacks'"
            )
        is_named = any(token.kind in (Kind.WORD, Kind.FIELD, Kind.LABEL) for token in prose)
        is_title = self.is_drop_merge and numbers == ["2048"]
        if (numbers and not is_named and not is_title) or _holds_cells(prose):
            raise ValueError(f"{quote(prose)} holds cells that are in no row of the board")

    def _check_no_setting_is_lost(self, prose: list[Token], words: str, numbers: list[str]) -> None:
        """No shape shows that a Drop Merge position is whole, so a stray number may be part."""
        is_counted = numbers or re.search("[0-9]", words) or _SPELT_NUMBER.search(words)
        if _DISCARDS.search(words) and (is_counted or "discards" not in self.fields):
            raise ValueError("discards must be followed by their number, as in 'discards 1'")
        if _ROWS.search(words) and is_counted:
            raise ValueError("rows must be followed by their number, as in 'rows 6'")
        has_tile = any(is_tile(each) and each != "2048" for each in numbers)
        may_be_stacked = has_tile and (self.is_among_stacks or _may_be_garbled_row(prose))
        if may_be_stacked or any(
            map(self._may_be_setting, numbers + _GARBLED_NUMBER.findall(words))
        ):
            raise ValueError(
                f"{quote(prose)} may be a tile or a setting, and cannot be read: the fields are "
                "now, next, discards, rows and columns"
            )

    def _may_be_setting(self, number: str) -> bool:
        """Whether it could be one that the text has not given by name."""
        value = number_of(number)
        may_be_discards = "discards" not in self.fields and value in range(inputs.MAX_DISCARDS + 1)
        return may_be_discards or ("rows" not in self.fields and value in inputs.SIDES)


def _check_is_unqualified(tokens: list[Token], at: int) -> None:
    before, after = tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 3]
    has_value = tokens[at].name == "order" and bool(after) and after[0].kind is Kind.COLON
    beside = [*before, *(after[1:] if has_value else after[:1])]
    if any(each.kind is Kind.WORD and _QUALIFIER.fullmatch(each.text) for each in beside):
        raise ValueError(
            f"{quote([*before, tokens[at], *after])} cannot be read: give a setting plainly, as in "
            "'discards 1', 'rows 6' or 'top first'"
        )


def _may_be_garbled_row(prose: list[Token]) -> bool:
    """Such as ``,inf,,16``, but not one name and its value, nor a sentence."""
    counts = Counter(token.kind for token in prose)
    return not counts[Kind.COLON] and (counts[Kind.DELIMITER] > 1 or 1 < counts[Kind.WORD] < 5)


def _holds_cells(prose: list[Token]) -> bool:
    """Whether a number stands right beside another cell. A dash between words is no cell."""
    joined = (token for token in prose if token.kind is not Kind.DELIMITER or token.name == "/")
    runs = groupby(joined, lambda token: token.kind is Kind.NUMBER or token.value in (".", "null"))
    return any(are_cells and len(list(run)) > 1 for are_cells, run in runs)
