"""Runs one kind of work again and again on whichever dropmerge it imports, for builds.py.

Usage: python laps.py WORK GAME COLUMNS ROWS EVALUATOR. Each line of input asks for a lap, and is
answered with its seconds of CPU time. It uses only what the first release had.
"""

import functools
import itertools
import random
import sys
import time

from dropmerge import DISCARD, Direction, DropMerge, Game2048


def play(new_game, moves, _evaluator):
    tape = random.Random(0).choices(moves, k=50_000)

    def lap():
        seeds = itertools.count()
        game = new_game(seed=next(seeds))
        for move in tape:
            if not game.play(move) and game.is_over:
                game = new_game(seed=next(seeds))

    return lap


def hint(new_game, _moves, evaluator):
    game, positions = new_game(seed=1), []
    while not game.is_over and game.move_count < 2000:
        positions.append(game.position)
        game.play(game.hint(depth=1, evaluator=evaluator).move)
    chosen = positions[:: len(positions) // 20]
    return lambda: [position.hint(nodes=10_000, evaluator=evaluator) for position in chosen]


def step(new_game, moves, _evaluator):
    import numpy as np

    from dropmerge import rl

    kind = rl.Game2048VectorEnv if new_game.func is Game2048 else rl.DropMergeVectorEnv
    envs = kind(4096, **new_game.keywords)
    tape = np.random.default_rng(0).integers(len(moves), size=(200, envs.num_envs))
    envs.reset(seed=0)

    def lap():
        for actions in tape:
            envs.step(actions)

    return lap


def main(work, game, columns, rows, evaluator):
    if game == "2048":
        new_game, moves = functools.partial(Game2048, size=int(rows)), list(Direction)
    else:
        new_game = functools.partial(DropMerge, columns=int(columns), rows=int(rows))
        moves = [*range(int(columns)), DISCARD]
    lap = {"play": play, "hint": hint, "step": step}[work](new_game, moves, evaluator)
    for _ in sys.stdin:
        started = time.process_time()
        lap()
        print(time.process_time() - started, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
