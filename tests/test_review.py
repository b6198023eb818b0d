import math
import pickle
import re
import statistics
from html.parser import HTMLParser

import pytest

import dropmerge
from dropmerge import Direction, DropMerge, Game2048, reference, review
from dropmerge._analysis.review import chart, judge, words
from tests.helpers import Board, play_randomly

QUICK = {"depth": 1, "evaluator": "compact"}


@pytest.fixture(autouse=True)
def short_hint_games(monkeypatch):
    monkeypatch.setattr(judge, "HINT_GAME_LEAD", 20)


def follow_hint(game, moves, **options):
    for _ in range(moves):
        if not game.is_over:
            game.play(game.hint(**options).move)
    return game


def unnumbered(game):
    return game.copy(seed=game.seed)


def test_each_move_has_what_was_played_the_best_and_the_difference(board):
    game = play_randomly(board.new(seed=1), 25)
    before = game.copy()
    result, replay = review(game, **QUICK), board.new(seed=1)
    assert game == before == result.game
    assert tuple(move.played for move in result.moves) == game.history
    for number, move in enumerate(result.moves, 1):
        hint = replay.hint(**QUICK)
        assert (move.number, move.position, move.best) == (number, replay.position, hint.move)
        assert (move.value, result.unit) == (hint.values[hint.move], hint.unit)
        assert move.loss == pytest.approx(move.value - hint.values[move.played], abs=1e-2)
        replay.play(move.played)
    assert result.total_loss == pytest.approx(sum(move.loss for move in result.moves))
    assert result.total_loss > 0
    assert result.accuracy < 1


def test_the_hints_own_game_is_faultless_and_is_the_hint_game():
    game = follow_hint(DropMerge(2, 3, seed=1), 999)
    result = review(game)
    assert (result.accuracy, result.total_loss, result.worst) == (1, 0, ())
    assert result.hint_game == game


def reckless_move(game):
    """One that ends the game in half the lines or more, where another never does.

    The reference finds it from the rules alone, so no evaluator has a say in it.
    """
    if hasattr(game, "board"):
        plain = reference.Game2048.from_board(game.board)
    else:
        hand = {"now": game.now, "next": game.next, "discards": game.discards_left}
        plain = reference.DropMerge.from_stacks(game.stacks, rows=game.rows, **hand)
    outlooks = reference.expectimax(plain.position, lambda _: 1, depth=2, unit="moves")
    risks = {move: outlook.risk for move, outlook in outlooks.items()}
    riskiest = max(risks, key=risks.get)
    return riskiest if risks[riskiest] >= 0.5 and min(risks.values()) == 0 else None


def before_a_blunder(board):
    """The hint takes over a careless game near its end, until a reckless move is on offer."""
    for seed in range(300):
        game = board.new(seed)
        for move in play_randomly(board.new(seed), seed=seed).history[:-4]:
            game.play(move)
        game = follow_hint(unnumbered(game), 2, depth=2)
        while not game.is_over and game.move_count < 6:
            if (move := reckless_move(game)) is not None:
                return game, move
            follow_hint(game, 1, depth=2)
    pytest.fail("no game offered a reckless move")


def test_a_planted_blunder_is_the_worst_move(board):
    game, move = before_a_blunder(board)
    game.play(move)
    planted = game.move_count
    worst = review(follow_hint(game, 10, depth=2), depth=2).worst[0]
    assert (worst.number, worst.is_blunder) == (planted, True)


def test_walking_into_a_lost_game_is_a_blunder():
    game = Game2048.from_board([[128, 64, 32], [16, 8, 16], [8, 32, 0]], seed=0)
    game.play("down", spawn=(0, 2, 2))
    (move,) = review(game).moves
    assert game.is_over
    assert (move.best, move.loss, move.is_blunder) == (Direction.RIGHT, move.value, True)


def test_a_second_look_clears_a_move_that_the_hint_passed_over(monkeypatch):
    game = Game2048(seed=1)
    best, other = game.hint().move, min(game.hint().values, key=game.hint().values.get)
    game.play(best)
    unfair = dropmerge.Hint(other, dict.fromkeys(Direction, 50) | {other: 100}, "points", {}, 1, 1)
    monkeypatch.setattr(dropmerge.Position2048, "hint", lambda *_, **__: unfair)
    (move,) = review(game).moves
    assert move.loss < 0.01 * move.value


def test_luck_over_every_tile_that_could_come_sums_to_zero(board):
    start = play_randomly(board.new(seed=2), 12)
    move = start.legal_moves[0]
    after, weighted = start.position.afterstate(move)[0], []
    for outcome, chance in after.outcomes():
        game = unnumbered(start)
        if board.game == "drop":
            game.play(move, deal=outcome.next)
        else:
            rows = enumerate(zip(after.board, outcome.board, strict=True))
            (spawn,) = [
                (y, x, new[x])
                for y, (old, new) in rows
                for x in range(len(new))
                if old[x] != new[x]
            ]
            game.play(move, spawn=spawn)
        weighted.append(chance * review(game, depth=1).moves[0].luck)
    assert any(weighted)
    assert math.fsum(weighted) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("board", [Board("2048", 3, 3), Board("drop", 3, 5)], ids=str)
def test_luck_averages_zero_over_many_games(board):
    games = (play_randomly(unnumbered(board.new(seed)), seed=seed) for seed in range(60))
    lucks = [review(game, depth=1).total_luck for game in games]
    assert abs(statistics.mean(lucks)) < 4 * statistics.stdev(lucks) / math.sqrt(len(lucks))


def test_the_tile_that_ends_a_game_is_bad_luck_and_the_other_good():
    lucks = {}
    for value in 2, 4:
        game = Game2048.from_board([[8, 16, 8], [16, 8, 16], [0, 32, 4]], seed=0)
        game.play("left", spawn=(2, 2, value))
        lucks[game.is_over] = review(game).total_luck
    assert lucks[True] < 0 < lucks[False]
    assert lucks[False] == pytest.approx(-9 * lucks[True])


def test_the_hint_plays_only_a_numbered_game_and_only_so_far():
    game = play_randomly(Game2048(seed=3), 5)
    assert review(game, **QUICK).hint_game == follow_hint(Game2048(seed=3), 25, **QUICK)
    assert "still going" in str(review(game, **QUICK))
    given = DropMerge(seed=3)
    given.play(0, deal=1024)
    assert [review(each, **QUICK).hint_game for each in (given, unnumbered(game))] == [None] * 2


def test_progress_rises_to_its_total():
    calls = []
    review(play_randomly(DropMerge(2, 2, seed=1)), progress=lambda *call: calls.append(call))
    assert len(calls) > 2
    assert calls == sorted(calls)
    assert {total for _, total in calls} == {calls[-1][0]}


def test_a_game_with_no_moves_has_an_empty_review():
    result = review(Game2048.from_board([[2, 4, 2], [4, 2, 4], [2, 4, 2]]))
    assert (result.moves, result.unit) == ((), Game2048(size=3).hint().unit)
    assert "no moves" in str(result)
    assert "no moves" in result.html()


def test_a_review_pickles_under_public_names():
    result = review(play_randomly(DropMerge(seed=1), 5), **QUICK)
    assert b"dropmerge._" not in pickle.dumps(result)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: review("game.json"), TypeError),
        (lambda: review(reference.Game2048()), TypeError),
        (lambda: review(Game2048(), progress=True), TypeError),
        (lambda: review(Game2048(), depth=0), ValueError),
        (lambda: review(Game2048(), **QUICK).html(title=1), TypeError),
    ],
)
def test_bad_arguments_are_refused(call, error):
    with pytest.raises(error, match=", not "):
        call()


def test_the_summary_explains_three_moves_that_are_not_neighbours():
    result = review(play_randomly(Game2048(size=3, seed=1)), **QUICK)
    text, losses = str(result), sorted((move.loss for move in result.moves), reverse=True)
    assert [move.loss for move in result.worst] == losses[:3]
    assert f"{result.level:.1f} of 10" in text
    assert "accuracy " not in text.replace("inaccuracy", "")
    first, second, third = sorted(move.number for move in result.key_moves)
    assert min(second - first, third - second) > 1
    assert result.key_moves[0] == result.worst[0]
    for move in result.key_moves:
        assert "\n".join(f"    {line}" for line in str(move.position).splitlines()) in text
        for choice in move.played, move.best:
            assert f"{choice.name.lower()}. {move.position.explain(choice)}" in text


@pytest.mark.parametrize(
    ("loss", "is_blunder", "grade"),
    [
        (0, False, "best"),
        (0.5, False, "good"),
        (2, False, "inaccuracy"),
        (5, False, "mistake"),
        (50, False, "mistake"),
        (50, True, "blunder"),
    ],
)
def test_a_grade_follows_the_share_given_up(loss, is_blunder, grade):
    assert dropmerge.ReviewedMove(1, None, 0, 1, 100, loss, 0, is_blunder).grade == grade


@pytest.mark.parametrize("new", [lambda: Game2048(3, seed=5), lambda: DropMerge(3, 5, seed=5)])
def test_a_games_level_is_that_of_its_player_and_the_lead_rises_with_good_play(new):
    games = [play_randomly(new()), *(follow_hint(new(), 150, level=n) for n in (2, 6, 10))]
    careless, low, high, top = (review(unnumbered_replay(game)) for game in games)
    assert 1 <= careless.level < low.level < high.level < top.level == 10
    assert (low.level, high.level) == pytest.approx((2, 6), abs=1.5)
    assert careless.lead[-1] < 0 < high.lead[-1]
    assert list(top.lead) == sorted(top.lead)


def unnumbered_replay(game):
    """The same moves and tiles, with no game of the hint's to play beside them."""
    start = game.copy()
    start.restart()
    replay = unnumbered(start)
    for move in game.history:
        replay.play(move)
    return replay


def test_a_review_and_a_hint_show_themselves_in_a_notebook():
    result = review(play_randomly(DropMerge(seed=1), 20), **QUICK)
    (frame,) = Page(result._repr_html_()).all("iframe")
    assert "The key moves" in frame["srcdoc"]
    hint = DropMerge(seed=1).hint()
    assert len(Page(hint._repr_html_()).all("tr")) == 1 + len(hint.values)
    heading, _, first, *_ = str(hint).splitlines()
    assert heading == f"best move: {words.move_in_words(hint.move)}"
    assert first.endswith(words.amount(hint.values[hint.move]))


@pytest.mark.parametrize(
    ("number", "text"),
    [(0, "0"), (-1e-9, "0"), (0.0123, "+0.012"), (-12.34, "-12.3"), (5468.49, "+5,468")],
)
def test_amounts(number, text):
    assert words.amount(number, signed=True) == text


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]


@pytest.mark.parametrize("moves", [1, 30])
def test_the_page_charts_every_move_and_needs_nothing_else(board, moves):
    result = review(play_randomly(board.new(seed=1), moves), **QUICK)
    title = "</title><script>alert('&amp;')</script>"
    page = Page(markup := result.html(title=title))
    assert title in page.text
    assert not page.all("script")
    assert not re.search(r"src=|href=\"[^#]|url\(|@import", markup)
    assert [len(line["points"].split()) for line in page.all("polyline")] == [len(result.moves)] * 3
    assert len(page.all("tr")) == 1 + len(result.moves)
    figures = {f"#{figure['id']}" for figure in page.all("figure")}
    assert figures == {link["href"] for link in page.all("a")}
    assert len(figures) == len(result.key_moves)


def test_a_long_chart_is_thinned_and_keeps_its_spikes():
    values = [5.0] * 100_000
    values[54_321] = 0.0
    (line,) = Page(chart.draw("", [chart.Line("value", values)])).all("polyline")
    heights = [point.split(",")[1] for point in line["points"].split()]
    assert len(heights) < 2000
    assert len(set(heights)) == 2


def test_moves_that_do_the_same_are_told_apart_by_their_values():
    position = Game2048.from_board([[2, 2, 0], [0, 0, 0], [0, 0, 0]]).position
    left, right = Direction.LEFT, Direction.RIGHT
    move = dropmerge.ReviewedMove(1, position, left, right, 90, 60, 0, is_blunder=True)
    assert position.explain(left) == position.explain(right)
    assert [text[-5:] for _, text in words.choices(move)] == ["30.0.", "90.0."]
