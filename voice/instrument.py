"""The English voice taken apart, so that it can be played sound by sound, also on sounds that English lacks.

Piper's model is an encoder, which gives each phoneme a sound and a length, and a decoder, which makes audio of a
row of such sounds. Between the two, sounds can be mixed and lengths changed.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import onnx

from voice import audio, models

ENCODED = ["/enc_p/Split_output_0", "/enc_p/Split_output_1", "/Exp_output_0"]  # mean, log of spread, frames
FRAMES, MASK = "/Add_output_0", "/Cast_2_output_0"
HOP = 256  # samples a frame
NOISE = 0.2


class Note(NamedTuple):
    """One sound in English phonemes. "i|u" mixes equally long ways to say it, and "pˈ(uː)l" takes it from a word."""

    english: str
    shortest_ms: float = 0
    longest_ms: float = 1000


class _Way(NamedTuple):
    before: str
    sound: str
    after: str

    @classmethod
    def parse(cls, way: str) -> "_Way":
        return cls(*re.split(r"[()]", way)) if "(" in way else cls("", way, "")


def _spans(ways: list[_Way]) -> list[slice]:
    """Where each sound is in what the encoder gives, which is a start mark, then a blank and a symbol by turns."""
    edges = np.cumsum([1, *(2 * len(way.sound) for way in ways)])
    return [slice(*pair) for pair in pairwise(edges)]


class Instrument:
    def __init__(self) -> None:
        file, settings = models.fetch(models.ENGLISH)
        self._ids, self._rate = settings["phoneme_id_map"], settings["audio"]["sample_rate"]
        model = onnx.load(file)
        for name in (*ENCODED, FRAMES, MASK):
            model.graph.value_info.append(onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [None] * 3))
        part = onnx.utils.Extractor(model).extract_model
        self._encoder = models.session(part(["input", "input_lengths", "scales"], ENCODED).SerializeToString())
        self._borrow = cache(self._borrow)
        self._decoder = models.session(part([FRAMES, MASK], ["output"]).SerializeToString())

    def play(self, notes: Sequence[Note], slowness: float = 1) -> audio.Samples:
        ways = [[_Way.parse(way) for way in note.english.split("|")] for note in notes]
        readings = [self._read([way[n % len(way)] for way in ways]) for n in range(max(map(len, ways)))]
        sounds, frames = (np.mean(each, axis=0) for each in zip(*readings, strict=True))
        frames, frame_ms = np.ceil(frames * slowness), 1000 * HOP / self._rate
        for note, span in zip(notes, _spans([way[0] for way in ways]), strict=True):
            length = frames[span].sum() * frame_ms
            frames[span] *= np.clip(length, note.shortest_ms, note.longest_ms) / length
        mean, spread = np.repeat(sounds, np.diff(np.cumsum(frames).round().astype(int), prepend=0), axis=2)
        row = mean + NOISE * np.exp(spread) * np.random.default_rng(0).standard_normal(mean.shape, np.float32)
        (samples,) = self._decoder.run(None, {FRAMES: row[None], MASK: np.ones((1, 1, row.shape[1]), np.float32)})
        return audio.trim(audio.resample(samples.ravel(), self._rate))

    def _read(self, ways: list[_Way]) -> tuple[audio.Samples, audio.Samples]:
        sounds, frames = self._encode("".join(way.sound for way in ways))
        for way, span in zip(ways, _spans(ways), strict=True):
            if way.before or way.after:
                sounds[..., span] = self._borrow(way)
        return sounds, frames

    def _borrow(self, way: _Way) -> audio.Samples:
        start = 1 + 2 * len(way.before)
        return self._encode("".join(way))[0][..., start : start + 2 * len(way.sound)]

    def _encode(self, phonemes: str) -> tuple[audio.Samples, audio.Samples]:
        ids = [self._ids[symbol][0] for symbol in "_".join(f"^{phonemes}$")]
        inputs = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": np.float32([0, 1, 0])}
        mean, spread, frames = self._encoder.run(None, inputs)
        return np.concatenate([mean, spread]), frames.ravel()


@cache
def instrument() -> Instrument:
    return Instrument()
