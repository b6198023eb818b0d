"""Drop Merge's columns, where a text lists them instead of drawing the board.

    stacks = "stacks" [remark] (list {list} | stack {("/" | "|" | ";" | newline) stack})
    stack  = [label] {cell}

Lists of unequal lengths, and lines that each begin with a column's label, need no "stacks".
"""

import re
from itertools import pairwise

from dropmerge._formats.typed.cells import count_up, is_tile, number_of
from dropmerge._formats.typed.notes import Notes
from dropmerge._formats.typed.rows import LETTERS, without_gutter
from dropmerge._formats.typed.tokens import Token, groups_in, quote, split, without_bracketed_cells
from dropmerge._formats.typed.vocabulary import Kind

Stacks = list[list[str]]

# Any other word between "stacks" and the first of them may say in what order they are.
_FILLER = re.compile(
    r"a[rs]e?|board|currently|each|far|first|follows|from|game|here|in|is|left|like|listed|look|"
    r"my|now|of|on|so|the|this|tiles|values"
)
_WITHIN_STACK = (",", "\t", "\n", "(", ")", "[", "]")
_ENDS = re.compile(r"\b(?:top|bottom|topmost|floor|ceiling|newest|oldest|lowest|downwards?)\b")


def listed_in(tokens: list[Token], notes: Notes) -> Stacks | None:
    """The cells of each column, bottom first. None if the text draws the board instead."""
    lines = without_gutter(split(tokens, Kind.NEWLINE), is_drop_merge=True)
    tokens = [token for line in lines for token in (*line, Token(Kind.NEWLINE, "\n"))]
    labelled = [
        line
        for line in lines
        if line and line[0].name == "column" and not any(each.name == "column" for each in line[1:])
    ]
    start = next((at + 1 for at, token in enumerate(tokens) if token.name == "stacks"), 0)
    lists = [at for at in groups_in(tokens) if at.start > start and not _is_remark(tokens, at)]
    lists = _up_to_enclosing_bracket(tokens, lists) if start else lists
    is_named = "stacks" in notes.fields
    if not start and len(labelled) > 1:
        start = tokens.index(labelled[0][0])
    elif not start and not _are_stacks(tokens, lists):
        return None

    notes.give("stacks", "")
    for line in split(tokens[:start], Kind.NEWLINE):
        notes.pass_over(line)
    notes.is_among_stacks = True
    if len(lists) > 1:
        _check_remark(tokens[start : lists[0].start] if is_named else [])
        stacks = _bracketed(tokens, start, lists, notes)
    else:
        stacks = _unbracketed(split(without_bracketed_cells(tokens[start:]), Kind.NEWLINE), notes)
    for token in tokens:
        if token.kind is Kind.WORD and _ENDS.search(token.text):
            _check_remark([token])
    return [stack[::-1] for stack in stacks] if notes.fields.get("order") == "top" else stacks


def _is_remark(tokens: list[Token], group: slice) -> bool:
    """Such as ``(bottom first)``, where ``(l6)`` and ``[two]`` are stacks with a slip."""
    if any(token.kind is Kind.FIELD for token in tokens[group]):
        return True
    is_prose = all(token.text.isalpha() and not token.is_cell for token in tokens[group])
    return bool(tokens[group]) and is_prose and tokens[group.start - 1].text != "["


def _up_to_enclosing_bracket(tokens: list[Token], lists: list[slice]) -> list[slice]:
    """In ``[[8, 4], [2]] (x)``, what follows the outer bracket is no stack."""
    for count, (first, second) in enumerate(pairwise(lists), 1):
        between = [token.kind for token in tokens[first.stop + 1 : second.start - 1]]
        if between.count(Kind.CLOSE) > between.count(Kind.OPEN):
            return lists[:count]
    return lists


def _are_stacks(tokens: list[Token], lists: list[slice]) -> bool:
    inside = [[token for token in tokens[at] if token.is_cell] for at in lists]
    cells = [token for each in inside for token in each]
    is_all = len(cells) == sum(token.is_cell for token in tokens if token.value != "-")
    if not (1 < len(lists) <= 8 and is_all and all(number_of(token.value) for token in cells)):
        return False
    lines = split(tokens, Kind.NEWLINE)
    if max(map(len, inside)) < 2 and sum(len(groups_in(line)) > 1 for line in lines) > 1:
        return False  # Each cell has its own brackets.
    if cells and len(set(map(len, inside))) == 1:
        raise ValueError(
            "these lists may be rows or stacks: write 'stacks' before them, or give the rows as "
            "plain lines"
        )
    return True


def _check_remark(tokens: list[Token]) -> None:
    for token in tokens:
        if token.kind is Kind.WORD and not _FILLER.fullmatch(token.text):
            raise ValueError(
                f"{quote([token])} may say how the stacks are listed, and cannot be read: write "
                "'stacks (bottom first)' or 'stacks (top first)'"
            )


def _bracketed(tokens: list[Token], start: int, lists: list[slice], notes: Notes) -> Stacks:
    labels = []
    for at in lists:
        *lines, last = split(tokens[start : at.start - 1], Kind.NEWLINE)
        names = [token for token in last if not token.is_punctuation]
        if names and (names[-1].name == "column" or names[-1].kind is Kind.NUMBER):
            labels.append(names[-1].value)
            last.remove(names[-1])
        for line in (*lines, last):
            notes.pass_over(line)
        start = at.stop + 1
    for line in split(tokens[start:], Kind.NEWLINE):
        notes.pass_over(line)
    _check_labels(labels, len(lists))
    listed = tokens[max(lists[0].start - 3, 0) : lists[-1].stop + 3]
    marks = [token for token in listed if token.kind is Kind.MARK and token.text != "-"]
    if len(marks) > sum(token.kind is Kind.MARK for at in lists for token in tokens[at]):
        raise ValueError("a mark among the lists may be a stack: write [] for an empty one")
    return [_cells(column, tokens[at]) for column, at in enumerate(lists)]


def _unbracketed(lines: list[list[Token]], notes: Notes) -> Stacks:
    first = next((at for at, token in enumerate(lines[0]) if _begins_stack(token)), len(lines[0]))
    _check_remark(lines[0][:first])
    parts: list[list[Token]] = []
    places = []
    for place, line in enumerate([lines[0][first:], *lines[1:]]):
        if [token.kind for token in line[:3]] == [Kind.WORD, Kind.NUMBER, Kind.COLON]:
            notes.pass_over([line.pop(0)])  # The word of a label such as "pile 2:"
        end = next((at for at in range(len(line)) if _begins_prose(line, at)), len(line))
        if parts and not end and any(token.kind is Kind.NUMBER for token in line):
            raise ValueError(
                f"{quote(line[:1])} may be a stack or a note: label every stack, or none"
            )
        notes.pass_over(line[end:])
        if any(map(_begins_stack, line[:end])) and not _is_rule_or_score(line):
            parts += _parts(line[:end], is_cut=end < len(line) and line[end - 1].name == "/")
            places.append(place)
    labels = [label for part in parts if (label := _take_label(part))]
    _check_labels(labels, len(parts))
    if not labels and len({below - above for above, below in pairwise(places)}) > 1:
        raise ValueError("a line between the stacks may be an empty one: write . for that")
    if not labels and 1 < len(places) < len(parts):
        raise ValueError("give all the stacks on one line, or each on a line of its own")
    return [_cells(column, part) for column, part in enumerate(parts)]


def _begins_stack(token: Token) -> bool:
    return token.is_cell or token.name in ("column", "/", "|")


def _is_rule_or_score(line: list[Token]) -> bool:
    text = line[0].text
    return len(line) == 1 and len(text) > 2 and not (is_tile(text) or text.isalpha() or "." in text)


def _begins_prose(line: list[Token], at: int) -> bool:
    """A field, a remark in brackets, or a word that is neither a label nor among the cells."""
    token, after = line[at], line[at + 1 : at + 2]
    if token.kind is Kind.OPEN:
        return not after or not after[0].is_cell
    is_word = token.kind is Kind.WORD and len(token.text) > 1 and token.text.rstrip("?.!").isalpha()
    return token.kind is Kind.FIELD or (is_word and (at == 0 or line[at - 1].name == ","))


def _take_label(part: list[Token]) -> str:
    """Remove a stack's label, such as ``col 2``, ``2:``, ``2)`` or ``b:``, and give its number."""
    is_closed = len(part) > 1 and part[1].kind in (Kind.COLON, Kind.CLOSE)
    if not (is_closed or (part and part[0].name == "column")):
        return ""
    label = part[0].value
    del part[: 1 + is_closed]
    return LETTERS.get(label, label)


def _parts(run: list[Token], is_cut: bool) -> list[list[Token]]:
    """``is_cut`` says that prose follows the last slash, which may then part no stacks."""
    while run[-1].name in (",", ";"):
        run = run[:-1]
    if len(run) > 1 and run[0].name == run[-1].name == "|":
        run = run[1:-1]
    run = [each._replace(name="/") if each.name in ("|", ";") else each for each in run]
    parts = split(run, Kind.DELIMITER, "/")
    marks_empties = any(token.is_cell and not number_of(token.value) for token in run)
    if is_cut or (marks_empties and not (parts[0] and parts[-1])):
        raise ValueError("a separator at either end may add a stack: write . for each empty one")
    return parts


def _check_labels(labels: list[str], stacks: int) -> None:
    if labels and (len(labels) != stacks or not count_up(labels)):
        raise ValueError("label every stack, in order from 0 or 1, or label none")


def _cells(column: int, tokens: list[Token]) -> list[str]:
    for token in tokens:
        if not (token.is_cell or token.text in _WITHIN_STACK):
            raise ValueError(
                f"column {column} (counted from 0): {quote([token])} is neither a tile nor an "
                "empty cell"
            )
    return [token.value for token in tokens if token.is_cell]
