"""The ES module under Node: its own tests, and saves that pass between it and Python."""

import datetime
import json
import re

from dropmerge import DropMerge, DropRules, Game2048, Rules2048
from tests.helpers import ROOT, STANDARD_BOARDS, play_randomly
from tests.ports.tools import built_site, run

REWRITE = """
import { readFileSync } from "node:fs";
import { loadEngine } from "./engine/dropmerge.js";
const engine = await loadEngine();
const saves = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(saves.map((text) => engine.loads(text).dumps())));
"""


def rewritten_by_node(saves):
    command = ["node", "--input-type=module", "--eval", REWRITE]
    return json.loads(run(*command, input=json.dumps(saves), cwd=built_site()).stdout)


def test_the_modules_own_tests():
    built_site()
    tests = sorted((ROOT / "tests/ports/module").glob("*.test.js"))
    printed = run("node", "--test", "--test-reporter=tap", *tests).stdout
    assert "# pass 0" not in printed


def test_the_manuals_example_plays_the_game_that_python_plays():
    manual = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    code = re.search(r"^```js\n(.*?)^```", manual, re.M | re.S)[1]
    printed = run("node", "--input-type=module", "--eval", code, cwd=built_site()).stdout
    game = Game2048(size=3, seed=482137)
    while hint := game.hint(evaluator="compact"):
        game.play(hint.move)
    assert int(printed.split()[0]) == game.score


def test_pythons_saves_come_back_letter_for_letter():
    slides = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 1024]], seed=3, score=10)
    slides.play("left", spawn=(1, 2, 4))
    drops = DropMerge.from_stacks([[8, 4], [], [2]], 4, 2, rows=4, discards=5, seed=3)
    drops.play(0, deal=64)
    games = [board.new(2**32 - 1) for board in STANDARD_BOARDS]
    games += [slides, drops, DropMerge.daily(3, 5, datetime.date(2028, 2, 29))]
    for game in games:
        play_randomly(game, 40).undo()
    saves = [game.dumps() for game in games]
    assert rewritten_by_node(saves) == saves


def test_saves_with_house_rules_and_edits_come_back_letter_for_letter():
    wide = Game2048(seed=1, rules=Rules2048(8, 7, fours=0, undos=99, target=4))
    wide.play(wide.legal_moves[0], spawn=(3, 7, 4))
    earned = DropMerge.from_stacks([[32], []], 32, 2, discards=99)
    earned.play(0)
    games = [wide, Game2048(6), Game2048(), DropMerge(seed=2, rules=DropRules(undos=None))]
    games.append(DropMerge.daily(3, 5, datetime.date(2028, 2, 29)))
    for game in games:
        play_randomly(game, 5)
        if isinstance(game, Game2048):
            game.edit(board=[[64] * game.columns, *game.board[1:]])
        else:
            game.edit(stacks=[[], *game.stacks[1:]], now=64, discards=7)
        play_randomly(game, 30).undo()
    saves = [game.dumps() for game in [*games, earned.copy(seed=5)]]
    assert {json.loads(save)["version"] for save in saves} == {2}
    assert rewritten_by_node(saves) == saves


def test_a_save_that_windows_has_edited_reads_like_a_clean_one():
    save = play_randomly(Game2048(seed=1), 5).dumps()
    assert rewritten_by_node(["\ufeff" + save.replace("\n", "\r\n")]) == [save]
