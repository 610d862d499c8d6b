"""`make voice-check`: has Whisper listen to the clips as shipped, and measures their loudness and peaks."""

import argparse
import sys
from pathlib import Path

from pi_table.views.kit.script import CLIPS, clip_texts
from voice import audio, calls
from voice.scoring import Score, error_rate, score
from voice.whisper import CODES, Whisper

MOST_ERRORS = {"en": 0.10}
LABEL_WORDS = 2  # a line no longer than this gives Whisper no context, and is also counted apart
WORST = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=CODES, help="check only this language")
    parser.add_argument("--whisper", default="small", help="the size of Whisper that listens (default: small)")
    parser.add_argument("--window", type=int, choices=(10, 20, 30), default=10, help="seconds that Whisper is given")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="transcribe only every Nth line")
    parser.add_argument("--clips", type=Path, default=CLIPS, help="the folder to check")
    options = parser.parse_args()
    if options.every < 1:
        parser.error("--every must be 1 or more")
    whisper, faults = Whisper(options.whisper, options.window), []
    for language in [options.language] if options.language else CODES:
        files = {name: options.clips / language / f"{name}.opus" for name in sorted(clip_texts(language))}
        if missing := [name for name, file in files.items() if not audio.tag(file)]:
            sys.exit(f"{language}: {len(missing)} clips are missing or broken, such as {missing[0]}. Run `make voice`.")
        faults += check_levels(files, language) + check_words(files, language, whisper, options.every)
    sys.exit("\n".join(f"FAILED {fault}" for fault in faults) or None)


def check_levels(files: dict[str, Path], language: str) -> list[str]:
    clips = {name: audio.decode(file) for name, file in files.items()}
    levels = {name: audio.loudness(samples) for name, samples in clips.items()}
    peaks = {name: audio.true_peak(samples) for name, samples in clips.items()}
    print(
        f"{language}: {len(clips)} clips, {sum(map(len, clips.values())) / audio.RATE:.0f} s,"
        f" {min(levels.values()):.1f} to {max(levels.values()):.1f} LUFS,"
        f" highest true peak {max(peaks.values()):.1f} dBTP, {sum(peak >= 0 for peak in peaks.values())} clipped"
    )
    return [
        f"{language}/{name}: {levels[name]:.1f} LUFS, true peak {peaks[name]:.1f} dBTP"
        for name in clips
        if abs(levels[name] - audio.LOUDNESS) > audio.TOLERANCE or peaks[name] > audio.CEILING
    ]


def check_words(files: dict[str, Path], language: str, whisper: Whisper, every: int) -> list[str]:
    texts = clip_texts(language)
    lines = [name for name in files if not name.startswith(calls.CLIPS)]
    print(f"  {whisper.name} listens to {len(lines[::every])}; {len(files) - len(lines)} animal calls are left out")
    heard = whisper.hear([files[name] for name in lines[::every]], language)
    scores = [score(name, texts[name], words, language) for name, words in zip(lines[::every], heard, strict=True)]
    _report("sentences", [each for each in scores if each.words > LABEL_WORDS])
    _report("one or two words", [each for each in scores if each.words <= LABEL_WORDS])
    _report("all", scores)
    for each in sorted((each for each in scores if each.errors), key=lambda each: -each.errors)[:WORST]:
        print(f"  {each.errors} wrong in {each.name}: {each.text!r} heard as {each.heard[:160]!r}")
    if language in MOST_ERRORS and error_rate(scores) > MOST_ERRORS[language]:
        return [f"{language}: {error_rate(scores):.1%} word errors, over {MOST_ERRORS[language]:.0%}"]
    return []


def _report(kind: str, scores: list[Score]) -> None:
    errors, words = sum(each.errors for each in scores), sum(each.words for each in scores)
    print(f"  {kind:17}{error_rate(scores):6.1%} word errors: {errors} in {words} words, {len(scores)} lines")


if __name__ == "__main__":
    main()
