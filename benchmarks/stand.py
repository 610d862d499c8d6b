"""The real daemon on a bench: mock pins, with drawing, LED frames and sound on.

The display is an RGB565 buffer in memory, the LEDs' bytes go nowhere, and SDL mixes sound for a dummy card.

    python -m benchmarks.stand asleep|GAME
"""

import os
import sys
import threading
from functools import partial
from pathlib import Path

from pi_table.app import cli, config  # noqa: F401  `pi-table run` pays for the command line too
from pi_table.app.assemble import state_folder
from pi_table.app.daemon import Daemon
from pi_table.app.outputs.presenters import Parts
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.speaker import Mixer
from pi_table.devices.strip import SpiStrip
from pi_table.games.inputs import SEATS
from pi_table.storage.store import Store
from pi_table.table.flow.commands import FallAsleep
from pi_table.table.people.players import ROBOT, Player
from pi_table.table.table import Table

os.environ["SDL_AUDIODRIVER"] = "dummy"


class Glass:
    def __init__(self, size: tuple[int, int], drawn: threading.Event) -> None:
        from pi_table.devices.display import RGB565

        self.size, self.pixel_format, self.rotate = size, RGB565, 0
        self._memory = RGB565.surface(size)
        self._drawn = drawn

    def show(self, surface, changed) -> None:
        self._memory.blit(surface, changed, changed)
        self._drawn.set()

    def close(self) -> None:
        pass


class NoBus:
    def transfer(self, data: bytes) -> None:
        pass

    def close(self) -> None:
        pass


def parts(loaded: config.LoadedConfig, drawn: threading.Event, size: tuple[int, int] = (320, 240)) -> Parts:
    wiring = loaded.config
    return Parts(
        lambda: Glass(size, drawn), lambda: SpiStrip(wiring.leds, NoBus()), partial(Mixer, wiring.sound), on_a_pi=True
    )


def begin(table: Table, game: str, players: dict[int, Player]) -> None:
    for seat, player in players.items():
        table.evening.players.sit(seat, player)
    table.navigator.begin(game, table.evening.setup(game))


def main(doing: str) -> None:
    loaded, drawn, store = config.load(Path("firmware/pi-table.toml")), threading.Event(), Store(state_folder())
    store.claim()
    daemon = Daemon(loaded, store, parts(loaded, drawn), MockPins())

    def prepare(table) -> None:
        if doing == "asleep":
            table.navigator.follow(FallAsleep())
        elif doing != "lobby":
            begin(table, doing, dict.fromkeys(SEATS, ROBOT))

    threading.Thread(target=lambda: (drawn.wait(), print("ready", flush=True)), daemon=True).start()
    with daemon.stopped_by_signals():
        daemon.run(prepare)


if __name__ == "__main__":
    main(sys.argv[1])
