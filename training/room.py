"""What a party does to a call: echo, chatter, laughter, buttons and the table's beeps."""

from dataclasses import dataclass

import numpy as np
import soxr
from numpy.random import Generator
from scipy.signal import fftconvolve, lfilter

from pi_table.hearing.spectrum import RATE, Samples


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def unit(samples: np.ndarray) -> Samples:
    return (samples / (samples.std() + 1e-9)).astype(np.float32)


def faster(samples: Samples, speed: float) -> Samples:
    """And so higher, as from a smaller throat."""
    return soxr.resample(samples, RATE * speed, RATE, "LQ")


def add(sound: Samples, part: Samples, at: int) -> None:
    """As much of the part as falls within the sound."""
    part, at = part[max(0, -at) :], max(0, at)
    sound[at : at + len(part)] += part[: max(0, len(sound) - at)]


@dataclass(frozen=True)
class Room:
    rt60: float  # seconds for an echo to fall by 60 dB
    direct_db: float  # the direct sound over its echo

    @staticmethod
    def any(rng: Generator) -> "Room":
        return Room(rng.uniform(0.15, 0.8), rng.uniform(-6, 15))

    def echo(self, samples: Samples, rng: Generator) -> Samples:
        """From a new place each time, and with the same energy."""
        time = np.arange(int(0.7 * self.rt60 * RATE)) / RATE
        tail = rng.standard_normal(len(time)) * 1000 ** (-time / self.rt60) * (time > rng.uniform(0.002, 0.015))
        tail = lfilter([1], [1, -rng.uniform(0, 0.5)], tail)
        response = (tail * gain(-self.direct_db) / np.linalg.norm(tail)).astype(np.float32)
        response[0] = 1
        heard = fftconvolve(samples, response)
        return heard * (np.linalg.norm(samples) / (np.linalg.norm(heard) + 1e-9))


@dataclass(frozen=True)
class Crowd:
    talk: list[Samples]
    laughs: list[Samples]

    def babble(self, length: int, rng: Generator, talkers: int = 4) -> Samples:
        sound = np.zeros(length, np.float32)
        for _ in range(talkers):
            at = -int(rng.integers(RATE))
            while at < length:
                add(sound, sentence := self.talk[rng.integers(len(self.talk))], at)
                at += len(sentence)
        return unit(sound)

    def laughter(self, length: int, rng: Generator) -> Samples:
        sound = np.zeros(length, np.float32)
        at = -int(rng.integers(RATE // 3))
        while at < length:
            add(sound, laugh := faster(self.laughs[rng.integers(len(self.laughs))], rng.uniform(0.8, 1.4)), at)
            at += len(laugh) + int(rng.integers(RATE))
        return unit(sound)

    def any(self, length: int, rng: Generator) -> Samples:
        match rng.choice(["babble", "laughter", "hum"], p=[0.5, 0.35, 0.15]):
            case "babble":
                return self.babble(length, rng, int(rng.integers(1, 7)))
            case "laughter":
                return self.laughter(length, rng)
        return hum(length, rng)


def hum(length: int, rng: Generator) -> Samples:
    """Anything from a hiss to a rumble."""
    return unit(lfilter([1], [1, -rng.uniform(0, 0.99)], rng.standard_normal(length)))


def thump(rng: Generator) -> Samples:
    """A button's click, and the ring of the box under it. Its peak is one."""
    time = np.arange(RATE // 5) / RATE
    rings = [np.sin(2 * np.pi * hertz * time) * rng.random() for hertz in np.exp(rng.uniform(4, 6.8, 2))]
    click = hum(len(time), rng) * np.exp(-time / rng.uniform(0.002, 0.025)) * gain(rng.uniform(-20, 5))
    sound = sum(rings) * np.exp(-time / rng.uniform(0.005, 0.04)) + click
    return (sound / np.abs(sound).max()).astype(np.float32)


def beep(rng: Generator) -> Samples:
    """Like the table's sounds for a card, a tap and the last moment. Its peak is about one."""
    length = int(rng.uniform(0.03, 0.09) * RATE)
    hertz = rng.uniform(300, 1300) * np.linspace(1, rng.choice([1, rng.uniform(0.6, 2.2)]), length)
    phase = 2 * np.pi * hertz.cumsum() / RATE
    wave = np.sin(phase) + sum(rng.uniform(0, 0.3) * np.sin(harmonic * phase) for harmonic in (2, 3))
    return (wave * np.linspace(1, 0, length)).astype(np.float32)
