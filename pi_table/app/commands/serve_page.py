"""`pi-table phone`: where it looks for the table, and how it shows the way in."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

from pi_table.storage.folder import state_folder

SERVICE_RUNTIME = Path("/run/pi-table")


def socket_folders() -> list[Path]:
    if given := os.environ.get("RUNTIME_DIRECTORY") or os.environ.get("STATE_DIRECTORY"):
        return [Path(given.split(os.pathsep)[0])]
    return [SERVICE_RUNTIME, state_folder(), state_folder("simulator")]


def show(url: str) -> None:
    with suppress(OSError, UnicodeError):  # the page goes on though nobody reads this, or the terminal has no blocks
        print(url, flush=True)
        if sys.stdout.isatty():
            import segno

            segno.make_qr(url, error="L").terminal(compact=True, border=2)
            sys.stdout.flush()


def run(host: str | None, port: int | None, follow: bool) -> None:
    if not hasattr(socket, "AF_UNIX"):
        raise OSError("The page talks to the table over a Unix socket, and this system has none. Use Linux or macOS.")
    from pi_table.phone.server import Server, serve

    serve(Server(socket_folders(), show, follow), host, port)
