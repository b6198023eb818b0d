"""Games on 4x4, cut into blocks of 1,024 in the total of their tiles.

Block number b is played with the large tiles that total 1024 b, and k is how many those are. The
risk of a block turns on k, and hardly on the tiles' values. So the shares of blocks that are lost
at each k imply the mean score, and a thousand blocks say far more than the 25 games that they cost.
"""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

SIZE = 1024
LARGE_TILE_COUNTS = range(7)

# A block ends this far past its total, by when its last merges are made or the game is lost.
_TIME_TO_MERGE = 128
# Most losses come late in a block. Being wrong by a quarter moves a mean score by half a percent.
_TOTAL_OF_A_LOSS = 896
# A spawn adds 2.2 to the total, and one in ten is a 4, which is 4 points that are never scored.
_POINTS_FORGONE_A_TOTAL = 0.4 / 2.2
_DRAWS_FOR_AN_INTERVAL = 2000

Shares = Mapping[int, float]  # of the blocks lost, by k


def block_at(total: int) -> int:
    return max(total - _TIME_TO_MERGE, 0) // SIZE


def large_tiles_of(block: int) -> int:
    return block.bit_count()


class Trial(NamedTuple):
    """One block, played once."""

    origin: tuple[int, int]  # the whole game and the block whose first board it began from
    is_lost: bool


class Tally(NamedTuple):
    played: int
    lost: int
    worth: float  # how many independent blocks would say as much

    @property
    def share(self) -> float:
        return self.lost / self.played


def tally(trials: Iterable[Trial], counts: Sequence[int]) -> Tally | None:
    """Of the blocks with these counts of large tiles, if there are any.

    Trials from one board share its luck. How much less they are worth for that is Kish's design
    effect: the variance between boards, over that of independent trials.
    """
    chosen = [trial for trial in trials if large_tiles_of(trial.origin[1]) in counts]
    if not chosen:
        return None
    lost = sum(trial.is_lost for trial in chosen)
    share = lost / len(chosen)
    surprises: Counter[tuple[int, int]] = Counter()
    for trial in chosen:
        surprises[trial.origin] += trial.is_lost - share
    variance = sum(surprise**2 for surprise in surprises.values())
    design_effect = variance / (lost * (1 - share)) if 0 < share < 1 else 1
    return Tally(len(chosen), lost, len(chosen) / max(design_effect, 1))


def chance_of_tile(shares: Shares, tile: int) -> float:
    """A block of a kind that was never played counts as lost."""
    chance = 1.0
    for block in range(tile // SIZE):
        chance *= 1 - shares.get(large_tiles_of(block), 1)
    return chance


def mean_score(shares: Shares) -> float:
    mean, alive, block = 0.0, 1.0, 0
    while alive and block < 2 ** len(LARGE_TILE_COUNTS):
        lost = alive * shares.get(large_tiles_of(block), 1)
        mean += lost * _score_at(SIZE * block + _TOTAL_OF_A_LOSS)
        alive, block = alive - lost, block + 1
    return mean


def _score_at(total: int) -> float:
    ranks = [rank for rank in range(total.bit_length()) if total >> rank & 1]
    return sum((rank - 1) << rank for rank in ranks) - _POINTS_FORGONE_A_TOTAL * total


def implied(
    figure_of: Callable[[Shares], float], tallies: Mapping[int, Tally]
) -> tuple[float, tuple[float, float]]:
    """A figure that the shares imply, and its 95% interval, from draws of Jeffreys's posterior."""
    chance = random.Random(0)

    def draw(blocks: Tally) -> float:
        lost = blocks.share * blocks.worth
        return chance.betavariate(lost + 0.5, blocks.worth - lost + 0.5)

    figure = figure_of({k: blocks.share for k, blocks in tallies.items()})
    drawn = [
        figure_of({k: draw(blocks) for k, blocks in tallies.items()})
        for _ in range(_DRAWS_FOR_AN_INTERVAL)
    ]
    low, *_, high = statistics.quantiles(drawn, n=40)
    return figure, (min(low, figure), max(high, figure))
