"""How loud a microphone's sound is, and how to make it fit to be played back. It needs no numpy."""

from array import array
from functools import cache
from typing import NamedTuple

from pi_table.devices.microphone import FULL_SCALE, RATE, WIDTH

BLOCK = RATE // 20
THUMP_BLOCKS = 3  # a button is louder than any call, but brief
CALL_PEAK = 0.7 * FULL_SCALE
HISS_PEAK = 0.05 * FULL_SCALE
MOST_GAIN = 30


class Levels(NamedTuple):
    """Peaks, up to `FULL_SCALE`."""

    call: int
    hiss: int


def is_flat(samples: bytes) -> bool:
    """As from a muted microphone. A live one always hisses."""
    return samples[WIDTH:] == samples[:-WIDTH]


def peak(samples: "array[int]") -> int:
    """About their middle, for a cheap microphone's is not at zero."""
    return (max(samples, default=0) - min(samples, default=0)) // 2


def measure(samples: bytes) -> Levels:
    values = array("h", samples)
    peaks = sorted(peak(values[at : at + BLOCK]) for at in range(0, len(values), BLOCK)) or [0]
    return Levels(call=peaks[max(0, len(peaks) - 1 - THUMP_BLOCKS)], hiss=peaks[len(peaks) // 10])


def levelled(samples: bytes) -> bytes:
    """A quiet call is turned up, as far as the hiss allows."""
    call, hiss = measure(samples)
    gain = min(CALL_PEAK / max(call, 1), HISS_PEAK / max(hiss, 1), MOST_GAIN)
    if gain <= 1 or not samples:
        return samples
    values = array("h", samples)
    middle = sum(values) // len(values)

    @cache  # a quiet sound has few values, and the replay is waiting
    def louder(value: int) -> int:
        return max(-FULL_SCALE, min(int((value - middle) * gain), FULL_SCALE))

    return array("h", map(louder, values)).tobytes()
