"""Clears up after a table that was killed: `python -m pi_table.app.blank [CONFIG]`.

The LEDs and the lamps of Buzz! handsets stay lit, and a Pi's kernel leaves the lamps and the backlight driven.
"""

import sys
from contextlib import suppress
from pathlib import Path

from pi_table.app import config
from pi_table.devices import DeviceError, input_nodes
from pi_table.devices.strip import SpiStrip
from pi_table.storage.files import FileError
from pi_table.storage.folder import state_folder
from pi_table.storage.store import Store


def blank(path: Path | None) -> None:
    try:
        loaded, _ = config.load_or_last_good(path, Store(state_folder()))
    except FileError:
        loaded = config.load(None)
    with suppress(DeviceError):
        SpiStrip(loaded.config.leds).close()
    for lamp in (lamp for node in input_nodes.nodes() for lamp in node.lamps):
        with suppress(OSError):
            lamp.brightness.write_text("0")
    if loaded.config.pins.factory != "mock":
        with suppress(ImportError, DeviceError):
            from pi_table.devices.gpiod_factory import release_outputs

            release_outputs(loaded.config.pins.chip, (*loaded.config.pins.lamps.values(), loaded.config.pins.backlight))


if __name__ == "__main__":
    blank(Path(sys.argv[1]) if sys.argv[1:] else config.default_path())
