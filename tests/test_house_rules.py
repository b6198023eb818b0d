"""What the engine alone does with house rules and edits. The rules are in conformance/."""

import functools
import json
import pickle
import re

import pytest

from dropmerge import DropMerge, DropRules, Game2048, Rules2048, evaluate, loads, review
from tests.helpers import DATA, play_randomly, snapshot

QUICK = {"depth": 1, "evaluator": "compact"}


def hammered():
    game = Game2048(seed=7, rules=Rules2048(columns=3, rows=2, fours=25, undos=30))
    game.play("left")
    game.edit(board=[[0, 0, 64], [2, 0, 0]])
    game.play("down", spawn=(0, 2, 4))
    return game


def swapped():
    game = DropMerge(seed=7, rules=DropRules(columns=3, undos=None, discards=0, target=64))
    game.play(1)
    game.edit(stacks=[[32, 4], [], [8]], now=4, next=16, discards=2)
    game.play("discard")
    return game


def changed(game, **fields):
    return json.dumps(json.loads(game.dumps()) | fields)


class TestSaves:
    @pytest.mark.parametrize(("name", "game"), [("2048", hammered), ("drop", swapped)])
    def test_version_2(self, name, game):
        """These files never change: every release must open them."""
        text = (DATA / f"save-v2-{name}.json").read_text()
        assert (loads(text), game().dumps()) == (game(), text)

    def test_version_1_is_written_whenever_the_first_release_could_open_it(self):
        undone = Game2048(seed=1)
        undone.edit(board=[[2] * 4] * 4)
        undone.undo()
        first = [undone, Game2048(rules=Rules2048(5, 5, target=2048)), DropMerge(8, 2)]
        second = [Game2048(2), Game2048(6), Game2048(rules=Rules2048(target=64)), swapped()]
        assert [json.loads(game.dumps())["version"] for game in first + second] == [1] * 3 + [2] * 4

    def test_undo_reaches_as_far_back_after_loading(self):
        game = play_randomly(Game2048(seed=1, rules=Rules2048(undos=50)), 40)
        for _ in range(20):
            game.undo()
        twin = loads(game.dumps())
        assert (twin == game, twin.undos_left) == (True, 30)
        assert len(list(iter(twin.undo, False))) == 4

    def test_rules_and_edits_are_part_of_equality(self):
        game = Game2048(seed=1)
        assert game != Game2048(seed=1, rules=Rules2048(target=64))
        edited = game.copy()
        edited.edit(board=[[2] * 4] * 4)
        edited.edit(board=game.board)
        assert (edited.position == game.position, edited == game) == (True, False)

    @pytest.mark.parametrize(
        ("game", "fields", "cause"),
        [
            (hammered, {"rules": {"fours": 101}}, "fours must be from 0 to 100"),
            (hammered, {"rules": {"walls": 1}}, "'walls', which is no rule"),
            (hammered, {"rules": []}, '"rules" must be an object'),
            (hammered, {"undo_steps": 4}, '"undo_steps" must be from 0 to 3'),
            (hammered, {"moves": "L[0,0/2,0]"}, "edit after move 1: board[0] must have 3 cells"),
            (hammered, {"moves": "[0,0,3/2,0,0]"}, "3 is not a tile"),
            (hammered, {"moves": "[0,0,x/2,0,0]"}, "'x' is not a number"),
            (hammered, {"moves": "[2,0,0/0,0,0;2]"}, "only the rows"),
            (hammered, {"moves": "[2,0,0/0,0,0][2,0,0/0,0,0]"}, "changes nothing"),
            (hammered, {"moves": "L[0,0,64"}, "move 2, '[', is not one of"),
            (hammered, {"moves": "L(0,2,2)(0,1,2)"}, "is followed by a second tile"),
            (hammered, {"version": 1, "size": 2}, "size must be from 3 to 5"),
            (swapped, {"moves": "[//]"}, "[stacks;now;next;discards]"),
            (swapped, {"moves": "[//;2;2;100]"}, "discards must be from 0 to 99"),
            (swapped, {"version": 1}, "move 2, '[', is not one of"),
            (swapped, {"day": "2026-01-31"}, "standard rules"),
        ],
    )
    def test_damage_is_refused_with_its_cause(self, game, fields, cause):
        with pytest.raises(ValueError, match=re.escape(cause)):
            loads(changed(game(), **fields))


@pytest.mark.parametrize(
    ("game", "edit", "error", "cause"),
    [
        (hammered, {"board": [[2**30] * 3] * 2}, ValueError, "less than 2^31"),
        (hammered, {"board": [[3, 0, 0]] * 2}, ValueError, "board[0][0]: 3 is not a tile"),
        (hammered, {"board": [[2, 0, 0], [2]]}, ValueError, "board[1] has 1 cells"),
        (hammered, {"board": None}, TypeError, "None"),
        (swapped, {"stacks": [[2] * 7, [], []]}, ValueError, "stacks[0] has 7 tiles"),
        (swapped, {"now": 0}, ValueError, "now: 0 is not a tile"),
        (swapped, {"discards": 100}, ValueError, "from 0 to 99, not 100"),
    ],
)
def test_a_bad_edit_names_the_cause_and_changes_nothing(game, edit, error, cause):
    played = game()
    with pytest.raises(error, match=re.escape(cause)):
        played.edit(**edit)
    assert (played, snapshot(played)) == (game(), snapshot(game()))


@pytest.mark.parametrize("game", [hammered, swapped])
def test_positions_pickle_with_their_rules(game):
    position = game().position
    for state in position, position.afterstate(position.legal_moves[0])[0]:
        twin = pickle.loads(pickle.dumps(state))
        assert (twin, twin.rules) == (state, game().rules)


def test_every_board_of_2048_has_a_hint_and_a_picture():
    for columns in range(2, 9):
        for rows in range(2, 9):
            game = Game2048(seed=1, rules=Rules2048(columns, rows))
            assert game.hint(depth=2).move in game.legal_moves
            svg = game.picture(mark="down").svg
            height = int(re.search(r'height="(\d+)"', svg)[1])
            arrow = int(re.search(r"translate\(\d+ (\d+)\)", svg)[1])
            tiles = re.findall(r'y="(\d+)" width="64"', svg)
            assert len(tiles) == columns * rows
            assert int(tiles[-1]) + 64 < arrow < height


def test_a_trained_evaluator_serves_other_limits_but_not_other_odds():
    standard = DropMerge.from_stacks([[8], [], []], 2, 4, rows=5)
    house = DropRules(3, 5, undos=None, discards=7, target=64)
    game = DropMerge.from_stacks([[8], [], []], 2, 4, discards=1, rules=house)
    assert game.hint() == standard.hint(evaluator="trained")
    game = Game2048(seed=1, rules=Rules2048(3, 3, fours=50))
    assert game.hint() == game.hint(evaluator="compact")
    with pytest.raises(ValueError, match=r"ships for 2048 3x3 \(50% fours\)"):
        game.hint(evaluator="trained")


@pytest.mark.parametrize("game", [hammered, swapped])
def test_the_review_skips_an_edit(game):
    played, before_the_last = game(), game()
    before_the_last.undo()
    result = review(played, **QUICK)
    assert [(move.number, move.played) for move in result.moves] == [*enumerate(played.history, 1)]
    assert (result.moves[1].position, result.hint_game) == (before_the_last.position, None)
    assert "Undos" in str(result)


def test_the_hint_game_of_a_review_has_the_same_rules():
    rules = Rules2048(2, 3, fours=50)
    result = review(play_randomly(Game2048(seed=1, rules=rules)), **QUICK)
    assert (result.hint_game.rules, result.hint_game.is_over) == (rules, True)


def test_a_daily_with_a_given_tile_keeps_its_day_but_no_report_calls_it_the_daily():
    game = DropMerge.daily(2, 2)
    game.play(0)
    assert "daily" in str(review(game, **QUICK))
    game.play(0, deal=2**24)
    game = loads(game.dumps())
    assert (game.day is not None, game.is_as_dealt) == (True, False)
    result = review(game, **QUICK)
    assert "daily" not in str(result) + result.html()


def test_a_player_is_measured_under_house_rules():
    new_game = functools.partial(Game2048, rules=Rules2048(2, 3, fours=100))
    results = evaluate(lambda position: position.legal_moves[0], new_game, range(5))
    assert all(game.score % 8 == 0 and 0 < game.max_tile <= 256 for game in results.games)


def test_the_hint_command_takes_house_rules(cli):
    command = "hint", "--board", "2 4 . / . 8 . / . . 2", "--depth", 2, "--json"
    report = cli(*command, "--fours", 90, "--win-at", 8).json
    rules = Rules2048(3, 3, fours=90, target=8)
    hint = Game2048.from_board(report["board"], rules=rules).hint(depth=2)
    assert (report["rules"]["fours"], report["is_won"]) == (90, True)
    assert list(report["values"].values()) == list(hint.values.values())
    assert "--discards is a rule of Drop Merge" in cli(*command, "--discards", 2).error
