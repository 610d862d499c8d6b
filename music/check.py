"""`make music-check`: has Whisper listen to the English voice alone, and over each piece at its loudest setting."""

import argparse
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from pi_table.app.outputs.to_play import LOUDEST
from pi_table.devices.music import DUCKED, FADE_OUT_US, FULL
from pi_table.games.inputs import SECOND
from pi_table.views.kit import tunes
from pi_table.views.kit.script import CLIPS, clip_texts
from voice import audio, calls
from voice.scoring import error_rate, score
from voice.whisper import Whisper

MOST_ADDED = 0.02  # to the share of words that are wrong
AROUND_S = 0.4  # of music before and after the line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, choices=range(1, 51), default=4, metavar="N", help="only every Nth line")
    texts = clip_texts("en")
    names = [name for name in sorted(texts) if not name.startswith(calls.CLIPS)][:: parser.parse_args().every]
    whisper, rates = Whisper("small", window=10), {}
    pieces = {tune.name: audio.decode(tunes.file_of(tune)) for tune in (tunes.TANGO, tunes.SNEAK)}
    for title, music in {"no music": audio.silence(60), **pieces}.items():
        with TemporaryDirectory() as folder:
            files, rng = [Path(folder, f"{name}.wav") for name in names], Random(1)
            for name, file in zip(names, files, strict=True):
                soundfile.write(file, over(music, audio.decode(CLIPS / "en" / f"{name}.opus"), rng), audio.RATE)
            heard = whisper.hear(files, "en")
        scores = [score(name, texts[name], words, "en") for name, words in zip(names, heard, strict=True)]
        rates[title] = error_rate(scores)
        errors, words = sum(each.errors for each in scores), sum(each.words for each in scores)
        print(f"{title:9}{rates[title]:6.1%} word errors: {errors} in {words} words, {len(scores)} lines")
    if max(rates.values()) > rates["no music"] + MOST_ADDED:
        sys.exit("FAILED: the music makes the voice harder to understand")


def over(music: audio.Samples, line: audio.Samples, rng: Random) -> audio.Samples:
    """Anywhere in the piece, which begins to duck only as the line begins."""
    line = np.pad(line, round(AROUND_S * audio.RATE))
    start, seconds = rng.randrange(len(music) - len(line)), np.arange(len(line)) / audio.RATE
    share = np.interp(seconds, (AROUND_S, AROUND_S + FADE_OUT_US / SECOND), (1, DUCKED / FULL))
    return LOUDEST * (line + share * music[start : start + len(line)])


if __name__ == "__main__":
    main()
