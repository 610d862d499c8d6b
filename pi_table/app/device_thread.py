"""A slow or missing device, kept on a thread of its own so that it can't hold up the game."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from pi_table.devices import DeviceError

RETRY_S = 5.0
log = logging.getLogger(__name__)
T = TypeVar("T")
T_contra = TypeVar("T_contra", contravariant=True)


class Device(Protocol[T_contra]):
    """Anything that can be shown a value, however slowly."""

    def show(self, value: T_contra, /) -> None: ...

    def close(self) -> None: ...


class Reconnecting(Generic[T]):
    """Connects on demand. A failure is one warning, and the next value tries again."""

    def __init__(
        self, name: str, connect: Callable[[], Device[T]], on_failing: Callable[[bool], None] = lambda failing: None
    ) -> None:
        self.name = name
        self.failing = False
        self._connect = connect
        self._on_failing = on_failing
        self._device: Device[T] | None = None

    def show(self, value: T | None) -> None:
        """None lets go of the device."""
        if value is None:
            self.close()
            return
        try:
            self._device = self._device or self._connect()
            self._device.show(value)
        except (DeviceError, OSError) as error:
            self.close()
            if not self.failing:
                log.warning("Playing without the %s, and trying it again now and then. %s", self.name, error)
                self._on_failing(True)
            self.failing = True
        else:
            if self.failing:
                log.info("The %s works now.", self.name)
                self._on_failing(False)
            self.failing = False

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(DeviceError, OSError):
                device.close()


class DeviceThread(Generic[T]):
    """Shows the latest value that it was sent, skipping any that it was too slow for."""

    def __init__(self, device: Reconnecting[T], gather_s: float = 0, retry_s: float = RETRY_S) -> None:
        self._device = device
        self._gather_s = gather_s
        self._retry_s = retry_s
        self._latest: T | None = None
        self._sent = threading.Event()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name=device.name, daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def send(self, value: T | None) -> None:
        self._latest = value
        self._sent.set()

    def stop(self) -> None:
        self._stopping.set()
        self._sent.set()

    def join(self, timeout_s: float) -> None:
        self._thread.join(timeout_s)

    def _serve(self) -> None:
        while self._sent.wait():
            self._stopping.wait(self._gather_s)
            self._sent.clear()
            if self._stopping.is_set():
                break
            self._device.show(self._latest)
            if self._device.failing and self._latest is not None:
                self._stopping.wait(self._retry_s)
                self._sent.set()
        if self._gather_s:  # gathered values are owed to the disk
            self._device.show(self._latest)
        self._device.close()
