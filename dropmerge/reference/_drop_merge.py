"""The rules of Drop Merge."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dropmerge._base.rules import DEFAULT_COLUMNS, DEFAULT_ROWS, DropRules, choose_drop
from dropmerge._base.types import DISCARD, Merge, Move, Slide, Tile, Turn
from dropmerge.reference._draws import DAILY_STREAM, DEAL_STREAM, WORD, draw, pick
from dropmerge.reference._game import Game, State, check_tile, choose_seed

Stack = tuple[int, ...]

BONUS_FROM = 32
DISCARDS_FROM = 64
FINAL_TILE = 2**40


def settle(stack: Stack, tile: int) -> tuple[Stack, list[int]]:
    """Drop a tile on a stack. Returns the new stack, and the tiles that the chain made."""
    chain = []
    while stack and stack[-1] == tile:
        stack, tile = stack[:-1], 2 * tile
        chain.append(tile)
    return (*stack, tile), chain


def biggest(stacks: Sequence[Stack]) -> int:
    return max((tile for stack in stacks for tile in stack), default=0)


def earns_discard(biggest_before: int, biggest_after: int) -> bool:
    return biggest_after > biggest_before and biggest_after >= DISCARDS_FROM


def lots(biggest: int) -> list[int]:
    """The equally likely lots of a deal: two for each everyday tile, one for the bonus."""
    everyday = [2**rank for rank in range(1, max(4, biggest // 8).bit_length())]
    bonus = [biggest // 4] if biggest >= BONUS_FROM else []
    return sorted(2 * everyday) + bonus


def draw_deal(biggest: int, seed: int, n: int) -> int:
    """Each lot in turn may replace the choice, so a wider range changes few deals."""
    a, b = draw(seed, DEAL_STREAM, n)
    tiles = lots(biggest)
    lot = 0
    for i in range(1, len(tiles)):
        a = (a * 0x915F77F5 + b) % WORD
        if pick(a, i + 1) == 0:
            lot = i
    return tiles[lot]


class Stacks(State):
    stacks: tuple[Stack, ...]
    rows: int

    def _standard_rules(self) -> DropRules:
        return DropRules(self.columns, self.rows)

    @property
    def columns(self) -> int:
        return len(self.stacks)


@dataclass(frozen=True)
class Afterstate(Stacks):
    """A drop has settled or a tile is discarded, and Next has become Now, before the deal."""

    stacks: tuple[Stack, ...]
    rows: int
    now: int
    discards_left: int
    rules: DropRules

    def _dealt(self, tile: int) -> Position:
        return Position(self.stacks, self.rows, self.now, tile, self.discards_left, self.rules)

    def outcomes(self) -> tuple[tuple[Position, float], ...]:
        tiles = lots(biggest(self.stacks))
        return tuple((self._dealt(tile), n / len(tiles)) for tile, n in Counter(tiles).items())


@dataclass(frozen=True)
class Position(Stacks):
    """What a player sees."""

    stacks: tuple[Stack, ...]
    rows: int
    now: int
    next: int
    discards_left: int
    rules: DropRules

    def afterstate(self, move: int | str) -> tuple[Afterstate, int] | None:
        """The state before chance and the move's points, or None if the move is refused."""
        if move != DISCARD and move not in range(self.columns):
            raise ValueError(f"a move is a column below {self.columns} or DISCARD, not {move!r}")
        if move not in self.legal_moves:
            return None
        if move == DISCARD:
            return Afterstate(
                self.stacks, self.rows, self.next, self.discards_left - 1, self.rules
            ), 0
        stacks = list(self.stacks)
        stacks[int(move)], chain = settle(stacks[int(move)], self.now)
        discards = self.discards_left + earns_discard(self.max_tile, biggest(stacks))
        return Afterstate(tuple(stacks), self.rows, self.next, discards, self.rules), sum(chain)

    @property
    def legal_moves(self) -> tuple[int | str, ...]:
        if self.max_tile >= FINAL_TILE:
            return ()
        columns = tuple(
            column
            for column, stack in enumerate(self.stacks)
            if len(stack) < self.rows or stack[-1] == self.now
        )
        return (*columns, DISCARD) if self.discards_left else columns

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    @property
    def max_tile(self) -> int:
        return biggest(self.stacks)

    @property
    def target(self) -> int:
        return self.rules.target

    @property
    def is_won(self) -> bool:
        return self.max_tile >= self.target


def given_position(
    stacks: Sequence[Sequence[int]], now: int, next: int, discards: int, rules: DropRules
) -> Position:
    tiles = tuple(tuple(map(check_tile, stack)) for stack in stacks)
    if len(tiles) != rules.columns or any(len(stack) > rules.rows for stack in tiles):
        raise ValueError(f"{tiles} is not {rules.columns} stacks within {rules.rows} rows")
    return Position(tiles, rules.rows, check_tile(now), check_tile(next), int(discards), rules)


class DropMerge(Game[Position]):
    """A numbered game of Drop Merge."""

    def __init__(
        self,
        columns: int = DEFAULT_COLUMNS,
        rows: int = DEFAULT_ROWS,
        seed: int | None = None,
        *,
        rules: DropRules | None = None,
    ) -> None:
        rules, seed = choose_drop(columns, rows, rules), choose_seed(seed)
        now, next = draw_deal(0, seed, 0), draw_deal(0, seed, 1)
        position = given_position([()] * rules.columns, now, next, rules.discards, rules)
        self._begin(position, seed, score=0, opening=True)

    @classmethod
    def from_stacks(
        cls,
        stacks: Sequence[Sequence[int]],
        now: int,
        next: int,
        *,
        rows: int = DEFAULT_ROWS,
        discards: int | None = None,
        seed: int | None = None,
        score: int = 0,
        rules: DropRules | None = None,
    ) -> DropMerge:
        game = cls(DEFAULT_COLUMNS if rules else len(stacks), rows, seed, rules=rules)
        discards = game.discards_left if discards is None else discards
        game._begin(given_position(stacks, now, next, discards, game.rules), game.seed, score)
        return game

    @classmethod
    def daily(cls, columns: int = 4, rows: int = 6, day: datetime.date | None = None) -> DropMerge:
        day = day or datetime.date.today()
        seed, _ = draw(columns * 256 + rows, DAILY_STREAM, int(f"{day:%Y%m%d}"))
        return cls(columns, rows, seed)

    def play(self, move: Move, deal: int | None = None) -> bool:
        result = self.position.afterstate(move)
        if result is None:
            return False
        after, points = result
        max_tile = biggest(after.stacks)
        tile = draw_deal(max_tile, self.seed, self._next_draw) if deal is None else check_tile(deal)
        move = DISCARD if move == DISCARD else int(move)
        slides, merges = self._fall(move) if isinstance(move, int) else ((), ())
        earned = earns_discard(self.max_tile, max_tile)
        turn = Turn(move, points, slides, merges, Tile(None, tile), earned)
        self._advance(after._dealt(tile), turn, dealt=deal is None)
        return True

    def edit(
        self,
        *,
        stacks: Sequence[Sequence[int]] | None = None,
        now: int | None = None,
        next: int | None = None,
        discards: int | None = None,
    ) -> None:
        position = given_position(
            self.stacks if stacks is None else stacks,
            self.now if now is None else now,
            self.next if next is None else next,
            self.discards_left if discards is None else discards,
            self.rules,
        )
        self._edit(position)

    def _fall(self, column: int) -> tuple[tuple[Slide, ...], tuple[Merge, ...]]:
        """What a drop looks like. Row 0 is the top, and Now falls from row -1."""
        stack = self.stacks[column]
        landing = self.rows - 1 - len(stack)
        _, chain = settle(stack, self.now)
        merges = (Merge((row, column), tile) for row, tile in enumerate(chain, landing + 1))
        return (Slide((-1, column), (landing, column), self.now),), tuple(merges)
