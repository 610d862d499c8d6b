"""Starts the table on its devices, keeps systemd informed, and stops it cleanly."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from gpiozero import Factory

from pi_table.app import config
from pi_table.app.config import LoadedConfig
from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.app.loop import Loop
from pi_table.app.outputs import Outputs, Parts
from pi_table.devices import Absent, DeviceError, now_us
from pi_table.devices.pins import Panel, open_factory
from pi_table.devices.systemd import Notifier
from pi_table.games.inputs import SECOND, soonest
from pi_table.storage.files import FileError
from pi_table.storage.store import Store
from pi_table.table.evening import Evening
from pi_table.table.preferences import Preferences
from pi_table.table.scores import Scores
from pi_table.table.table import Table
from pi_table.views import compose
from pi_table.views.frame import Frame
from pi_table.views.texts import Texts

POWER_OFF = 64  # the exit status on which the unit switches the Pi off
SAVE_AFTER_S = 0.7  # gathers lines into one write, and leaves time for it within the second that may be lost
STOP_WITHIN_S = 0.7
POLL_S = 0.2
log = logging.getLogger(__name__)


def state_folder(*below: str) -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(os.pathsep)[0])
    from platformdirs import user_data_path

    return user_data_path("pi-table", appauthor=False).joinpath(*below)


def lay_table(settings: LoadedConfig, store: Store, panel: Panel, now: int, rng: Random) -> Table:
    habits = settings.config.table
    choices, scores = store.load("choices", Preferences) or Preferences(), store.load("scores", Scores) or Scores()
    evening = Evening(settings.boxes, choices, scores, habits.language)
    table = Table(evening, panel.levels(), rng, now, habits.sleep_minutes * 60 * SECOND)
    if replay := store.unfinished():
        table.lobby.offer_to_resume(replay)
    else:
        evening.begin_anew()
    return table


class _Disk:
    def __init__(self, store: Store) -> None:
        self._store = store

    def show(self, records_mb: int) -> None:
        self._store.flush(records_mb)

    def close(self) -> None:
        pass


class Daemon:
    def __init__(self, settings: LoadedConfig, store: Store, parts: Parts, factory: Factory | None = None) -> None:
        self.loop: Loop | None = None
        self._settings = settings
        self._store = store
        self._parts = parts
        self._factory = factory
        self._notifier = Notifier()
        self._panel: Panel | None = None
        self._stopping = False
        self._outputs: Outputs | None = None
        self._disk = DeviceThread[int](Reconnecting("disk", lambda: _Disk(store)), gather_s=SAVE_AFTER_S)

    def stop(self, *signalled: object) -> None:
        """From any thread, or a signal handler."""
        self._stopping = True
        if self._panel:
            self._panel.wake()

    def stop_on_signals(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self.stop)

    def run(self, prepare: Callable[[Table], None] = lambda table: None) -> int:
        """Returns the exit status, or raises `DeviceError`."""
        sys.setswitchinterval(0.001)  # so that painting keeps a lamp waiting for 1 ms, not 5
        with ExitStack() as stack:
            stack.callback(self._shut_down)
            if factory := self._factory or self._wait_for_chip():
                stack.callback(factory.close)
                self._panel = panel = stack.enter_context(closing(Panel(self._settings.config.pins, factory)))
                table = lay_table(self._settings, self._store, panel, now_us(), Random())
                prepare(table)
                self.loop = Loop(table, panel, self._open_outputs(), self._store, now_us)
                self._serve(self.loop, panel)
        return POWER_OFF if self.loop and self.loop.power_off else 0

    def show_until_stopped(self, title: str, message: str, footer: str) -> None:
        try:
            while not self._stopping:
                self._linger(title, message, footer)
        finally:
            self._shut_down()

    def _serve(self, loop: Loop, panel: Panel) -> None:
        assert self._outputs
        outlets = (*self._outputs.outlets, self._disk)
        loop.unsaved, feed_at = True, None
        wake_at = loop.turn()
        self._notifier.ready()
        if watchdog_us := self._notifier.watchdog_us:
            feed_at = now_us()
        while not (self._stopping or loop.power_off):
            if loop.unsaved:
                loop.unsaved = False
                self._disk.send(self._settings.config.table.records_mb)
            if not all(outlet.alive for outlet in outlets):
                raise RuntimeError("a device's thread has died")
            if watchdog_us and feed_at is not None and now_us() >= feed_at:
                self._notifier.alive()
                feed_at = now_us() + watchdog_us // 3
            wake_at = soonest(wake_at, feed_at)
            panel.wait(None if wake_at is None else (wake_at - now_us()) / SECOND)
            wake_at = loop.turn(["warning.cannot_save"] if self._disk.socket.failing else [])
        self._disk.send(self._settings.config.table.records_mb)

    def _wait_for_chip(self) -> Factory | None:
        warned = False
        while not self._stopping:
            try:
                return open_factory(self._settings.config.pins)
            except Absent as absent:
                if not warned:
                    log.warning("Waiting for the GPIO chip. %s", absent)
                warned = True
                self._linger("trouble.pins", str(absent), "trouble.waiting")
        return None

    def _linger(self, title: str, message: str, footer: str) -> None:
        say = Texts(self._settings.config.table.language)
        self._open_outputs().present(Frame(compose.trouble(say(title), message, say(footer))), Preferences(volume=0))
        self._notifier.ready()
        self._notifier.alive()
        time.sleep(POLL_S)

    def _open_outputs(self) -> Outputs:
        """Not before it is needed: a copy that can't have the pins must leave the display alone."""
        self._outputs = self._outputs or Outputs(self._parts, self._settings.config, self._on_shown)
        return self._outputs

    def _on_shown(self, reveal: int, us: int) -> None:
        if self.loop and self._panel:
            self.loop.shown.append((reveal, us))
            self._panel.wake()

    def _shut_down(self) -> None:
        self._notifier.stopping()
        outlets = (self._disk, *(self._outputs.outlets if self._outputs else ()))
        for outlet in outlets:
            outlet.stop()
        give_up_at = time.monotonic() + STOP_WITHIN_S
        for outlet in outlets:
            outlet.join(max(0, give_up_at - time.monotonic()))


def main(path: Path | None) -> int:
    """`pi-table run`."""
    store = Store(state_folder())
    store.claim()
    try:
        settings, complaint = config.load_or_last_good(path or config.default_path(), store)
    except FileError as error:
        return _show_only(error, store)
    if complaint:
        log.error("%s\nRunning on the last good settings.", complaint)
    for caution in settings.config.cautions():
        log.warning("%s", caution)
    daemon = Daemon(settings, store, Parts.real(settings.config))
    daemon.stop_on_signals()
    return daemon.run(lambda table: table.host.tell(str(complaint)) if complaint else None)


def _show_only(error: FileError, store: Store) -> int:
    """With no settings at all, the pins are unknown. The error stays on the display, if there is one."""
    defaults = config.load(None)
    parts = Parts.real(defaults.config)
    try:
        parts.display().close()
    except (DeviceError, OSError):
        raise error from None
    log.error("%s", error)
    daemon = Daemon(defaults, store, parts)
    daemon.stop_on_signals()
    daemon.show_until_stopped("trouble.config", str(error), "trouble.mend")
    return 0
