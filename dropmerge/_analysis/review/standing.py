"""Sets a player's losses beside those that each level has in the same positions."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import fsum

CASUAL_LEVEL = 3
# Play that loses more than level 1 is spread over this much above 1, so that it is still ranked.
_BOTTOM_SPAN = 0.1


def level_of(own: Sequence[float], by_level: Sequence[Sequence[float]], most: float) -> float:
    """``by_level`` has the loss at each move for levels 1 to 9. Level 10 is the judge itself.

    ``most`` is what the worst moves would have lost in all.
    """
    loss = fsum(own)
    if not loss:
        return len(by_level) + 1.0
    # In a few positions a level may happen to do better than the next.
    totals = [*sorted(map(fsum, by_level), reverse=True), 0.0]
    if loss > totals[0]:
        return 1 + _BOTTOM_SPAN * _share_passed(loss, most, totals[0])
    first, *others = (_share_passed(loss, worse, better) for worse, better in pairwise(totals))
    return 1 + _BOTTOM_SPAN + (1 - _BOTTOM_SPAN) * first + fsum(others)


def _share_passed(loss: float, worse: float, better: float) -> float:
    if worse == better:
        return 0.5 if loss == worse else float(loss < worse)
    return min(max((worse - loss) / (worse - better), 0), 1)


def lead_of(own: Sequence[float], by_level: Sequence[Sequence[float]]) -> tuple[float, ...]:
    pairs = zip(by_level[CASUAL_LEVEL - 1], own, strict=True)
    return tuple(accumulate(casual - loss for casual, loss in pairs))
