import numpy as np
import pytest

from dropmerge import DropMerge, Game2048
from dropmerge._base import palette
from dropmerge.rl._frames import CELL, MARGIN
from tests.helpers import Board, top_row
from tests.rl.helpers import CLASSIC, DROP, HOUSES, LARGE, make, make_vector


def frame_of(board, game):
    env = make(board, render_mode="rgb_array")
    env.reset(options={"position": game})
    return env.render()


def test_ansi_is_the_board_as_text(board):
    env, envs = make(board, render_mode="ansi"), make_vector(board, 2, render_mode="ansi")
    env.reset(seed=1)
    envs.reset(seed=0)
    assert envs.render() == (str(board.new(0).position), str(board.new(1).position))
    assert env.render() == envs.render()[1]


@pytest.mark.parametrize(
    "board", [CLASSIC, DROP, Board("drop", 2, 2), Board("drop", 8, 8), HOUSES[1], LARGE], ids=str
)
def test_frames_suit_a_video(board):
    envs = make_vector(board, 2, render_mode="rgb_array")
    envs.reset(seed=0)
    frame = envs.render()[1]
    height, width, channels = frame.shape
    assert (height % 16, width % 16, channels, frame.dtype) == (0, 0, 3, np.uint8)
    assert np.array_equal(frame, frame_of(board, board.new(1)))


@pytest.mark.parametrize("value", [2, 2048, 131072, 2**30])
def test_a_tile_has_its_colour_and_a_label_that_fits(value):
    frame = frame_of(CLASSIC, Game2048.from_board(top_row([0, value, 0, 0])))
    tile = frame[MARGIN : MARGIN + CELL, MARGIN + CELL : MARGIN + 2 * CELL]
    fill, ink = map(palette.rgb, palette.colours(value))
    assert (tile[4:-4, [4, -5]] == fill).all()
    assert (tile == ink).all(axis=-1).any()


def test_an_oblong_board_is_as_wide_as_its_columns():
    frame = frame_of(LARGE, LARGE.new(1))
    assert frame.shape[:2] == (LARGE.rows * CELL + 2 * MARGIN, LARGE.columns * CELL + 2 * MARGIN)


def test_a_frame_shows_the_hand_and_the_discards():
    hands = [(2, 4, 1), (4, 4, 1), (2, 2, 1), (2, 4, 99)]
    games = [DropMerge.from_stacks([[]] * 4, *hand, discards=spare) for *hand, spare in hands]
    assert len({frame_of(DROP, game).tobytes() for game in games}) == len(hands)


def test_rendering_without_a_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert make(CLASSIC).render() is None
