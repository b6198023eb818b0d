"""``solve`` and ``evaluator="exact"``, on games small enough for the reference to solve.

bench/test_solve.py checks the figures of the whole of 3x3.
"""

import functools
import itertools
import os
import pickle
import shutil
import types

import pytest

from dropmerge import DropMerge, Game2048, Rules2048, evaluate, reference, solve
from dropmerge._hints import exact
from dropmerge._hints.exact import game_2048, solver, table
from dropmerge._hints.exact.puzzle import Puzzle
from tests.helpers import DATA, assert_share

PUZZLE = Puzzle(3, 3)
TINY = Rules2048(2, 2)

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
    return solver.solve(PUZZLE, [ranks_of(after.board) for after in afters])


def exact_hint(board, **limits):
    return Game2048.from_board(board).hint(evaluator="exact", **limits)


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", str(tmp_path / "cache"))
    game_2048.close_tables()
    return game_2048.path_of(Rules2048(3, 3), None)


@pytest.fixture
def solved(path):
    path.parent.mkdir()
    table.write(path, PUZZLE, solve_endgame())
    return path


def test_an_endgame_has_the_references_states_and_values(solved):
    plain = PlainSolver()
    expected = plain.of_moves(reference.Game2048.from_board(ENDGAME).position)
    assert table.Table(solved).state_count == len(plain.states) == 150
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
    assert not game_2048._extensions


def test_mirrored_boards_have_the_same_values(solved):
    values = {tuple(sorted(exact_hint(image).values.values())) for image in images(ENDGAME)}
    assert len(values) == 1


@pytest.mark.parametrize("board", TYPED)
def test_a_position_outside_the_table_is_solved_once_when_it_is_met(solved, board):
    assert exact_hint(board).values == pytest.approx(plain_values(board), rel=1e-6, abs=1e-4)
    game = Game2048.from_board(board, seed=1)
    while hint := game.hint(evaluator="exact"):
        game.play(hint.move)
    assert len(game_2048._extensions) == 1


def test_solving_on_demand_builds_on_the_table(solved):
    just_before = [[1024, 512, 256], [32, 64, 128], [0, 0, 0]]
    assert exact_hint(just_before).values == pytest.approx(plain_values(just_before), abs=1e-4)
    with_table = game_2048._extensions[0][1].state_count
    after, _ = Game2048.from_board(just_before).position.afterstate("down")
    assert with_table < solver.solve(PUZZLE, [ranks_of(after.board)]).state_count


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
    assert not game_2048._extensions


def test_the_standard_3x3_is_still_written_in_the_first_version(solved):
    assert solved.read_bytes() == (DATA / "endgame-v1.exact").read_bytes()


def test_a_file_of_the_second_version_still_opens(path, monkeypatch):
    path.parent.mkdir()
    name = "2048-2x2-fours-25-to-16"
    shutil.copy(DATA / f"{name}-v2.exact", path.with_name(f"{name}.exact"))
    monkeypatch.setattr(solver, "solve", lambda *_, **__: pytest.fail("it solved"))
    assert solve(Rules2048(2, 2, fours=25), target=16).chance == pytest.approx(0.9066, abs=1e-4)


def test_before_solving_the_error_says_what_to_run(path):
    with pytest.raises(FileNotFoundError, match="not solved yet: run 'dropmerge solve'"):
        exact_hint(ENDGAME)


@pytest.mark.parametrize(("game", "name"), [(Game2048, "2048 4x4"), (DropMerge, "Drop Merge 4x6")])
def test_a_board_that_cannot_be_solved_is_refused(game, name):
    position = game(seed=1).position
    after, _ = position.afterstate(position.legal_moves[0])
    for ask in (position.hint, after.value):
        with pytest.raises(ValueError, match=f"{name} .* for score"):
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
    first_word = len(content) - sum(map(len, solve_endgame().layers.values()))
    content[first_word] ^= 1
    solved.with_name("draft").write_bytes(content)
    game_2048.close_tables()
    solved.with_name("draft").replace(solved)
    with pytest.raises(ValueError, match="is damaged"):
        exact_hint(ENDGAME)


def test_a_later_version_is_named(solved):
    solved.write_bytes(b"DMEX\3" + solved.read_bytes()[5:])
    with pytest.raises(ValueError, match="later release"):
        exact_hint(ENDGAME)


class TestHouseRules:
    RULES = Rules2048(2, 3, fours=25)

    def play(self, player, until=None):
        return evaluate(
            player, functools.partial(Game2048, rules=self.RULES), range(300), until=until
        )

    def test_perfect_play_scores_what_the_solution_expects(self):
        solution = solve(self.RULES)
        low, high = self.play(lambda position: position.hint(evaluator="exact").move).mean_interval
        assert low < solution.expected_score < high
        assert not game_2048._extensions
        assert pickle.loads(pickle.dumps(solution)) == solution

    def test_perfect_play_reaches_a_target_as_often_as_the_solution_says(self):
        def player(position):
            chances = exact.move_chances(position, 64)
            return max(chances, key=chances.get)

        solution = solve(self.RULES, target=64)
        assert (solution.expected_score, 0.1 < solution.chance < 0.9) == (None, True)
        assert_share(300 * self.play(player, until=64).reached[64], 300, solution.chance)

    def test_a_winning_move_is_certain_and_a_typed_board_is_solved(self):
        solve(self.RULES, target=64)
        position = Game2048.from_board([[32, 32], [0, 0], [32, 32]], rules=self.RULES).position
        assert set(exact.move_chances(position, 64).values()) == {1}
        position = Game2048.from_board([[32, 0], [0, 32], [32, 0]], rules=self.RULES).position
        assert len(exact.move_chances(position, 64)) == 4

    def test_a_solution_serves_other_undos_and_targets_but_not_other_odds(self):
        solve(TINY)
        assert Game2048(rules=Rules2048(2, 2, undos=1, target=8)).hint(evaluator="exact")
        with pytest.raises(FileNotFoundError, match="'dropmerge solve 2048 --size 2x2 --fours 0'"):
            Game2048(rules=Rules2048(2, 2, fours=0)).hint(evaluator="exact")
        with pytest.raises(FileNotFoundError, match="--size 2x2 --target 16'"):
            exact.move_chances(Game2048(rules=TINY).position, 16)

    def test_a_renamed_file_is_refused_and_replaced(self):
        other = Rules2048(2, 2, fours=50)
        path = solve(TINY).path
        game_2048.close_tables()
        path.replace(game_2048.path_of(other, None))
        with pytest.raises(ValueError, match="solution of other rules") as refusal:
            Game2048(rules=other).hint(evaluator="exact")
        with pytest.warns(UserWarning, match="solution of other rules"):
            assert solve(other).expected_score != solve(TINY).expected_score
        assert "replaces it" in str(refusal.value)  # Held until now, it must not hold the file.


def test_progress_only_rises_and_ends_at_the_whole():
    calls = []
    solve(TINY, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] < calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize(
    ("rules", "options", "error", "message"),
    [
        ((3, 3), {}, TypeError, "rules must be a Rules2048 or a DropRules"),
        (TINY, {"target": 12}, ValueError, "target must be a power of two"),
        (TINY, {"target": 16.0}, TypeError, "target must be an integer"),
        (TINY, {"target": 64}, ValueError, "no game of 2048 2x2 reaches 64"),
        (TINY, {"threads": 0}, ValueError, "threads must be from 1"),
        (TINY, {"progress": True}, TypeError, "progress must be a function"),
        (Rules2048(3, 4), {}, ValueError, "too large to solve for score"),
        (Rules2048(), {"target": 32}, ValueError, "too large to solve for 32"),
        (Rules2048(8, 8), {"target": 4}, ValueError, "too large to solve for 4"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(path, rules, options, error, message):
    with pytest.raises(error, match=message):
        solve(rules, **options)
    assert not path.parent.exists()


def test_a_disk_that_is_too_small_is_named_before_any_work(monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: types.SimpleNamespace(free=10**8))
    with pytest.raises(OSError, match=r"needs about 0\.\d GB here, and 0\.1 GB are free"):
        solve(Rules2048(3, 3))


def test_the_command_takes_a_board_its_odds_and_a_target(cli):
    arguments = ["solve", "2048", "--size", "2x2", "--fours", 25, "--target", 16]
    assert "reaches 16 in 90.66% of games" in cli(*arguments).out
    assert list(cli(*arguments, "--json").json) == ["target", "states", "chance", "path"]
    assert "rule of 2048" in cli("solve", "drop", "--fours", 25).error


class TestTheCommand:
    @pytest.fixture(autouse=True)
    def from_the_endgame(self, monkeypatch):
        self.after = [[0, 0, 0], [1024, 512, 256], [32, 64, 128]]
        monkeypatch.setattr(Puzzle, "openings", lambda _: {ranks_of(self.after): 1})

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
        game_2048.close_tables()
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
