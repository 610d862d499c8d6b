"""Signs that the fault is the microphone's, and not the player's."""

import numpy as np

from pi_table.hearing.spectrum import HOP, RATE, Samples

SHORTEST = RATE // 5
FAINTEST = 1e-4  # three steps of a 16-bit sample
CLIPPED_ROWS = 12  # of 10 ms, which is more than two thumps spoil
DROPOUT_ROWS = 15


def is_usable(samples: Samples) -> bool:
    """Neither too short, dead nor clipped."""
    if len(samples) < SHORTEST or not np.isfinite(samples).all() or samples.std() < FAINTEST:
        return False
    sizes = np.abs(_rows(samples))
    at_limit = sizes >= 0.999 * sizes.max()
    if 0.95 < sizes.max() < 1.3:  # resampling leaves ripples on a flat top
        at_limit = sizes > 0.95
    return bool((at_limit.mean(1) > 0.05).sum() < CLIPPED_ROWS)


def drops_out(samples: Samples) -> bool:
    """No room is ever perfectly still."""
    return bool((np.ptp(_rows(samples), axis=1) == 0).sum() >= DROPOUT_ROWS)


def _rows(samples: Samples) -> Samples:
    return samples[: len(samples) // HOP * HOP].reshape(-1, HOP)
