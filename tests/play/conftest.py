"""Runs the terminal game under Textual's pilot, on a data folder of the test's own."""

import asyncio
import contextlib
import datetime
import inspect

import pytest
from textual import events

from dropmerge._apps.play.app import PlayApp
from dropmerge._apps.play.boards import Board
from dropmerge._apps.play.keeper import Keeper
from dropmerge._apps.play.session import Session


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    asyncio.run(test(*(pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters)))
    return True


class Player:
    """Someone at the terminal."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def game(self):
        return self.app.game

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    async def press(self, *keys):
        """All at once, with no pause for the screen to catch up, unlike the pilot's own."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def click(self, *target, **options):
        assert await self.pilot.click(*target, **options)
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)

    async def sees(self, text):
        for _ in range(1500):
            if text in self.screen:
                return
            await self.pilot.pause(0.01)
        pytest.fail(f"{text!r} is not on the screen:\n{self.screen}")

    def find(self, text):
        """Where the text is on the screen, as (x, y)."""
        lines = enumerate(self.screen.splitlines())
        return next((line.index(text), y) for y, line in lines if text in line)


class Terminal:
    """``async with terminal(game) as player`` opens the program with that game saved."""

    def __init__(self, folder):
        self.folder = folder
        self.today = datetime.date(2030, 12, 31)

    @contextlib.asynccontextmanager
    async def __call__(
        self, game=None, *, board=None, seed=None, size=(80, 24), animated=False, practise=None
    ):
        with contextlib.closing(Keeper(self.folder)) as keeper:
            if game is not None:
                Session(game, keeper).save()
                board = Board.of(game)
            app = PlayApp(keeper, board, seed, lambda: self.today, practise=practise)
            app.animation_level = "full" if animated else "none"
            async with app.run_test(size=size) as pilot:
                player = Player(pilot)
                await player.settle()
                yield player


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    return Terminal(tmp_path)
