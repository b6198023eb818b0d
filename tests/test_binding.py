"""The two extension modules, and a process that imports the package more than once."""

import importlib.util
import inspect
import os
import sysconfig

import pytest

from dropmerge import DropMerge, Game2048
from dropmerge._core import bases, plain
from tests.helpers import run_python

USE = """
def use(package):
    for game in package.Game2048(seed=1), package.DropMerge(seed=1):
        move = game.hint(depth=2, evaluator="compact").move
        after, _ = game.position.afterstate(move)
        assert game.play(move) and game.position in dict(after.outcomes())
        assert type(game.position) in (package.Position2048, package.DropPosition)
    game = package.Game2048(seed=1)
    assert game.play(package.Direction.LEFT) and game.legal_moves[0] is package.Direction.UP
"""


def run(script):
    finished = run_python("-X", "faulthandler", "-c", f"USE = {USE!r}\n{USE}\n{script}")
    assert (finished.returncode, finished.stderr) == (0, "")


def test_the_speedups_are_built_and_used_unless_they_are_turned_off():
    """Their build is optional, so nothing else would tell that it had failed."""
    is_free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    is_turned_off = os.environ.get("DROPMERGE_SPEEDUPS") == "0"
    assert bases.HAS_SPEEDUPS is not (is_free_threaded or is_turned_off)


def test_the_package_works_where_the_speedups_are_missing():
    run("""if True:
        import sys
        sys.modules["dropmerge._core._speedups"] = None
        import dropmerge
        use(dropmerge)
        assert not dropmerge._core.bases.HAS_SPEEDUPS
    """)


@pytest.mark.skipif(not bases.HAS_SPEEDUPS, reason="compares the speedups with the plain classes")
@pytest.mark.parametrize("name", ["Game", "Game2048", "DropMerge", "Position", "Afterstate"])
def test_both_give_the_same_names_and_help(name):
    def described(kind):
        members = vars(getattr(kind, name)).items()
        return {key: inspect.getdoc(value) for key, value in members if not key.startswith("_")}

    assert described(bases.chosen) == described(plain) != {}


@pytest.mark.parametrize("kind", [Game2048, DropMerge])
def test_a_subclass_inherits_play_and_reaches_its_other_bases(kind):
    class Tagged:
        def __init_subclass__(cls, tag="", **others):
            super().__init_subclass__(**others)
            cls.tag = tag

    class Silent(kind):
        def play(self, move):
            return "overridden"

    class Plain(kind):
        pass

    class Both(Plain, Silent, Tagged, tag="mine"):
        pass

    assert (Both.tag, Both(seed=1).play(0)) == ("mine", "overridden")
    assert Plain.play is kind.play


def test_a_second_import_leaves_the_first_working():
    run("""if True:
        import gc, sys
        from unittest import mock
        import dropmerge as first
        use(first)
        kept = first.Game2048(seed=1)
        with mock.patch.dict(sys.modules):
            for name in [name for name in sys.modules if name.startswith("dropmerge")]:
                del sys.modules[name]
            import dropmerge as second
            use(second)
            assert second.Game2048 is not first.Game2048
        use(first)
        del second
        gc.collect()
        use(first)
        assert kept.play(kept.hint(evaluator="compact").move)
    """)


@pytest.mark.skipif(not importlib.util.find_spec("_testcapi"), reason="needs CPython's test module")
@pytest.mark.parametrize("main_is_first", [True, False])
def test_the_package_outlives_a_subinterpreter_that_imported_it(main_is_first):
    run(f"""if True:
        import _testcapi, dropmerge, gc, sys
        if {main_is_first}:
            use(dropmerge)
        script = f"import sys; sys.path[:] = {{sys.path!r}}\\n{{USE}}\\n"
        for _ in range(2):
            assert _testcapi.run_in_subinterp(script + "import dropmerge; use(dropmerge)") == 0
            gc.collect()
            use(dropmerge)
    """)
