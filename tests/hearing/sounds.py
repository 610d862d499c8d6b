"""A made-up player in a quiet room, whose calls the recogniser is sure of."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pi_table.hearing import RATE

# Seconds, the pitch in Hz, and the first two formants, each as a glide through its values.
CALLS = {
    "dog": (0.30, (190, 240, 150), (300, 680, 620), (650, 1050, 1150)),
    "cow": (0.45, (130, 135, 115), (250, 300, 310), (1000, 800, 700)),
    "donkey": (0.45, (130, 125, 215, 225), (560, 560, 280, 280), (900, 900, 2300, 2300)),
    "goat": (0.40, (170, 175, 160), (300, 620, 620), (1700, 1900, 1850)),
    "cat": (0.45, (170, 210, 150), (280, 800, 330), (2200, 1400, 750)),
    "parrot": (0.35, (160, 155, 140), (800, 750, 450), (1200, 1200, 1400)),
}
ANIMALS = tuple(CALLS)


def voiced(seconds, pitch, first, second) -> np.ndarray:
    along = np.linspace(0, 1, int(seconds * RATE))

    def glide(values):
        return np.interp(along, np.linspace(0, 1, len(values)), values)

    harmonics = np.arange(1, 25)[:, None]
    hertz = harmonics * glide(pitch)
    gains = 1 / harmonics
    for formant in (glide(first), glide(second), 2700, 3600):
        gains = gains / np.hypot(1 - (hertz / formant) ** 2, 130 * hertz / formant**2)
    wave = (gains * np.sin(2 * np.pi * hertz.cumsum(1) / RATE)).sum(0) * np.interp(
        along, (0, 0.1, 0.8, 1), (0, 1, 1, 0)
    )
    return 0.08 * wave / wave.std()


@cache
def said(animal: str, take: int = 0) -> np.ndarray:
    """The bare call. Each take differs a little in length and pitch."""
    seconds, pitch, *formants = CALLS[animal]
    change = 1 + 0.04 * np.sin(2 * take)
    sound = voiced(seconds * change, np.divide(pitch, change), *formants)
    sound.flags.writeable = False  # it is shared
    return sound


def pause(seconds: float) -> np.ndarray:
    return np.zeros(int(seconds * RATE))


def thump() -> np.ndarray:
    time = np.arange(RATE // 10) / RATE
    return (
        0.3
        * np.exp(-time / 0.01)
        * (np.sin(2 * np.pi * 140 * time) + np.random.default_rng(0).normal(0, 0.3, len(time)))
    )


def in_room(*parts: np.ndarray) -> np.ndarray:
    sound = np.concatenate(parts)
    return (sound + np.random.default_rng(len(sound)).normal(0, 0.001, len(sound))).astype(np.float32)


def call(animal: str, take: int = 0) -> np.ndarray:
    """A take, between the thumps of a button's press and its release."""
    return in_room(thump(), pause(0.2), said(animal, take), pause(0.2), thump())


def turn(animals: Sequence[str]) -> np.ndarray:
    """These calls, or a silence, and then a button's thump."""
    calls = [part for count, animal in enumerate(animals) for part in (said(animal, 2 + count), pause(0.15))]
    return in_room(pause(0.25), *(calls or [pause(0.6)]), thump())


def noisy(sound: np.ndarray) -> np.ndarray:
    """With a hiss 9 dB under the player, in which strict ears are seldom sure."""
    return (sound + np.random.default_rng(0).normal(0, 0.03, len(sound))).astype(np.float32)
