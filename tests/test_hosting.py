"""Hints inside other people's programs: their threads, forks, event loops and memory."""

import asyncio
import gc
import itertools
import lzma
import os
import pickle
import textwrap
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from dropmerge import DropMerge, DropRules, Evaluator, Game2048
from dropmerge._base import threads
from dropmerge._hints import evaluator_files, pools
from tests.helpers import DATA, play_randomly, run_python

STORED = lzma.decompress((DATA / "drop-2x2-v1.dmev.xz").read_bytes())
SMALL = DropMerge(2, 2, seed=1)
OPEN_GAME = play_randomly(Game2048(seed=1), 30)


@pytest.fixture
def new_file(tmp_path):
    numbers = itertools.count()

    def write():
        (path := tmp_path / f"{next(numbers)}.dmev").write_bytes(STORED)
        return path

    return write


@pytest.fixture
def loads(monkeypatch):
    """A weak reference to each evaluator that is read from a file."""
    made, decode = [], evaluator_files.decode

    def noting(*arguments):
        threading.Event().wait(0.01)  # Long enough for other threads to want the same file
        evaluator = decode(*arguments)
        made.append(weakref.ref(evaluator))
        return evaluator

    monkeypatch.setattr(evaluator_files, "decode", noting)
    monkeypatch.setattr(evaluator_files, "_kept", {})
    return made


def in_memory(loads):
    return [load() is not None for load in loads]


def script_output(script):
    return run_python("-c", textwrap.dedent(script), check=True, timeout=120).stdout.split()


def test_threads_share_one_copy_of_a_file_under_any_of_its_names(new_file, loads, monkeypatch):
    path = new_file()
    monkeypatch.chdir(path.parent)
    names = [path, str(path), path.name, f"./{path.name}"] * 2
    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(lambda name: SMALL.hint(evaluator=name), names))
    SMALL.hint(evaluator=Evaluator.load(path, SMALL.rules))
    assert len(loads) == 1


def test_files_used_in_turn_are_each_read_once(new_file, loads):
    for path in [new_file() for _ in range(12)] * 3:
        SMALL.hint(evaluator=path)
    assert len(loads) == 12


def test_the_file_unused_for_longest_makes_room(new_file, loads, monkeypatch):
    first, second, third = new_file(), new_file(), new_file()
    SMALL.hint(evaluator=first)
    monkeypatch.setattr(evaluator_files, "MOST_KEPT_BYTES", 2 * loads[0]().size)
    for path in second, first, third:
        SMALL.hint(evaluator=path)
    assert in_memory(loads) == [True, False, True]


def test_a_replaced_or_deleted_file_is_not_kept(new_file, loads):
    replaced, deleted = new_file(), new_file()
    SMALL.hint(evaluator=replaced)
    SMALL.hint(evaluator=deleted)
    new_file().replace(replaced)
    deleted.unlink()
    SMALL.hint(evaluator=replaced)
    assert in_memory(loads) == [False, False, True]


def test_a_loaded_evaluator_outlives_its_file_and_goes_with_its_last_holder(new_file, loads):
    path = new_file()
    evaluator = Evaluator.load(path, DropRules(2, 2, undos=0))
    hint = SMALL.hint(evaluator=evaluator, depth=12)
    path.unlink()
    assert SMALL.hint(evaluator=evaluator, depth=12) == hint
    gc.disable()
    try:
        SMALL.hint(evaluator=evaluator, depth=12, threads=2, stop=threading.Event())
        del evaluator
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join(1)
        assert in_memory(loads) == [False]
    finally:
        gc.enable()


@pytest.mark.parametrize("name", ["trained", "compact"])
def test_a_name_is_shorthand_for_what_it_loads(name):
    game = DropMerge(3, 5, seed=1)
    evaluator = Evaluator.load(name, game.rules)
    stored = pickle.dumps(evaluator)
    assert b"_hints" not in stored
    assert not Evaluator.load("compact", game.rules).knows_chances
    assert game.hint(evaluator=evaluator) == game.hint(evaluator=name)
    assert game.hint(evaluator=pickle.loads(stored)) == game.hint(evaluator=name)


def test_a_load_that_cannot_work_says_why(new_file):
    with pytest.raises(ValueError, match="trained for Drop Merge 2x2, not Drop Merge 4x6"):
        Evaluator.load(new_file(), DropRules())
    with pytest.raises(ValueError, match="'trianed' is not an evaluator"):
        Evaluator.load("trianed", DropRules())
    with pytest.raises(TypeError, match="name or path, not None"):
        Evaluator.load(None, DropRules())
    with pytest.raises(TypeError, match=r"comes from Evaluator\.load"):
        Evaluator("trained")


def test_little_memory_stays_after_a_burst_of_hints():
    lent = [(pool, pool.take()) for pool in (pools.brief, pools.medium, pools.long) * 30]
    for pool, memory in lent:
        pool.give_back(memory)
    kept = sum(len(pool.idle) * pool.size for pool in (pools.brief, pools.medium, pools.long))
    assert 0 < kept < 40_000_000


@pytest.mark.parametrize("limits", [{}, {"time": 1000}, {"depth": 60}, {"nodes": 10**12}], ids=str)
@pytest.mark.parametrize("thread_count", [1, 2])
def test_a_stop_ends_any_search_with_its_best_so_far(limits, thread_count):
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    hint = OPEN_GAME.hint(evaluator="compact", stop=stop, threads=thread_count, **limits)
    assert stop.is_set()
    assert hint.move in OPEN_GAME.legal_moves


def test_a_stop_that_is_already_set_leaves_depth_1_and_one_never_set_changes_nothing():
    stop = threading.Event()
    options = {"evaluator": "compact", "depth": 4}
    assert OPEN_GAME.hint(stop=stop, **options) == OPEN_GAME.hint(**options)
    stop.set()
    assert OPEN_GAME.hint(stop=stop, **options) == OPEN_GAME.hint(evaluator="compact", depth=1)
    with pytest.raises(TypeError, match=r"stop must be a threading\.Event, not True"):
        OPEN_GAME.hint(stop=True)


def test_a_cancelled_task_can_end_its_hint():
    async def think():
        stop = threading.Event()
        try:
            return await asyncio.to_thread(
                OPEN_GAME.hint, time=1000, stop=stop, evaluator="compact"
            )
        finally:
            stop.set()

    with pytest.raises(asyncio.TimeoutError):  # ``run`` waits for the thread before it raises.
        asyncio.run(asyncio.wait_for(think(), 0.05))


@pytest.mark.parametrize("cores", [2, 8])
def test_nodes_are_for_all_threads_together(monkeypatch, cores):
    monkeypatch.setattr(threads, "usable_cores", lambda: cores)
    alone, shared = (OPEN_GAME.hint(evaluator="compact", nodes=10**6, threads=n) for n in (1, 256))
    assert 10**6 <= shared.nodes < 1.05 * 10**6
    assert shared.depth >= alone.depth - 2


def test_a_hint_needs_no_thread(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    expected = OPEN_GAME.hint(evaluator="compact", nodes=400_000)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert OPEN_GAME.hint(evaluator="compact", nodes=400_000, threads=2) == expected


def test_a_thread_that_outlives_the_main_one_can_hint():
    assert script_output("""
        import threading
        from dropmerge import Game2048

        def late():
            threading.main_thread().join()
            print(Game2048(seed=1).hint(evaluator="compact", nodes=400_000, threads=2).unit)

        threading.Thread(target=late).start()
    """) == ["health"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_another_thread_loads_can_hint():
    assert script_output("""
        import os, signal, threading, time
        from dropmerge import DropMerge
        from dropmerge._hints import evaluator_files

        loading, decode = threading.Event(), evaluator_files.decode

        def slowly(*arguments):
            loading.set()
            time.sleep(0.2)
            return decode(*arguments)

        evaluator_files.decode = slowly
        threading.Thread(target=DropMerge(3, 5).hint).start()
        loading.wait()
        if os.fork() == 0:
            signal.alarm(60)
            other = threading.Thread(target=lambda: print(DropMerge().hint().depth > 0, flush=True))
            other.start()
            other.join()
            os._exit(DropMerge(3, 5).hint() is None)
        print(os.wait()[1])
    """) == ["True", "0"]


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="the sanitizer enlarges every frame")
def test_the_deepest_search_fits_a_small_stack():
    assert script_output("""
        import threading
        from dropmerge import DropMerge, Game2048

        # The Discards make lines of 64 moves.
        def hint():
            game = DropMerge.from_stacks([[4, 8], [4, 8]], 2, 2, rows=2, discards=99)
            print(game.hint(depth=64, evaluator="compact").depth)
            print(Game2048(2, seed=1).hint(depth=64).depth)

        try:
            threading.stack_size(96 << 10)
        except ValueError:
            threading.stack_size(128 << 10)  # The least that some systems allow
        threading.Thread(target=hint).start()
    """) == ["64", "64"]
