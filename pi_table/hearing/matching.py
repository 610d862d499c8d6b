"""Where in a turn each take fits, by dynamic time warping."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pi_table.hearing.spectrum import Floats

NO_FIT = -1.0


class Matches(NamedTuple):
    """For each take, and each frame of the turn, the best fit that ends with that frame."""

    scores: Floats  # the mean likeness of the take's frames to the turn's, at most 1
    starts: NDArray[np.intp]


def match(takes: Sequence[Floats], turn: Floats) -> Matches:
    """Both are rows of unit vectors. A call may be from half as long as its take to twice as long."""
    lengths = np.array([len(take) for take in takes])
    likeness = np.zeros((lengths.max(), len(takes), len(turn)), np.float32)
    for number, take in enumerate(takes):
        likeness[: len(take), number] = take @ turn.T
    # A path's sum is the real part, and its start rides along as the imaginary part, which only breaks ties.
    best = np.full((len(likeness), len(takes), len(turn) + 2), -np.inf, np.complex64)
    best[0, :, 2:] = moved = likeness[0] + 1j * np.arange(len(turn), dtype=np.float32)
    for row in range(1, len(likeness)):
        stayed, moved = moved + likeness[row], np.maximum(best[row - 1, :, 1:-1], best[row - 1, :, :-2]) + likeness[row]
        best[row, :, 2:] = np.maximum(moved, stayed)
    ends = best[lengths - 1, np.arange(len(takes)), 2:]
    return Matches(np.maximum(ends.real / lengths[:, None], NO_FIT, dtype=np.float32), ends.imag.astype(np.intp))
