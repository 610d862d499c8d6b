"""One open event device: its keys with the kernel's stamps, and its lamps."""

import os
import struct
import time
from collections.abc import Mapping
from contextlib import suppress

from pi_table.devices import now_us
from pi_table.devices.access import denied
from pi_table.devices.input_nodes import PLAYABLE, Lamp, Node
from pi_table.games.inputs import SECOND, Button
from pi_table.table.buttons.signals import KeyChange, KeysLost, Plugged, Pulled

# From <linux/input.h>.
EVENT = struct.Struct("llHHi")
_EVIOCGRAB, _EVIOCSCLOCKID = 0x40044590, 0x400445A0
_EV_SYN, _EV_KEY, _SYN_REPORT, _SYN_DROPPED, _REPEAT = 0, 1, 0, 3, 2
_MOST_EVENTS = 4096  # more than the kernel's queue holds, so one read takes it all


class EventDevice:
    """`read` never blocks, and is for the loop. The rest can take tens of milliseconds."""

    def __init__(self, node: Node, number: int) -> None:
        """Raises `DeviceError` or `OSError`."""
        self.node = node
        self.number = number
        try:
            self.descriptor = os.open(node.path, os.O_RDONLY | os.O_NONBLOCK)
        except PermissionError as error:
            raise denied(node.path, "input") from error
        try:
            _ioctl(self.descriptor, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            os.close(self.descriptor)
            raise
        self._down: set[int] = set()
        self._in_a_torn_report = self._grabbed = False
        self._lamps: list[Lamp] = []
        self._lit: dict[Lamp, bool] = {}

    @property
    def plugged(self) -> Plugged:
        return Plugged(self.number, self.node.controller, self.node.poll_us, self.node.keyboard)

    def read(self) -> list[KeyChange | KeysLost | Pulled]:
        try:
            data = os.read(self.descriptor, _MOST_EVENTS * EVENT.size)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        if not data:
            return [Pulled(self.number, now_us())]
        found: list[KeyChange | KeysLost | Pulled] = []
        for seconds, micros, kind, code, value in EVENT.iter_unpack(data):
            us = seconds * SECOND + micros
            if kind == _EV_SYN and code in (_SYN_REPORT, _SYN_DROPPED):
                self._in_a_torn_report = code == _SYN_DROPPED
                if self._in_a_torn_report:
                    self._down.clear()
                    found.append(KeysLost(self.number, us))
            elif kind == _EV_KEY and code in PLAYABLE and value != _REPEAT and not self._in_a_torn_report:
                (self._down.add if value else self._down.discard)(code)
                found.append(KeyChange(self.number, us, code, down=bool(value)))
        return found

    def grab(self, wanted: bool) -> None:
        """Keeps its keys from the console. Not while one is down, or the console would never see it come up."""
        if wanted != self._grabbed and not (wanted and self._down):
            with suppress(OSError):  # it has gone, or another program has it
                _ioctl(self.descriptor, _EVIOCGRAB, int(wanted))
                self._grabbed = wanted

    def light(self, keys: Mapping[int, Button], lit: frozenset[Button]) -> None:
        """A lamp stands for its handset's first key that is a button. Raises `OSError`."""
        self._lamps = self._lamps or (self.node.lamps if keys else [])  # the driver may add them after the keys
        for lamp in self._lamps:
            on = next((keys[key] in lit for key in lamp.keys if key in keys), False)
            if on != self._lit.get(lamp):
                lamp.brightness.write_text(str(int(on)))
                self._lit[lamp] = on

    def close(self) -> None:
        with suppress(OSError):
            self.light({}, frozenset())
        os.close(self.descriptor)


def _ioctl(descriptor: int, request: int, argument: bytes | int) -> None:
    import fcntl

    fcntl.ioctl(descriptor, request, argument)
