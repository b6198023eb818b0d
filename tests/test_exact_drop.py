"""Drop Merge's solver, against the reference's rules followed to the end of every line."""

import functools
import os
import random

import pytest

from dropmerge import DropMerge, DropRules, reference, solve
from dropmerge._hints.exact import drop_merge
from tests.helpers import DATA, assert_share

TINY = DropRules(2, 3)
ROUNDING = 1e-4


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DROPMERGE_CACHE_DIR", str(tmp_path))
    yield tmp_path
    drop_merge.close_tables()


def plain_chances(position, target, known):
    """``known`` keeps each afterstate's chance, whatever the order of its columns."""

    def of_afterstate(after):
        key = (*sorted(after.stacks), after.now, after.discards_left)
        if key not in known:
            known[key] = (
                1
                if max(max(stack, default=0) for stack in after.stacks) >= target
                else sum(
                    odds * max(plain_chances(dealt, target, known).values(), default=0)
                    for dealt, odds in after.outcomes()
                )
            )
        return known[key]

    return {move: of_afterstate(position.afterstate(move)[0]) for move in position.legal_moves}


@pytest.mark.parametrize(
    ("columns", "rows", "discards", "target"),
    [(2, 2, 2, 128), (2, 3, 1, 32), (3, 2, 1, 32), (4, 2, 0, 16)],
)
def test_every_chance_in_a_game_is_the_references(columns, rows, discards, target):
    rules = DropRules(columns, rows, discards=discards)
    solve(rules, target=target)
    known = {}
    for seed in range(10):
        game, twin = DropMerge(rules=rules, seed=seed), reference.DropMerge(rules=rules, seed=seed)
        choose = random.Random(seed).choice
        while not game.is_over and game.max_tile < target:
            hint = game.hint(target=target, evaluator="exact")
            expected = plain_chances(twin.position, target, known)
            assert hint.values == pytest.approx(expected, abs=ROUNDING)
            assert hint.values[hint.move] == pytest.approx(max(expected.values()), abs=ROUNDING)
            move = choose([hint.move, hint.move, *game.legal_moves])
            assert game.play(move) == twin.play(move)


def test_typed_positions_that_no_game_reaches():
    """Equal tiles on each other, a buried biggest, and a hand that the deal cannot bring."""
    solve(TINY, target=64)
    dice, known, tiles = random.Random(0), {}, [2, 4, 8, 16, 32]
    for _ in range(40):
        stacks = [
            [2, 32, dice.choice(tiles)][dice.randint(0, 1) :],
            dice.choices(tiles, k=dice.randint(2, 3)),
        ]
        start = stacks, *dice.choices([*tiles, 256], k=2)
        options = {"rows": 3, "discards": 1}
        hint = DropMerge.from_stacks(*start, **options).hint(target=64, evaluator="exact")
        twin = reference.DropMerge.from_stacks(*start, **options).position
        assert hint.values == pytest.approx(plain_chances(twin, 64, known), abs=ROUNDING)


def test_3x3_reaches_256_as_often_as_the_rules_say():
    calls = []
    solution = solve(DropRules(3, 3), target=256, progress=lambda *call: calls.append(call))
    assert (round(solution.chance, 4), solution.expected_score) == (0.4712, None)
    assert calls[-1][0] == calls[-1][1] > calls[0][0]

    def wins(seed):
        game = DropMerge(3, 3, seed=seed)
        while not game.is_over and game.max_tile < 256:
            game.play(game.hint(target=256, evaluator="exact").move)
        return game.max_tile >= 256

    assert_share(sum(map(wins, range(50))), 50, solution.chance)


def test_a_win_is_taken_at_once_though_waiting_is_as_sure():
    solve(TINY, target=16)
    game = DropMerge.from_stacks([[], [8, 4]], now=4, next=4, rows=3)
    hint = game.hint(target=16, evaluator="exact")
    assert (hint.move, hint.values[0], hint.unit) == (1, 1, "chance")


def test_the_command(cli, cache):
    finished = cli("solve", "drop", "--size", "2x3", "--target", 64, "--discards", 3)
    chance = solve(DropRules(2, 3, discards=3), target=64).chance
    assert f"reaches 64 in {chance:.2%}" in finished.out
    assert chance > solve(TINY, target=64).chance
    names = ["drop-2x3-discards-3-to-64.exact", "drop-2x3-to-64.exact"]
    assert sorted(path.name for path in cache.iterdir()) == names
    assert "only for a target" in cli("solve", "drop").error


@pytest.mark.skipif(not hasattr(os, "sysconf"), reason="only allocating tells the memory there")
@pytest.mark.parametrize(
    ("size", "target", "estimate"), [("4x6", 2048, "about 14,9"), ("8x8", 2**30, "e+")]
)
def test_a_board_that_would_not_fit_is_refused_with_an_estimate(cli, cache, size, target, estimate):
    error = cli("solve", "drop", "--size", size, "--target", target).error
    assert estimate in error.partition("needs")[2].partition("GB of memory")[0]
    assert list(cache.iterdir()) == []


def test_a_hint_names_the_command_that_solves_its_position():
    solve(TINY, target=32)
    with pytest.raises(FileNotFoundError, match="'dropmerge solve drop --size 2x3 --target 64'"):
        DropMerge(rules=TINY).hint(target=64, evaluator="exact")
    rich = DropMerge.from_stacks([[4], []], now=2, next=2, rows=3, discards=5)
    with pytest.raises(ValueError, match="--size 2x3 --discards 5 --target 32"):
        rich.hint(target=32, evaluator="exact")
    with pytest.raises(ValueError, match="only for a target"):
        rich.hint(evaluator="exact")


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:13], "damaged"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (lambda data: b"my notes on 2048", "not a solution"),
        (lambda data: data[:4] + b"\2" + data[5:], "later release"),
        (lambda data: data[:10] + b"\2" + data[11:], "other rules"),
    ],
)
def test_a_bad_file_is_refused_and_solving_replaces_it(spoil, fault):
    path = solve(TINY, target=32).path
    sound = path.read_bytes()
    drop_merge.close_tables()
    path.write_bytes(spoil(sound))
    hint = functools.partial(DropMerge(rules=TINY).hint, target=32, evaluator="exact")
    with pytest.raises(ValueError, match=f"{fault}.* replaces it"):
        hint()
    with pytest.warns(UserWarning, match=fault):
        solve(TINY, target=32)
    assert path.read_bytes() == sound
    assert hint().unit == "chance"


def test_a_file_of_version_1_still_answers(cache):
    (cache / "drop-2x2-to-32.exact").write_bytes((DATA / "drop-2x2-to-32-v1.exact").read_bytes())
    hint = DropMerge(2, 2, seed=1).hint(target=32, evaluator="exact")
    expected = plain_chances(reference.DropMerge(2, 2, seed=1).position, 32, {})
    assert hint.values == pytest.approx(expected, abs=ROUNDING)
