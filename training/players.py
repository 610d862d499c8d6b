"""A speaker from the corpora at a simulated table, with six words for calls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pi_table.games.tango.cards import ANIMALS
from pi_table.hearing.spectrum import RATE, Samples
from training.corpora import Speaker
from training.room import Crowd, Room, add, beep, faster, gain, hum, thump, unit

CALL_LEVEL = 0.02
LEVEL_SPREAD_DB = 2.5


@dataclass(frozen=True)
class Setting:
    room: Room
    takes: int
    snr_db: float  # the usual call over the crowd
    snr_of_takes_db: float


class Player:
    """No recording that is a take is ever used in a turn."""

    def __init__(self, speaker: Speaker, words: Sequence[str], setting: Setting, crowd: Crowd, rng: Generator) -> None:
        self.speaker, self.setting, self._crowd, self._rng = speaker, setting, crowd, rng
        self.words = dict(zip(ANIMALS, words, strict=False))
        unused = {word: list(rng.permutation(len(speaker.words[word]))) for word in words}
        self._takes = {
            animal: [speaker.words[word][unused[word].pop()] for _ in range(setting.takes) if unused[word]]
            for animal, word in self.words.items()
        }
        self._spare = {animal: [speaker.words[word][at] for at in unused[word]] for animal, word in self.words.items()}
        self.animals = [animal for animal, spare in self._spare.items() if spare]  # those that can be called

    def takes(self) -> Iterator[tuple[str, int, Samples]]:
        for animal, takes in self._takes.items():
            for number, said in enumerate(takes):
                before, after = (self._rng.uniform(0.1, 0.6, 2) * RATE).astype(int)
                length = before + len(said) + after
                thumps = [0, length - RATE // 20]
                call = said * gain(self._rng.normal(0, LEVEL_SPREAD_DB))
                yield animal, number, self._heard([(call, before)], thumps, length, self.setting.snr_of_takes_db)

    def calls(self, animal: str, count: int) -> list[Samples]:
        """Different recordings, as far as there are any."""
        order = self._rng.permutation(len(self._spare[animal]))
        return [self._spare[animal][at] for at in np.resize(order, count)]

    def spend(self, animal: str) -> Samples:
        """A recording that no later turn will use."""
        return self._spare[animal].pop()

    def unlearnt_word(self) -> Samples:
        others = [said for word, said in self.speaker.words.items() if word not in self.words.values()]
        return pick(pick(others, self._rng), self._rng)

    def remark(self) -> list[Samples]:
        return [np.concatenate([self.unlearnt_word() for _ in range(self._rng.integers(1, 4))])]

    def turn(self, said: Sequence[Samples], seconds: float = 2, cut_off: float = 0) -> Samples:
        """The card's beep, these sounds and two thumps. It lasts longer if need be, or ends early by `cut_off`."""
        rng, parts, at = self._rng, [], 0
        for sound in said:
            parts.append((faster(sound, rng.uniform(0.97, 1.03)) * gain(rng.normal(0, LEVEL_SPREAD_DB)), at))
            at += len(parts[-1][0]) + int(rng.uniform(0, 0.3) * RATE)
        length = max(int(seconds * RATE), at + RATE // 5)
        start = int(rng.integers(RATE // 10, length - at))
        parts = [(sound, start + at) for sound, at in parts]
        if cut_off and parts:
            length = parts[-1][1] + int(len(parts[-1][0]) * (1 - cut_off))
        parts.append((beep(rng) * gain(rng.uniform(-15, 5)), 0))
        return self._heard(parts, rng.integers(length, size=2), length, self.setting.snr_db)

    def _heard(self, parts: list[tuple[Samples, int]], thumps: Sequence[int], length: int, snr_db: float) -> Samples:
        rng, room = self._rng, self.setting.room
        near = np.zeros(length, np.float32)
        for sound, at in [*parts, *((thump(rng) * gain(rng.uniform(3, 20)), at) for at in thumps)]:
            add(near, room.echo(sound, rng), at)
        crowd = self._crowd.laughter(length, rng) if rng.random() < 0.5 else self._crowd.any(length, rng)
        noise = unit(room.echo(crowd, rng)[:length]) * gain(-snr_db) + hum(length, rng) * gain(-50)
        return np.clip(CALL_LEVEL * (near + noise), -1, 1)


def pick(among: Sequence, rng: Generator):
    return among[rng.integers(len(among))]


def most_said(speaker: Speaker, rng: Generator) -> list[str]:
    """A word for each animal, by lot among those that are said most often."""
    words = [str(word) for word in rng.permutation(list(speaker.words))]
    return sorted(words, key=lambda word: -min(len(speaker.words[word]), 4))[: len(ANIMALS)]


def drawn_out(samples: Samples, stretch: float) -> Samples:
    """Longer at the same pitch, by overlapping pieces where their waves agree."""
    size, step, leeway = 480, 240, 120
    source = np.pad(samples, (leeway, 2 * size + 2 * leeway))
    sound, at = np.zeros(int(len(samples) * stretch), np.float32), leeway - step
    for place in range(0, len(sound), step):
        earliest, follows = int(place / stretch), source[at + step : at + step + size]
        at = earliest + int(np.correlate(source[earliest : earliest + size + 2 * leeway], follows).argmax())
        add(sound, source[at : at + size] * np.hanning(size), place)
    return sound
