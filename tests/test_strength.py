"""The harness behind ``make strength``, whose figures the docs quote."""

import random
import sys
import textwrap

import pytest

if sys.platform == "win32":
    pytest.skip("the harness locks its file with fcntl", allow_module_level=True)

from bench.strength import __main__ as strength
from bench.strength import blocks, lines, macroxue, play, report, results, rows, starts
from bench.strength.lines import MET, MISSED, NOT_SHOWN
from bench.strength.results import End, Result, Timing
from bench.strength.run import Run
from dropmerge import Game2048, evaluate

QUICK = {"evaluator": "compact", "depth": 2}


def result_of(*ends, processor="this one"):
    timing = Timing()
    timing.record(0.0005)
    return Result("", {}, dict(enumerate(End(*end) for end in ends)), {processor: timing})


def lines_of(stored):
    return {line.what: line for section in report.sections(stored).values() for line in section}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.json"


class TestRuns:
    NAME = "curve/2048-4x4/compact-depth-2"

    def run(self, path, games):
        assert strength.main([self.NAME, "--jobs=1", f"--results={path}", f"--games={games}"]) == 0
        return results.read(path)[self.NAME]

    def test_they_add_the_reserved_games_together(self, path):
        self.run(path, 1)
        stored = self.run(path, 2)
        expected = evaluate(
            lambda position: position.hint(**QUICK).move, Game2048, range(1_000_000, 1_000_002)
        )
        assert (stored.evaluation, stored.timing.hints) == (expected, expected.move_count)
        assert list(stored.timings) == [results.this_processor()]

    def test_another_players_games_are_neither_shown_nor_added_to(self, path):
        results.store(path, self.NAME, result_of((1, 2, 3)))
        assert Run(path).current_results() == {}
        assert list(self.run(path, 1).games) == [1_000_000]
        assert list(Run(path).current_results()) == [self.NAME]


def test_two_evaluators_have_two_fingerprints():
    assert play.fingerprint("drop-3x5", "compact") != play.fingerprint("drop-3x5", "trained")


@pytest.mark.parametrize(("reached", "verdict"), [(89, MISSED), (93, NOT_SHOWN), (97, MET)])
def test_a_target_is_met_only_by_a_whole_interval(reached, verdict):
    ends = [(1, 2048 if game < reached else 1024, 1) for game in range(100)]
    assert lines_of({"trained/drop-4x6": result_of(*ends)})["reaches 2048"].verdict == verdict


@pytest.mark.parametrize(
    ("lost", "games", "verdict"), [(2, 5000, MET), (0, 4999, NOT_SHOWN), (3, 10, MISSED)]
)
def test_early_losses_are_counted_in_all_of_their_games(lost, games, verdict):
    ends = [(1, 1024 if game < lost else 2048, 1) for game in range(games)]
    found = lines_of({rows.EARLY.name: result_of(*ends)})
    assert found["games that end before 2048"].verdict == verdict


def test_the_docs_tables_have_no_targets():
    sections = report.sections({"trained/drop-4x6": result_of((1, 2048, 1))})
    assert "≥ 90%" in lines.markdown(sections, with_targets=True)
    assert "≥" not in lines.markdown(sections)
    assert "(A) this one" in lines.markdown(sections)


@pytest.mark.parametrize(("compact_score", "verdict"), [(9, MET), (10, MISSED)])
def test_trained_must_beat_compact_on_the_same_games(compact_score, verdict):
    stored = {
        "trained/drop-3x5": result_of((10, 2, 1), (10, 2, 1), (1000, 2, 1)),
        "equal-time/drop-3x5": result_of(*[(compact_score, 2, 1)] * 2),
    }
    assert lines_of(stored)["lead in score"].verdict == verdict


def test_times_of_two_processors_are_not_compared():
    stored = {
        "trained/drop-3x5": result_of((10, 2, 1)),
        "equal-time/drop-3x5": result_of((9, 2, 1), processor="another"),
    }
    assert "lead in score" not in lines_of(stored)


def test_the_99th_percentile():
    timing = Timing()
    for milliseconds in range(1, 201):
        timing.record(milliseconds / 1000)
    assert timing.mean_ms == pytest.approx(100.5)
    assert 198 <= timing.p99_ms <= 198 * 1.05


def test_the_intervals_of_shares():
    assert lines.share(0.5, 100)[1] == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert lines.share(1, 20)[1] == pytest.approx((0.8389, 1), abs=1e-4)
    _, interval = lines.difference(lines.share(56 / 70, 70), lines.share(48 / 80, 80))
    assert interval == pytest.approx((0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize("row", rows.PLAY_ON[::2] + rows.ENDGAME, ids=lambda row: row.name)
def test_a_start_is_playable_and_follows_from_its_number(row):
    first, again, other = (
        starts.STARTS[row.start](rows.BOARDS[row.board](seed=seed)) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert (first.is_over, first.move_count) == (False, 0)


class TestBlocks:
    BOARD = "dcba" + "7" + "0" * 11  # 8192, 4096, 2048, 1024 and 128

    def test_an_unfinished_chain_is_lost_in_the_block_that_built_it(self):
        assert blocks.large_tiles_of(blocks.block_at(32768 + 40)) == 5
        assert blocks.large_tiles_of(blocks.block_at(32768 + 200)) == 1

    def test_a_whole_game_gives_each_of_its_blocks(self):
        end, _ = play.play_game(rows.WHOLE_GAMES, QUICK, seed=3)
        assert end.max_tile <= blocks.SIZE * (end.last_block + 1) <= 2 * end.max_tile
        found = lines_of({rows.WHOLE_GAMES.name: result_of(end)})["lost at k ≤ 3"]
        assert (found.count, found.figure) == (end.last_block + 1, 1 / (end.last_block + 1))

    def test_one_is_played_to_its_end_or_to_the_games(self):
        origin = play.Origin(1, 1, "a7" + "0" * 14)
        ends = [play.play_block(origin, QUICK, seed)[0] for seed in range(12)]
        assert {end.is_lost for end in ends} == {False, True}
        assert all(440 < end.moves < 490 for end in ends if not end.is_lost)

    def test_a_row_uses_the_boards_of_whole_games_in_turn(self, path):
        run = Run(path, evaluator="compact", games=3)
        boards = {"15": self.BOARD, "31": "edcba7" + "0" * 10}
        ours = result_of(*[(1, 2, 3, None, 40, boards)] * 2)
        ours.player = play.fingerprint("2048-4x4", "compact")
        results.store(path, rows.WHOLE_GAMES.name, ours)
        run.run(rows.BLOCKS[0])
        played = results.read(path)[rows.BLOCKS[0].name].games.values()
        assert [end.origin for end in played] == [[0, 15], [1, 15], [0, 15]]

    def test_trials_that_share_a_boards_fate_count_as_one(self):
        trials = [blocks.Trial((game, 15), game % 2 == 0) for game in range(10)] * 7
        assert blocks.tally(trials, [4]) == (70, 35, pytest.approx(10))
        assert blocks.tally(trials, [5]) is None

    def test_the_implied_figures_are_those_of_such_a_player(self):
        shares = {0: 0, 1: 0.01, 2: 0.02, 3: 0.1, 4: 0.3}
        chance, lasts = random.Random(1), []
        for _ in range(5000):
            lost = (b for b in range(99) if chance.random() < shares.get(b.bit_count(), 1))
            lasts.append(next(lost))
        reached = sum(last >= 16 for last in lasts) / len(lasts)
        assert blocks.chance_of_tile(shares, 16384) == pytest.approx(reached, abs=0.02)
        assert blocks.chance_of_tile(shares, 32768) == 0

    def test_the_implied_score_is_near_that_of_real_games_that_end_in_the_block(self):
        """Games that die just short of 32768 score about 387,000."""
        assert blocks.mean_score(dict.fromkeys(range(5), 0)) == pytest.approx(387_000, rel=0.005)


def test_a_peers_program_is_run_in_its_folder_and_its_summary_read(tmp_path):
    program = tmp_path / "2048"
    script = r"""
        #!/bin/sh
        printf 12345 > tuple_moves.10a
        for seed in $(seq "$3" 8); do
            printf '\r      4\r---\nscore 2048%s max 256 sum 600\n' "$seed"
            echo "game# $seed moves 270 seconds 0.1 moves/s 2000.0"
        done
    """
    program.write_text(textwrap.dedent(script).lstrip())
    program.chmod(0o755)
    games = macroxue.games(program, depth=3, first_seed=7)
    end, timing = next(games)
    assert (end, timing.hints, macroxue.table_bytes(program)) == (End(20487, 256, 270), 270, 5)
    assert timing.mean_ms == pytest.approx(0.5)
    assert next(games)[0].score == 20488
    with pytest.raises(ValueError, match="printed no more games"):
        next(games)
    (tmp_path / "tuple_moves.10a").unlink()
    program.write_text("#!/bin/sh\nexit 3")
    with pytest.raises(ValueError, match="ended with status 3"):
        macroxue.make_tables(program)
