"""The Gymnasium environments, beside pgx, PufferLib and gymnasium-2048.

Actions are random and legal, and are chosen outside the timed part. A step includes its
observations, rewards, masks and autoreset, and every array that it returns is a new one.
"""

import importlib.util
import os
import time
import tracemalloc

import gymnasium
import numpy as np
import pytest

import dropmerge.rl
from dropmerge._core.engine import ffi, lib
from tests.helpers import STANDARD_BOARDS, Board
from tests.rl.helpers import CLASSIC, make_vector, random_legal

GAMES = 4096
MILLION = 1_000_000
# Games that start together end together at first. After this many steps, they no longer do.
WARM_UP = 400
ROUNDS = 30


@pytest.fixture(autouse=True, scope="module")
def one_core():
    """JAX would spread its work over all of them. Its threads inherit this when they start."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


class Replay:
    """A stretch of play, recorded once so that only its steps are timed when it runs again."""

    def __init__(self, board, games=GAMES, steps=100, warm_up=WARM_UP):
        random = np.random.default_rng(0)
        self.envs = make_vector(board, games)
        self.envs.reset(seed=0)
        for _ in range(warm_up):
            self.envs.step(random_legal(random, self.envs.action_masks()))
        self.start, self.tape = self.envs._batch.dump(), []
        for _ in range(steps):
            self.tape.append(random_legal(random, self.envs.action_masks()))
            self.envs.step(self.tape[-1])

    def rate(self, step=None):
        step = step or self.envs.step
        self.envs._batch.load(self.start)
        started = time.perf_counter()
        for actions in self.tape:
            _kept_until_the_next_step = step(actions)
        return len(self.tape) * self.envs.num_envs / (time.perf_counter() - started)

    def kernel_rate(self, kernel):
        batch = self.envs._batch
        results = ffi.new("double[]", batch.count), ffi.from_buffer(batch.observations())
        return self.rate(lambda actions: kernel(batch.core, ffi.from_buffer(actions), *results))


@pytest.fixture
def best_rates(benchmark):
    """Like ``race``, for runners that time themselves and return their rate."""

    def run(ours, theirs, rounds=ROUNDS):
        our_rates, their_rates = [], []
        benchmark.pedantic(
            lambda: our_rates.append(ours()),
            setup=lambda: their_rates.append(theirs()),
            rounds=rounds,
        )
        return max(our_rates), max(their_rates)

    return run


@pytest.fixture(scope="module")
def classic():
    return Replay(CLASSIC)


def millions(ours, theirs):
    return f"{ours / 1e6:.3g}M against {theirs / 1e6:.3g}M steps/s"


@pytest.fixture(scope="module")
def pgx_rate():
    import jax
    import pgx
    from pgx.experimental import auto_reset

    peer, random = pgx.make("2048"), np.random.default_rng(0)
    step = jax.jit(jax.vmap(auto_reset(peer.step, peer.init)))
    state = jax.jit(jax.vmap(peer.init))(jax.random.split(jax.random.key(0), GAMES))

    def rate(steps=3):
        nonlocal state
        seconds = 0
        for _ in range(steps):
            actions = jax.numpy.asarray(random_legal(random, np.asarray(state.legal_action_mask)))
            keys = jax.random.split(jax.random.key(random.integers(2**31)), GAMES)
            jax.block_until_ready((actions, keys))
            started = time.perf_counter()
            state = jax.block_until_ready(step(state, actions, keys))
            seconds += time.perf_counter() - started
        return steps * GAMES / seconds

    return rate


def test_the_vector_step_against_pgx(classic, pgx_rate, best_rates, target):
    ours, theirs = best_rates(classic.rate, pgx_rate)
    what = "vector step, 4×4, against pgx"
    target(what, ours / theirs, at_least=170, unit="×", detail=millions(ours, theirs))


def test_6x6_against_pgx_on_4x4(pgx_rate, best_rates, target):
    ours, theirs = best_rates(Replay(Board("2048", 6, 6)).rate, pgx_rate)
    what = "vector step, 6×6, against pgx on 4×4"
    target(what, ours / theirs, at_least=10, unit="×", detail=millions(ours, theirs))


@pytest.fixture
def pufferlib_rate(request):
    """Its C module, called as its own ``step`` calls it. That gives no masks and copies nothing.

    So that its actions too are legal, our environment finds them from its observations.
    """
    if (path := request.config.option.pufferlib) is None:
        pytest.skip("build PufferLib's ocean/g2048 elsewhere, and pass it as --pufferlib=FILE")
    peer = importlib.util.module_from_spec(importlib.util.spec_from_file_location("binding", path))
    boards, actions = np.zeros((GAMES, 4, 4), np.uint8), np.zeros(GAMES, np.int32)
    results = np.zeros(GAMES, np.float32), np.zeros(GAMES, bool), np.zeros(GAMES, bool)
    games = peer.vec_init(boards, actions, *results, GAMES, 0)
    peer.vec_reset(games, 0)
    viewer, random = make_vector(CLASSIC, GAMES), np.random.default_rng(0)
    its_actions = np.array([0, 3, 1, 2])  # It numbers up, down, left, right.

    def rate(steps=10):
        seconds = 0
        for _ in range(steps):
            _, info = viewer.reset(options={"observation": boards})
            chosen = its_actions[random_legal(random, info["action_mask"])]
            started = time.perf_counter()
            actions[:] = chosen
            peer.vec_step(games)
            seconds += time.perf_counter() - started
        return steps * GAMES / seconds

    rate(WARM_UP)
    yield rate
    peer.vec_close(games)


def test_the_vector_step_against_pufferlib(classic, pufferlib_rate, best_rates, target):
    ours, theirs = best_rates(classic.rate, pufferlib_rate)
    what = "vector step, 4×4, against PufferLib"
    target(what, ours / theirs, at_least=10, unit="×", detail=millions(ours, theirs))


@pytest.mark.parametrize("board", [board for board in STANDARD_BOARDS if board != CLASSIC], ids=str)
def test_the_other_boards_against_4x4(board, classic, best_rates, target):
    its, usual = best_rates(Replay(board).rate, classic.rate)
    what = f"vector step, {board}, against 4×4"
    target(what, 100 * its / usual, at_least=40, unit="%", detail=millions(its, usual))


def test_the_kernel_against_a_loop_over_the_games(classic, best_rates, target):
    vector, scalar = best_rates(
        lambda: classic.kernel_rate(lib.dm_batch_step),
        lambda: classic.kernel_rate(lib.dm_batch_step_singly),
    )
    what = "4×4 kernel, against one game at a time"
    target(what, vector / scalar, at_least=4, unit="×", detail=millions(vector, scalar))


def single_runner(env, legal_actions, steps):
    random, tape = np.random.default_rng(0), []
    env.reset(seed=0)
    for _ in range(steps):
        tape.append(int(random.choice(legal_actions(env))))
        if env.step(tape[-1])[2]:
            env.reset()

    def rate():
        env.reset(seed=0)
        started = time.perf_counter()
        for action in tape:
            if env.step(action)[2]:
                env.reset()
        return steps / (time.perf_counter() - started)

    return rate


def test_the_single_step_against_gymnasium_2048(best_rates, target):
    """The peer runs bare, without the wrappers that ``gymnasium.make`` adds to it."""
    peer = gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0").unwrapped
    ours, theirs = best_rates(
        single_runner(dropmerge.rl.Game2048Env(), lambda env: env.position.legal_moves, 10_000),
        single_runner(
            peer, lambda env: [a for a in range(4) if env.apply_action(env.board, a)[2]], 400
        ),
    )
    what = "single step, against gymnasium-2048"
    target(what, ours / theirs, at_least=30, unit="×", detail=millions(ours, theirs))


@pytest.mark.parametrize("board", STANDARD_BOARDS, ids=str)
def test_the_memory_of_a_million_games(board, target):
    """The peak, with the spaces, and with one step's results still held during the next."""
    actions = np.zeros(MILLION, np.int64)
    tracemalloc.start()
    envs = make_vector(board, MILLION)
    envs.reset(seed=0)
    for _ in range(2):
        _kept_until_the_next_step = envs.step(actions)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    target(f"a million games, {board}", peak / MILLION, at_most=200, unit=" bytes a game")


def test_the_step_of_a_million_games(classic, best_rates, target):
    large, small = best_rates(Replay(CLASSIC, MILLION, 8, 120).rate, classic.rate, rounds=8)
    what = "time for each game, a million against 4,096"
    target(what, small / large, at_most=3, unit="×", detail=millions(large, small))
