"""House rules from a phone. The table can't write its config, so they lie over it, in house-rules.json."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pi_table.app.config import LoadedConfig
from pi_table.app.config.typed_files import convert
from pi_table.games.protocol import Box, Game
from pi_table.storage.files import FileError
from pi_table.storage.store import Store
from pi_table.table.requests import Refused

NAME = "house-rules"
log = logging.getLogger(__name__)


class Override(Struct, frozen=True):
    """It lapses when the config gets another value than the one that it was laid over, so the latest change wins."""

    value: Any
    over: Any


class Overrides(Struct, frozen=True):
    """The stored form."""

    format: Literal[1] = 1
    games: dict[str, dict[str, Override]] = {}


class HouseRules:
    """Each game's box, as the config and the phones have set it up."""

    def __init__(self, loaded: LoadedConfig, store: Store) -> None:
        self._loaded, self._store = loaded, store
        self.boxes = dict(loaded.boxes)
        self._stored = store.load(NAME, Overrides) or Overrides()
        for game in self._stored.games.keys() & self.boxes:
            configured, stored = self.configured(game), self._stored.games[game]
            valid = {key: each.value for key, each in stored.items() if configured.get(key) == each.over}
            try:
                self.boxes[game] = self._box(game, configured | valid)
            except Refused as refused:
                log.warning("The house rules from a phone don't fit the config, which holds. %s", refused.detail)
            if len(valid) < len(stored):
                self._keep(game)

    def configured(self, game: str) -> dict[str, Any]:
        return _values(self._loaded.boxes[game])

    def change(self, game: str, typed: Mapping[str, Any]) -> Box[Game]:
        """None is the config's value. Raises `Refused`, and then nothing has changed."""
        if game not in self.boxes:
            raise Refused("not_offered")
        configured = self.configured(game)
        wanted = {key: configured.get(key, "") if value is None else value for key, value in typed.items()}
        self.boxes[game] = self._box(game, _values(self.boxes[game]) | wanted)
        self._keep(game)
        return self.boxes[game]

    def _keep(self, game: str) -> None:
        configured, values = self.configured(game), _values(self.boxes[game])
        over = {key: Override(value, configured[key]) for key, value in values.items() if value != configured[key]}
        self._stored = Overrides(games=self._stored.games | {game: over})
        self._store.keep(NAME, self._stored)

    def _box(self, game: str, values: dict[str, Any]) -> Box[Game]:
        try:
            return self._loaded.box_with(game, convert(values, self._loaded.boxes[game].Config, Path(f"[{game}]")))
        except FileError as error:
            raise Refused("house_rule", error.reason) from None


def _values(box: Box[Game]) -> dict[str, Any]:
    return dict(msgspec.to_builtins(box.config))
