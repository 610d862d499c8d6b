"""Starts the table on its devices, keeps systemd informed, and stops it cleanly."""

import gc
import logging
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from gpiozero import Factory

from pi_table.app import config
from pi_table.app.assemble import build_table
from pi_table.app.config import LoadedConfig
from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.app.ears import Ears
from pi_table.app.health import CONFIG, DAMAGED, DISK, SUPPLY, HealthLog, Use
from pi_table.app.inbox import Inbox
from pi_table.app.inputs.gpio import Gpio
from pi_table.app.inputs.surroundings import LOOK_EVERY_S, Lookout, Surroundings
from pi_table.app.inputs.usb import UsbControllers
from pi_table.app.loop import Loop, Presenter
from pi_table.app.outputs.presenters import Outputs, Parts
from pi_table.app.outputs.subscribers import log_effect, store_effect
from pi_table.app.phones import Phones
from pi_table.app.saver import Recounter, Saver
from pi_table.devices import Absent, DeviceError, TableRunning, input_nodes, now_us
from pi_table.devices.systemd import Notifier
from pi_table.games.inputs import SECOND, soonest
from pi_table.storage.files import LARGEST_TEXT, FileError, printable
from pi_table.storage.folder import state_folder
from pi_table.storage.mounts import forgetfulness
from pi_table.storage.store import Store
from pi_table.table.equipment import Console
from pi_table.table.messages import ConfigFault, ConsoleWanted, Effect, FilesDamaged, PowerOff, Subscriber
from pi_table.table.settings.preferences import Preferences
from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame
from pi_table.views.kit.texts import Texts
from pi_table.views.stage import overlays

POWER_OFF = 64  # the exit status on which the unit switches the Pi off
STOP_WITHIN_S = 0.7
SAVE_WITHIN_S = 20  # a slow card; the unit allows 45
POLL_S = 0.2
SHOW_REFUSAL_US = 10 * SECOND  # when started by hand, before it exits
log = logging.getLogger(__name__)


class Daemon:
    """The table on the real clock, from claiming its pins until it is stopped or switched off."""

    def __init__(
        self, loaded: LoadedConfig, store: Store, parts: Parts, factory: Factory | None = None, reads_usb: bool = False
    ) -> None:
        self.inbox = Inbox()
        self.table: Table | None = None
        self._loaded = loaded
        self._store = store
        self._parts = parts
        self._gpio = Gpio(loaded.config.pins, factory, self.inbox)
        self._reads_usb = reads_usb
        self._notifier = Notifier()
        self._stopping = False
        self._exit_status = 0
        self._outputs: Outputs | None = None
        self._health = HealthLog(store, lambda: self._saver.soon())
        self._saver: Saver = Saver(store, loaded.config.table.records_mb, self.inbox, partial(self._health.use, DISK))
        self._ears = Ears(parts.microphones, self.inbox.post, self._health.use)
        self._watches: list[DeviceThread[Any]] = []

    def stop(self, *signalled: object) -> None:
        """From any thread, or a signal handler."""
        self._stopping = True
        self.inbox.wake()

    @contextmanager
    def stopped_by_signals(self) -> Iterator[None]:
        with self.inbox.woken_by_signals():
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, self.stop)
            yield

    def run(self, presenters: Sequence[Presenter] = (), subscribers: Sequence[Subscriber] = ()) -> int:
        """Returns the exit status, or raises `DeviceError`. What is in the inbox is taken before the first frame."""
        sys.setswitchinterval(0.001)  # so that painting keeps a lamp waiting for 1 ms, not 5
        with ExitStack() as stack:
            stack.callback(self._shut_down)
            stack.callback(self._gpio.close)
            if self._wait_for_pins():
                self.inbox.watch(self._gpio)
                self.table = build_table(self._loaded, self._store, self._gpio.levels(), now_us(), Random())
                self.inbox.post(Console(is_there=self._parts.on_a_pi))
                phones = stack.enter_context(closing(self._watch_phones(self.table)))
                self._tell_of_damage()  # before any flush sets them aside
                self._health.begin()
                self._watch_surroundings()
                outputs = self._open_outputs()
                recounter = Recounter(self.table, self._store, self.inbox)
                presenters = [self._gpio, *self._watch_usb(self.table), outputs, phones, recounter, *presenters]
                save = partial(store_effect, self._store, self._saver.soon)
                ours = save, log_effect, self._health.on_effect, self._ears.on_effect, self._on_stop_request
                subscribers = [*ours, phones.on_effect, *subscribers]
                loop = Loop(self.table, self.inbox, presenters, subscribers, now_us, outputs.prepare, self._gpio.answer)
                self._serve(loop)
        return self._exit_status

    def show_until_stopped(self, title: str, message: str, footer: str) -> None:
        try:
            while not self._stopping:
                self._linger(title, message, footer)
        finally:
            self._shut_down()

    def _serve(self, loop: Loop) -> None:
        wake_at = loop.turn()
        self._notifier.ready()
        self._saver.soon()  # for what starting up has left to write
        watchdog_us = self._notifier.watchdog_us
        feed_at = now_us() if watchdog_us else None
        while not self._stopping:
            self._check_threads()
            if watchdog_us and feed_at is not None and now_us() >= feed_at:
                self._notifier.alive()
                feed_at = now_us() + watchdog_us // 3
            self._gpio.retry()
            wake_at = soonest(wake_at, feed_at, self._gpio.retry_at)
            self.inbox.wait(None if wake_at is None else (wake_at - now_us()) / SECOND)
            wake_at = loop.turn()

    def _check_threads(self) -> None:
        if not all(thread.alive for thread in self._threads):
            raise RuntimeError("a device's thread has died")

    def _tell_of_damage(self) -> None:
        """A record with no whole line is only a game that the power cut at its very start."""
        lost = (path for path in self._store.damaged if path.suffix == ".json" or _has_a_line(path))
        if names := tuple(dict.fromkeys(path.name for path in lost)):
            self.inbox.post(FilesDamaged(names))
        for name in names:
            self._health.notice(f"{DAMAGED} {name}")

    def config_has_fault(self, message: str) -> None:
        self.inbox.post(ConfigFault(message))
        self._health.use(CONFIG, Use(False, message))

    def _on_stop_request(self, effect: Effect) -> None:
        if isinstance(effect, PowerOff):
            self._exit_status = POWER_OFF
        if isinstance(effect, PowerOff | ConsoleWanted):  # the unit gives the console back after any other stop
            self.stop()

    def _watch_surroundings(self) -> None:
        looks = [self._ears.look]
        if self._parts.on_a_pi:
            looks.append(Surroundings(self.inbox.post, partial(self._health.notice, SUPPLY)).look)
        watch = DeviceThread(Reconnecting[bool]("lookout", partial(Lookout, looks)), review_s=LOOK_EVERY_S)
        watch.send(True)
        self._watches.append(watch)

    def _wait_for_pins(self) -> bool:
        """Says whether to play. The display says what is wrong meanwhile, for a table has no terminal."""
        give_up_at = now_us() + SHOW_REFUSAL_US
        while not self._stopping:
            try:
                self._gpio.claim()
                return True
            except DeviceError as error:
                if self._can_do_without_pins(error):
                    self._gpio.do_without(error)
                    return True
                can_be_shown = not isinstance(error, TableRunning) and (self._outputs or _has_display(self._parts))
                is_late = now_us() > give_up_at and not self._notifier.supervised
                if not isinstance(error, Absent) and (is_late or not can_be_shown):
                    raise
                self._gpio.warn(error)
                self._linger("trouble.pins", printable(str(error)), "trouble.waiting")
        return False

    def _can_do_without_pins(self, error: DeviceError) -> bool:
        """Pins that are there but can't be had are a fault to show, unless somebody has come to play on a pad."""
        if not self._reads_usb or isinstance(error, TableRunning):
            return False
        return isinstance(error, Absent) or any(not node.keyboard for node in input_nodes.nodes())

    def _watch_usb(self, table: Table) -> list[Presenter]:
        if not self._reads_usb:
            return []
        usb = UsbControllers(table.controllers, self.inbox)
        self.inbox.watch(usb)
        self._watches.append(usb.thread)
        return [usb]

    def _watch_phones(self, table: Table) -> Phones:
        def examine() -> dict[str, Any]:
            from pi_table.app.checkup import checks, installed

            chosen = table.settings.preferences, table.controllers.keymap, table.settings.house.overrides
            running = installed.Installed(self._store.folder, self._health.health, *chosen)
            return checks.report(self._loaded, running, checks.run(self._loaded.config, running))

        phones = Phones(table, self.inbox, self._loaded, self._store, self._saver.now, examine)
        self.inbox.watch(phones)
        return phones

    def _linger(self, title: str, message: str, footer: str) -> None:
        self._check_threads()
        say = Texts(self._loaded.config.table.language)
        self._open_outputs().present(Frame(overlays.trouble(say(title), message, say(footer))), Preferences(volume=0))
        self._notifier.ready()
        self._notifier.alive()
        self.inbox.wait(POLL_S)

    def _open_outputs(self) -> Outputs:
        """Not before it is needed: a copy that can't have the pins must leave the display alone."""
        if not self._outputs:
            gc.freeze()  # what starting up has made is there to stay
            gc.enable()
            loaded = self._loaded
            self._outputs = Outputs(
                self._parts, loaded.config, self.inbox.post, self._health.use, loaded.recordings, self._ears.tape
            )
        return self._outputs

    @property
    def _threads(self) -> tuple[DeviceThread[Any], ...]:
        return (
            self._saver.thread,
            *(self._outputs.threads if self._outputs else ()),
            *self._watches,
            *self._ears.threads,
        )

    def _shut_down(self) -> None:
        self._notifier.stopping()
        self._health.end()
        for thread in self._threads:
            thread.stop()
        give_up_at = time.monotonic() + STOP_WITHIN_S
        for thread in self._threads:
            thread.join(max(0, give_up_at - time.monotonic()))
        self._saver.thread.join(SAVE_WITHIN_S)


def main(path: Path | None) -> int:
    """`pi-table run`."""
    store = Store(state_folder())
    store.claim()
    try:
        loaded, complaint = config.load_or_last_good(path or config.default_path(), store)
    except FileError as error:
        return _show_only(error, store)
    if complaint:
        log.error("%s\nRunning on the last good settings.", complaint)
    for caution in filter(None, (*loaded.config.cautions(), forgetfulness(store.folder))):
        log.warning("%s", caution)
    daemon = Daemon(loaded, store, Parts.real(loaded.config), reads_usb=True)
    if complaint:
        daemon.config_has_fault(str(complaint))
    with daemon.stopped_by_signals():
        return daemon.run()


def _show_only(error: FileError, store: Store) -> int:
    """With no settings at all, the pins are unknown. The error stays on the display, if there is one."""
    defaults = config.load(None)
    parts = Parts.real(defaults.config)
    if not _has_display(parts):
        raise error
    log.error("%s", error)
    daemon = Daemon(defaults, store, parts)
    with daemon.stopped_by_signals():
        daemon.show_until_stopped("trouble.config", str(error), "trouble.mend")
    return 0


def _has_a_line(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.readline(LARGEST_TEXT).endswith(b"\n")
    except OSError:
        return True


def _has_display(parts: Parts) -> bool:
    try:
        parts.display().close()
    except (DeviceError, OSError):
        return False
    return True
