"""Counter-based random numbers (SplitMix64, by Steele, Lea and Flood): a stream for each key and game."""

import numpy as np

from .jit import inlined, wide

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_LOW_HALF = np.uint64(0xFFFFFFFF)


@inlined
def _folded(bits: np.uint64, shift: int) -> np.uint64:
    return bits ^ (bits >> np.uint64(shift))


@inlined
def mix(bits: np.uint64) -> np.uint64:
    bits = _folded(bits, shift=30) * np.uint64(0xBF58476D1CE4E5B9)
    bits = _folded(bits, shift=27) * np.uint64(0x94D049BB133111EB)
    return _folded(bits, shift=31)


@inlined
def stream_for(key: int, game: int) -> np.uint64:
    return mix(np.uint64(key) + np.uint64(game) * _GOLDEN)


@inlined
def next_bits(stream: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The stream, moved on, and 64 random bits."""
    stream += _GOLDEN
    return stream, mix(stream)


@inlined
def scaled(bits: np.uint64, bound: int) -> tuple[np.uint64, bool]:
    """The first try of `scale_below`, without a branch, and whether it might be rejected."""
    span = np.uint64(bound) & _LOW_HALF
    product = (bits & _LOW_HALF) * span
    return product >> np.uint64(32), bool((product & _LOW_HALF) < span)


@inlined
def _is_rejected(product: np.uint64, span: np.uint64) -> bool:
    """2^32 is no multiple of the span, and the few products left over would favour some results."""
    fraction = product & _LOW_HALF
    if fraction >= span:  # Nearly always, which spares the division.
        return False
    return bool(fraction < (_LOW_HALF + np.uint64(1)) % span)


@inlined
def scale_below(stream: np.uint64, bits: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """An exactly uniform draw from the low 32 bits, by Lemire's method. A rejection moves the stream on."""
    span = np.uint64(bound)
    product = (bits & _LOW_HALF) * span
    while _is_rejected(product, span):
        stream, bits = next_bits(stream)
        product = (bits & _LOW_HALF) * span
    return stream, wide(product >> np.uint64(32))


@inlined
def draw_below(stream: np.uint64, bound: int) -> tuple[np.uint64, int]:
    stream, bits = next_bits(stream)
    return scale_below(stream, bits, bound)


@inlined
def draw_fraction(stream: np.uint64) -> tuple[np.uint64, float]:
    """Uniform from 0 up to 1, with all the 53 bits that a float holds."""
    stream, bits = next_bits(stream)
    return stream, wide(bits >> np.uint64(11)) / (1 << 53)
