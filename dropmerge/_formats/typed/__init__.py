"""Positions that people type or paste. docs/own-board.md gives the rules.

Text that could be part of the position, or change its meaning, is read or refused, never skipped.

    containers   JSON and CSV become plain lines
    vocabulary   every spelling, which tokens cuts the text into
    rows, grid   a board that is drawn as it looks
    stacks       Drop Merge's columns, listed
    hex_boards   one rank a digit
    notes        the fields, and the check of all that is not read
    positions    puts them together
"""

from collections.abc import Callable, Iterable

from dropmerge._base import files, inputs
from dropmerge._base.rules import DropRules, Rules, Rules2048, checked, full_name, kind_of
from dropmerge._formats import loading
from dropmerge._formats.typed import containers, hex_boards, positions
from dropmerge._formats.typed.hex_boards import Order
from dropmerge._formats.typed.notes import Notes
from dropmerge._formats.typed.tokens import plain, split, tokenize
from dropmerge._formats.typed.vocabulary import Kind
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048
from dropmerge._games.position import DropPosition, Position2048

Grid = tuple[tuple[int, ...], ...]
RulesFor = Callable[[type[Rules]], Rules | None]
"""The rules that were asked for, if any, once the text has shown which game it is of."""


def read_board(
    text: str | bytes,
    *,
    ranks: bool = False,
    hex: Order | None = None,
    rules: Rules2048 | None = None,
) -> Grid:
    """The rows of a typed 2048 board, as tile values with 0 for empty.

    Numbers are values, unless ``ranks`` says that 11 is 2048, or ``hex`` names the order of a hex
    board: ``"top-left-first"`` or ``"top-left-last"``. Raises ValueError rather than guess,
    so a board of any size but 3x3, 4x4 and 5x5, which may have lost a row, needs ``rules``.

    >>> read_board("2 . . / . 4 . / - - 1,024")
    ((2, 0, 0), (0, 4, 0), (0, 0, 1024))
    """
    if rules is not None:
        checked(rules, Rules2048)
    position = read_position(text, ranks=ranks, hex=hex, rules=rules)
    if not isinstance(position, Position2048):
        raise ValueError("this is a position of Drop Merge, which read_position reads")
    return position.board


def read_position(
    text: str | bytes, *, ranks: bool = False, hex: Order | None = None, rules: Rules | None = None
) -> Position2048 | DropPosition:
    """A typed position of either game: Drop Merge if it has a hand, else as ``read_board``.

    >>> read_position("now 4, next 2, stacks [[8, 4], [], [2], []]").stacks
    ((8, 4), (), (2,), ())
    """
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be a Rules2048 or a DropRules, not {inputs.quote(rules)}")
    return read_game(text, ranks=ranks, hex=hex, rules_for=lambda kind: rules).position


def read_game(
    text: str | bytes, *, ranks: bool, hex: Order | None, rules_for: RulesFor
) -> Game2048 | DropMerge:
    """A game that starts at the typed position, or the saved game that the text holds."""
    _check_options(ranks, hex)
    text = files.text_of(text, files.BOARD_LIMIT)
    if saved := containers.saved_game_in(text):
        return checked_against(_saved_game(*saved), rules_for)
    tokens = tokenize(containers.unpacked(plain(text)))
    if all(token.kind is Kind.NEWLINE for token in tokens):
        raise ValueError("there is no board here: it is empty")
    notes = Notes(tokens, ranks=ranks or bool(hex))
    rules = rules_for(DropRules if notes.is_drop_merge else Rules2048)
    if not notes.is_drop_merge and not isinstance(rules, DropRules):
        return positions.game_2048(tokens, notes, ranks, hex, rules)
    if isinstance(rules, Rules2048):
        raise ValueError("this is a position of Drop Merge, but the rules are those of 2048")
    if ranks or hex:
        raise ValueError("ranks and hex are for 2048; a Drop Merge position is typed in values")
    return positions.drop_merge(tokens, notes, rules)


def checked_against(saved: Game2048 | DropMerge, rules_for: RulesFor) -> Game2048 | DropMerge:
    """A saved game has its own rules, which those that were asked for must not contradict."""
    rules = rules_for(kind_of(saved.rules))
    if rules and rules != saved.rules:
        raise ValueError(
            f"this is a saved game of {full_name(saved.rules)}, not of {full_name(rules)}"
        )
    return saved


def _saved_game(saved: str, around: str) -> Game2048 | DropMerge:
    try:
        game = loading.loads(saved)
    except loading.ForeignError:
        raise ValueError(
            "this looks like part of a saved game, or one that is not in JSON: for the web game, "
            "copy the whole of localStorage.gameState"
        ) from None
    tokens = tokenize(plain(around))
    notes = Notes(tokens)
    if notes.fields or notes.sizes:
        raise ValueError("this holds a saved game and fields beside it: give one or the other")
    for line in split(tokens, Kind.NEWLINE):
        notes.pass_over(line)
    return game


def write_board(
    board: Iterable[Iterable[int]], *, ranks: bool = False, hex: Order | None = None
) -> str:
    """Rows of tile values as the text that ``read_board`` reads with the same options.

    >>> write_board([[2, 0, 0], [0, 4, 0], [0, 0, 1024]], hex="top-left-last")
    'a00020001'
    """
    _check_options(ranks, hex)
    game = Game2048.from_board(board, seed=0)
    if hex:
        return hex_boards.write((value for row in game.board for value in row), hex)
    if not ranks:
        return str(game)
    rows = [[max(value.bit_length() - 1, 0) for value in row] for row in game.board]
    width = len(str(max(map(max, rows))))
    return "\n".join(" ".join(f"{rank:>{width}}" for rank in row) for row in rows)


def _check_options(ranks: object, hex: object) -> None:
    if not isinstance(ranks, bool):
        raise TypeError(f"ranks must be True or False, not {inputs.quote(ranks)}")
    hex_boards.check_order(hex)
    if ranks and hex:
        raise ValueError("a hex board is in ranks already: pass ranks or hex, not both")
