"""The recordings, as people who say words, and who may be used for what."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
import soxr

from pi_table.hearing.spectrum import HOP, RATE, Samples, decibels, held_level, mel_power

Use = Literal["train", "tune", "report"]

ALIGNMENT = Path(__file__).parent.parent / "build/hearing/alignment.json"
ADULTS: dict[Use, range] = {"train": range(1, 15), "tune": range(15, 21), "report": range(21, 31)}
LAUGHS: dict[Use, tuple[str, ...]] = {
    "train": ("Laugh-female.wav", "Laugh-male1.wav"),
    "tune": ("Laugh-female.wav", "Laugh-male1.wav"),
    "report": ("Laugh-male2.wav", "Laugh-male3.mp3"),
}
CALL_WORDS = frozenset({"no", "yes", "up", "ok", "two", "left"})  # vowel-heavy, like the calls
TUNING_WORDS = frozenset({"one", "six", "right", "down", "open", "move", "stop", "next"})
DIGITS = frozenset({"ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE"})
DIGITS_TO_TUNE = 14  # a child of the training part who reads this many is kept for tuning
SHORTEST_WORD = int(0.18 * RATE)


@dataclass(frozen=True)
class Speaker:
    name: str
    words: dict[str, list[Samples]]

    def saying(self, words: frozenset[str]) -> "Speaker":
        return Speaker(self.name, {word: said for word, said in self.words.items() if word in words})

    def without(self, words: frozenset[str]) -> "Speaker":
        return self.saying(frozenset(self.words) - words)


@dataclass(frozen=True)
class Sentence:
    path: Path
    speaker: str
    age: int
    words: list[str]


@dataclass(frozen=True)
class Corpora:
    """Clones of the two repositories, and the folder that holds Scratch's laughs."""

    arabic: Path
    ocean: Path
    scratch: Path

    def adults(self, use: Use) -> list[Speaker]:
        folders = sorted(folder for folder in (self.arabic / "dataset").iterdir() if folder.is_dir())
        return [
            Speaker(
                f"arabic {number}",
                {word.name: [bare(read(path)) for path in sorted(word.glob(f"{number:08}_*.wav"))] for word in folders},
            )
            for number in ADULTS[use]
        ]

    def readers(self, use: Use) -> list[Speaker]:
        """Children and adults, with each word cut out of its sentence."""
        spans = json.loads(ALIGNMENT.read_text())
        words: dict[str, dict[str, list[Samples]]] = defaultdict(lambda: defaultdict(list))
        for sentence in self.sentences(use):
            if sentence.path.stem in spans:
                samples = read(sentence.path)
                for word, start, end in spans[sentence.path.stem]:
                    if end - start >= SHORTEST_WORD and len(said := bare(samples[start:end])) >= SHORTEST_WORD:
                        words[sentence.speaker][word].append(said)
        return [Speaker(f"ocean {name}", dict(said)) for name, said in words.items()]

    def sentences(self, use: Use) -> list[Sentence]:
        if use == "report":
            return sentences(self.ocean, "test")
        found = sentences(self.ocean, "train")
        digits: dict[str, int] = defaultdict(int)
        for sentence in found:
            digits[sentence.speaker] += len(sentence.words) * (set(sentence.words) <= DIGITS)
        return [each for each in found if (digits[each.speaker] >= DIGITS_TO_TUNE) == (use == "tune")]

    def talk(self) -> list[Samples]:
        """Sentences to make babble of."""
        return [bare(read(sentence.path)) for sentence in self.sentences("train")[::4]]

    def laughs(self, use: Use) -> list[Samples]:
        return [bare(read(self.scratch / name)) for name in LAUGHS[use]]


def sentences(ocean: Path, part: Literal["train", "test"]) -> list[Sentence]:
    def table(name: str) -> dict[str, str]:
        return dict(line.split(maxsplit=1) for line in (ocean / part / name).read_text().splitlines())

    paths, speakers, ages = table("wav.scp"), table("utt2spk"), table("spk2age")
    return [
        Sentence(ocean / paths[key], speakers[key], int(ages[speakers[key]]), text.split())
        for key, text in table("text").items()
    ]


def read(path: Path) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return samples.mean(1) if rate == RATE else soxr.resample(samples.mean(1), rate, RATE)


def bare(samples: Samples) -> Samples:
    """Without the silence around it or a click at its ends, and with a mean square of one."""
    levels = decibels(mel_power(samples).sum(1))
    top = held_level(levels)
    loud = np.flatnonzero(levels >= np.clip(np.percentile(levels, 10) + 10, top - 30, top - 18))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 18) + 1)
    word = loud if len(samples) > 1.1 * RATE else max(runs, key=lambda run: (10 ** (levels[run] / 10)).sum())
    cut = samples[max(0, word[0] - 1) * HOP : (word[-1] + 2) * HOP]
    fade = np.minimum(1, np.minimum(np.arange(len(cut)), np.arange(len(cut))[::-1]) / HOP)
    return (cut * fade / cut.std()).astype(np.float32)
