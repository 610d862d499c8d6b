"""What speaks for and against each of a player's calls having been made in a turn."""

from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np

from pi_table.hearing.encoder import Frames
from pi_table.hearing.matching import NO_FIT, Matches, match
from pi_table.hearing.spectrum import Floats
from pi_table.hearing.take import CallTake

FITS = 3  # the best places for each call, which is enough to tell twice from more
OVERLAP = 2  # frames that two calls in a row may share
BESIDE = 4  # frames on each side of a call, where speech suggests that it is part of something longer
UNRELATED = 0.0  # a score that stands for any lower one, or for none
QUIETEST_DB = -35
HARMONIC_BANDS = 16  # the lowest are narrow enough to show a voice's pitch


class Repertoire:
    """A player's takes, and what can be worked out from them before any turn."""

    def __init__(self, takes: Sequence[tuple[str, CallTake]]) -> None:
        self.animals = list(dict.fromkeys(animal for animal, _ in takes))
        self._takes = [take for _, take in takes]
        self._sounds = [take.frames.sounds for take in self._takes]
        self._lengths = np.array([len(sounds) for sounds in self._sounds])
        self._owns = np.array([[animal == each for each, _ in takes] for animal in self.animals])
        self._voices = np.array([take.frames.voice() for take in self._takes])
        self._timbres = np.array([take.frames.timbre() for take in self._takes])
        self.level = float(np.median([take.level for take in self._takes]))
        # Padded, so that a take can fit into a much shorter one, if badly.
        scores = [match(self._sounds, np.pad(sounds, ((4, 4), (0, 0)))).scores.max(1) for sounds in self._sounds]
        self._likeness = np.maximum((np.array(scores) + np.array(scores).T) / 2, UNRELATED)
        self._about_takes = [self._describe(own) for own in self._owns]

    def likeness(self, animal: str, other: str) -> float:
        first, second = (self._owns[self.animals.index(each)] for each in (animal, other))
        return float(self._likeness[first][:, second].mean())

    def evidence(self, turn: Frames) -> Floats:
        """A row for each animal. Its first figure is the score of that call's best fit."""
        matches = match(self._sounds, turn.sounds)
        levels = np.maximum(turn.levels - self.level, QUIETEST_DB)
        lasting = np.sort(np.stack([levels, np.roll(levels, 1), np.roll(levels, -1)]), 0)[0]
        room = np.sort(np.where(turn.speech < 0.5, levels, QUIETEST_DB))[(turn.speech >= 0.5).sum() :]
        noise = room[np.array([1, 2, 3]) * len(room) // 4] if len(room) else [QUIETEST_DB] * 3
        about_turn = [*noise, lasting.max(), *_speech(turn.speech, lasting)]
        fits = np.transpose(list(self._fits(matches, turn, lasting)))
        return np.hstack([fits, self._about_takes, [about_turn] * len(fits)], dtype=np.float32)

    def _describe(self, own: np.ndarray) -> list[float]:
        takes = [take for take, is_own in zip(self._takes, own, strict=True) if is_own]
        return [
            1 / len(takes),
            _mean_of_pairs(self._likeness[own][:, own]),
            self._likeness[own][:, ~own].max(initial=UNRELATED),
            _mean_of_pairs(self._voices @ self._voices.T),
            fmean(np.log(len(take.frames)) for take in takes),
            fmean(take.level for take in takes) - self.level,
            fmean(take.clearance for take in takes),
        ]

    def _fits(self, matches: Matches, turn: Frames, levels: Floats) -> Iterator[np.ndarray]:
        """Of the best fit, of the best in what that leaves, and so on. Each figure is given for all the animals."""
        owns, animals, frames = self._owns, np.arange(len(self.animals)), np.arange(len(turn))
        shares = owns / owns.sum(1, keepdims=True)
        middles = (matches.starts + frames + 1) / 2
        free = np.where(owns[:, :, None], matches.scores, NO_FIT)  # by animal, take and last frame
        unexplained = np.tile(turn.speech, (len(animals), 1))
        first_voice = None
        for _ in range(FITS):
            take, last = np.divmod(free.reshape(len(animals), -1).argmax(1), len(turn))
            score = free[animals, take, last]
            start, end = matches.starts[take, last, None], last[:, None] + 1
            span = (start <= frames) & (frames < end)
            is_there = (start[:, None] <= middles) & (middles <= end[:, None])
            there = np.where(is_there, matches.scores, UNRELATED).max(2)
            voice = turn.voice(span)
            first_voice = voice if first_voice is None else first_voice
            same_voice = voice @ self._voices.T
            unlike = shares @ self._timbres - turn.timbre(span)
            fit = [
                np.maximum(score, UNRELATED),
                (there * shares).sum(1),
                there.max(1, where=~owns, initial=UNRELATED),
                np.log(span.sum(1) / self._lengths[take]),
                (span * (levels - QUIETEST_DB)).max(1),
                span @ turn.speech / span.sum(1),
                unexplained.sum(1, where=(start - BESIDE <= frames) & (frames < start)),
                unexplained.sum(1, where=(end <= frames) & (frames < end + BESIDE)),
                same_voice.mean(1),
                (same_voice * shares).sum(1),
                (first_voice * voice).sum(1),
                np.log1p(unlike.std(1)),
                np.log1p(np.diff(unlike[:, :HARMONIC_BANDS]).std(1)),
                span[:, 0] | span[:, -1],
            ]
            fits = score > NO_FIT
            yield from np.where(fits, fit, 0)
            unexplained[span & fits[:, None]] = 0
            overlaps = (matches.starts < end[:, None] - OVERLAP) & (frames >= start[:, None] + OVERLAP)
            free[overlaps] = free[animals, take, last] = NO_FIT
            yield from _speech(unexplained, levels)


def _speech(speech: Floats, levels: Floats) -> tuple[Floats, Floats]:
    """How much there is, and how loud it gets."""
    return np.log1p(speech.sum(-1)), (speech * (levels - QUIETEST_DB)).max(-1)


def _mean_of_pairs(likeness: Floats) -> float:
    return float(likeness.sum() - likeness.trace()) / max(1, likeness.size - len(likeness))
