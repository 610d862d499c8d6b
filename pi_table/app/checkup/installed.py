"""What the table on this machine has left in its state folder. The doctor only reads it."""

import os
from pathlib import Path
from typing import NamedTuple

from pi_table.app.health import Health
from pi_table.storage.files import peek
from pi_table.storage.folder import state_folder
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.settings.house_rules import Overrides
from pi_table.table.settings.preferences import Preferences

SERVICE_STATE = Path("/var/lib/pi-table")


class Installed(NamedTuple):
    """A table's folder, its health, its choices, the keys that it has learned and its house rules."""

    folder: Path
    health: Health
    preferences: Preferences
    keymap: Keymap
    overrides: Overrides


def find() -> Installed:
    """The one that is running, or else the service's, or else this user's own."""
    has_service = SERVICE_STATE.is_dir() and "STATE_DIRECTORY" not in os.environ
    folders = [SERVICE_STATE, state_folder()] if has_service else [state_folder()]
    tables = [
        Installed(
            folder,
            peek(folder / "health.json", Health),
            peek(folder / "choices.json", Preferences),
            peek(folder / "buttons.json", Keymap),
            peek(folder / "house-rules.json", Overrides),
        )
        for folder in folders
    ]
    return max(tables, key=lambda table: table.health.running)
