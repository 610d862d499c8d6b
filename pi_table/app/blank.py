"""Turns the LEDs off, which keep their colours when the table dies: `python -m pi_table.app.blank [CONFIG]`."""

import sys
from contextlib import suppress
from pathlib import Path

from pi_table.app import config
from pi_table.app.assemble import state_folder
from pi_table.devices import DeviceError
from pi_table.devices.strip import Apa102
from pi_table.storage.files import FileError
from pi_table.storage.store import Store


def blank(path: Path | None) -> None:
    try:
        loaded, _ = config.load_or_last_good(path, Store(state_folder()))
    except FileError:
        loaded = config.load(None)
    with suppress(DeviceError):
        Apa102(loaded.config.leds).close()


if __name__ == "__main__":
    blank(Path(sys.argv[1]) if sys.argv[1:] else config.default_path())
