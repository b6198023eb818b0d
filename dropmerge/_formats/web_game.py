"""The ``gameState`` that the original web game keeps in the browser's local storage."""

from dropmerge._base import inputs
from dropmerge._base.documents import Document, damage_in, parse
from dropmerge._games.game_2048 import Game2048


def recognises(document: Document) -> bool:
    grid = document.get("grid")
    return "gameState" in document or (isinstance(grid, dict) and "cells" in grid)


def read(document: Document) -> Game2048:
    with damage_in("the web game's gameState"):
        if isinstance(document.get("gameState"), str):  # A copy of the whole local storage
            document = parse(document["gameState"]) or document
        elif "gameState" in document:
            document = document.take("gameState", dict)
        grid = document.take("grid", dict)
        size = inputs.side('"size"', grid.take("size", int), inputs.SIZES_2048)
        columns = grid.take("cells", list)
        if len(columns) != size or any(type(c) is not list or len(c) != size for c in columns):
            raise ValueError(f'"cells" must be {size} columns of {size} cells')
        board = [[_value(columns[x][y], x, y) for x in range(size)] for y in range(size)]
        return Game2048.from_board(board, seed=0, score=document.take("score", int))


def _value(cell: object, x: int, y: int) -> int:
    if cell is None:
        return 0
    if not isinstance(cell, dict) or "value" not in cell:
        raise ValueError(f'cells[{x}][{y}] must be null or have a "value"')
    return 1 << inputs.rank_of(f"cells[{x}][{y}]", cell["value"])
