"""Tables in reports, as plain text."""

import io
from collections.abc import Sequence

_NO_WRAPPING = 10_000  # As a width


def table(rows: Sequence[Sequence[str]], *, flush_left: Sequence[int] = (0,)) -> str:
    """The columns whose places are in ``flush_left`` hold words, and the others figures."""
    from rich.console import Console
    from rich.table import Column, Table

    places = range(len(rows[0]))
    columns = (Column(justify="left" if place in flush_left else "right") for place in places)
    grid = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    text = io.StringIO()
    console = Console(
        file=text,
        width=_NO_WRAPPING,
        color_system=None,
        force_jupyter=False,
        markup=False,
        emoji=False,
    )
    console.print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
