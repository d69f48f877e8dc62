from itertools import pairwise

import numpy as np
import pytest

from haggis_core.haggis.bots.master import network
from scripts.train_master.packing import packed


def test_packed_whole_numbers_give_what_floats_do():
    chance, sizes = np.random.default_rng(1), (90, 48, 16, 8, 3)
    weights = [chance.normal(0, 0.25, shape).clip(-1, 1) for shape in pairwise(sizes)]
    biases = [chance.normal(0, 0.2, size) for size in sizes[1:]]
    ours = network.unpacked(packed(dict.fromkeys(network.Networks._fields, (weights, biases))))[1]
    outputs = []
    for _ in range(30):
        facts = chance.choice(90, 25).tolist()
        out = weights[0][facts].sum(0) + biases[0]
        for layer, bias in zip(weights[1:], biases[1:], strict=True):
            out = np.maximum(out, 0) @ layer + bias
        assert ours(ours.total(facts[:9]) + ours.total(facts[9:])) == pytest.approx(out, abs=0.04)
        outputs += list(out)
    assert min(outputs) < -0.5 and max(outputs) > 0.5
