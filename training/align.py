"""Finds the words in speechocean762's sentences, by forced alignment. Nothing else of the aligner reaches our weights.

python -m training.align OCEAN
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile
import torch
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

from pi_table.hearing.spectrum import RATE
from training.corpora import ALIGNMENT, DIGITS, sentences

ALIGNER = "facebook/wav2vec2-base-960h"
STEP = 320  # samples from one of the aligner's frames to the next
LONGEST_ONSET, LONGEST_DECAY = 7, 18  # frames that a word may have before its first letter and after its last


def letter_frames(scores: np.ndarray, letters: list[int]) -> list[np.ndarray]:
    """The frames of each letter on the likeliest CTC path. Even states are blanks."""
    states = np.zeros(2 * len(letters) + 1, int)
    states[1::2] = letters
    may_skip = np.r_[False, False, states[2:] != states[:-2]]
    best = np.r_[0.0, np.full(len(states) - 1, -np.inf)]
    steps = []
    for frame in scores[:, states]:
        ways = np.stack([best, np.r_[-np.inf, best[:-1]], np.where(may_skip, np.roll(best, 2), -np.inf)])
        steps.append(ways.argmax(0))
        best = ways.max(0) + frame
    path = [len(states) - 2 + int(best[-2:].argmax())]
    for step in steps[:0:-1]:
        path.append(path[-1] - step[path[-1]])
    return [np.flatnonzero(np.array(path[::-1]) == state) for state in range(1, len(states), 2)]


def word_spans(samples: np.ndarray, words: list[str], frames: list[np.ndarray]) -> list[tuple[str, int, int]]:
    """Neighbours are parted at the quietest moment between their letters."""
    power = np.square(samples[: len(samples) // STEP * STEP]).reshape(-1, STEP).mean(1)
    firsts = np.cumsum([0, *(len(word) + 1 for word in words)])
    cores = [(frames[first][0], frames[following - 2][-1] + 1) for first, following in pairwise(firsts)]
    cuts = []
    for (_, end), (start, _) in pairwise(cores):
        earliest = max(end, start - LONGEST_ONSET)
        cuts.append(earliest + power[earliest : start + 1].argmin())
    return [
        (word, int(max(before, start - LONGEST_ONSET)) * STEP, int(min(after, end + LONGEST_DECAY)) * STEP)
        for word, (start, end), (before, after) in zip(words, cores, pairwise([0, *cuts, len(power)]), strict=True)
    ]


def main(ocean: Path) -> None:
    torch.set_num_threads(1)
    processor, model = Wav2Vec2Processor.from_pretrained(ALIGNER), Wav2Vec2ForCTC.from_pretrained(ALIGNER)
    wanted = sentences(ocean, "train") + [each for each in sentences(ocean, "test") if set(each.words) <= DIGITS]
    found = {}
    for sentence in wanted:
        samples = soundfile.read(sentence.path, dtype="float32")[0]
        # Few lengths, since each new one makes torch prepare its kernels again.
        padded = np.pad(samples, (0, -len(samples) % (RATE // 4)))
        with torch.inference_mode():
            heard = model(processor(padded, sampling_rate=RATE, return_tensors="pt").input_values)
        scores = heard.logits[0, : len(samples) // STEP].log_softmax(-1).numpy()
        letters = processor.tokenizer.convert_tokens_to_ids(list("|".join(sentence.words)))
        found[sentence.path.stem] = word_spans(samples, sentence.words, letter_frames(scores, letters))
        if len(found) % 100 == 0:
            print(f"{len(found)} of {len(wanted)} sentences")
    ALIGNMENT.parent.mkdir(parents=True, exist_ok=True)
    ALIGNMENT.write_text(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
