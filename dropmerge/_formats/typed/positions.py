"""From tokens to a game that starts at the position, with every field accounted for."""

from dropmerge._base import inputs
from dropmerge._base.rules import DropRules, Rules2048
from dropmerge._formats.typed import hex_boards, stacks
from dropmerge._formats.typed.cells import BLANK, number_of, tile_of
from dropmerge._formats.typed.grid import Shape, grid_of
from dropmerge._formats.typed.hex_boards import Order
from dropmerge._formats.typed.notes import NEEDS_HAND, RANKS_ADVICE, Notes, sides_of
from dropmerge._formats.typed.rows import rows_in
from dropmerge._formats.typed.tokens import Token, quote, split
from dropmerge._formats.typed.vocabulary import Kind
from dropmerge._games.drop_merge import DropMerge
from dropmerge._games.game_2048 import Game2048

_MAX_RANK = inputs.MAX_TILE.bit_length() - 1
_SQUARE_SIDES = (3, 4, 5)
_STANDARD_ROWS = {3: 5, 4: 6, 5: 7}


def game_2048(
    tokens: list[Token], notes: Notes, ranks: bool, order: Order | None, rules: Rules2048 | None
) -> Game2048:
    shape = Shape(rules.columns, rules.rows) if rules else Shape()
    if order:
        board = _hex_board(tokens, notes, shape, order)
    else:
        try:
            board = _board(tokens, notes, shape, ranks)
        except ValueError:
            if (digits := hex_boards.find(tokens, shape)) and digits.cannot_be_tiles:
                raise ValueError(hex_boards.ADVICE) from None
            raise
    columns, rows = len(board[0]), len(board)
    for name, count in ("columns", columns), ("rows", rows), ("side", rows), ("side", columns):
        notes.check_count(name, count)
    for size in notes.sizes:
        if sorted(size) != sorted([columns, rows]):
            raise ValueError(
                f"the text says {size[0]}x{size[1]}, but the board is {columns}x{rows}"
            )
    _check_top_row_is_first(notes)
    return Game2048.from_board(board, seed=0, rules=rules)


def _hex_board(tokens: list[Token], notes: Notes, shape: Shape, order: Order) -> list[list[int]]:
    if not (digits := hex_boards.find(tokens, shape)):
        counts = " or ".join(map(str, shape.cell_counts)).replace(
            " or", ",", len(shape.cell_counts) - 2
        )
        raise ValueError(f"{quote(tokens)} is not a hex board, which has {counts} digits")
    last_line = [line for line in split(tokens, Kind.NEWLINE) if line][-1]
    has_score = last_line == digits.prose[-1:] and last_line[0].kind is Kind.NUMBER
    notes.pass_over(digits.prose[:-1] if has_score else digits.prose)
    if has_score and notes.awaits_hand:  # Then the number may be that tile.
        notes.pass_over(digits.prose)
    return digits.values(order, shape)


def _board(tokens: list[Token], notes: Notes, shape: Shape, ranks: bool) -> list[list[int]]:
    cells = grid_of(rows_in(tokens, notes), notes, shape)
    if not any(cell for row in cells for cell in row):
        raise ValueError(f"{quote(tokens)} is not a board: it has no row of tiles")
    columns, rows = len(cells[0]), len(cells)
    if not shape.fits(columns, rows) or not (shape.rows or rows in _SQUARE_SIDES):
        found = f"{rows} row{'s' * (rows != 1)} of {columns}"
        if shape.rows:
            raise ValueError(
                f"the board must have {shape.rows} rows of {shape.columns}, not {found}"
            )
        if any(BLANK in row for row in cells):
            found += ", counting blank fields; write 0 or . for each empty cell"
        elif rows > columns > 2:
            found += "; Drop Merge needs a hand, such as 'now 4, next 2'"
        if rows in inputs.SIDES and columns in inputs.SIDES:
            found += f"; if no row is missing or extra, pass --size {columns}x{rows}, or rules="
        raise ValueError(f"a 2048 board is 3x3, 4x4 or 5x5, but this has {found}")
    return [
        [_value(f"row {y}, column {x}", cell, ranks) for x, cell in enumerate(row, 1)]
        for y, row in enumerate(cells, 1)
    ]


def _value(place: str, cell: str, ranks: bool) -> int:
    if not ranks:
        return tile_of(place, cell, f" ({RANKS_ADVICE})")
    rank = number_of(cell)
    if not isinstance(rank, int) or rank > _MAX_RANK:
        raise ValueError(f"{place}: {cell} is not a rank, which is from 0 (empty) to {_MAX_RANK}")
    return rank and 1 << rank


def _check_top_row_is_first(notes: Notes) -> None:
    if notes.fields.get("order") == "bottom":
        raise ValueError(
            "'bottom first' is for Drop Merge's 'stacks': give rows as they look, top first"
        )


def drop_merge(tokens: list[Token], notes: Notes, rules: DropRules | None) -> DropMerge:
    for name in ("now", "next"):
        if name not in notes.fields:
            raise ValueError(f"{name} is missing: {NEEDS_HAND}")
    now, next = (tile_of(name, notes.fields[name]) for name in ("now", "next"))
    if "side" in notes.fields:
        raise ValueError("a Drop Merge size is columns by rows, such as 4x6")
    columns, shown_rows = stacks.listed_in(tokens, notes), None
    if columns is None:
        columns = _picture(tokens, notes)
        shown_rows = len(columns[0])
        _check_no_row_is_trimmed(tokens, columns, notes, rules)
    notes.check_count("columns", len(columns))
    height = _height(notes, len(columns), shown_rows, rules)
    return DropMerge.from_stacks(
        [_stack(column, cells) for column, cells in enumerate(columns)],
        now,
        next,
        discards=notes.count("discards"),
        seed=0,
        rules=rules or DropRules(inputs.side("the number of stacks", len(columns)), height),
    )


def _picture(tokens: list[Token], notes: Notes) -> list[list[str]]:
    """The columns of a board that is drawn as it looks, bottom first."""
    cells = grid_of(rows_in(tokens, notes), notes, None)
    if not cells:
        raise ValueError("there is a hand here, but no board")
    if len(cells) not in inputs.SIDES or len(cells[0]) not in inputs.SIDES:
        raise ValueError(
            f"the board is {len(cells[0])} wide and {len(cells)} high; "
            "Drop Merge has 2 to 8 of each"
        )
    _check_top_row_is_first(notes)
    return [list(column) for column in zip(*cells[::-1], strict=True)]


def _check_no_row_is_trimmed(
    tokens: list[Token], columns: list[list[str]], notes: Notes, rules: DropRules | None
) -> None:
    """A row of nothing but tabs is easily lost, and the columns would then look full."""
    marks_empties = any(cell and not number_of(cell) for column in columns for cell in column)
    looks_full = not marks_empties and any(column[-1] for column in columns)
    is_low = len(columns[0]) < _STANDARD_ROWS.get(len(columns), 0)
    has_height = rules or notes.sizes or not notes.fields.keys().isdisjoint(["rows", "title"])
    is_tabbed = any(token.name == "\t" for token in tokens)
    if is_tabbed and is_low and looks_full and not has_height:
        raise ValueError("empty rows may have been trimmed away: give the height, as in 'rows 6'")


def _stack(column: int, cells: list[str]) -> list[int]:
    place = f"column {column} (counted from 0)"
    values = [tile_of(place, cell) for cell in cells]
    while values and not values[-1]:
        values.pop()
    if 0 in values:
        raise ValueError(f"{place}: the {values[-1]} floats above an empty cell")
    return values


def _height(notes: Notes, columns: int, shown_rows: int | None, rules: DropRules | None) -> int:
    sizes = [
        *notes.sizes,
        *(sides_of(size) for name, size in notes.fields.items() if name == "title"),
    ]
    for size in sizes:
        if columns not in size:
            raise ValueError(f"the text says {size[0]}x{size[1]}, but there are {columns} columns")
    titled = {sum(size) - columns for size in sizes}
    if len(titled) > 1:
        raise ValueError("the size is given twice, and differently")
    if rules and (
        {notes.count("rows"), *titled} - {None, rules.rows} or (shown_rows or 0) > rules.rows
    ):
        raise ValueError(f"the text gives another height than the {rules.rows} rows asked for")
    heights = [
        rules.rows if rules else None,
        notes.count("rows"),
        *titled,
        shown_rows,
        _STANDARD_ROWS.get(columns),
    ]
    if (height := next((each for each in heights if each is not None), None)) is None:
        raise ValueError(f"say how high these {columns} stacks may grow, as in 'rows 6'")
    return height
