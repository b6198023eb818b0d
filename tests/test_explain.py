"""Every clause of ``explain`` is checked against the rules, on positions of careless play."""

import random
import re
from itertools import pairwise

import pytest

from dropmerge import DISCARD, DropMerge, DropRules, Game2048, Rules2048

COUNTS = dict(zip("two three four five six seven eight nine".split(), range(2, 10), strict=True))  # noqa: SIM905


class Played:
    """A move and all that came of it."""

    def __init__(self, game, move):
        self.before, self.move = game.position, move
        self.after, _ = self.before.afterstate(move)
        self.choices = [len(outcome.legal_moves) for outcome, _ in self.after.outcomes()]
        (game := game.copy()).play(move)
        self.turn, self.game = game.last_turn, game
        self.made = [merge.value for merge in self.turn.merges]
        if isinstance(game, DropMerge) and move != DISCARD:
            self.old, self.new = self.before.stacks[move], self.after.stacks[move]


def places(state, tile):
    return [(y, x) for y, row in enumerate(state.board) for x, v in enumerate(row) if v == tile]


def corner(state, tile):
    """That of the one such tile, or None."""
    ((y, x),) = places(state, tile)
    return (y, x) if y in (0, state.rows - 1) and x in (0, state.columns - 1) else None


def has_pair(state, tile):
    cells = places(state, tile)
    return any((y + 1, x) in cells or (y, x + 1) in cells for y, x in cells)


CLAUSES = {
    "wins the game": lambda p: p.game.is_won and not p.before.is_won,
    "ends the game": lambda p: not any(p.choices),
    "may end the game at the next tile": lambda p: any(p.choices) and not all(p.choices),
    "leaves one move": lambda p: set(p.choices) == {1},
    "may leave one move": lambda p: min(p.choices) == 1 < max(p.choices),
    "is the only move": lambda p: p.before.legal_moves == (p.move,),
    "merges two #s into @": lambda p, half, made: p.made == [made] == [2 * half],
    # Drop Merge
    "discards the #": lambda p, tile: (p.move, p.before.now) == (DISCARD, tile),
    "spends the last Discard on the #": lambda p, tile: (
        (p.move, p.before.now, p.after.discards_left) == (DISCARD, tile, 0)
    ),
    "fires a chain of % into @": lambda p, count, made: (len(p.made), p.made[-1]) == (count, made),
    "starts an empty column with the #": lambda p, tile: (p.old, p.new) == ((), (tile,)),
    "buries the # under the #": lambda p, low, top: p.new[-2:] == (low, top) and low < top,
    "keeps the staircase with the # on the #": lambda p, top, low: (
        p.new == (*p.old[:-1], low, top) and all(a > b for a, b in pairwise(p.new))
    ),
    "rests the # on the #": lambda p, top, low: p.new == (*p.old[:-1], low, top),
    "earns a Discard": lambda p: p.turn.earned_discard,
    "sets up a merge for the next #": lambda p, tile: (
        p.game.now == tile and p.game.position.afterstate(p.move)[1] > 0
    ),
    "fills the column": lambda p: len(p.old) < len(p.new) == p.game.rows,
    # 2048
    "merges nothing": lambda p: not p.made,
    r"makes % merges \(up to @\)": lambda p, count, top: (len(p.made), max(p.made)) == (count, top),
    "pulls the # out of its corner": lambda p, tile: (
        corner(p.before, tile) and not corner(p.after, tile)
    ),
    "keeps the # in its corner": lambda p, tile: (
        corner(p.before, tile) == corner(p.after, tile) is not None
    ),
    "slides the # to another corner": lambda p, tile: (
        len({corner(p.before, tile), corner(p.after, tile)} - {None}) == 2
    ),
    "brings the # into a corner": lambda p, tile: (
        corner(p.after, tile) and not corner(p.before, tile)
    ),
    "lines up two #s": lambda p, tile: has_pair(p.after, tile) and not has_pair(p.before, tile),
}
PATTERNS = {
    words: re.compile(
        words.replace("#", r"(\d+)")
        .replace("%", r"(\w+)")
        .replace("@", r"(?:an (?=8)|a (?!8))(\d+)")
    )
    for words in CLAUSES
}


def checked_clauses(game, move):
    sentence, played = game.position.explain(move), Played(game, move)
    for clause in re.split(", | and ", re.fullmatch(r"It (.*)\.", sentence)[1]):
        ((words, match),) = (
            (words, match) for words, each in PATTERNS.items() if (match := each.fullmatch(clause))
        )
        numbers = [COUNTS.get(number) or int(number) for number in match.groups()]
        assert CLAUSES[words](played, *numbers), f"{move!r}: {sentence}\n{game}"
        yield words


def test_no_sentence_is_false_and_each_kind_is_said():
    rng, said = random.Random(1), set()
    games = [
        *(Game2048(seed=n, rules=Rules2048(3, 2 + n % 2, target=32)) for n in range(12)),
        *(Game2048(seed=n, rules=Rules2048(4, 4 + n, fours=100 * n)) for n in range(2)),
        *(
            DropMerge(seed=n, rules=DropRules(2 + n % 3, 5, discards=2, target=64))
            for n in range(9)
        ),
    ]
    for game in games:
        while not game.is_over and game.move_count < 120:
            for move in game.legal_moves:
                said.update(checked_clauses(game, move))
            best = game.hint(depth=1, evaluator="compact").move
            game.play(best if rng.random() < 0.6 else rng.choice(game.legal_moves))
    assert said == set(CLAUSES)


def test_long_chains_and_large_numbers_are_spelt_out():
    tower = [2**rank for rank in range(29, 21, -1)]
    game = DropMerge.from_stacks([tower, []], now=2**22, next=2, rows=8)
    assert "a chain of eight into a 1073741824" in game.position.explain(0)
    full = Game2048.from_board([[4096] * 8] * 8)
    assert full.position.explain("left") == (
        "It makes 32 merges (up to an 8192) and lines up two 8192s."
    )


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("left", ValueError, "cannot be played"),
        ("on", ValueError, "not a move"),
        (1.5, TypeError, "1.5"),
    ],
)
def test_only_a_legal_move_is_explained(move, error, cause):
    with pytest.raises(error, match=cause):
        Game2048.from_board([[2, 0], [4, 0]]).position.explain(move)
