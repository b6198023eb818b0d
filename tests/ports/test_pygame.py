"""The pygame example, from its source and frozen by PyInstaller."""

import runpy
import sys
from types import SimpleNamespace

import pygame
import pytest

from dropmerge import Game2048
from tests.helpers import ROOT
from tests.ports.tools import EVALUATORS, run

SOURCE = ROOT / "examples" / "pygame_2048.py"


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def example():
    names = SimpleNamespace(**runpy.run_path(str(SOURCE)))
    pygame.init()
    pygame.display.set_mode((names.SIZE * names.CELL,) * 2)
    yield names
    pygame.quit()


def test_keys_play_undo_and_hint(example, monkeypatch):
    keys = [pygame.K_LEFT, pygame.K_UP, pygame.K_z, pygame.K_SPACE, pygame.K_h]
    presses = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in keys]
    frames = iter([presses, [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", frames.__next__)
    twin = Game2048(seed=482137)
    twin.play("left")
    twin.play(twin.hint().move)
    assert example.play(Game2048(seed=482137)).history == twin.history


def test_a_tile_travels_through_the_cells_on_its_way(example):
    game = Game2048.from_board([[0, 0, 0, 64], [0] * 4, [0] * 4, [0] * 4])
    before = game.board
    game.play("left", spawn=(3, 3, 2))

    def top_row(elapsed):
        example.draw(before, game.board, game.last_turn, elapsed)
        spots = [(column * example.CELL + 15, example.CELL // 2) for column in range(4)]
        return [
            pygame.display.get_surface().get_at(spot) != pygame.Color("gray22") for spot in spots
        ]

    times = [example.SLIDE_MS * third // 3 for third in range(4)]
    assert [top_row(elapsed).index(True) for elapsed in times] == [3, 2, 1, 0]


def test_frozen_it_still_gives_the_default_hint(tmp_path):
    # PyInstaller cannot follow an editable install's import hook to the package.
    options = ["--paths", ROOT]
    # What pygame and rich would only optionally use takes most of the time to freeze.
    options += [f"--exclude-module={name}" for name in ("numpy", "pygments", "setuptools")]
    run(sys.executable, "-m", "PyInstaller", *options, SOURCE, cwd=tmp_path)
    frozen = tmp_path / "dist" / SOURCE.stem
    game = Game2048(seed=482137)
    for _ in range(12):
        game.play(game.hint().move)
    printed = run(frozen / SOURCE.stem, 12, cwd=tmp_path).stdout
    assert printed.splitlines()[-1] == f"score {game.score}: {game.board}"
    bundled = {file.name for file in frozen.glob("**/*.dmev")}
    assert bundled == {file.name for file in EVALUATORS.glob("*.dmev")}
