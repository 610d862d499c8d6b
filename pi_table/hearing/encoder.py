"""The network that describes a sound every 30 ms. training/encoder.py makes its weights."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from pi_table.hearing.spectrum import HOP, RATE, Floats, decibels

STRIDE = 3  # rows of the spectrum in a frame
FRAME_SECONDS = STRIDE * HOP / RATE
DILATIONS = (1, 1, 2, 2)
SOUND_SIZE, VOICE_SIZE = 48, 32
OUTLASTS_A_THUMP = 6  # frames
ENCODER = Path(__file__).with_name("encoder.npz")


@dataclass(frozen=True)
class Frames:
    """A row for each 30 ms."""

    sounds: Floats  # what is said, as a unit vector
    voices: Floats  # who says it, once summed over a call
    speech: Floats  # the chance that somebody near is speaking, as against a thump, a beep or the crowd
    power: Floats  # in mel bands

    def __len__(self) -> int:
        return len(self.speech)

    def __getitem__(self, span: slice) -> "Frames":
        return Frames(self.sounds[span], self.voices[span], self.speech[span], self.power[span])

    @property
    def levels(self) -> Floats:
        return decibels(self.power.sum(1))

    def voice(self, spans: NDArray[np.bool_] | None = None) -> Floats:
        """Of them all, or of the frames that each row of `spans` marks."""
        return _unit(_summed(self.voices, spans))

    def timbre(self, spans: NDArray[np.bool_] | None = None) -> Floats:
        """The shape of the mean spectrum, in dB."""
        power = _summed(self.power, spans)
        spectrum = decibels(power + 1e-4 * power.sum(-1, keepdims=True))
        shape: Floats = spectrum - spectrum.mean(-1, keepdims=True)
        return shape


def _summed(rows: Floats, spans: NDArray[np.bool_] | None) -> Floats:
    sums: Floats = rows.sum(0) if spans is None else spans.astype(np.float32) @ rows
    return sums


@cache
def weights(path: Path) -> dict[str, Floats]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}


def compressed(power: Floats) -> Floats:
    """What the network is given, of power in which a call is about one."""
    return (decibels(power + np.float32(3e-6)) + np.float32(35)) / np.float32(15)


def encode(power: Floats, level: float) -> Frames:
    """`level` is how loud a call is expected to be."""
    power = power[: len(power) // STRIDE * STRIDE]
    picture = compressed(power / 10 ** (level / 10))[:, :, None]
    picture = _layer("edges", _patches(picture, (5, 5), (STRIDE, 2), (1, 2)))
    picture = _layer("shapes", _patches(picture, (3, 3), (1, 2), (1, 1)))
    state = _layer("bands", picture.reshape(len(picture), -1))
    for number, gap in enumerate(DILATIONS):
        padded = np.pad(state, ((gap, gap), (0, 0)))
        state = state + _layer(f"context{number}", np.hstack([padded[: -2 * gap], state, padded[2 * gap :]]))
    sounds, voices, speech = np.split(_layer("heads", state, -np.inf), [SOUND_SIZE, SOUND_SIZE + VOICE_SIZE], 1)
    power = power.reshape(len(state), STRIDE, -1).mean(1)
    speech = np.maximum((1 + np.tanh(speech[:, 0] / 2)) / 2, _stands_out(decibels(power.sum(1)), level))
    return Frames(_unit(sounds), voices, speech, power)


def _stands_out(levels: Floats, level: float) -> NDArray[np.bool_]:
    """The network takes a squeal for the crowd's laughter, so whatever is loud for long counts as speech too."""
    is_loud = levels > max(level - 8, float(np.percentile(levels, 25)) + 12)
    is_held = np.convolve(is_loud, np.ones(OUTLASTS_A_THUMP), "valid") == OUTLASTS_A_THUMP
    return np.convolve(is_held, np.ones(OUTLASTS_A_THUMP)) > 0


def _patches(picture: Floats, size: tuple[int, int], step: tuple[int, int], margin: tuple[int, int]) -> Floats:
    padded = np.pad(picture, [(margin[0],) * 2, (margin[1],) * 2, (0, 0)])
    windows = sliding_window_view(padded, (*size, picture.shape[2]))[:: step[0], :: step[1]]
    return windows.reshape(*windows.shape[:2], -1)


def _layer(name: str, inputs: Floats, least: float = 0) -> Floats:
    layers = weights(ENCODER)
    sums = inputs.reshape(-1, inputs.shape[-1]) @ layers[name] + layers[f"{name}_bias"]
    return np.maximum(sums, np.float32(least)).reshape(*inputs.shape[:-1], -1)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return unit
