"""Whisper as a listener, in 8-bit integers. Its model and what it has heard are kept in build/voice."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import ctranslate2
import numpy as np
from transformers import WhisperProcessor

from voice import audio, models

CACHE = Path(__file__).parents[1] / "build" / "voice"
RATE = 16_000
CODES = {"en": "en", "nb": "no"}
LEAD = 0.2  # seconds of silence before the clip
TAIL = 4  # and about this many, or more, after it


class Whisper:
    def __init__(self, size: str, window: int) -> None:
        """`window` is in seconds. Whisper learned on 30, which takes three times as long as 10."""
        self._window = window
        self.name = f"openai/whisper-{size}"
        self._folder = CACHE / f"whisper-{size}"

    def hear(self, files: list[Path], language: str) -> list[str]:
        notes = [self._note(file, language) for file in files]
        if unheard := {note: file for note, file in zip(notes, files, strict=True) if not note.exists()}:
            processor = WhisperProcessor.from_pretrained(self.name)
            transcribe = partial(_transcribe, processor, self._model(), self._window, language)
            with ThreadPoolExecutor(models.WORKERS) as pool:
                for note, heard in zip(unheard, pool.map(transcribe, unheard.values()), strict=True):
                    note.write_text(heard, encoding="utf-8")
        return [note.read_text(encoding="utf-8") for note in notes]

    def _note(self, file: Path, language: str) -> Path:
        return self._folder / f"{language}-{self._window}-{hashlib.sha256(file.read_bytes()).hexdigest()}.txt"

    def _model(self) -> ctranslate2.models.Whisper:
        folder = str(self._folder / "model")
        if not ctranslate2.contains_model(folder):
            ctranslate2.converters.TransformersConverter(self.name).convert(folder, quantization="int8", force=True)
        return ctranslate2.models.Whisper(folder, compute_type="int8", inter_threads=models.WORKERS, intra_threads=1)


def _transcribe(
    processor: WhisperProcessor, model: ctranslate2.models.Whisper, window: int, language: str, file: Path
) -> str:
    """One clip alone, greedily, with the language given and no prompt."""
    samples = audio.resample(np.concatenate([audio.silence(LEAD), audio.decode(file)]), audio.RATE, RATE)
    seconds = max(window, len(samples) // RATE + TAIL)
    features = processor(samples, sampling_rate=RATE, return_tensors="np").input_features[..., : seconds * 100]
    start = ["<|startoftranscript|>", f"<|{CODES[language]}|>", "<|transcribe|>", "<|notimestamps|>"]
    (result,) = model.generate(ctranslate2.StorageView.from_array(features.copy()), [start], beam_size=1)
    return processor.decode(
        result.sequences_ids[0], skip_special_tokens=True, clean_up_tokenization_spaces=False
    ).strip()
