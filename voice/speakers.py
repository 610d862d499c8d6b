"""Who reads the lines. `plan` is quick and says all that decides how a line will sound; `say` is slow."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig

from voice import accent, audio, models
from voice.instrument import NOISE, instrument
from voice.wording import spoken

PAUSE = 0.28  # seconds between the sentences of a line
FOREIGN = {  # phonemes for the words that a voice would read by the wrong language's rules
    "en": {"Språk": "spɹˈɔːk", "Epleslang": "ˈɛpləslˌʌŋ"},
    "nb": {"Language": "lˈɛŋvɪtʃ"},
}


@dataclass
class Piper:
    """A Piper voice in its own language."""

    name: str
    language: str
    slowness: float = 1.05

    def plan(self, text: str) -> object:
        return self._words(text), self.slowness

    def say(self, text: str) -> audio.Samples:
        config = SynthesisConfig(length_scale=self.slowness, noise_scale=0.5)
        chunks = (
            chunk for sentence in _sentences(self._words(text)) for chunk in self._voice.synthesize(sentence, config)
        )
        return _join([audio.trim(audio.resample(chunk.audio_float_array, chunk.sample_rate)) for chunk in chunks])

    def _words(self, text: str) -> str:
        text = spoken(text, self.language)
        for word, phonemes in FOREIGN[self.language].items():
            text = re.sub(rf"\b{word}\b([.,!?]?)", rf"[[{phonemes}\1]]", text)
        return text

    @cached_property
    def _voice(self) -> PiperVoice:
        model, settings = models.fetch(self.name)
        return PiperVoice(session=models.session(model), config=PiperConfig.from_dict(settings))


class StandIn:
    """The English voice, led through Norwegian sound by sound."""

    name = f"stand-in: {models.ENGLISH} with Norwegian phonemes"

    def plan(self, text: str) -> object:
        return accent.notes(spoken(text, "nb")), accent.SLOWNESS, NOISE

    def say(self, text: str) -> audio.Samples:
        return _join(
            [instrument().play(accent.notes(each), accent.SLOWNESS) for each in _sentences(spoken(text, "nb"))]
        )


Speaker = Piper | StandIn


def _sentences(text: str) -> list[str]:
    return re.split(r"(?:(?<=[.!?])|(?<=[.!?]\]\])) ", text)


def _join(sentences: list[audio.Samples]) -> audio.Samples:
    return np.concatenate([part for sentence in sentences for part in (audio.silence(PAUSE), sentence)][1:])
