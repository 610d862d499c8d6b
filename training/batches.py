"""Pairs of takes of one word, each spoilt in its own way. They are mixed as mel power, which is quick."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pi_table.hearing.spectrum import BANDS, HOP, RATE, Floats, Samples, decibels, held_level, mel_power
from training.corpora import Speaker
from training.room import Crowd, Room, beep, faster, hum, thump

ROWS = 114  # of a clip
LONGEST_WORD = RATE
SPEEDS, ROOMS = (0.88, 1, 1.17), 2  # each word is kept at each speed in this many rooms
WORDS_EACH = 6  # by one speaker, since it is one player's calls that must be told apart


@dataclass(frozen=True)
class Batch:
    """The first half are takes, and the second half are turns with the same words in the same order."""

    power: Floats  # clip, row, band
    in_word: np.ndarray  # clip, row
    in_any_word: np.ndarray
    words: np.ndarray  # a number for each pair
    voices: np.ndarray  # and for each clip


class Shelf:
    """Many sounds end to end, so that a batch can be drawn from them at once."""

    def __init__(self, sounds: list[Floats]) -> None:
        self._lengths = np.array([len(sound) for sound in sounds])
        self._starts = self._lengths.cumsum() - self._lengths
        self._power = np.concatenate([*sounds, np.zeros((1, BANDS), np.float32)])

    def __len__(self) -> int:
        return len(self._lengths)

    def draw(self, sounds: np.ndarray, rows: np.ndarray) -> Floats:
        rows = np.floor(rows).astype(int)
        is_there = (rows >= 0) & (rows < self._lengths[sounds, None])
        return self._power[np.where(is_there, self._starts[sounds, None] + rows, -1)]


class Batches:
    def __init__(self, groups: list[tuple[list[Speaker], int]], crowd: Crowd, rng: Generator) -> None:
        """Each group comes with how many of its speakers a batch has."""
        self._rng = rng
        self._groups: list[tuple[range, int]] = []
        self._said: list[dict[str, list[int]]] = []
        self._said_by_all: dict[str, list[int]] = defaultdict(list)
        speaker_of, lengths, sounds = [], [], []
        for speakers, count in groups:
            self._groups.append((range(len(self._said), len(self._said) + len(speakers)), count))
            for speaker in speakers:
                said = defaultdict(list)
                for word, samples in ((word, take) for word, takes in speaker.words.items() for take in takes):
                    if len(samples) <= LONGEST_WORD:
                        said[word].append(len(speaker_of))
                        self._said_by_all[word].append(len(speaker_of))
                        speaker_of.append(len(self._said))
                        for speed in np.repeat(SPEEDS, ROOMS):
                            dry = faster(samples, speed * rng.uniform(0.96, 1.04))
                            lengths.append(len(dry) / HOP)
                            sounds.append(_levelled(Room.any(rng).echo(dry, rng)))
                self._said.append(said)
        self._speaker_of, self._lengths, self._words = np.array(speaker_of), np.array(lengths), Shelf(sounds)
        self._numbers = {word: number for number, word in enumerate(self._said_by_all)}
        self._noises = Shelf([_mean_of_one(Room.any(rng).echo(crowd.any(4 * RATE, rng), rng)) for _ in range(2000)])
        self._hums = Shelf([_mean_of_one(hum(4 * RATE, rng)) for _ in range(100)])
        knocks = [np.pad(make(rng), (2 * HOP, RATE // 10)) for make in (thump, thump, beep) * 1000]
        knocks = [mel_power(Room.any(rng).echo(knock, rng)) for knock in knocks]
        self._knocks = Shelf([knock / knock.sum(1).max() for knock in knocks])
        self.voices = len(self._said) * len(SPEEDS)

    def draw(self) -> Batch:
        rng = self._rng
        words, takes, turns = np.array(self._pairs()).T
        tokens, pairs = np.r_[takes, turns], len(words)
        speeds = np.tile(rng.integers(len(SPEEDS), size=pairs // WORDS_EACH).repeat(WORDS_EACH), 2)
        speeds[pairs:] += rng.choice([-1, 0, 1], pairs, p=[0.12, 0.76, 0.12])
        speeds = speeds.clip(0, len(SPEEDS) - 1)
        sounds = (tokens * len(SPEEDS) + speeds) * ROOMS + rng.integers(ROOMS, size=2 * pairs)
        power, in_word, in_any_word = self._spoken(sounds)
        power = self._through_microphones(power * self._colours(2 * pairs, 1.5) + self._background(pairs))
        return Batch(power, in_word, in_any_word, words, self._speaker_of[tokens] * len(SPEEDS) + speeds)

    def _pairs(self) -> list[tuple[int, int, int]]:
        rng, pairs = self._rng, []
        for speakers, count in self._groups:
            for said in (self._said[speaker] for speaker in rng.choice(speakers, count, replace=False)):
                words = list(said)
                for word in (words[index] for index in rng.choice(len(words), WORDS_EACH, replace=False)):
                    take = said[word][rng.integers(len(said[word]))]
                    # Another speaker's take teaches what doesn't matter in a word, which few repeats can't.
                    is_own = rng.random() < (0.65 if len(said[word]) > 1 else 0.1)
                    others = [each for each in (said if is_own else self._said_by_all)[word] if each != take] or [take]
                    pairs.append((self._numbers[word], take, others[rng.integers(len(others))]))
        return pairs

    def _spoken(self, sounds: np.ndarray) -> tuple[Floats, np.ndarray, np.ndarray]:
        """Each word at a wavering pace. Some of the turns have another word close before or after it."""
        rng, count = self._rng, len(sounds)
        lengths = self._lengths[sounds, None]
        waver = np.sin(np.arange(ROWS) / rng.uniform(4, 15, (count, 1)) + rng.uniform(0, 7, (count, 1)))
        pace = np.maximum(rng.lognormal(0, 0.14, (count, 1)), lengths / (ROWS - 10))
        rows = (pace * (1 + rng.uniform(0, 0.3, (count, 1)) * waver)).cumsum(1)
        rows -= rng.random((count, 1)) * (rows[:, -1:] - lengths)
        others = rng.integers(len(self._words), size=count)
        other_lengths, gaps = self._lengths[others, None], rng.uniform(0, 25, (count, 1))
        other_rows = np.where(rng.random((count, 1)) < 0.5, rows - lengths - gaps, rows + other_lengths + gaps)
        other_rows[(np.arange(count) < count // 2) | (rng.random(count) < 0.5)] = -1
        power = self._words.draw(sounds, rows) + self._words.draw(others, other_rows) * self._gains(count, -4, 4)
        in_word = (rows >= 0) & (rows < lengths)
        return power, in_word, in_word | ((other_rows >= 0) & (other_rows < other_lengths))

    def _background(self, pairs: int) -> Floats:
        rng, count, rows = self._rng, 2 * pairs, np.arange(ROWS)

        def some(shelf: Shelf, earliest: int, latest: int) -> Floats:
            return shelf.draw(rng.integers(len(shelf), size=count), rows + rng.integers(earliest, latest, (count, 1)))

        noise = some(self._noises, 0, 280) * np.concatenate([self._gains(pairs, -45, -10), self._gains(pairs, -32, -4)])
        for _ in range(2):
            noise += some(self._knocks, -ROWS - 40, 40) * self._gains(count, -15, 12)
        return noise + some(self._hums, 0, 280) * self._gains(count, -65, -28)

    def _through_microphones(self, power: Floats) -> Floats:
        """A take and its turn share a microphone. The turn may be much the quieter."""
        rng, pairs = self._rng, len(power) // 2
        highest = np.where(rng.random((pairs, 1, 1)) < 0.1, rng.integers(29, BANDS, (pairs, 1, 1)), BANDS)
        microphones = self._colours(pairs, 2.5) * (np.arange(BANDS) < highest)
        heard = power * np.concatenate([microphones, microphones])
        heard *= power.sum((1, 2), keepdims=True) / heard.sum((1, 2), keepdims=True)
        heard[pairs:] *= self._gains(pairs, -16, 0) ** rng.choice(np.float32([0, 0.3, 1]), (pairs, 1, 1))
        return heard * self._gains(2 * pairs, -2, 2)

    def _gains(self, count: int, least_db: float, most_db: float) -> Floats:
        return 10 ** (self._rng.uniform(least_db, most_db, (count, 1, 1)).astype(np.float32) / 10)

    def _colours(self, count: int, spread_db: float) -> Floats:
        ripples = np.cos(np.arange(1, 6)[:, None] * np.linspace(0, np.pi, BANDS)) / np.sqrt(np.arange(1, 6))[:, None]
        return 10 ** ((self._rng.normal(0, spread_db, (count, 1, 5)) @ ripples).astype(np.float32) / 10)


def _levelled(samples: Samples) -> Floats:
    power = mel_power(samples)
    return power / 10 ** (held_level(decibels(power.sum(1))) / 10)


def _mean_of_one(samples: Samples) -> Floats:
    power = mel_power(samples)
    return power / power.sum(1).mean()
