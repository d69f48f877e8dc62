"""Small neural networks in plain Python.

A row of whole-number weights is packed into one long integer, a *lane* of bits for each weight.
Adding or scaling that integer then works on the whole row at once, in C. Whole numbers also give
the same answer on every machine.
"""

import json
import struct
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import compress
from operator import mul
from typing import Any, NamedTuple

# A stored weight is the real one times its scale: one byte in the first layer, and two after it.
FIRST_SCALE, LATER_SCALE, BIAS_SCALE = 127, 512, 2**16
DROP = 8  # the bits dropped from each later layer's sums, to keep the next within its lanes


class _Layer:
    def __init__(self, data: bytes, size: int, biases: Sequence[int], drop: int) -> None:
        """``data`` has every weight's low byte and then, for a ``size`` of 2, every high byte."""
        width, lane, count = len(biases), 16 * size, len(data) // size
        wide = bytearray(2 * len(data))
        for byte in range(size):
            wide[byte :: 2 * size] = data[byte * count : (byte + 1) * count]
        ones, self._bytes = sum(1 << lane * unit for unit in range(width)), 2 * size * width
        self.rows = [
            int.from_bytes(wide[start : start + self._bytes], "little") - (ones << 8 * size - 1)
            for start in range(0, len(wide), self._bytes)
        ]
        self.half, self._top, self._drop = 1 << lane - 1, lane - 1, drop
        self._signs = ones * self.half
        self._bias = sum(bias << lane * unit for unit, bias in enumerate(biases)) + self._signs
        self._unpack = struct.Struct(f"<{width}{'H' if size == 1 else 'I'}").unpack

    def rectified(self, total: int) -> tuple[int, ...]:
        """Each lane of a sum of rows, with its bias; 0 where that is negative."""
        total += self._bias
        signs = total & self._signs
        kept = total >> self._drop & (signs >> self._drop) - (signs >> self._top)
        return self._unpack(kept.to_bytes(self._bytes, "little"))

    def signed(self, total: int) -> list[int]:
        lanes = self._unpack((total + self._bias).to_bytes(self._bytes, "little"))
        return [lane - self.half for lane in lanes]


class Network:
    """``network(network.total(facts))``. Totals add up, so the shared ones can be kept."""

    def __init__(self, shapes: Iterable[dict[str, Any]], data: memoryview) -> None:
        self._layers: list[_Layer] = []
        scale = 1.0
        for shape in shapes:
            size, drop = (2, DROP) if self._layers else (1, 0)
            self._scale = scale * (LATER_SCALE if self._layers else FIRST_SCALE)
            biases = [round(bias * self._scale / BIAS_SCALE) for bias in shape["biases"]]
            weights = bytes(data[shape["start"] : shape["end"]])
            self._layers.append(_Layer(weights, size, biases, drop))
            scale = self._scale / 2**drop
        self._row = self._layers[0].rows.__getitem__

    def total(self, facts: Iterable[int]) -> int:
        return sum(map(self._row, facts))

    def __call__(self, total: int) -> list[float]:
        layer, *later = self._layers
        for following in later:
            units, layer = layer.rectified(total), following
            total = sum(map(mul, filter(None, units), compress(layer.rows, units)))
        return [lane / self._scale for lane in layer.signed(total)]


class Networks(NamedTuple):
    policy: Network  # which move a seat makes, from what it can see
    critic: Network  # how a round will end, from every hand
    reader: Network  # how well a hand fits what its owner has done


def unpacked(packed: bytes) -> Networks:
    """The file is compressed: one line of JSON that lists the layers, and then their weights."""
    header, _, data = zlib.decompress(packed).partition(b"\n")
    listed = json.loads(header)
    return Networks(*(Network(listed[name], memoryview(data)) for name in Networks._fields))


@cache
def trained(players: int) -> Networks:
    return unpacked(files(__package__).joinpath(f"weights-{players}.bin").read_bytes())
