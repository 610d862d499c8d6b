"""What the table on this machine has left in its state folder. The doctor only reads it."""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec

from pi_table.app.assemble import state_folder
from pi_table.app.health import Health
from pi_table.games.protocol import T
from pi_table.table.layout import Layout
from pi_table.table.preferences import Preferences

SERVICE_STATE = Path("/var/lib/pi-table")


class Installed(NamedTuple):
    """A table's folder, its health, its choices and the keys that it has learned."""

    folder: Path
    health: Health
    preferences: Preferences
    layout: Layout


def find() -> Installed:
    """The one that is running, or else the service's, or else this user's own."""
    has_service = SERVICE_STATE.is_dir() and "STATE_DIRECTORY" not in os.environ
    tables = [
        Installed(
            folder,
            _read(folder / "health.json", Health),
            _read(folder / "choices.json", Preferences),
            _read(folder / "buttons.json", Layout),
        )
        for folder in (*[SERVICE_STATE] * has_service, state_folder())
    ]
    return max(tables, key=lambda table: table.health.running)


def _read(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=shape)
    except (OSError, ValueError, RecursionError):
        return shape()
