"""What the two games share. The rules are in the core; this holds a game of it and asks."""

import copyreg
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from dropmerge._base import inputs
from dropmerge._base.types import Cell, Hint, Merge, Move, Slide, Tile, Turn
from dropmerge._core import packing
from dropmerge._core.engine import CData, ffi, lib, native
from dropmerge._core.packing import VALUES
from dropmerge._games.drawable import Drawable
from dropmerge._games.position import DropPosition, Position2048
from dropmerge._hints import search
from dropmerge._hints.evaluators import EvaluatorName

if TYPE_CHECKING:
    import datetime

    from typing_extensions import Self

    from dropmerge._base.files import FileName

P = TypeVar("P", Position2048, DropPosition)
G = TypeVar("G", bound="type[Game[Any]]")

_GIVEN_TILES = bytes(range(lib.DM_PY_GIVEN, 256))


class Start(NamedTuple):
    """How a game began."""

    seed: int
    packed: bytes | None = None  # None for the opening that the seed deals
    score: int = 0
    day: "datetime.date | None" = None


class Game(Drawable, native.Game[P]):
    __slots__ = ("__weakref__", "_origin")
    _kind: ClassVar[int]
    _origin: tuple[Any, ...]  # The fields of Start after the seed, as far as they are not defaults

    @classmethod
    def _at(cls, packed: bytes, seed: object, score: object) -> "Self":
        seed = inputs.game_number(seed)
        score = inputs.integer_in("score", score, 0, inputs.MAX_SCORE)
        game = cls.__new__(cls)
        if not game._open_at(packed, score, seed):
            raise ValueError(
                "a game cannot start from this position: it must total less than 2^31, with at "
                f"most {inputs.MAX_DISCARDS} Discards"
            )
        game._origin = packed, score
        return game

    @property
    def _start(self) -> Start:
        return Start(self.seed, *self._origin)

    def _moves(self) -> tuple[Move, ...]:
        """Each move of this board, in the rules' numbering."""
        raise NotImplementedError

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that stand, without undone ones."""
        return tuple(map(self._moves().__getitem__, self._log().translate(None, _GIVEN_TILES)))

    @property
    def last_turn(self) -> Turn | None:
        """What the last move of ``history`` did: enough to animate it without knowing a rule."""
        if (events := self._last_turn()) is None:
            return None
        turn = ffi.from_buffer("dm_turn *", events)
        new_cell = _cell(turn.new_tile.cell)
        return Turn(
            self._moves()[-1 if turn.move == lib.DM_DISCARD else turn.move],
            turn.points,
            tuple(
                Slide(_cell(slide.source), _cell(slide.target), VALUES[slide.rank])
                for slide in turn.slides[0 : turn.slide_count]
            ),
            tuple(
                Merge(_cell(merge.cell), VALUES[merge.rank])
                for merge in turn.merges[0 : turn.merge_count]
            ),
            Tile(None if new_cell == (-1, -1) else new_cell, VALUES[turn.new_tile.rank]),
            turn.earned_discard,
        )

    def hint(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        threads: int = 1,
        evaluator: EvaluatorName = None,
    ) -> Hint | None:
        """The best move, from what a player can see. None when the game is over.

        With no limit it does a fixed amount of work, so the same position always gets the same
        hint. Of ``depth`` (the player's own moves), ``nodes`` and ``time`` (seconds), the first
        reached ends it. ``evaluator`` is ``"trained"``, ``"compact"``, ``"exact"`` or the path of
        a file that ``dropmerge train`` wrote.

        >>> from dropmerge import Game2048
        >>> Game2048.from_board([[2, 4, 8], [4, 8, 16], [8, 16, 0]]).hint(depth=1).depth
        1
        """
        return search.search(
            self.position, depth=depth, nodes=nodes, time=time, threads=threads, evaluator=evaluator
        )

    def copy(self, *, seed: int | None = None) -> "Self":
        """An independent game. With a seed it starts at this position, under another future."""
        twin = type(self).__new__(type(self))
        twin._become(self)
        twin._origin = self._origin
        return twin if seed is None else self._at(twin._packed, seed, twin.score)

    def dumps(self) -> str:
        """The game as a save: a little JSON, from which ``dropmerge.loads`` makes it again."""
        from dropmerge._games import save

        return save.write(self)

    def save(self, path: "FileName") -> None:
        """Write ``dumps()`` to a file. If that fails, a file already there is left whole."""
        from dropmerge._base import files

        files.write(path, self.dumps().encode())

    def __copy__(self) -> "Self":
        return self.copy()

    def __deepcopy__(self, _memo: object) -> "Self":
        return self.copy()

    def _record(self) -> tuple[bytes, Start, bytes, int]:
        """All that a save holds: the board's kind, the start, the moves and the undos left."""
        still = self.copy()  # Taken in one step, whatever other threads do.
        return still._packed[: packing.NOW], still._start, still._log(), still.undos_left

    def __eq__(self, other: object) -> bool:
        return self._record() == other._record() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        # Stored pickles name only the public class, and hold a save, which has a version.
        state = self.dumps(), getattr(self, "__dict__", None)
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[str, dict[str, object] | None]) -> None:
        from dropmerge._formats.loading import loads

        text, attributes = state
        game = loads(text)
        if game._kind != self._kind:
            raise ValueError(f"the pickle of a {type(self).__name__} holds the other game's save")
        self._become(game)
        self._origin = game._origin
        if attributes:  # Of a subclass
            self.__dict__.update(attributes)

    def __str__(self) -> str:
        return packing.text_of(self._packed)

    def __repr__(self) -> str:
        packed = self._packed
        return (
            f"<{type(self).__name__} {packed[packing.COLUMNS]}x{packed[packing.ROWS]}, game "
            f"{self.seed}, score {self.score} after {self.move_count} moves>"
        )


def with_native_play(parameters: str) -> Callable[[G], G]:
    """Puts C before a class's ``play``, which is left with the calls that need its checks."""

    def decorate(cls: Any) -> Any:
        doc = f"play($self, /, {parameters})\n--\n\n{cls.play.__doc__}"
        cls._play_checked, cls.play = cls.play, native.play_method(cls, doc)
        return cls

    return decorate


def _cell(cell: CData) -> Cell:
    return cell.row, cell.column
