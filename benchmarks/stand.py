"""The real daemon on a bench: mock pins, with drawing, LED frames and sound on.

The display is an RGB565 buffer in memory, the LEDs' bytes go nowhere, and SDL mixes sound for a dummy card.
"""

import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pi_table.app import assemble, cli, config, daemon  # noqa: F401  `pi-table run` pays for the command line too
from pi_table.app.outputs.presenters import Parts
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.speaker import Mixer
from pi_table.devices.strip import SpiStrip
from pi_table.games.inputs import SEATS
from pi_table.storage.folder import state_folder
from pi_table.storage.store import Store
from pi_table.table.flow.pauses import AsleepScreen
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.screen import Open
from pi_table.table.table import Table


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
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    wiring = loaded.config
    return Parts(
        lambda: Glass(size, drawn), lambda: SpiStrip(wiring.leds, NoBus()), partial(Mixer, wiring.sound), on_a_pi=True
    )


def begin(table: Table, game: str, seats: Iterable[int], robots: bool = False) -> None:
    for seat in seats:
        table.people.sit_down(seat, robots)
    table.plan.pick(game)
    table.plan.note_told(table.plan.setup().teach)
    table.navigator.begin(PlayScreen())


def prepare_next_table(prepare: Callable[[Table], None]) -> None:
    """The next daemon to run calls this with its table, before the first frame."""

    def build_table(*arguments) -> Table:
        daemon.build_table = assemble.build_table
        prepare(table := assemble.build_table(*arguments))
        return table

    daemon.build_table = build_table


def main(doing: str, size: tuple[int, int] = (320, 240)) -> None:
    """`doing` is "lobby", "asleep", or a game for five robots."""
    loaded, drawn, store = config.load(Path("firmware/pi-table.toml")), threading.Event(), Store(state_folder())
    store.claim()
    running = daemon.Daemon(loaded, store, parts(loaded, drawn, size), MockPins())
    if doing == "asleep":
        prepare_next_table(lambda table: table.navigator.follow(Open(AsleepScreen())))
    elif doing != "lobby":
        prepare_next_table(lambda table: begin(table, doing, SEATS, robots=True))
    threading.Thread(target=lambda: (drawn.wait(), print("ready", flush=True)), daemon=True).start()
    with running.stopped_by_signals():
        running.run()
