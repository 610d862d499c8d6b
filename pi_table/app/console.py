"""Moves the text console to the screen that the table would use: `python -m pi_table.app.console`. Needs root.

The kernel leaves it on the first framebuffer, which may be a panel that isn't wired.
"""

import fcntl
import struct
from contextlib import suppress

from pi_table.devices import Absent
from pi_table.devices.screens import find_screen

_FBIOPUT_CON2FBMAP = 0x4610  # from <linux/fb.h>
_CONSOLES = range(1, 7)  # those that get a login prompt


def move_console() -> None:
    with suppress(Absent), (device := find_screen().device).open("rb") as framebuffer:
        for console in _CONSOLES:
            fcntl.ioctl(
                framebuffer, _FBIOPUT_CON2FBMAP, struct.pack("II", console, int(device.name.removeprefix("fb")))
            )


if __name__ == "__main__":
    move_console()
