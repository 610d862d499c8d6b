"""The thread that writes the state folder, and the one that counts old records again."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Thread

from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.app.health import Use
from pi_table.app.inbox import Inbox
from pi_table.storage.recount import count_past
from pi_table.storage.store import Store
from pi_table.table.equipment import Alert
from pi_table.table.scoring.scoreboard import Scoreboard
from pi_table.table.settings.preferences import Preferences
from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame

SAVE_AFTER_S = 0.7  # gathers lines into one write, and leaves time for it within the second that may be lost
LITTLE_ROOM = 20_000_000  # bytes
GIVE_WAY_S = 0.5


def has_little_room(folder: Path) -> bool:
    """Not by `shutil`, which would cost every table a megabyte."""
    if sys.platform == "win32" or not folder.exists():
        return False
    card = os.statvfs(folder)
    return card.f_bavail * card.f_frsize < LITTLE_ROOM


class Saver:
    """Flushes the store, and warns the players when the card is nearly full or can't be written."""

    def __init__(self, store: Store, records_mb: int, inbox: Inbox, on_use: Callable[[Use], None]) -> None:
        self._store, self._records_mb, self._inbox, self._on_use = store, records_mb, inbox, on_use
        self._awaited = 0
        self._is_nearly_full = False
        self.thread = DeviceThread(Reconnecting[int]("disk", lambda: self, self._note_use), gather_s=SAVE_AFTER_S)

    def soon(self) -> None:
        self.thread.send(self._records_mb)

    def now(self) -> None:
        """The loop is woken when it has been tried."""
        self._awaited = self._store.changes
        self.soon()
        self.thread.hurry()

    def show(self, records_mb: int) -> None:
        tried = self._store.tried
        try:
            self._store.flush(records_mb)
        finally:
            if tried < self._awaited:
                self._inbox.wake()
        if has_little_room(self._store.folder) != self._is_nearly_full:
            self._is_nearly_full = not self._is_nearly_full
            self._inbox.post(Alert("warning.nearly_full", self._is_nearly_full))

    def close(self) -> None:
        pass

    def _note_use(self, use: Use) -> None:
        self._inbox.post(Alert("warning.cannot_save", raised=not use.works))
        self._on_use(use)


class Recounter:
    """A presenter that sees when the scores have lost their past, and has it counted while the table plays on."""

    def __init__(self, table: Table, store: Store, inbox: Inbox) -> None:
        self._table, self._store, self._inbox = table, store, inbox
        self._counting_for: Scoreboard | None = None  # a backup brings another

    def present(self, frame: Frame, preferences: Preferences, awake: bool) -> None:
        scoreboard = self._table.scoreboard
        if scoreboard.scores.uncounted and scoreboard is not self._counting_for:
            self._counting_for, renamed = scoreboard, self._table.people.guests.renamed

            def count() -> None:
                past = count_past(self._between_rounds(scoreboard.scores.uncounted), renamed, scoreboard.boxes)
                if scoreboard is self._table.scoreboard:
                    self._inbox.post(past)

            Thread(target=count, name="recount", daemon=True).start()

    def _between_rounds(self, last: int) -> Iterator[Path]:
        for number, path in self._store.records(since=0).items():
            while self._table.screen.mid_round:
                time.sleep(GIVE_WAY_S)
            if number <= last:
                yield path
