import sys

import pytest

from dropmerge import DropMerge, Game2048, review
from tests.helpers import play_randomly

GAME = play_randomly(DropMerge(3, 5, seed=4))


@pytest.fixture
def path(tmp_path):
    GAME.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def test_it_prints_the_summary_and_on_request_every_move(cli, path):
    summary = f"{review(GAME, depth=2)}\n"
    assert cli("review", path, "--depth", 2).out == summary
    table = cli("review", path, "--depth", 2, "--moves").out.removesuffix(f"\n{summary}")
    assert len(table.splitlines()) == 2 + GAME.move_count


def test_json_holds_the_librarys_review(cli, path):
    report, result = cli("review", path, "--depth", 2, "--json").json, review(GAME, depth=2)
    for name in "unit", "level", "accuracy", "total_loss", "total_luck":
        assert report[name] == getattr(result, name)
    assert report["hint_game"]["score"] == result.hint_game.score
    assert [(move["played"], move["loss"], move["luck"]) for move in report["moves"]] == [
        (str(move.played), move.loss, move.luck) for move in result.moves
    ]
    assert report["worst"][0]["position"]["now"] == result.worst[0].position.now


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_files_name_stays_text_in_the_page(cli, path):
    path = path.rename(path.with_name("<img src=x>\udcff\x1b.json"))
    assert cli("review", path, "--depth", 1, "--html", path.with_name("page")).status == 0
    page = path.with_name("page").read_text(encoding="utf-8")
    assert "<h1>Review of &lt;img src=x&gt;\\udcff\\x1b.json</h1>" in page
    assert "<img" not in page


def test_the_page_never_replaces_the_game(cli, path):
    assert "replace the game" in cli("review", path, "--html", path).error
    assert path.read_text() == GAME.dumps()


def test_bad_input_gets_one_line(cli, path):
    assert "absent.json" in cli("review", "absent.json").error
    assert "absent/page" in cli("review", path, "--html", "absent/page").error
    Game2048().save(path)
    assert "no moves" in cli("review", path).error
    path.write_text(GAME.dumps()[:-9])
    assert "game.json': the JSON is damaged" in cli("review", path).error
