"""What surrounds both games: menus, the end card, resuming, and the shape of the screen."""

import os
import re

import pytest
from textual import events

from dropmerge import DropMerge, Game2048
from dropmerge._apps.play.boards import STANDARD, Board
from dropmerge._apps.play.help import help_text
from dropmerge._apps.play.store import FILE_NAME
from dropmerge._base import palette
from tests.helpers import LARGEST_TILE, play_randomly, tiles, top_row

both_games = pytest.mark.parametrize("new", [Game2048, DropMerge])


def key_for(game, move):
    return move.name.lower() if isinstance(game, Game2048) else "asdfg"[move]


def board_numbers(player):
    region = player.app.table.view.region
    lines = player.screen.splitlines()[region.y : region.bottom]
    text = "\n".join(line[region.x : region.right] for line in lines)
    return sorted(map(int, re.findall(r"\b\d+\b(?! [ASDFG])", text)))


def shown_tiles(game):
    return sorted(tiles(game) + ([game.now] if isinstance(game, DropMerge) else []))


async def test_each_board_fits_80_by_24_and_keeps_its_own_game(terminal):
    games = {}
    async with terminal() as player:
        for number, board in enumerate(STANDARD, 1):
            await player.press("b", str(number), *"asda" * 2)
            await player.sees(board.title)
            assert board_numbers(player) == shown_tiles(player.game)
            assert all(word in player.screen for word in ("Moves", "Undo", "Hint", "Q Quit"))
            games[board] = player.game.copy()
        await player.press("b", "up", "enter", "q")
    async with terminal() as player:
        assert player.game == games[Board("drop", 4, 6)]
        for number, board in enumerate(STANDARD, 1):
            await player.press("b", str(number))
            assert player.game == games[board]
        await player.click("#boards")
        assert player.screen.count("in progress") == 6
        await player.click(offset=player.find("2048 3×3"))
        assert player.game == games[STANDARD[0]]


@both_games
async def test_a_new_game_asks_before_it_throws_one_away(terminal, new):
    game = play_randomly(new(seed=1), 10)
    async with terminal(game) as player:
        await player.press("n")
        await player.sees("Throw away your")
        await player.press("n", "n", "escape", "n", "enter", "r", "n")
        assert player.game == game
        await player.press("n", "y")
        second = player.game.seed
        assert (player.game.move_count, second != 1) == (0, True)
        await player.press("n")
        assert player.game.seed != second


async def test_keys_typed_ahead_reach_the_game_that_they_are_meant_for(terminal):
    async with terminal(play_randomly(Game2048(seed=1), 10)) as player:
        await player.press("b", "5", "a", "number_sign", "4", "2", "enter", "y", "s", "d")
        await player.sees("Game 42 ")
        assert player.game.history == (1, 2)


async def test_a_game_number_is_checked(terminal):
    async with terminal() as player:
        await player.press("number_sign", "enter")
        await player.sees("Type a whole number")
        await player.press(*"4294967296", "enter")
        await player.sees("from 0 to 4294967295")
        await player.press("backspace", "5", "enter")
        assert player.game == Game2048(seed=4294967295)
        await player.press("e")
        player.app.post_message(events.Paste(" 482,137\n"))
        await player.sees("482,137_")
        await player.press("enter")
        assert player.game == Game2048(seed=482137)


async def test_a_number_from_the_command_line_resumes_its_game_and_asks_about_another(terminal):
    game = play_randomly(Game2048(seed=1), 10)
    async with terminal(game, seed=1) as player:
        await player.sees("Moves 10")
        assert "Throw away" not in player.screen
    async with terminal(seed=2) as player:
        await player.sees("Throw away")
        await player.press("y")
        assert player.game == Game2048(seed=2)


@both_games
async def test_the_end_card(terminal, new):
    game = play_randomly(new(seed=3))
    last = key_for(game, game.history[-1])
    async with terminal(game) as player:
        for words in ("Game over", f"Largest tile {game.max_tile}", "Your best score!"):
            await player.sees(words)
        await player.press("enter", "down", "a", "h", "x")
        assert player.game == game
        await player.press("z")
        assert "Game over" not in player.screen
        await player.press(last)
        await player.click(offset=player.find("Replay this game"))
        assert player.game == new(seed=3)
        await player.sees(f"Best {game.score:,}")
    async with terminal(game) as player:
        await player.click(offset=player.find("New game"))
        assert (player.game.move_count, player.game.seed != 3) == (0, True)


@both_games
async def test_the_whole_help_fits_and_covers_the_keys(terminal, new):
    async with terminal(new()) as player:
        await player.press("question_mark", "a")
        await player.sees("Esc Back")
        on_screen = " ".join(player.screen.replace("│", " ").split())
        assert " ".join(help_text(player.game).split()) in on_screen
        await player.press("escape")
        await player.sees("Moves 0")


@both_games
async def test_the_game_survives_any_size(terminal, new):
    async with terminal(play_randomly(new(seed=1), 10)) as player:
        for size in [(200, 60), (20, 5), (1, 1), (60, 16), (40, 24), (56, 20), (80, 60), (80, 24)]:
            await player.pilot.resize_terminal(*size)
            await player.press("question_mark", "escape")
            if size[0] >= 40:
                assert board_numbers(player) == shown_tiles(player.game)
            elif size[0] == 20:
                await player.sees("too small")


async def test_a_screen_follows_a_resize_that_came_while_it_was_hidden(terminal):
    async with terminal(DropMerge(seed=1)) as player:
        await player.press("b", "2")
        await player.pilot.resize_terminal(40, 16)
        await player.press("b", "5")
        await player.sees("Discards 1")
        await player.press("question_mark")
        await player.pilot.resize_terminal(80, 24)
        await player.press("escape")
        await player.sees("Discard (1 left)")
        await player.sees("Game 1 ")


async def test_a_new_game_shows_nothing_of_the_last(terminal):
    async with terminal(DropMerge(3, 5, seed=1)) as player:
        fresh = player.screen
        await player.press("b", "6", "g", "h")
        await player.sees("Hint:")
        await player.press("b", "4")
        await player.sees("Drop Merge 3×5")
        await player.settle()
        assert player.screen == fresh


async def test_a_window_too_small_for_the_panel_still_tells_what_matters(terminal):
    game = play_randomly(DropMerge(seed=3))
    async with terminal(game, size=(40, 16)) as player:
        await player.sees("Game over")
        await player.sees(f"Score {game.score}")
        await player.press("z")
        await player.sees(f"Next {player.game.next}   Discards {player.game.discards_left}")


@pytest.mark.parametrize("size", [3, 4, 5])
async def test_the_largest_tile_of_a_board_shows_all_its_digits(terminal, size):
    game = Game2048.from_board(top_row([LARGEST_TILE[size]] * size))
    async with terminal(game) as player:
        assert board_numbers(player) == shown_tiles(game)


@both_games
async def test_colours_are_the_palettes_or_none(terminal, monkeypatch, new):
    def colours(player):
        styles = [segment.style for strip in player.strips for segment in strip if segment.style]
        found = {colour for style in styles for colour in (style.color, style.bgcolor)}
        return {colour.name for colour in found if colour and not colour.is_default}

    async with terminal(play_randomly(new(seed=1), 10)) as player:
        assert colours(player) >= {palette.colours(value).fill for value in tiles(player.game)}
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal() as player:
        await player.press("h")
        await player.sees("Hint:")
        assert colours(player) == set()
        assert board_numbers(player) == shown_tiles(player.game)


async def test_a_damaged_database_is_announced(terminal):
    (terminal.folder / FILE_NAME).write_text("not a database" * 100)
    async with terminal() as player:
        await player.sees("were damaged, and are set aside")
        await player.press("escape")
        assert "damaged" not in player.screen


async def test_without_a_place_to_save_the_game_plays_and_says_so(terminal):
    (terminal.folder / "file").touch()
    terminal.folder /= "file/[b]data"
    async with terminal(DropMerge(5, 7), size=(200, 24)) as player:
        await player.sees("Cannot save")
        await player.press("a", "b", "1", "b", "6")
        await player.sees(f"file{os.sep}[b]data")
        assert player.game.history == (0,)
