"""What the daemon is using and has noticed, kept in health.json so that the doctor can report it."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_table.storage.store import Store
from pi_table.table.buttons.signals import ButtonTrouble
from pi_table.table.messages import Effect
from pi_table.table.stored import Stored

BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
REMEMBERED_STARTS = 3  # a sagging supply may itself restart the table, and a mended fault must drop out some time
SUPPLY = "supply"
MICROPHONE, DISK, CONFIG = "microphone", "disk", "config"
DAMAGED = "damaged"


class Use(Struct, frozen=True):
    """Where a part's output goes, or why it goes nowhere."""

    works: bool
    detail: str


class Health(Stored, frozen=True):
    """The stored form."""

    file: ClassVar[str] = "health"

    format: Literal[1] = 1
    pid: int = 0  # 0 once it has stopped
    boot: str = ""
    parts: dict[str, Use] = {}
    noticed: dict[str, int] = {}  # how many starts ago, by such as "supply", "seat1 worn" or "damaged help.json"

    @property
    def running(self) -> bool:
        """A power cut leaves the pid here, and another process may have it after the next boot."""
        return bool(self.pid) and self.boot == _boot() and Path(f"/proc/{self.pid}").exists()


class HealthLog:
    """Any thread may report to it. Only changes are written, and nothing before `begin`."""

    def __init__(self, store: Store, flush_soon: Callable[[], None]) -> None:
        self._store = store
        self._flush_soon = flush_soon
        self._lock = threading.RLock()
        self._health = Health()

    @property
    def health(self) -> Health:
        return self._health

    def begin(self) -> None:
        earlier = (self._store.load(Health.file, Health) or Health()).noticed
        noticed = {what: ago + 1 for what, ago in earlier.items() if ago + 1 < REMEMBERED_STARTS}
        with self._lock:
            self._change(pid=os.getpid(), boot=_boot(), noticed=noticed | self._health.noticed)

    def end(self) -> None:
        self._change(pid=0)

    def use(self, part: str, use: Use) -> None:
        with self._lock:
            self._change(parts=self._health.parts | {part: use})

    def notice(self, what: str) -> None:
        with self._lock:
            self._change(noticed=self._health.noticed | {what: 0})

    def on_effect(self, effect: Effect) -> None:
        if isinstance(effect, ButtonTrouble):
            self.notice(f"{effect.button} {effect.trouble}")

    def _change(self, **changes: Any) -> None:
        with self._lock:
            before, self._health = self._health, replace(self._health, **changes)
            if self._health != before and (before.pid or self._health.pid):
                self._store.keep(self._health)
                self._flush_soon()


def _boot() -> str:
    return BOOT_ID.read_text().strip() if BOOT_ID.exists() else ""
