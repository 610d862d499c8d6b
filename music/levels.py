"""How loud a sound is, by ITU-R BS.1770, and how loud it should be."""

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pi_table.devices.speaker import RATE

Samples = NDArray[np.floating]

MUSIC_LUFS = -21.0  # the voice is at -18
STING_LUFS = -18.0  # in its loudest tenth of a second
TOLERANCE = 1.0  # LU
PEAK_DB = -7.5  # which leaves room for the voice and the music on top
VOICE_PEAK = 0.9  # of full scale, which no clip passes

# The standard's two filters, as it gives them for 48 kHz.
_K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def gain(db: float) -> float:
    return 10 ** (db / 20)


def loudness(samples: Samples) -> float:
    """Integrated and gated, in LUFS."""
    powers = _powers(samples, seconds=0.4, every=0.1)
    heard = powers[_lufs(powers) > -70]
    return float(_lufs(heard[heard > heard.mean() / 10].mean()))


def punch(samples: Samples) -> float:
    """The loudest tenth of a second, in LUFS, since a sting may be shorter than the standard's block."""
    return float(_lufs(_powers(np.pad(samples, RATE // 10), seconds=0.1, every=0.005).max()))


def stretches(samples: Samples, seconds: float) -> Samples:
    """The loudness of each stretch of that length, a second apart."""
    return _lufs(_powers(samples, seconds, every=1))


def true_peak(samples: Samples) -> float:
    return float(20 * np.log10(np.abs(soxr.resample(np.pad(samples, 64), RATE, 4 * RATE)).max()))


def click(samples: Samples, at: int) -> float:
    """The sharpest corner in the wave at that sample, over the sharpest in the tenth of a second before it."""
    corners = np.abs(np.diff(samples[at - RATE // 10 : at + 4], 3))
    return float(corners[-6:].max() / corners[:-6].max())


def _powers(samples: Samples, seconds: float, every: float) -> Samples:
    z = np.exp(2j * np.pi * np.fft.rfftfreq(len(samples), 1 / RATE) / 48_000)
    response = np.prod([np.polyval(above, z) / np.polyval(below, z) for above, below in _K_WEIGHTING], axis=0)
    weighted = np.fft.irfft(np.fft.rfft(samples) * response, len(samples))
    return sliding_window_view(weighted**2, round(seconds * RATE))[:: round(every * RATE)].mean(1)


def _lufs(power: Samples) -> Samples:
    return 10 * np.log10(power + 1e-20) - 0.691
