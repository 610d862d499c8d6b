"""The call in a push-to-talk recording."""

from dataclasses import dataclass

import numpy as np

from pi_table.hearing.encoder import STRIDE, Frames, encode
from pi_table.hearing.spectrum import Floats, decibels, held_level

SHORTEST, LONGEST = 4, 100  # frames
LONGEST_GAP = 8  # frames within one call, as in "hee-haw"
QUIETEST_PART_DB = -10  # a quieter sound beside the call is somebody else's
LEAST_CLEARANCE_DB, MOST_CLEARANCE_DB = 6, 40


@dataclass(frozen=True)
class CallTake:
    """One example of a call, without what surrounded it."""

    frames: Frames
    level: float  # in dB
    clearance: float  # in dB over the room

    @staticmethod
    def found_in(power: Floats) -> "CallTake | None":
        levels = decibels(power.sum(1))
        level = held_level(levels)
        for _ in range(2):  # the first level may be that of a thump's echo
            frames = encode(power, level)
            call = _loudest_speech(frames)
            if not SHORTEST <= call.stop - call.start <= LONGEST:
                return None
            level = held_level(levels[call.start * STRIDE : call.stop * STRIDE])
        around = np.delete(frames.levels, call)
        clearance = level - float(np.percentile(around, 25)) if len(around) > SHORTEST else MOST_CLEARANCE_DB
        if clearance < LEAST_CLEARANCE_DB:
            return None
        return CallTake(frames[call], level, min(clearance, MOST_CLEARANCE_DB))


def _loudest_speech(frames: Frames) -> slice:
    speech = np.flatnonzero(frames.speech > 0.5)
    if not len(speech):
        return slice(0, 0)
    power = 10 ** (frames.levels / 10)
    parts = np.split(speech, np.flatnonzero(np.diff(speech) > 1) + 1)
    loudest = max(parts, key=lambda part: power[part].sum())
    quietest = frames.levels[loudest].max() + QUIETEST_PART_DB
    loud = np.concatenate([part for part in parts if len(part) > 1 and frames.levels[part].max() > quietest] or parts)
    calls = np.split(loud, np.flatnonzero(np.diff(loud) > LONGEST_GAP) + 1)
    call = max(calls, key=lambda call: power[call].sum())
    return slice(int(call[0]), int(call[-1]) + 1)
