"""One player's calls, and the opinion of a turn."""

from collections.abc import Sequence
from itertools import combinations, groupby
from typing import Literal

import numpy as np

from pi_table.hearing.spectrum import HOP, RATE, Floats, Samples, decibels, held_level, mel_power

Opinion = Literal["right", "wrong", "unsure"]

MOST_CALLS = 4
SAME = 0.9


class Caller:
    """What the table knows of one player's calls. It stays in memory."""

    def __init__(self) -> None:
        self._takes: dict[tuple[str, int], Floats] = {}

    def learn(self, animal: str, take: int, samples: Samples) -> bool:
        calls = _calls(samples, ())
        if calls:
            self._takes[animal, take] = calls[0]
        return bool(calls)

    def alike(self) -> list[tuple[str, str]]:
        pairs = combinations(self._takes.items(), 2)
        return list({(a, b): 0 for ((a, _), x), ((b, _), y) in pairs if a != b and x @ y > SAME})

    def judge(self, samples: Samples, owed: Sequence[str], own_sounds: Sequence[tuple[float, float]] = ()) -> Opinion:
        """`own_sounds` are from and until, in seconds from the start of the samples."""
        known = {animal for animal, _ in self._takes}
        if not known or set(owed) - known or len(owed) > MOST_CALLS or np.abs(samples).max(initial=0) < 1e-3:
            return "unsure"
        heard = [max((x @ call, a) for (a, _), x in self._takes.items()) for call in _calls(samples, own_sounds)]
        if any(score < SAME for score, _ in heard):
            return "unsure"
        if [animal for _, animal in heard] == list(owed):
            return "right"
        return "unsure" if any(end - start > 0.2 for start, end in own_sounds) else "wrong"


def _calls(samples: Samples, own_sounds: Sequence[tuple[float, float]]) -> list[Floats]:
    if len(samples) < RATE // 10:
        return []
    power = mel_power(samples)
    levels = decibels(power.sum(1))
    loud = levels > max(held_level(levels) - 20, levels.min() + 15)
    for start, end in own_sounds:
        loud[max(0, int(start * RATE / HOP)) : max(0, int(end * RATE / HOP))] = False
    runs = [list(run) for is_loud, run in groupby(range(len(loud)), lambda row: loud[row]) if is_loud]
    shapes = [power[run][np.linspace(0, len(run) - 1, 12).astype(int)] ** 0.3 for run in runs if len(run) > 15]
    return [(shape - shape.mean()).ravel() / np.linalg.norm(shape - shape.mean()) for shape in shapes]
