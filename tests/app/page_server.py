"""What stands for the page's server, at the daemon's socket."""

import json
import socket
from contextlib import suppress

from pi_table.app.phones import Phones
from pi_table.phone import SOCKET


def phones_of(table, examine=dict):
    def save_now():
        with suppress(OSError):
            table.save()

    return Phones(table.table, table.inbox, table.settings, table.store, save_now, examine)


class Server:
    """Stands for the page's server. The table's loop turns only when it is told to."""

    def __init__(self, table, folder):
        self.table, self.heard, self._unread = table, [], b""
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(folder / SOCKET))
        self.socket.setblocking(False)
        table.post()

    def listen(self):
        """False once the table has hung up."""
        while True:
            self.table.post()
            self.table.post()
            try:
                data = self.socket.recv(1 << 20)
            except BlockingIOError:
                return True
            except ConnectionError:
                return False
            if not data:
                return False
            *lines, self._unread = (self._unread + data).split(b"\n")
            self.heard += map(json.loads, lines)

    def say(self, kind, **fields):
        self.socket.sendall(json.dumps({"kind": kind, **fields}).encode() + b"\n")
        self.listen()
        return self.heard[-1]

    def latest(self, kind):
        self.listen()
        return next(message for message in reversed(self.heard) if message["kind"] == kind)
