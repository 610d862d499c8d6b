"""A table as it stands at power-on, from its config and its state folder."""

import logging
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from pi_table.app.config import LoadedConfig
from pi_table.app.config.typed_files import convert
from pi_table.games.inputs import SECOND, Button
from pi_table.games.protocol import Box, Game
from pi_table.storage.files import FileError
from pi_table.storage.saved import load, load_saved
from pi_table.storage.store import Store
from pi_table.table.equipment import Mounting
from pi_table.table.requests import Refused
from pi_table.table.settings.house_rules import HouseRules, Overrides
from pi_table.table.settings.settings import Configured
from pi_table.table.table import Table

log = logging.getLogger(__name__)


def build_table(loaded: LoadedConfig, store: Store, closed: Mapping[Button, bool], now: int, rng: Random) -> Table:
    config, overrides = loaded.config, load(store, Overrides)
    house = HouseRules(loaded.boxes, overrides, partial(_checked_box, loaded))
    for misfit in house.misfits:
        log.warning("The house rules from a phone don't fit the config, which holds. %s", misfit)
    if house.overrides != overrides:
        store.keep(Overrides.file, house.overrides)
    display = Mounting(upright=config.display.upright, spider=config.display.spider)
    configured = Configured(config.table.language, config.phone.on, display, config.table.sleep_minutes * 60 * SECOND)
    return Table(load_saved(store, house.boxes), configured, house, closed, rng, now)


def _checked_box(loaded: LoadedConfig, game: str, values: dict[str, Any]) -> Box[Game]:
    try:
        return loaded.box_with(game, convert(values, loaded.boxes[game].Config, Path(f"[{game}]")))
    except FileError as error:
        raise Refused("house_rule", error.reason) from None
