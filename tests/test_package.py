"""What ``import dropmerge`` gives, and what it loads."""

import importlib.resources
import re
import sys

import pytest

import dropmerge
from tests.helpers import ROOT, run_python


def test_the_import_loads_only_the_standard_library_and_cffis_backend():
    script = (
        "import sys; old = set(sys.modules); from dropmerge import DropMerge, Game2048;"
        "print(*set(sys.modules) - old)"
    )
    loaded = run_python("-c", script, check=True).stdout.split()
    packages = {name.partition(".")[0] for name in loaded}
    backports = {"typing_extensions"} if sys.version_info < (3, 11) else set()
    assert packages - sys.stdlib_module_names - backports == {"dropmerge", "_cffi_backend"}
    assert "dropmerge._analysis.measure" not in loaded


def test_a_missing_extension_says_how_to_build():
    finished = run_python(
        "-c",
        "import sys; sys.modules['dropmerge._core._native'] = 0; from dropmerge import Game2048",
    )
    message = finished.stderr.splitlines()[-1]
    assert message.startswith("ImportError")
    assert "pip install" in message


def test_every_public_name_resolves_and_no_other():
    assert all(hasattr(dropmerge, name) for name in dropmerge.__all__)
    with pytest.raises(AttributeError, match="evalute"):
        _ = dropmerge.evalute


def test_the_version_is_the_projects():
    assert f'\nversion = "{dropmerge.__version__}"\n' in (ROOT / "pyproject.toml").read_text(
        "utf-8"
    )


def test_the_package_is_marked_as_typed():
    assert (importlib.resources.files(dropmerge) / "py.typed").is_file()


def test_make_clean_removes_the_built_extension_and_not_its_stub():
    recipe = re.search(r"^clean:\n\trm -rf (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    removed = {path.suffix for pattern in recipe.split() for path in ROOT.glob(pattern)}
    assert removed & {".so", ".pyd"}
    assert not removed & {".py", ".pyi"}
