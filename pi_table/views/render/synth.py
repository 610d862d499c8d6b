"""Tunes to samples."""

import math
from array import array
from functools import lru_cache

from pi_table.views.kit.tunes import Note, Tune

_CYCLE = 256
_HARMONICS = {"soft": (1, 0.2), "reed": (0.7, 0.2, 0.3, 0.1, 0.15)}
_ATTACK_MS = 4  # a sudden start would click


@lru_cache(maxsize=len(_HARMONICS))
def _wave(voice: str) -> list[float]:
    parts = _HARMONICS[voice]
    return [
        sum(part * math.sin(math.tau * number * at / _CYCLE) for number, part in enumerate(parts, 1)) / sum(parts)
        for at in range(_CYCLE)
    ]


@lru_cache(maxsize=96)
def _samples(note: Note, rate: int, loudness: float) -> bytes:
    count, wave = note.ms * rate // 1000, _wave(note.voice)
    step = note.hz * _CYCLE / rate
    bend = ((note.glide_to_hz or note.hz) * _CYCLE / rate - step) / (2 * max(1, count))
    peak, attack = 32767 * loudness, _ATTACK_MS * rate / 1000
    return array(
        "h",
        (
            int(wave[int(at * (step + bend * at)) % _CYCLE] * peak * min(at / attack, 1 - at / count))
            for at in range(count)
        ),
    ).tobytes()


def synthesise(tune: Tune, rate: int, loudness: float) -> bytes:
    """Mono, signed 16-bit samples, at a loudness from 0 to 1."""
    return b"".join(_samples(note, rate, loudness) for note in tune)
