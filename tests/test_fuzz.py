"""The fuzzer's checks run on its samples and on seeded mutations, so that neither goes stale."""

import random

import pytest

from tests.fuzz.parsers import PARSERS


@pytest.mark.parametrize("name", PARSERS)
def test_no_mutation_of_a_sample_breaks_its_parser(name):
    samples, rng = list(PARSERS[name].samples()), random.Random(name)
    assert samples
    for sample in samples:
        PARSERS[name].check(sample)
    for _ in range(40):
        data = bytearray(rng.choice(samples))
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(3)] = rng.choices(data, k=rng.randrange(3))
        PARSERS[name].check(bytes(data))
