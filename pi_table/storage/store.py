"""The state folder. The loop only adds to what is pending; `flush`, on another thread, does the slow part.

records/000042-2031-05-17-tango.jsonl   the number says which is latest, since a Pi's date can't be trusted
choices.json  players.json  scores.json  and the others that docs/records.md lists
"""

import logging
import os
import re
import sys
import threading
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from pi_table import games
from pi_table.games.inputs import Line
from pi_table.games.protocol import Header
from pi_table.storage import files
from pi_table.storage.files import FileError
from pi_table.table import record

log = logging.getLogger(__name__)
S = TypeVar("S", bound=Struct)
# Only these are the table's own. Whatever else lies in the folder is left alone.
RECORD_NAME = re.compile(
    rf"(0\d{{5}}|\d{{6,}}(?=-\d))-(\d+-\d\d-\d\d-)?({'|'.join(games.NAMES)})\.jsonl(\.damaged-\d+)?", re.ASCII
)
LARGEST_STORED = 20_000_000  # the last good config holds whole files


class InUse(Exception):
    """Another running table has the state folder."""


class _Tail:
    """What a record still lacks on disk."""

    def __init__(self, path: Path, saved: int = 0) -> None:
        self.path = path
        self.saved = saved
        self.pending = bytearray()


class Store:
    """The files in the state folder, and what is waiting to be written to them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._records = folder / "records"
        self._lock = threading.Lock()
        self._claim: int | None = None
        self._damaged: list[Path] = []  # damaged files to set aside, before anything can overwrite them
        self._first_files: dict[Path, bytes] = {}  # written before the records, and the others after them
        self._whole_files: dict[Path, bytes] = {}
        self._tails: list[_Tail] = []
        self.latest = max(map(record_number, self._listing("*")), default=0)  # the latest record's number

    def claim(self) -> None:
        """Raises `InUse` if another copy has the folder. One that can't be opened is `flush`'s to report."""
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                self._claim = os.open(self.folder, os.O_RDONLY)
                try:
                    fcntl.flock(self._claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    self.release()
                    raise InUse(f"Another pi-table is already running on {self.folder}. Stop it first.") from None

    def release(self) -> None:
        if self._claim is not None:
            os.close(self._claim)
            self._claim = None

    def load(self, name: str, shape: type[S]) -> S | None:
        path = self.folder / f"{name}.json"
        try:
            return msgspec.json.decode(files.read_text(path, LARGEST_STORED), type=shape) if path.exists() else None
        except (FileError, OSError, ValueError, RecursionError) as error:
            self._set_aside(path, error)
            return None

    def keep(self, name: str, value: Struct, before_records: bool = False) -> None:
        with self._lock:
            pending = self._first_files if before_records else self._whole_files
            pending[self.folder / f"{name}.json"] = msgspec.json.format(msgspec.json.encode(value)) + b"\n"

    def records(self, since: int) -> dict[int, Path]:
        """By number, from that one on."""
        return dict(
            sorted((record_number(path), path) for path in self._listing("*.jsonl") if record_number(path) >= since)
        )

    def unfinished(self) -> record.Replay | None:
        """The latest game, if it was cut short. Lines given to `append` then go on from its last whole one.

        They are in today's format, so a record of an earlier one is written anew, beside a copy of the old.
        """
        path = self.records(since=self.latest).get(self.latest)
        if path is None:
            return None
        try:
            lines: list[Line] = []
            replay = record.Replay(files.read_lines(path), on_line=lines.append)
            for _ in replay.events():
                pass
            if replay.ended:
                return None
            whole = "".join(islice(files.read_lines(path), replay.whole_lines)).rstrip("\n").encode() + b"\n"
            if whole != (as_found := path.read_bytes()):
                log.warning("%s is whole only up to line %d. Keeping a copy as it was.", path, replay.whole_lines)
                self._first_files |= {files.aside(path): as_found, path: whole}
            if replay.migration:
                whole = record.encode_whole(replay.migration.header, [*lines, Line(replay.us)])
                self._first_files.pop(path, None)  # the copy is written first
                self._first_files |= {path.with_name(f"{path.name}.as-it-was"): as_found, path: whole}
        except (record.RecordError, FileError, OSError) as error:
            self._set_aside(path, error)
            return None
        self._tails = [_Tail(path, saved=len(whole))]
        return replay

    def begin(self, header: Header) -> None:
        self.latest += 1
        tail = _Tail(self._records / f"{self.latest:06}-{time.strftime('%Y-%m-%d')}-{header['game']}.jsonl")
        tail.pending += record.encode(header)
        with self._lock:
            self._tails = [*self._tails[-4:], tail]  # bounded, should the disk stay full all week

    def append(self, line: Line) -> None:
        with self._lock:
            self._tails[-1].pending += record.encode(line)

    def flush(self, records_mb: int) -> None:
        """Raises `OSError`, and then keeps what it could not write."""
        while self._damaged:
            with suppress(FileNotFoundError):
                self._damaged[0].rename(files.aside(self._damaged[0]))
            del self._damaged[0]
        self._write(self._first_files, self._first_files.copy())
        with self._lock:  # at one instant, so that the scores never count a line that isn't on disk
            whole_files, lines = self._whole_files.copy(), {tail: bytes(tail.pending) for tail in self._tails}
        for tail, data in lines.items():
            if data:
                if not tail.saved:
                    self._prune(records_mb * 1_000_000)
                files.write_from(tail.path, tail.saved, data)
                with self._lock:
                    del tail.pending[: len(data)]
                tail.saved += len(data)
        self._write(self._whole_files, whole_files)

    def _write(self, pending: dict[Path, bytes], these: dict[Path, bytes]) -> None:
        for path, data in these.items():
            files.write_whole(path, data)
            with self._lock:
                if pending[path] is data:
                    del pending[path]

    def _set_aside(self, path: Path, reason: object) -> None:
        log.warning("Setting %s aside as damaged: %s", path, reason)
        self._damaged.append(path)

    def _prune(self, room: int) -> None:
        for path in sorted(self._listing("*.jsonl"), key=record_number, reverse=True):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()

    def _listing(self, pattern: str) -> list[Path]:
        try:
            return [path for path in self._records.glob(pattern) if record_number(path)]
        except OSError:
            return []


def record_number(path: Path) -> int:
    return int(named[1]) if (named := RECORD_NAME.fullmatch(path.name)) else 0
