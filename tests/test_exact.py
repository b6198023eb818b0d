"""The solver and ``evaluator="exact"``, on endgames small enough for the reference to solve.

bench/test_solve.py checks the figures of the whole game.
"""

import functools
import itertools
import os
import shutil

import pytest

from dropmerge import DropMerge, Game2048, reference
from dropmerge._apps.cli import solve as solve_command
from dropmerge._hints import exact
from dropmerge._hints.exact import solver, table
from tests.helpers import DATA

# No two of the large tiles ever meet an equal, so the game has three cells to go on in.
ENDGAME = [[1024, 512, 256], [32, 64, 128], [0, 2, 0]]
TYPED = [
    [[32, 1024, 2], [512, 128, 4], [0, 256, 64]],
    [[8192, 8192, 2], [4096, 256, 1024], [512, 2048, 128]],
    [[2, 4, 2], [512, 2048, 256], [4096, 128, 0]],
]


def ranks_of(board):
    return bytes(max(tile.bit_length() - 1, 0) for row in board for tile in row)


def images(board):
    for _ in range(4):
        board = tuple(zip(*board[::-1], strict=True))
        yield from (board, board[::-1])


class PlainSolver:
    """The reference's rules, followed to the end of every line."""

    def __init__(self):
        self.states = set()
        self.of_afterstate = functools.cache(self._of_afterstate)

    def _of_afterstate(self, after):
        self.states.update(min(images(position.board)) for position, _ in after.outcomes())
        return sum(
            odds * max(self.of_moves(position).values(), default=0)
            for position, odds in after.outcomes()
        )

    def of_moves(self, position):
        moves = {move: position.afterstate(move) for move in position.legal_moves}
        return {move: points + self.of_afterstate(after) for move, (after, points) in moves.items()}


def plain_values(board):
    return PlainSolver().of_moves(reference.Game2048.from_board(board).position)


def solve_endgame():
    position = Game2048.from_board(ENDGAME).position
    afters = [position.afterstate(move)[0] for move in position.legal_moves]
    return solver.solve([ranks_of(after.board) for after in afters])


def exact_hint(board, **limits):
    return Game2048.from_board(board).hint(evaluator="exact", **limits)


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", str(tmp_path / "cache"))
    exact._detours.clear()
    return table.cached_path()


@pytest.fixture
def solved(path):
    path.parent.mkdir()
    path.write_bytes(b"".join(table.encode(solve_endgame())))
    return path


def test_an_endgame_has_the_references_states_and_values(solved):
    plain = PlainSolver()
    expected = plain.of_moves(reference.Game2048.from_board(ENDGAME).position)
    assert table.open_cached().state_count == len(plain.states) == 150
    hint = exact_hint(ENDGAME)
    assert hint.values == pytest.approx(expected, abs=1e-4)
    assert (hint.move, hint.unit) == (max(expected, key=expected.get), "points")


@pytest.mark.parametrize("seed", range(5))
def test_play_from_a_solved_position_stays_in_the_table(solved, seed):
    game = Game2048.from_board(ENDGAME, seed=seed)
    while hint := game.hint(evaluator="exact"):
        after, points = game.position.afterstate(hint.move)
        assert points + after.value("exact") == hint.values[hint.move] == max(hint.values.values())
        game.play(hint.move)
    assert game.is_over
    assert not exact._detours


def test_mirrored_boards_have_the_same_values(solved):
    values = {tuple(sorted(exact_hint(image).values.values())) for image in images(ENDGAME)}
    assert len(values) == 1


@pytest.mark.parametrize("board", TYPED)
def test_a_position_outside_the_table_is_solved_once_when_it_is_met(solved, board):
    assert exact_hint(board).values == pytest.approx(plain_values(board), rel=1e-6, abs=1e-4)
    game = Game2048.from_board(board, seed=1)
    while hint := game.hint(evaluator="exact"):
        game.play(hint.move)
    assert len(exact._detours) == 1


def test_solving_on_demand_builds_on_the_table(solved):
    just_before = [[1024, 512, 256], [32, 64, 128], [0, 0, 0]]
    assert exact_hint(just_before).values == pytest.approx(plain_values(just_before), abs=1e-4)
    with_table = exact._detours[0].state_count
    after, _ = Game2048.from_board(just_before).position.afterstate("down")
    assert with_table < solver.solve([ranks_of(after.board)]).state_count


def test_limits_change_nothing_and_the_risk_is_the_next_tiles(solved):
    board = [[2, 4, 8], [512, 2048, 256], [4096, 4, 0]]
    hint = exact_hint(board)
    assert hint.risk == Game2048.from_board(board).hint(depth=1, evaluator="compact").risk
    assert exact_hint(board, depth=5, time=9, threads=2) == hint
    with pytest.raises(ValueError, match="depth"):
        exact_hint(board, depth=0)


def test_a_file_of_the_first_version_still_opens(path):
    path.parent.mkdir()
    shutil.copy(DATA / "endgame-v1.exact", path)
    assert exact_hint(ENDGAME).values == pytest.approx(plain_values(ENDGAME), abs=1e-4)
    assert not exact._detours


def test_before_solving_the_error_says_what_to_run(path):
    with pytest.raises(FileNotFoundError, match="not solved yet: run 'dropmerge solve'"):
        exact_hint(ENDGAME)


@pytest.mark.parametrize(("game", "name"), [(Game2048, "2048 4x4"), (DropMerge, "Drop Merge 4x6")])
def test_another_board_is_refused(game, name):
    position = game(seed=1).position
    after, _ = position.afterstate(position.legal_moves[0])
    for ask in (position.hint, after.value):
        with pytest.raises(ValueError, match=f"is for 2048 3x3, not {name}"):
            ask(evaluator="exact")


def test_tiles_too_large_for_a_key_are_refused(solved):
    with pytest.raises(ValueError, match="total 32770"):
        exact_hint([[16384, 16384, 2], [0, 0, 0], [0, 0, 0]])


def test_no_changed_byte_or_cut_goes_unnoticed(solved):
    whole = solved.read_bytes()
    places = [*range(60), *range(60, len(whole), 97), len(whole) - 1]
    changed = (whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :] for at in places)
    for number, content in enumerate(itertools.chain(changed, (whole[:at] for at in places))):
        copy = solved.with_name(str(number))
        copy.write_bytes(content)
        with pytest.raises(ValueError, match="'dropmerge solve' replaces it"):
            table.Table(copy).check_whole()


def test_a_hint_checks_the_layer_that_it_reads(solved):
    exact_hint(ENDGAME)
    content = bytearray(solved.read_bytes())
    first_word = len(content) - 8 * sum(layer.size for layer in solve_endgame().layers.values())
    content[first_word] ^= 1
    solved.with_name("draft").write_bytes(content)
    table.close_cached()
    solved.with_name("draft").replace(solved)
    with pytest.raises(ValueError, match="is damaged"):
        exact_hint(ENDGAME)


def test_a_later_version_is_named(solved):
    solved.write_bytes(b"DMEX\2" + solved.read_bytes()[5:])
    with pytest.raises(ValueError, match="later release"):
        exact_hint(ENDGAME)


class TestTheCommand:
    @pytest.fixture(autouse=True)
    def from_the_endgame(self, monkeypatch):
        self.after = [[0, 0, 0], [1024, 512, 256], [32, 64, 128]]
        monkeypatch.setattr(solve_command, "FIRST_SPAWNS", {ranks_of(self.after): 1})

    def test_it_reports_and_leaves_one_file(self, cli, path):
        plain = PlainSolver()
        before = reference.Game2048.from_board([*self.after[1:], self.after[0]])
        score = plain.of_afterstate(before.position.afterstate("down")[0])
        assert cli("solve", "--json").json == {
            "states": len(plain.states),
            "expected_score": pytest.approx(score),
            "path": str(path),
        }
        assert list(path.parent.iterdir()) == [path]

    def test_a_sound_file_is_kept_and_a_damaged_one_replaced(self, cli, path):
        first = cli("solve")
        whole, written = path.read_bytes(), path.stat().st_mtime_ns
        assert (cli("solve"), path.stat().st_mtime_ns) == (first, written)
        table.close_cached()
        path.write_bytes(whole[:-1] + b"?")
        again = cli("solve")
        assert (again.status, again.out, path.read_bytes()) == (0, first.out, whole)
        assert "is damaged" in again.err

    def test_an_interrupted_write_leaves_nothing(self, cli, path, monkeypatch):
        def interrupt(_):
            raise KeyboardInterrupt

        monkeypatch.setattr(os, "fsync", interrupt)
        assert cli("solve").status == 130
        assert list(path.parent.iterdir()) == []

    def test_a_folder_that_cannot_be_made_fails_before_the_work(self, cli, path, monkeypatch):
        monkeypatch.setattr(solver, "solve", lambda *_, **__: pytest.fail("it solved"))
        path.parent.write_text("a file")
        assert str(path.parent) in cli("solve").error
