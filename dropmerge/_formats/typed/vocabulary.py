"""Every kind of token, and how it may be spelt in plain, lower-case text.

At each place the first pattern that matches is taken. A pattern's one group, if it has one, is the
token's value. Repeats are bounded wherever a later place could try them again, so that the time
is linear in the text.
"""

from enum import Enum, auto
from typing import NamedTuple

from dropmerge._formats.typed.cells import NUMBER


class Kind(Enum):
    NUMBER = auto()
    MARK = auto()  # Any other spelling of an empty cell, or a part of a rule
    FIELD = auto()  # Something that is understood, such as "next 2" or "score: 128"
    LABEL = auto()  # The number of a row or a column, such as "C0"
    WORD = auto()  # Anything that is not understood
    DELIMITER = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    NEWLINE = auto()
    SPACE = auto()


class Entry(NamedTuple):
    kind: Kind
    pattern: str
    name: str = ""


ASIDE = "aside"
"""The name of a field that says nothing about the position."""


def _field(name: str, pattern: str) -> Entry:
    return Entry(Kind.FIELD, pattern, name)


ARROWS = "".join(map(chr, range(0x2190, 0x2200))) + "▲△▶▷►▼▽◀◁◄⬅⬆⬇➡"

_BARS = "|│┃║┆┇┊┋╎╏¦"
_QUOTES = "\"'`\u2018-\u201f"
_IN_WORD = rf"[^\s,;&/\\:=<>\[\](){{}}{_BARS}{_QUOTES}{ARROWS}]"
_END = rf"(?!{_IN_WORD})"
_STOP = rf"[.!]?{_END}"
_LINE_START = "(?m:^)"

# What joins a field's name to its value, and the value: "4", "[4]", "x2", "(2 left)".
_TO = rf"(?:[ \t:=,;|>*{_QUOTES}→]|-(?![0-9])){{0,40}}"
_BRACKET = r"(?:[\[(](?=[^\s,]{1,40}(?: left)?[\])]))?"
_VALUE = rf"(?: is(?: an?)?)?{_TO}{_BRACKET}[x×]? ?({NUMBER})(?: left)?[\])*]{{0,2}}{_STOP}"
# No cell follows, which would make the name a board's label and the value its first cell.
_ALONE = r"(?![ \t,]{1,40}(?:[0-9]{1,40}|\.)(?![0-9]| ?[a-z]))"
# No number follows, to which the name would belong instead.
_LAST = r"(?![ \t:=]{0,40}[0-9])"
_LEFT = "(?:[ _]?(?:left|remaining))?"
_OWNER = r"(?:--|[\w.]{1,40}\.)?"  # As in --now or game.now
_TILE = "(?:[ _]?(?:tile|piece|block|number))?"
_COUNT = "([0-9]{1,40}|no) "

_TOTAL = (  # 20,480 or 20 480 or 12/300 or 1:23
    r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,9}|[0-9]{1,3}(?: [0-9]{3}){1,9}(?![ \t]{1,40}[0-9.])"
    r"|[0-9]{1,40}(?:[.:/][0-9]{1,9}){0,2}k?)"
)
_STATUS = (
    "(?:(?:best|high|hi|top|current|final|total|max)[ _-]?)?"
    "(?:score|best|points|pts|moves?|move_count|turns?|steps?|round|level|undos?|seed|sum|merges|"
    "time|target|goal|reward|record|player|version|day|daily|coins|stars|lives|combo|streak|"
    "chain|episode|action|eval|nodes|fps|rank|issue|empty cells)"
    "|(?:best|max|largest|biggest|highest)(?:[ _]?(?:tile|value))?"
)

_LAYOUT = [
    # One blank line says as much as many.
    Entry(Kind.SPACE, r"\n(?: {0,200}\n){1,999}(?= {0,200}\n {0,200}\n)"),
    Entry(Kind.NEWLINE, r"\n|(?:\\r)?\\n|\\\\"),  # Also as source code and LaTeX spell it
    Entry(Kind.WORD, r"#(?:div/0|value|ref|num|name)[!?]"),  # A spreadsheet's error
    Entry(Kind.DELIMITER, r"\t|\\t", "\t"),
    Entry(Kind.MARK, r"""(?<![^\s,;\[(])(?:" {0,40}"|' {0,40}')(?![^\s,;\])])"""),  # ""
    _field(ASIDE, rf"[{ARROWS}]|[-=]>|<-(?![-0-9])"),  # A key, or a pointer
    _field(ASIDE, r"(?:#{1,6}|//[/!]?|/\*)(?= ?[a-z]{2})|\*/"),  # A comment's mark before words
    Entry(Kind.MARK, _LINE_START + " {0,40}(//[/!]?|#(?=[0-9]|\\.[ ,]))"),  # And before cells
    Entry(Kind.SPACE, rf"[^\S\n\t]+|[{_QUOTES}]|[<>]"),  # < and > mark the newest tile, or a repr
]

_ASIDES = [
    "[0-9]{4}-[0-9]{2}-[0-9]{2}t?",  # Dates
    "[0-9]{1,2}[/.][0-9]{1,2}[/.]20[0-3][0-9]" + _END,
    "(?:[0-9]{2}:|[0-9]:(?!16|32))[0-5][0-9](?::[0-9]{2}(?:[.,][0-9]{3,9})?)?z?(?![0-9:])",  # Times
    r"(?:in|out) ?\[[0-9]{1,9}\]|dtype[=:] ?[\w.]{1,40}",  # From a notebook
    f"(?:{_STATUS}){_LEFT}(?: now| is)?{_TO}#?{_TOTAL}{_STOP}{_ALONE}",
    rf"score[ \t]{{1,40}}best\n{_TOTAL}[ \t]{{1,40}}{_TOTAL}(?m:$)",  # Names above their values
    rf"(?:score|best|moves):?\n{_TOTAL}(?m:$)",
    "(?:board|position|puzzle|example) #?[0-9]{1,3}:?(?m:$)",  # A numbered title
    # A cell's place, or a list of moves
    rf"(?:at|last|spawn|legal|moves|actions)\w{{0,9}}{_TO}[\[(][0-7](?:, ?[0-7]){{0,7}}[\])]",
    f"{_TOTAL} (?:points?|pts|moves?|undos?){_STOP}{_LAST}",
    # A score on its own line, whose thousands are no tiles
    f"(?m:^(?!{NUMBER}$)[0-9]{{1,3}}(?:,(?!128|256|512|00)[0-9]{{3}}){{1,9}}$)",
    "left[ -]to[ -]right" + _STOP,
    "[01]-[2-8]" + _STOP,  # The columns' keys
    # The key that discards, or a question. Neither says how many Discards are left.
    r"(?:\[[xd]\]|[xdi]|or)(?: to|:| =| -)? {1,9}discard\??" + _END + r"(?!:| ?\(?x?[0-9])",
]

_FIELDS = [
    _field("title", r"game #?[0-9]{1,10} \(([2-8][x×][2-8])\)"),
    _field(ASIDE, f"game(?: number)?{_TO}#?{_TOTAL}{_STOP}{_ALONE}(?! ?[/|;] ?[0-9.])"),
    _field("now", f"{_OWNER}(?:now|current){_TILE}{_VALUE}{_ALONE}"),
    _field("next", f"{_OWNER}next{_TILE}{_VALUE}"),
    _field("discards", f"{_OWNER}discards?{_LEFT}{_VALUE}(?:/[0-9]{{1,2}}(?![0-9/]))?"),
    _field("discards", f"{_COUNT}discards?{_LEFT}{_STOP}{_LAST}"),
    _field("rows", f"(?:rows|(?:max[ _])?height){_VALUE}{_ALONE}"),
    _field("rows", f"{_COUNT}(?:rows(?: high)?|high|tall){_STOP}{_LAST}"),
    _field("columns", f"(?:columns|cols|width){_VALUE}{_ALONE}"),
    _field("columns", f"{_COUNT}(?:columns(?: wide)?|wide){_STOP}{_LAST}"),
    _field("size", "([1-9][0-9]?[x×*][1-9][0-9]?)" + _STOP),
    _field("size", r"(?<=[a-z] )\(([2-8] [x×] [2-8])\)"),
    _field("size", r"\.?(?:re)?shape[ =:]{0,3}\(([0-9], ?[0-9])\)"),
    _field("side", f"size{_TO}([0-9]){_STOP}{_ALONE}(?! [x×])"),
    _field(
        "order", f"(top|bottom)(?: row| tile)?[ _-](?:first|down|up|to[ _-][a-z]{{3,6}}){_STOP}"
    ),
    _field("order", f"(?:(?:starting )?from|starting at) the (top|bottom)(?: down| up)?{_STOP}"),
    Entry(Kind.LABEL, "(?:c|(?:col|column|stack)[ _#]?)([0-9])" + _END, "column"),
    Entry(Kind.LABEL, r"(?:\[,|(?:col|column|stack)s?\[)([0-9])\]", "column"),
    Entry(Kind.LABEL, "([1-8])(?:st|nd|rd|th)" + _END + "(?! row)", "column"),
    Entry(Kind.LABEL, "(?:r|row[ _#]?)([0-9])" + _END, "row"),
    Entry(Kind.LABEL, _LINE_START + r"\[([0-9]),\]", "row"),  # As R prints a matrix
    _field("stacks", r"(?:[\w.]{0,40}[._])?stacks" + _END),
]

_CELLS = [
    Entry(Kind.NUMBER, f"[*_]{{0,40}}({NUMBER})[*_!]{{0,40}}{_END}"),  # Perhaps stressed
    Entry(Kind.NUMBER, rf"[a-z][\w.]{{0,20}}\(({NUMBER})\)"),  # np.int64(2), Some(2)
    Entry(Kind.MARK, "(?:x|o|none|null|nil|nan|na|#?n/a|empty|blank|undefined)" + _END),
    Entry(Kind.MARK, r"[a-z][\w.]{0,20}\(nan\)"),
    Entry(Kind.MARK, ":-{1,200}:?|-{1,200}:|=[=+]{1,200}"),  # Rules
    Entry(Kind.MARK, rf"(?:_|(?![\w?\x00-\x1f]){_IN_WORD}|==){{1,400}}=?{_END}"),  # Any symbols
]

VOCABULARY = [
    *_LAYOUT,
    *(_field(ASIDE, pattern) for pattern in _ASIDES),
    *_FIELDS,
    *_CELLS,
    Entry(Kind.DELIMITER, f"[{_BARS}]", "|"),
    *(Entry(Kind.DELIMITER, delimiter, delimiter) for delimiter in ",;&/"),
    Entry(Kind.COLON, ":{1,3}|="),
    Entry(Kind.OPEN, r"[\[({]"),
    Entry(Kind.CLOSE, r"[\])}]"),
    Entry(Kind.WORD, r"[a-z_]{1,40}(?:\[[0-9]{0,4}\]|\(\)){1,3}"),  # A name in source code
    Entry(Kind.WORD, rf"\\?{_IN_WORD}+(?:'[a-z]{{1,2}}\b)?|."),
]
