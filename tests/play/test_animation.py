"""Frames follow ``last_turn``."""

from dropmerge import DISCARD, DropMerge, Game2048
from dropmerge._apps.play import animation
from dropmerge._apps.play.views import DropView, View2048
from tests.helpers import top_row


def frames_of(game, move):
    is_2048 = isinstance(game, Game2048)
    view = View2048(game) if is_2048 else DropView(game)
    before = view.tiles()
    assert game.play(move)
    frames = (animation.slide if is_2048 else animation.drop)(before, game.last_turn)
    return [frame.sprites for frame in frames], view.tiles()


def test_tiles_travel_before_they_merge():
    frames, _ = frames_of(Game2048.from_board(top_row([2, 0, 0, 0, 2])), "left")
    assert [[(sprite.column, sprite.value) for sprite in frame] for frame in frames] == [
        *([(0, 2), (column, 2)] for column in (3, 2, 1, 0)),
        [(0, 4)],
    ]


def test_a_chain_runs_one_merge_after_another_also_on_a_full_column():
    game = DropMerge.from_stacks([[8, 4, 2], []], now=2, next=2, rows=3)
    frames, _ = frames_of(game, 0)
    assert [[sprite.value for sprite in frame] for frame in frames[-4:]] == [
        [8, 4, 2, 2],
        [8, 4, 4],
        [8, 8],
        [16],
    ]


async def test_the_screen_runs_every_frame_and_comes_to_rest(terminal, monkeypatch):
    painted, sprites = [], DropView.sprites
    monkeypatch.setattr(
        DropView, "sprites", lambda view: painted.append(sprites(view)) or painted[-1]
    )
    game = DropMerge.from_stacks([[32, 16, 8, 4, 2], []], now=2, next=4)
    async with terminal(game, animated=True) as player:
        await player.press("a")
        await player.sees(" 64 ")
        await player.sees("▼")
    lit = [sprite.value for frame in painted for sprite in frame if sprite.lit]
    assert list(dict.fromkeys(lit)) == [4, 8, 16, 32, 64]
    assert painted[-1] == (animation.Sprite(5, 0, 64),)


def test_the_last_frame_lacks_only_the_new_tile(board):
    game = board.new(1)
    while not game.is_over and game.move_count < 150:
        move = game.hint(depth=1, evaluator="compact").move
        frames, after = frames_of(game, move)
        after.pop(game.last_turn.new_tile.cell, None)
        if move != DISCARD:
            assert {(row, column): value for row, column, value, _ in frames[-1]} == after
