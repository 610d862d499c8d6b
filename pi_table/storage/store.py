"""The state folder. The loop only adds to what is pending; `flush`, on another thread, does the slow part.

docs/reference/files.md lists the files.
"""

import logging
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from pi_table.games.inputs import Line, PersonId
from pi_table.games.protocol import Header
from pi_table.storage import files, records, restoring, salvage
from pi_table.storage.files import FileError, Unwritten
from pi_table.storage.records import Records
from pi_table.table import record
from pi_table.table.stored import Stored, Written

log = logging.getLogger(__name__)
S = TypeVar("S", bound=Struct)
LARGEST_STORED = 20_000_000  # the last good config holds whole files
MOST_UNWRITTEN = 4_000_000  # bytes of records that wait in memory for room on the card: some hundred games


class InUse(Exception):
    """Another running table has the state folder."""


class _Whole(NamedTuple):
    data: bytes
    written: Written
    is_secret: bool = False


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
        self.damaged: list[Path] = []  # what has been found so
        self.changes = self.tried = self.written = 0  # how many have been given, and how far the flushes have come
        self._lock = threading.Lock()  # for what is pending
        self._writing = threading.RLock()
        self._claim: int | None = None
        self._chores = deque[Callable[[], None]]()  # they come before any write
        self._files: dict[Path, _Whole] = {}
        self._tails: list[_Tail] = []
        self._has_indexed = False

    @cached_property
    def latest(self) -> int:
        """The latest record's number."""
        return Records(self.folder).latest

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

    # Reading

    def load(self, name: str, shape: type[S]) -> S | None:
        """None if it is missing or damaged."""
        path = self.path(name)
        try:
            return msgspec.json.decode(files.read_text(path, LARGEST_STORED), type=shape) if path.exists() else None
        except (FileError, OSError, ValueError, RecursionError) as error:
            self._set_aside(path, error)
            return None

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.json"

    def records(self, since: int) -> dict[int, Path]:
        """By number, from that one on."""
        return Records(self.folder).since(since)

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
            as_found, copies = path.read_bytes(), []
            if whole != as_found:
                log.warning("%s is whole only up to line %d. Keeping a copy as it was.", path, replay.whole_lines)
                copies.append(files.aside(path))
            if replay.migration:
                whole = record.encode_whole(replay.migration.header, [*lines, Line(replay.us)])
                copies.append(path.with_name(f"{path.name}.as-it-was"))
        except (record.RecordError, FileError, OSError) as error:
            self._set_aside(path, error)
            return None
        if copies:
            self._files |= dict.fromkeys(copies, _Whole(as_found, Written.BEFORE_RECORDS))
            self._files[path] = _Whole(whole, Written.BEFORE_RECORDS)
        self._tails = [_Tail(path, saved=len(whole))]
        return replay

    def unwritten(self) -> list[Unwritten]:
        """All that is only in memory, except secrets. A record that is written anew comes before its tail."""
        with self._lock:
            parts = [(path, 0, whole.data) for path, whole in self._files.items() if not whole.is_secret]
            parts += [(tail.path, tail.saved, bytes(tail.pending)) for tail in self._tails if tail.pending]
        return [Unwritten(path.relative_to(self.folder).as_posix(), offset, data) for path, offset, data in parts]

    # Changing

    def keep(self, value: Stored, written: Written | None = None) -> None:
        whole = _Whole(files.as_json(value), written or value.written, value.is_secret)
        with self._lock:
            self._files[self.path(value.file)] = whole
            self.changes += 1

    def forget(self, person: PersonId, name: str) -> None:
        """Takes a deleted player's name out of the old copies of the players."""
        with self._lock:
            self._chores.append(partial(salvage.strike_out, self.folder, person, name))
            self.changes += 1

    def begin(self, header: Header) -> None:
        self.latest += 1
        name = f"{self.latest:06}-{time.strftime('%Y-%m-%d')}-{header['game']}.jsonl"
        tail = _Tail(self.folder / records.FOLDER / name)
        tail.pending += record.encode(header)
        with self._lock:
            self._tails = [*(each for each in self._tails if each.pending), tail]
            while sum(len(each.pending) for each in self._tails[:-1]) > MOST_UNWRITTEN:
                log.error("There is no room for %s on the card or in memory.", self._tails.pop(0).path.name)
            self.changes += 1

    def append(self, line: Line) -> None:
        with self._lock:
            self._tails[-1].pending += record.encode(line)
            self.changes += 1

    def flush(self, records_mb: int = 0) -> None:
        """Raises `OSError`, and then keeps what it could not write. `records_mb` is a cap, and 0 is none."""
        with self._writing:
            with self._lock:  # at one instant, so that no file refers to what another doesn't have yet
                changes, chores, wholes = self.changes, len(self._chores), self._files.copy()
                lines = {tail: bytes(tail.pending) for tail in self._tails if tail.pending}
            try:
                if (self.folder / restoring.RESTORING).exists():  # the next start would write over it
                    raise OSError("A backup is only half restored. Switch the table off and on.")
                for _ in range(chores):
                    self._chores[0]()
                    self._chores.popleft()
                self._write(wholes, Written.BEFORE_RECORDS)
                self._write_records(lines, records_mb)
                self._write(wholes, Written.AFTER_RECORDS)
                self._write(wholes, Written.LAST)
                self.written = changes
            finally:
                self.tried = changes

    def restore(self) -> None:
        """Puts the backup that has been unpacked in place of what is here. Raises `OSError`."""
        with self._writing:
            self.flush()
            restoring.commit(self.folder)
            restoring.finish(self.folder)
            self.latest, self._tails, self._has_indexed = Records(self.folder).latest, [], False
            self.damaged.clear()

    def _write(self, wholes: dict[Path, _Whole], written: Written) -> None:
        for path, whole in wholes.items():
            if whole.written is written:
                files.write_whole(path, whole.data, whole.is_secret)
                with self._lock:
                    if self._files[path] is whole:
                        del self._files[path]

    def _write_records(self, lines: dict[_Tail, bytes], records_mb: int) -> None:
        new = [tail.path for tail in lines if not tail.saved]
        if new and records_mb:
            self._prune(records_mb * 1_000_000)
        before = Records(self.folder) if new or not self._has_indexed else None
        for tail, data in lines.items():
            files.write_from(tail.path, tail.saved, data)
            with self._lock:
                del tail.pending[: len(data)]
                tail.saved += len(data)
        if before:
            self._has_indexed = True
            with suppress(OSError):  # it only saves time
                before.index(new)

    def _set_aside(self, path: Path, reason: object) -> None:
        log.warning("Setting %s aside as damaged: %s", path, reason)
        self.damaged.append(path)
        self._chores.append(lambda: files.set_aside(path, is_replaced=path in self._files))

    def _prune(self, room: int) -> None:
        for path in reversed(self.records(since=0).values()):
            room -= path.stat().st_size
            if room < 0:
                log.warning("Deleting %s, since the records have passed records_mb in the config.", path.name)
                path.unlink()
