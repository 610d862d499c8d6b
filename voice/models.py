"""Piper's voices, fetched by name from the Hugging Face hub."""

import json
import os
from pathlib import Path
from typing import Any

import onnxruntime
from huggingface_hub import hf_hub_download

ENGLISH = "en_US-ljspeech-medium"
NORWEGIAN = "no_NO-talesyntese-medium"
WORKERS = min(4, os.cpu_count() or 1)  # clips worked on at once


def fetch(name: str) -> tuple[Path, dict[str, Any]]:
    """The model's file and its settings. Raises OSError if they can't be had."""
    locale, speaker, quality = name.split("-")
    stem = f"{locale.partition('_')[0]}/{locale}/{speaker}/{quality}/{name}"
    settings, model = (Path(hf_hub_download("rhasspy/piper-voices", stem + end)) for end in (".onnx.json", ".onnx"))
    return model, json.loads(settings.read_text(encoding="utf-8"))


def session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each worker has a clip of its own
    return onnxruntime.InferenceSession(model, options)
