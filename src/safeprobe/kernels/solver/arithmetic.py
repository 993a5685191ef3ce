"""Arithmetic on weights, which are plain floats or, where `logs` is true, their logarithms."""

import math

import numpy as np

from ..base.jit import compiled, inlined

_CHOOSE = np.array([[math.comb(size, mines) for mines in range(9)] for size in range(9)], np.float64)
_LOG_CHOOSE = np.log(np.maximum(_CHOOSE, 1))
_NEGLIGIBLE_LOG = 40  # A term that is smaller than another by this much is lost in rounding.


@inlined
def zero(logs: bool) -> float:
    return -math.inf if logs else 0.0


@inlined
def one(logs: bool) -> float:
    return 0.0 if logs else 1.0


@inlined
def weight_of(value: float, logs: bool) -> float:
    return math.log(value) if logs else value


@inlined
def arrangements(size: int, mines: int, logs: bool) -> float:
    """The ways to put so many mines in a box."""
    return _LOG_CHOOSE[size, mines] if logs else _CHOOSE[size, mines]


@compiled
def _log_sum(a: float, b: float) -> float:
    larger = max(a, b)
    smaller = min(a, b)
    if smaller < larger - _NEGLIGIBLE_LOG or larger == -math.inf:
        return larger
    return larger + math.log1p(math.exp(smaller - larger))


@inlined
def plus(a: float, b: float, logs: bool) -> float:
    return _log_sum(a, b) if logs else a + b


@inlined
def times(a: float, b: float, logs: bool) -> float:
    return a + b if logs else a * b


@inlined
def share_of(part: float, whole: float, logs: bool) -> float:
    """One weight over another, as a plain float."""
    return math.exp(part - whole) if logs else part / whole
