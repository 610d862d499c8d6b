"""Sound as power in mel bands, a hundred times a second."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Samples = Floats  # mono, from -1 to 1

RATE = 16_000
HOP, WINDOW = 160, 512
BANDS = 40
LOWEST_HZ, HIGHEST_HZ = 80, 7000
BLOCK_ROWS = 16  # a whole turn's sums take megabytes, and getting those from the kernel takes longer than the sums
NOTHING = 1e-12  # the power of digital silence, which has no logarithm


def _mel_filters() -> Floats:
    edges = np.geomspace(LOWEST_HZ + 700, HIGHEST_HZ + 700, BANDS + 2) - 700
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    return np.stack([np.interp(hertz, edges[band : band + 3], [0, 1, 0]) for band in range(BANDS)], 1, dtype=np.float32)


_FILTERS = _mel_filters()
_TAPER = (np.hanning(WINDOW) * np.sqrt(2 / WINDOW / np.square(np.hanning(WINDOW)).sum())).astype(np.float32)


def mel_power(samples: Samples) -> Floats:
    """Row `n` is centred on sample `n * HOP`, and adds up to the mean square of the samples about it."""
    windows = sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[:-1:HOP]
    blocks = (windows[row : row + BLOCK_ROWS] for row in range(0, len(windows), BLOCK_ROWS))
    power: Floats = np.concatenate([np.square(np.abs(np.fft.rfft(block * _TAPER))) @ _FILTERS for block in blocks])
    return power + np.float32(NOTHING / BANDS)


def decibels(power: Floats) -> Floats:
    return 10 * np.log10(power)


def held_level(levels: Floats, rows: int = 9) -> float:
    """The highest level that lasts, as a voice's does and a thump's doesn't."""
    windows = sliding_window_view(np.pad(levels, rows // 2, "minimum"), rows)
    return float(np.sort(windows)[:, rows // 4].max())
