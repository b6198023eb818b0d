"""Installs a wheel from dist/ beside the tests, for a Python that runs here or in an emulator."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tests.helpers import ROOT
from tests.ports.tools import run

PYTHONS = ROOT / "build" / "pythons"


class System(NamedTuple):
    """A Python, and the folder in which it finds the wheel's package and the tests."""

    command: list[Path | str]
    folder: Path
    variables: dict[str, str]

    def python(self, *arguments: object) -> str:
        # Emulators are slow to compile the same modules again for each process.
        variables = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | self.variables
        options = {"cwd": self.folder, "env": variables, "input": "", "errors": "replace"}
        return run(*self.command, *arguments, **options).stdout


def wheel_for(platform: str) -> Path:
    (wheel,) = ROOT.glob(f"dist/*-{platform}.whl")
    return wheel


def install(folder: Path, version: str, tags: list[str], needs: list[str]) -> None:
    """The folder becomes a checkout whose package is the wheel's. Nothing may be compiled."""
    left_out = shutil.ignore_patterns("__pycache__")
    for name in "bench", "csrc", "docs", "examples", "tests":
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    for name in "pyproject.toml", "Makefile", "README.md":
        shutil.copy(ROOT / name, folder)
    options = ["--only-binary=:all:", "--no-compile", f"--python-version={version}"]
    options += [f"--platform={tag}" for tag in tags]
    extras = "[play,rl]" if "--group=test" in needs else ""
    wanted = [f"{wheel_for(tags[0])}{extras}", *needs]
    run(sys.executable, "-m", "pip", "install", *options, "--target", folder / "packages", *wanted)
    (folder / "packages" / "dropmerge").rename(folder / "dropmerge")


def search_path(folder: Path) -> list[str]:
    return [str(folder), str(folder / "packages")]


@contextlib.contextmanager
def linux(folder: Path, needs: list[str]) -> Iterator[System]:
    tags = [f"manylinux_2_{minor}_x86_64" for minor in range(17, 29)]
    install(folder, "3.15", [*tags, "manylinux2014_x86_64"], needs)
    yield System(
        [PYTHONS / "3.15/bin/python"], folder, {"PYTHONPATH": ":".join(search_path(folder))}
    )


@contextlib.contextmanager
def linux_on_arm(folder: Path, needs: list[str]) -> Iterator[System]:
    install(folder, "3.12", ["manylinux_2_17_aarch64", "manylinux2014_aarch64"], needs)
    prefix = PYTHONS / "linux-aarch64"
    # Python takes this script for itself, so the Pythons that it starts are emulated too.
    script = prefix / "bin" / "emulated-python"
    emulator = ["qemu-aarch64", "-L", prefix / "aarch64-conda-linux-gnu/sysroot", "-0", script]
    command = shlex.join(map(str, [*emulator, prefix / "bin/python"]))
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o755)
    yield System([script], folder, {"PYTHONPATH": ":".join(search_path(folder))})


@contextlib.contextmanager
def windows(folder: Path, needs: list[str]) -> Iterator[System]:
    # pip reads markers as they hold on this system, so it overlooks what only Windows needs.
    install(folder, "3.11", ["win_amd64"], [*needs, "colorama", "tzdata"])
    prefix = PYTHONS / "win-64"
    variables = {
        "PYTHONPATH": ";".join(f"Z:{path}" for path in search_path(folder)),
        "WINEPATH": f"Z:{prefix / 'Library/bin'}",
        "WINEPREFIX": str(ROOT / "build" / "wine"),
        "WINEDEBUG": "-all",
        # Microsoft's C library, which comes with this Python, and not Wine's. No .NET or browser.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    }
    try:
        # Wine 8 says that it is Windows 7, but its pipes take an empty message as later ones do.
        # Python believes it, and a pool of processes then waits for ever for a message that it had.
        run("wine", "winecfg", "-v", "win10", env=os.environ | variables, input="")
        yield System(["wine", prefix / "python.exe"], folder, variables)
    finally:
        subprocess.run(["wineserver", "--kill"], env=os.environ | variables)


SYSTEMS: dict[str, Callable[[Path, list[str]], contextlib.AbstractContextManager[System]]] = {
    "linux": linux,
    "arm": linux_on_arm,
    "windows": windows,
}
