"""The networks as the file that `haggis_core.haggis.bots.master.network` reads."""

import json
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from haggis_core.haggis.bots.master.network import BIAS_SCALE, FIRST_SCALE, LATER_SCALE

Layers = tuple[Sequence[np.ndarray], Sequence[np.ndarray]]  # the weights, and the biases


def packed(networks: Mapping[str, Layers]) -> bytes:
    header: dict[str, list[object]] = {name: [] for name in networks}
    data = b""
    for name, layers in networks.items():
        for weights, biases in zip(*layers, strict=True):
            start = len(data)
            data += _later(weights) if header[name] else _first(weights)
            whole = np.rint(biases * BIAS_SCALE).astype(int).tolist()
            header[name].append({"start": start, "end": len(data), "biases": whole})
    return zlib.compress(json.dumps(header).encode() + b"\n" + data, level=9)


def _first(weights: np.ndarray) -> bytes:
    return (np.rint(weights * FIRST_SCALE) + 2**7).astype(np.uint8).tobytes()


def _later(weights: np.ndarray) -> bytes:
    high, low = np.divmod((np.rint(weights * LATER_SCALE) + 2**15).astype(int), 256)
    return low.astype(np.uint8).tobytes() + high.astype(np.uint8).tobytes()
