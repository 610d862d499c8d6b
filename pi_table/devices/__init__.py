"""The Pi's parts: a small protocol each, with a real driver and a simulated one."""

import sys
import time
from typing import Protocol, runtime_checkable

# On Linux this is the clock that stamps edges. Windows' monotonic clock moves in steps of 16 ms.
_clock_ns = time.perf_counter_ns if sys.platform == "win32" else time.monotonic_ns


class DeviceError(Exception):
    """A part can't be used. The message names the cause and the mend."""


class Absent(DeviceError):
    """A part is not there, or not yet."""


class TableRunning(DeviceError):
    """Another pi-table has the pins."""


@runtime_checkable
class Movable(Protocol):
    """A part that uses the best of several devices, which come and go."""

    @property
    def where(self) -> str: ...

    def outdated(self) -> bool:
        """Whether connecting again would now choose another device."""


def now_us() -> int:
    return _clock_ns() // 1000
