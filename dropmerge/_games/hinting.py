"""``hint``, as games and positions both have it."""

from typing import Generic

from dropmerge._base.types import Hint, M, MaybeNone
from dropmerge._hints import search
from dropmerge._hints.evaluators import EvaluatorName
from dropmerge._hints.interface import Flag


class GivesHints(Generic[M]):
    __slots__ = ()

    def _position_seen(self) -> object:
        """The position to advise on, which cannot change during the search."""
        return self

    def hint(
        self,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        threads: int = 1,
        stop: Flag | None = None,
        evaluator: EvaluatorName = None,
        target: int | None = None,
        level: int | None = None,
    ) -> "Hint[M] | MaybeNone":
        """The best move, from what a player can see. None when the game is over.

        With no limit it does a fixed amount of work, so the same position always gets the same
        hint. Of ``depth`` (the player's own moves), ``nodes``, ``time`` (seconds) and ``stop``
        (a ``threading.Event``), the first reached ends it. ``evaluator`` is an ``Evaluator``,
        ``"trained"``, ``"compact"``, ``"exact"`` or the path of a file that ``train`` wrote.
        ``level``, in place of a limit, is a player from 1, a beginner, to 10, the default hint.

        It plays for the whole game, or to reach the tile ``target``; each value is then that move's
        chance of doing so. A tile that stands, or an evaluator with no chances, is a ValueError.

        >>> from dropmerge import Game2048
        >>> Game2048.from_board([[2, 4, 8], [4, 8, 16], [8, 16, 0]]).hint(depth=1).depth
        1
        """
        return search.search(
            self._position_seen(),
            depth=depth,
            nodes=nodes,
            time=time,
            threads=threads,
            stop=stop,
            evaluator=evaluator,
            target=target,
            level=level,
        )
