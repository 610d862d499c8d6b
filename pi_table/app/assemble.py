"""A table as it stands at power-on, from its config and its state folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from random import Random

from pi_table.app.config import LoadedConfig
from pi_table.app.config.house_rules import HouseRules
from pi_table.games.inputs import SECOND, Button
from pi_table.storage.recount import recount
from pi_table.storage.store import Store
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.display import Mounting
from pi_table.table.evening import Evening
from pi_table.table.people.roster import Roster
from pi_table.table.settings.preferences import Preferences
from pi_table.table.table import Table


def state_folder(*below: str) -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):
        return Path(given.split(os.pathsep)[0])
    from platformdirs import user_data_path

    return user_data_path("pi-table", appauthor=False).joinpath(*below)


def build_table(
    loaded: LoadedConfig,
    store: Store,
    closed: Mapping[Button, bool],
    now: int,
    rng: Random,
    house: HouseRules | None = None,
) -> Table:
    boxes = dict((house or HouseRules(loaded, store)).boxes)
    preferences = store.load("choices", Preferences) or Preferences()
    roster = store.load("players", Roster) or Roster()
    tally, replay = recount(store, boxes, roster.deleted)
    evening = Evening(boxes, preferences, tally, loaded.config.table.language)
    evening.roster = roster
    evening.wants_page = loaded.config.phone.on if preferences.phone is None else preferences.phone
    evening.display = Mounting(upright=loaded.config.display.upright, spider=loaded.config.display.spider)
    sleep_after_us = loaded.config.table.sleep_minutes * 60 * SECOND
    table = Table(evening, closed, rng, now, sleep_after_us, store.load("buttons", Keymap))
    if replay:
        table.navigator.take_up(replay)
    return table
