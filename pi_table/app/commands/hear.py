"""`pi-table hear`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import click
import msgspec
import numpy as np
import soundfile
import soxr

from pi_table.games.tango.cards import ANIMALS
from pi_table.hearing import RATE, Caller, Samples, verdict
from pi_table.hearing.caller import LONGEST_SECONDS
from pi_table.storage.files import FileError, printable, read_text
from pi_table.table.record import tidy

RATES = range(8000, 384_001)
EXAMPLE = '{"file": "7.wav", "owed": ["dog", "dog"]}'
UNKNOWN_LENGTH = 0x7FFF_0000  # or more, from a recorder that wrote to a pipe


class RecordedTurn(msgspec.Struct):
    """A line of turns.jsonl."""

    file: Annotated[str, msgspec.Meta(min_length=1)]
    owed: list[str]


def tell(folder: Path, as_json: bool, is_strict: bool) -> None:
    if not folder.is_dir():
        raise FileError(folder, "there is no such folder")
    if not (turns := list(_turns(folder / "turns.jsonl"))):
        raise FileError(folder / "turns.jsonl", f"lists no turns. Write a line for each, like {EXAMPLE}")
    caller = _caller(folder / "calls")
    # All before any is printed, so that a refused folder gives no opinions.
    opinions = [caller.judge(_sound(folder / turn.file.strip().replace("\\", "/")), turn.owed) for turn in turns]
    for turn, heard in zip(turns, opinions, strict=True):
        opinion = verdict(heard, is_challenged=not is_strict)
        line = (
            json.dumps({"file": turn.file, "owed": turn.owed, "opinion": opinion})
            if as_json
            else printable(f"{opinion:6}  {turn.file}, which owed {' '.join(turn.owed) or 'silence'}")
        )
        click.echo(line.encode())


def _turns(path: Path) -> Iterator[RecordedTurn]:
    for number, line in enumerate(read_text(path).rstrip("\x1a").split("\n"), 1):
        if not line.strip():
            continue
        try:
            turn = msgspec.json.decode(line.strip(), type=RecordedTurn)
        except (msgspec.DecodeError, RecursionError) as error:
            raise FileError(path, f"line {number}: {error}. Write a line for each turn, like {EXAMPLE}") from None
        if unknown := [name for name in turn.owed if tidy(name) not in ANIMALS]:
            raise FileError(path, f"line {number}: {unknown[0][:60]!r} is not one of {', '.join(ANIMALS)}")
        yield RecordedTurn(turn.file, list(map(tidy, turn.owed)))


def _caller(folder: Path) -> Caller:
    if not folder.is_dir():
        raise FileError(folder, "there is no such folder. It holds the player's takes, such as dog-1.wav")
    caller = Caller()
    takes = [path for path in folder.iterdir() if path.suffix.lower() == ".wav" and not path.name.startswith(".")]
    for number, path in enumerate(sorted(takes, key=lambda path: path.name.lower())):
        animal = tidy(path.stem).rstrip("0123456789-_ ()")
        if animal not in ANIMALS:
            raise FileError(path, f"name it like dog-1.wav, after one of {', '.join(ANIMALS)}")
        if not caller.learn(animal, number, _sound(path)):
            _warn(path, "it is silent, clipped or holds no clear call, and was left out")
    if not takes:
        _warn(folder, "it has no WAV files, so every opinion is unsure")
    for first, second in caller.alike():
        _warn(folder, f"{first} and {second} sound alike")
    return caller


def _warn(path: Path, reason: str) -> None:
    click.echo(printable(f"pi-table: {path}: warning: {reason}"), err=True)


def _sound(path: Path) -> Samples:
    try:
        with path.open("rb") as file, soundfile.SoundFile(file.fileno(), closefd=False) as sound:
            rate, lengths = sound.samplerate, re.search(r"data : (\d+) \(should be (\d+)\)", sound.extra_info)
            if rate not in RATES:
                raise FileError(path, f"has {rate} samples a second. Save it with {RATE}")
            if lengths and int(lengths[2]) < int(lengths[1]) < UNKNOWN_LENGTH:
                raise FileError(path, "is cut off. Copy or record it again")
            if not 0 < sound.frames <= LONGEST_SECONDS * rate:
                raise FileError(path, f"is longer than {LONGEST_SECONDS} s" if sound.frames else "holds no sound")
            samples: Samples = soxr.resample(sound.read(sound.frames, "float32", always_2d=True).mean(1), rate, RATE)
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"can't be read: {getattr(error, 'strerror', error)}") from None
    except soundfile.LibsndfileError as error:
        raise FileError(path, f"is not a WAV file that can be read: {error.error_string}") from None
    if not np.isfinite(samples).all():
        raise FileError(path, "has samples that are not numbers")
    return samples
