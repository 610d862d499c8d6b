"""The baseline for benchmarks/hearing.py: MFCC and DTW, with a logistic score for each kind of mistake."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.fft import dct
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pi_table.hearing import Opinion, Samples
from pi_table.hearing.matching import match
from pi_table.hearing.spectrum import decibels, held_level, mel_power

ACCUSED, SUSPECTED, CLEARED = 0.003, 0.01, 0.02  # the shares that its thresholds give on the tuning speakers


@dataclass(frozen=True)
class Measured:
    owed: int  # how many calls
    figures: list[float]


class PlainCaller:
    def __init__(self) -> None:
        self._takes: list[tuple[str, np.ndarray, float]] = []

    def learn(self, animal: str, samples: Samples) -> None:
        power = mel_power(samples)[8:-6]  # without the button's thumps
        levels = decibels(power.sum(1))
        level = held_level(levels)
        loud = np.flatnonzero(levels >= level - 14)
        call = max(np.split(loud, np.flatnonzero(np.diff(loud) > 12) + 1), key=lambda run: power[run].sum())
        self._takes.append((animal, _cepstra(power[call[0] : call[-1] + 1]), level))

    def measure(self, samples: Samples, owed: Sequence[str]) -> Measured:
        """The best match of the owed call and of any other, the owed call's second best, and their loudness."""
        animals, takes, take_levels = zip(*self._takes, strict=True)
        power = mel_power(samples)
        levels = decibels(power.sum(1)) - np.median(take_levels)
        scores, starts = match(takes, _cepstra(power))
        is_owed = np.isin(animals, owed or animals)
        figures = [scores[~is_owed].max(initial=0), held_level(levels), np.median(levels), np.mean(levels > -10)]
        scores, starts = scores[is_owed], starts[is_owed]
        for _ in range(2):
            take, end = np.unravel_index(scores.argmax(), scores.shape)
            start = starts[take, end]
            figures += [max(0, scores[take, end]), held_level(levels[2 * start : 2 * end + 2])]
            scores = np.where((starts < end - 2) & (np.arange(scores.shape[1]) > start + 2), -1, scores)
        return Measured(len(owed), figures)


class PlainJudge:
    def __init__(self, turns: list[tuple[Measured, str | None]]) -> None:
        """Fitted to turns, each with its kind of mistake or None."""
        self._scorers = {}
        for owed, mistake in {(turn.owed, mistake) for turn, mistake in turns if mistake}:
            some = [(turn.figures, bool(kind)) for turn, kind in turns if turn.owed == owed and kind in (None, mistake)]
            scorer = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
            self._scorers[owed, mistake] = scorer.fit(*zip(*some, strict=True))
        scores, is_wrong = self._scores([turn for turn, _ in turns]), np.array([bool(kind) for _, kind in turns])
        self._accuse_above, self._suspect_above = np.quantile(scores[~is_wrong], [1 - ACCUSED, 1 - SUSPECTED])
        self._confirm_below = np.quantile(scores[is_wrong], CLEARED)

    def opinions(self, turns: list[Measured]) -> list[Opinion]:
        return [self._opinion(score) for score in self._scores(turns)]

    def _opinion(self, score: float) -> Opinion:
        if score > self._accuse_above:
            return "wrong"
        if score < self._confirm_below:
            return "right"
        return "suspect" if score > self._suspect_above else "unsure"

    def _scores(self, turns: list[Measured]) -> np.ndarray:
        figures, owed = np.array([turn.figures for turn in turns]), np.array([turn.owed for turn in turns])
        scores = [
            np.where(owed == count, scorer.decision_function(figures), -np.inf)
            for (count, _), scorer in self._scorers.items()
        ]
        return np.max(scores, 0)


def _cepstra(power: np.ndarray) -> np.ndarray:
    """Twelve coefficients every 20 ms, as unit vectors."""
    cepstra = dct(np.log(power[::2]), norm="ortho")[:, 1:13] * (1 + 11 * np.sin(np.pi * np.arange(1, 13) / 22))
    return (cepstra / np.linalg.norm(cepstra, axis=1, keepdims=True)).astype(np.float32)
