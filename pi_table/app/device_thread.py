"""A slow or missing device, kept on a thread of its own so that it can't hold up the game."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NoReturn, Protocol, TypeVar
from weakref import WeakSet

from pi_table.app.health import Use
from pi_table.devices import DeviceError, Movable

RETRY_S = 3.0
LULL_S = 0.02  # less than the time between two moving frames
log = logging.getLogger(__name__)
T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)
_threads = WeakSet[threading.Thread]()


class Device(Protocol[T_contra]):
    """Anything that can be shown a value, however slowly."""

    def show(self, value: T_contra, /) -> None: ...

    def close(self) -> None: ...


def where_of(device: object) -> str:
    return getattr(device, "where", "")  # on every frame, where a protocol's isinstance would be slow


def outdated(device: object) -> bool:
    return isinstance(device, Movable) and device.outdated()


class Reconnecting(Generic[T]):
    """Connects on demand. A failure is one warning, and the next value tries again."""

    def __init__(
        self, name: str, connect: Callable[[], Device[T]], on_use: Callable[[Use], None] = lambda use: None
    ) -> None:
        self.name = name
        self.failing = False
        self._connect = connect
        self._on_use = on_use
        self._device: Device[T] | None = None
        self._where = ""

    def show(self, value: T | None, review: bool = False) -> None:
        """None lets go of the device. A review first looks whether a better one has come, or this one has gone."""
        if value is None:
            self.close()
            return
        if review and self._outdated():
            self.close()
        try:
            self._device = self._device or self._connect()
            self._device.show(value)
        except (DeviceError, OSError) as error:
            self.close()
            if not self.failing:
                log.warning("Playing without the %s, and trying it again now and then. %s", self.name, error)
            self._on_use(Use(False, str(error)))
            self.failing = True
        else:
            self._note_use(where_of(self._device))

    def _outdated(self) -> bool:
        try:
            return outdated(self._device)
        except (DeviceError, OSError):
            return True

    def _note_use(self, where: str) -> None:
        if self.failing or where != self._where:
            log.info("The %s %s.", self.name, f"is on {where}" if where else "works now")
            self._on_use(Use(True, where))
        self.failing, self._where = False, where

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(DeviceError, OSError):
                device.close()


class DeviceThread(Generic[T]):
    """Shows the latest value that it was sent, skipping any that it was too slow for.

    With `review_s`, that often it reviews the choice of device, and shows the value again even if none has come.
    A review waits for a lull, so that it doesn't hold up a card.
    """

    def __init__(
        self, device: Reconnecting[T], gather_s: float = 0, retry_s: float = RETRY_S, review_s: float | None = None
    ) -> None:
        self._review_s = review_s
        self._device = device
        self._gather_s = gather_s
        self._retry_s = retry_s
        self._latest: T | None = None
        self._sent = threading.Event()
        self._hurried = threading.Event()
        self._stopping = threading.Event()
        self._has_tried = threading.Event()
        self._thread = threading.Thread(target=self._serve, name=device.name, daemon=True)
        self._thread.start()
        _threads.add(self._thread)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def send(self, value: T | None) -> None:
        self._latest = value
        self._sent.set()

    def hurry(self) -> None:
        """Ends a wait for more to gather, or for another try."""
        self._hurried.set()
        self._sent.set()

    def wait_for_first_try(self, timeout_s: float) -> None:
        """Until it has shown a value, has failed to, or is stopped."""
        self._has_tried.wait(timeout_s)

    def stop(self) -> None:
        self._has_tried.set()
        self._stopping.set()
        self.hurry()

    def join(self, timeout_s: float) -> None:
        self._thread.join(timeout_s)

    def _reviews_due(self, reviewed_at: float) -> float:
        return (time.monotonic() - reviewed_at) // self._review_s if self._review_s else 0

    def _serve(self) -> None:
        reviewed_at = time.monotonic()
        while True:
            timeout_s = LULL_S if self._reviews_due(reviewed_at) else self._review_s
            is_a_lull = not self._sent.wait(None if self._latest is None else timeout_s)
            self._hurried.wait(self._gather_s)
            self._hurried.clear()
            self._sent.clear()
            if self._stopping.is_set():
                break
            if review := is_a_lull or self._reviews_due(reviewed_at) > 2:  # a slow display may have no lull
                reviewed_at = time.monotonic()
            self._device.show(self._latest, review)
            self._has_tried.set()
            if self._device.failing and self._latest is not None:
                self._hurried.wait(self._retry_s)
                self._sent.set()
        if self._gather_s:  # gathered values are owed to the disk
            self._device.show(self._latest)
        self._device.close()


def end_process(status: int) -> NoReturn:
    """Python's own exit has pygame free what a slow device's thread is still using, and a crash loses the status."""
    if any(thread.is_alive() for thread in _threads):
        os._exit(status)
    sys.exit(status)
