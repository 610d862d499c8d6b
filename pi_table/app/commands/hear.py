"""`pi-table hear`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import click
import msgspec

from pi_table.app.recordings import SAVE_AS, is_litter, title
from pi_table.app.recordings.reading import read
from pi_table.games.tango.cards import ANIMALS
from pi_table.hearing import RATE, Caller, Samples, verdict
from pi_table.hearing.caller import LONGEST_SECONDS
from pi_table.storage.files import FileError, printable, read_text
from pi_table.table.record import tidy

MOST_TAKES = 60  # each is compared with every other
EXAMPLE = '{"file": "7.wav", "owed": ["dog", "dog"]}'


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
    caller, takes = Caller(), dict(_takes(folder))
    if len(takes) > MOST_TAKES:
        raise FileError(folder, f"has {len(takes)} takes, and the most is {MOST_TAKES}. Two of each call are enough")
    for number, (path, animal) in enumerate(takes.items()):
        if not caller.learn(animal, number, _sound(path)):
            _warn(path, "it is silent, clipped or holds no clear call, and was left out")
    if not takes:
        _warn(folder, "it has no recordings, so every opinion is unsure")
    for first, second in caller.alike():
        _warn(folder, f"{first} and {second} sound alike")
    return caller


def _takes(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.iterdir(), key=lambda path: path.name.lower()):
        if is_litter(path):
            continue
        if (name := title(path)) is None:
            _warn(path, f"it is not named as a recording, and was left out. {SAVE_AS}")
        elif (animal := tidy(name).rstrip("0123456789-_ ()")) in ANIMALS:
            yield path, animal
        else:
            raise FileError(path, f"name it like dog-1.wav, after one of {', '.join(ANIMALS)}")


def _warn(path: Path, reason: str) -> None:
    click.echo(printable(f"pi-table: {path}: warning: {reason}"), err=True)


def _sound(path: Path) -> Samples:
    return read(path, RATE, LONGEST_SECONDS)
