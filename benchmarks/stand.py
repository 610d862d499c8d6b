"""The real daemon on a bench: mock pins, with drawing, LED frames and sound on.

The display is an RGB565 buffer in memory, the LEDs' bytes go nowhere, and SDL mixes sound for a dummy card.

    python -m benchmarks.stand asleep|GAME
"""

import os
import sys
import threading
from pathlib import Path

from pi_table.app import cli, config  # noqa: F401  `pi-table run` pays for the command line too
from pi_table.app.daemon import Daemon, state_folder
from pi_table.app.outputs import Parts
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.speaker import Mixer
from pi_table.devices.strip import Apa102
from pi_table.games.inputs import SEATS
from pi_table.storage.store import Store

os.environ["SDL_AUDIODRIVER"] = "dummy"


class Glass:
    def __init__(self, size: tuple[int, int], drawn: threading.Event) -> None:
        import pygame

        self.size = size
        self._memory = pygame.Surface(size, depth=16)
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


def parts(settings: config.LoadedConfig, drawn: threading.Event, size: tuple[int, int] = (320, 240)) -> Parts:
    wiring = settings.config
    return Parts(lambda: Glass(size, drawn), lambda: Apa102(wiring.leds, NoBus()), lambda: Mixer(wiring.sound))


def main(doing: str) -> None:
    settings, drawn, store = config.load(Path("firmware/pi-table.toml")), threading.Event(), Store(state_folder())
    store.claim()
    daemon = Daemon(settings, store, parts(settings, drawn), MockPins())

    def prepare(table) -> None:
        if doing == "asleep":
            table.lobby.sleep()
        elif doing != "lobby":
            table.evening.players = dict.fromkeys(SEATS, True)
            table.lobby.begin(doing, first=1)

    threading.Thread(target=lambda: (drawn.wait(), print("ready", flush=True)), daemon=True).start()
    daemon.stop_on_signals()
    daemon.run(prepare)


if __name__ == "__main__":
    main(sys.argv[1])
