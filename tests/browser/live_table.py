"""The real daemon on mock pins, and the real `pi-table phone` beside it.

Only the daemon's clock is the test's, so that no press comes late on a loaded machine. `Driver`'s verbs all work.
"""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlsplit

import msgspec

from pi_table.app import config
from pi_table.app.daemon import Daemon
from pi_table.app.loop import Loop
from pi_table.app.outputs.presenters import Parts
from pi_table.devices import Absent
from pi_table.devices.mock_pins import MockPins
from pi_table.games.inputs import SECOND
from pi_table.storage.store import Store
from tests.driver import Driver
from tests.phone.stand import until

PATIENCE_S = 60  # reached only by a failing test


def _absent(*card):
    raise Absent("This table has none.")


class LiveTable(Driver):
    def __init__(self, folder: Path, toml: str = "", speaker=_absent):
        self.folder, self.now, self.events, self.speeches = folder, 10 * SECOND, [], []
        self.power_off, self.frame, self.on_frame = False, None, lambda driver: None
        (folder / "config.toml").write_text(toml)
        self.settings = config.load(folder / "config.toml")
        self.wiring = self.settings.config.pins
        self._parts = Parts(_absent, _absent, speaker)
        self._waiting = SimpleQueue()  # for a turn of the loop

    def __enter__(self):
        with ExitStack() as stack:
            short_path = stack.enter_context(TemporaryDirectory())
            places = {"RUNTIME_DIRECTORY": short_path, "STATE_DIRECTORY": str(self.folder)}
            stack.enter_context(patch.dict(os.environ, places, GPIOZERO_PIN_FACTORY="mock"))
            ours = {"now_us": lambda: self.now, "Loop": self._loop, "Random": lambda: Random(0)}
            stack.enter_context(patch.multiple("pi_table.app.daemon", **ours))
            self.switch_on()
            stack.callback(self.switch_off)
            self._serve(port=0)
            stack.callback(self.kill_server)
            self._await_url()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def switch_on(self):
        self.pins, self.store = MockPins(lambda: self.now), Store(self.folder)
        self.pins.reset()
        self._daemon = Daemon(self.settings, self.store, self._parts, self.pins)
        self.inbox = self._daemon.inbox
        self._thread = threading.Thread(target=self._daemon.run, kwargs={"subscribers": [self._on_effect]}, daemon=True)
        self._thread.start()
        self._turn()
        self.table = self._daemon.table

    def switch_off(self):
        self._daemon.stop()
        self._thread.join(PATIENCE_S)

    def kill_server(self):
        self._server.kill()
        self._server.wait()

    def serve_again(self):
        """On the same port."""
        until(lambda: not self.table.equipment.page.url)
        self._serve(urlsplit(self.url).port)
        self._await_url()

    def cut_power(self):
        """Both processes end, and what the daemon had not written is lost. Then both start again."""
        self.kill_server()
        with self.store._writing:
            self.store.flush = lambda records_mb: None
        self.switch_off()
        self.switch_on()
        self.serve_again()

    def _serve(self, port):
        command = [sys.executable, "-m", "pi_table", "phone", "--host", "127.0.0.1", "--port", str(port)]
        self._server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)

    def _await_url(self):
        """What the display's code holds."""
        self.url = until(lambda: self.table.equipment.page.url)
        self.origin = f"http://{urlsplit(self.url).netloc}"

    def ask(self, change):
        """As another phone would."""
        address = urlsplit(self.url)
        with closing(HTTPConnection(address.netloc, timeout=PATIENCE_S)) as server:
            headers = {"Content-Type": "application/json"}
            server.request("POST", f"/api/do?{address.query}", msgspec.json.encode(change), headers)
            answer = server.getresponse()
            assert answer.status == 200, answer.read()

    def wait(self, us):
        self._turn()  # a phone may have brought a deadline nearer
        super().wait(us)

    def _turn(self):
        self._woken = True
        while self._woken:
            self._woken, answer = False, SimpleQueue()
            self._waiting.put(answer)
            self.inbox.wake()
            self.wake_at = answer.get(timeout=PATIENCE_S)

    def _loop(self, table, inbox, presenters, *others):
        waiting = self._waiting

        class Watched(Loop):
            def turn(self):
                answers = [waiting.get() for _ in range(waiting.qsize())]
                wake_at = super().turn()
                for answer in answers:
                    answer.put(wake_at)
                return wake_at

        return Watched(table, inbox, [*presenters, self], *others)
