"""A small network with a sparse first layer, fitted by Adam and, between hidden layers, Muon."""

from itertools import pairwise
from typing import NamedTuple

import numba
import numpy as np

Array = np.ndarray
FIRST_LIMIT = 1.0  # weights of the first layer stay within this, so that one byte holds each


class Facts(NamedTuple):
    """Lists of facts, end to end. List i is ``facts[starts[i]:starts[i + 1]]``."""

    facts: Array
    starts: Array


class Batch(NamedTuple):
    """Rows in groups. A row's input is its own facts and those that its group shares."""

    shared: Facts
    own: Facts
    groups: Array  # group g is the rows from groups[g] up to groups[g + 1]


@numba.njit
def _add_rows(total: Array, weights: Array, lists: Facts, index: int) -> None:
    for at in range(lists.starts[index], lists.starts[index + 1]):
        row = weights[lists.facts[at]]
        for unit in range(len(total)):
            total[unit] += row[unit]


@numba.njit
def _spread(slope: Array, slopes: Array, lists: Facts, index: int) -> None:
    for at in range(lists.starts[index], lists.starts[index + 1]):
        row = slopes[lists.facts[at]]
        for unit in range(len(slope)):
            row[unit] += slope[unit]


@numba.njit
def _first_layer(weights: Array, bias: Array, batch: Batch) -> Array:
    out, common = np.empty((batch.groups[-1], len(bias)), np.float32), np.empty_like(bias)
    for group in range(len(batch.groups) - 1):
        for unit in range(len(bias)):
            common[unit] = bias[unit]
        _add_rows(common, weights, batch.shared, group)
        for row in range(batch.groups[group], batch.groups[group + 1]):
            total = out[row]
            for unit in range(len(bias)):
                total[unit] = common[unit]
            _add_rows(total, weights, batch.own, row)
            for unit in range(len(bias)):
                total[unit] = max(total[unit], np.float32(0))
    return out


@numba.njit
def _first_slopes(weights: Array, batch: Batch, back: Array) -> Array:
    slopes = np.zeros_like(weights)
    for group in range(len(batch.groups) - 1):
        common = np.zeros(weights.shape[1], np.float32)
        for row in range(batch.groups[group], batch.groups[group + 1]):
            _spread(back[row], slopes, batch.own, row)
            for unit in range(len(common)):
                common[unit] += back[row, unit]
        _spread(common, slopes, batch.shared, group)
    return slopes


@numba.njit(error_model="numpy")
def _adam(values: Array, slopes: Array, moments: Array, rate: float, limit: float) -> None:
    f = np.float32
    mean, square, step, keep, most = moments[0], moments[1], f(rate), f(1 - 0.02 * rate), f(limit)
    for at in range(len(values)):
        slope = slopes[at] + f(1e-12)  # keeps idle weights clear of slow denormal numbers
        mean[at] = f(0.9) * mean[at] + f(0.1) * slope
        square[at] = f(0.998) * square[at] + f(0.002) * slope * slope
        moved = values[at] * keep - step * mean[at] / (np.sqrt(square[at]) + f(1e-3))
        values[at] = min(max(moved, -most), most)


def _muon(weights: Array, slopes: Array, momentum: Array, rate: float) -> None:
    """A step that is as long in every direction, found by Newton–Schulz iteration."""
    momentum *= 0.9
    momentum += slopes
    step = (slopes + 0.9 * momentum).T
    step /= np.linalg.norm(step) + 1e-7
    for _ in range(5):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    weights *= 1 - 0.02 * rate
    weights -= 1.5 * rate * step.T


class Network:
    def __init__(self, sizes: tuple[int, ...], chance: np.random.Generator) -> None:
        """``sizes`` are the number of facts, each hidden layer's width, and the outputs."""
        spreads = [0.05, *((2 / size) ** 0.5 for size in sizes[1:-2]), 0.01]
        self.weights = [
            chance.normal(0, spread, shape).astype(np.float32)
            for spread, shape in zip(spreads, pairwise(sizes), strict=True)
        ]
        self.biases = [np.zeros(size, np.float32) for size in sizes[1:]]
        self._moments = [np.zeros((2, p.size), np.float32) for p in self.weights + self.biases]

    def __call__(self, batch: Batch) -> Array:
        self._batch, self._layers = batch, [_first_layer(self.weights[0], self.biases[0], batch)]
        for weights, bias in zip(self.weights[1:], self.biases[1:], strict=True):
            out = self._layers[-1] @ weights
            out += bias
            if weights is not self.weights[-1]:
                self._layers.append(np.maximum(out, 0, out=out))
        return out

    def learn(self, slope: Array, rate: float) -> None:
        """One step down the slope of the loss at the outputs of the last call."""
        back, of_weights, of_biases = slope.astype(np.float32), [], []
        for weights, layer in zip(self.weights[:0:-1], self._layers[::-1], strict=True):
            of_weights.insert(0, layer.T @ back)
            of_biases.insert(0, back.sum(0))
            back = back @ weights.T
            back *= layer > 0
        first = _first_slopes(self.weights[0], self._batch, back)
        slopes = [first, *of_weights, back.sum(0), *of_biases]
        for values, each, moments in zip(
            self.weights + self.biases, slopes, self._moments, strict=True
        ):
            if any(values is hidden for hidden in self.weights[1:-1]):
                _muon(values, each, moments[0].reshape(values.shape), rate)
            else:
                limit = FIRST_LIMIT if each is first else 4.0
                _adam(values.ravel(), each.ravel(), moments, rate, limit)
