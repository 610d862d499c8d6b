"""Tells systemd how the daemon is doing, as sd_notify(3) does. Without systemd it does nothing."""

import os
import socket
from contextlib import suppress


class Notifier:
    """The way to systemd's socket, if the environment names one."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self.supervised = bool(address)
        period = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        # systemd kills the daemon if `alive` isn't called for this long.
        self.watchdog_us: int | None = (int(period) or None) if ours and period.isdecimal() else None

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self) -> None:
        self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if self._address:
            # A busy or missing systemd must never hold up the game.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
