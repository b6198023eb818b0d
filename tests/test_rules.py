"""The rules as values. What they do to a game is in conformance/."""

import copy
import pickle
import re

import numpy as np
import pytest

from dropmerge import DropRules, Rules2048
from dropmerge._base.rules import full_name


def test_defaults_are_filled_in():
    assert Rules2048() == Rules2048(columns=4, rows=4, fours=10, undos=None, target=2048)
    assert DropRules() == DropRules(columns=4, rows=6, undos=3, discards=1, target=2048)
    assert [Rules2048(*board).target for board in [(2, 2), (3, 3), (8, 8)]] == [16, 512, 2048]
    assert [DropRules(*board).target for board in [(3, 5), (5, 7)]] == [512, 8192]


@pytest.mark.parametrize("rules", [Rules2048(2, 7, fours=0, undos=9), DropRules(undos=None)])
def test_rules_are_frozen_values(rules):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    twins = [pickle.loads(pickle.dumps(rules, protocol)) for protocol in protocols]
    assert {rules, copy.deepcopy(rules), eval(repr(rules)), *twins} == {rules}
    assert b"dropmerge._" not in pickle.dumps(rules)
    with pytest.raises(AttributeError, match="frozen"):
        rules.undos = 1


def test_the_two_games_differ_even_with_the_same_numbers():
    assert Rules2048(4, 6, fours=1, undos=3) != DropRules(4, 6, discards=1, undos=3)


def test_numpy_integers_become_plain_ones():
    assert repr(Rules2048(np.int8(5), np.int8(5), fours=np.int64(10))) == repr(Rules2048(5, 5))


@pytest.mark.parametrize(
    ("kind", "settings", "error", "message"),
    [
        (Rules2048, {"columns": 9}, ValueError, "columns must be from 2 to 8, not 9"),
        (Rules2048, {"fours": 101}, ValueError, "fours must be from 0 to 100, not 101"),
        (Rules2048, {"fours": 0.25}, TypeError, "fours must be an integer, not 0.25"),
        (Rules2048, {"target": 2}, ValueError, "a power of two from 4 to 2^30, not 2"),
        (Rules2048, {"target": 2000}, ValueError, "not 2000"),
        (DropRules, {"rows": 1}, ValueError, "rows must be from 2 to 8, not 1"),
        (DropRules, {"undos": 100}, ValueError, "undos must be from 0 to 99, not 100"),
        (DropRules, {"undos": False}, TypeError, "False"),
        (DropRules, {"discards": -1}, ValueError, "discards must be from 0 to 99, not -1"),
        (DropRules, {"target": 2**31}, ValueError, "2147483648"),
    ],
)
def test_a_setting_out_of_range_is_named(kind, settings, error, message):
    with pytest.raises(error, match=re.escape(message)):
        kind(**settings)


def test_a_name_tells_only_the_rules_that_are_not_standard():
    assert full_name(Rules2048(4, 5)) == "2048 4x5"
    assert full_name(Rules2048(fours=25, undos=1)) == "2048 4x4 (1 Undo, 25% fours)"
    rules = DropRules(undos=None, discards=0, target=64)
    assert full_name(rules) == "Drop Merge 4x6 (unlimited Undos, won at 64, 0 Discards)"
