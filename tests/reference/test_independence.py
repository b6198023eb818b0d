import shutil

from tests.helpers import ROOT, run_python


def test_the_reference_plays_in_a_clone_with_nothing_built(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd", "*.dmev", "__pycache__")
    shutil.copytree(ROOT / "dropmerge", tmp_path / "dropmerge", ignore=unbuilt)
    script = """if True:
        from dropmerge import Rules2048, reference
        game = reference.Game2048(seed=482137)
        print(game.play("left"), game.board[1], Rules2048().target)
        from dropmerge import Game2048
    """
    # -E and -S hide the installed package, and cffi too.
    finished = run_python("-E", "-S", "-c", script, cwd=tmp_path)
    assert finished.stdout == "True (2, 0, 0, 0) 2048\n"
    assert "C extension did not load" in finished.stderr
