"""Reading text however it was saved, and writing so that a power cut leaves the old file or the new."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec

from pi_table.games.protocol import T
from pi_table.table.record import LONGEST_LINE

LARGEST_TEXT = 1_000_000


class FileError(Exception):
    """The message names the file, the place and the mend."""

    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(printable(f"{path}: {reason}"))
        self.reason = printable(str(reason))


def printable(text: str, keep: str = "") -> str:
    """With whatever a terminal would obey or a person couldn't see escaped, as TOML and JSON escape it."""

    def escaped(letter: str) -> str:
        return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

    return "".join(letter if letter.isprintable() or letter in f"\xa0{keep}" else escaped(letter) for letter in text)


def lookalike(path: Path) -> Path | None:
    """The file under the name that an editor may have given it, such as pi-table.toml.txt."""
    names = (f"{start}{ending}" for ending in (".txt", ".TXT", ".rtf", ".toml") for start in (path.name, path.stem))
    return next((other for name in names if (other := path.with_name(name)).is_file()), None)


def _as_windows_latin(error: UnicodeError) -> tuple[str, int]:
    """Byte by byte: a guess for the whole file would garble every letter of a record that has a torn tail."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("pi_table.latin", _as_windows_latin)


@contextmanager
def _opened(path: Path) -> Iterator[io.TextIOWrapper]:
    try:
        with (
            path.open("rb") as file,
            io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors="pi_table.latin") as text,
        ):
            yield text
    except FileNotFoundError:
        mend = f", but there is {other.name}. Rename it {path.name}" if (other := lookalike(path)) else ""
        raise FileError(path, f"there is no such file{mend}") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"can't be read: {getattr(error, 'strerror', error)}") from None


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    with _opened(path) as file:
        text = file.read(largest + 1)
    if max(len(text), path.stat().st_size) > largest:
        raise FileError(path, f"is larger than {largest // 1_000_000} MB, so it can't be the right file")
    return text


def read_lines(path: Path) -> Iterator[str]:
    """One at a time, and of an overlong one only enough to tell."""
    with _opened(path) as file:
        while line := file.readline(LONGEST_LINE + 1):
            yield line


def peek(path: Path, shape: type[T]) -> T:
    """One of the table's JSON files, for a reader that must leave it alone. If it can't be read, the defaults."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except (OSError, ValueError, RecursionError):
        return shape()


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.new")
    write_from(draft, 0, data)
    draft.replace(path)
    _sync_folder(path.parent)


def write_from(path: Path, offset: int, data: bytes) -> None:
    """Replaces all after `offset`, so that a write which failed half-way can simply be made again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if file.tell() > offset:
            file.truncate(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if offset == 0:
        _sync_folder(path.parent)


def aside(path: Path) -> Path:
    """A free name for a damaged file."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
