"""Having the page's server and the table's own Wi-Fi started."""

import logging
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from pi_table.phone import WANTED, WIFI_WANTED
from pi_table.storage.files import write_whole
from pi_table.table.equipment import Network

log = logging.getLogger(__name__)


class Starter:
    """The unit has no network and no right to start another, so there a file tells systemd. Elsewhere it is a child."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.is_a_unit = {"NOTIFY_SOCKET", "RUNTIME_DIRECTORY"} <= os.environ.keys()
        self._child: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        try:
            if self.is_a_unit:
                (self._folder / WANTED).touch()
            elif not self._child or self._child.poll() is not None:
                command = sys.executable, "-m", "pi_table", "phone", "--follow"
                settings = os.environ | {"RUNTIME_DIRECTORY": str(self._folder.absolute())}
                self._child = subprocess.Popen(command, env=settings, stdin=subprocess.DEVNULL)
        except OSError as error:
            log.warning("The page's server can't be started: %s", error)

    def want_wifi(self, network: Network | None) -> None:
        try:
            if network:
                write_whole(
                    self._folder / WIFI_WANTED, f"{network.name}\n{network.password}\n".encode(), is_secret=True
                )
            else:
                (self._folder / WIFI_WANTED).unlink(missing_ok=True)
        except OSError as error:
            log.warning("The table's own Wi-Fi can't be switched: %s", error)

    def stop(self) -> None:
        with suppress(OSError):
            (self._folder / WANTED).unlink()
        if self._child:
            self._child.kill()  # it holds nothing that could be lost, and may be hung
            self._child.wait()
            self._child = None
