"""What has been chosen."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import EarsMode
from pi_table.games.protocol import Boxes, Rung, Setting, Value
from pi_table.table.equipment import Equipment, Mounting
from pi_table.table.settings import choices
from pi_table.table.settings.choices import Choice
from pi_table.table.settings.house_rules import HouseRules
from pi_table.table.settings.preferences import Language, Preferences

LEVEL = "level"  # the key of a game's ladder. It isn't stored, but follows from the single rules


class Configured(Struct, frozen=True):
    """What the config has. The first three hold until they are switched at the table."""

    language: Language = "en"
    phone: bool = False
    display: Mounting = Mounting()
    sleep_after_us: int = 0  # 0 is never


class Settings:
    """The table's settings and each game's rules, as they are in force."""

    def __init__(self, chosen: Preferences, configured: Configured, house: HouseRules, equipment: Equipment) -> None:
        self.preferences = chosen
        self.house = house
        self.wants_page = configured.phone if chosen.phone is None else chosen.phone
        self._configured = configured
        self._equipment = equipment

    @property
    def boxes(self) -> Boxes:
        return self.house.boxes

    @property
    def language(self) -> Language:
        return self.preferences.language or self._configured.language

    @property
    def upright(self) -> bool:
        chosen, display = self.preferences.upright, self._equipment.display
        return display.upright if chosen is None or display.fixed else chosen

    @property
    def ears(self) -> EarsMode:
        return self.preferences.ears if self._equipment.microphone.is_there else "off"

    def choose(self, **values: Any) -> None:
        self.preferences = replace(self.preferences, **values)

    def switch_page(self, on: bool) -> None:
        self.wants_page = on
        self.choose(phone=on)

    def choice(self, key: str) -> Choice:
        """Whether or not this table has the part."""
        chosen = getattr(self.preferences, key)
        return choices.of_setting(key, getattr(self, key) if chosen is None else chosen, self._equipment.speakers)

    def offered(self) -> dict[str, Choice]:
        offers = choices.offers().items()
        return {key: self.choice(key) for key, offer in offers if not offer.needs or offer.needs(self._equipment)}

    def rule(self, game: str, setting: Setting) -> Value:
        return setting.value_for(self.preferences.rules.get(f"{game}.{setting.key}"))

    def rule_settings(self, game: str) -> list[Setting]:
        return [setting for setting in self.boxes[game].settings if not setting.per_seat]

    def rules(self, game: str) -> dict[str, Choice]:
        """The ladder first, if the game has one."""
        rules = {each.key: choices.of_rule(game, each, self.rule(game, each)) for each in self.rule_settings(game)}
        ladder = self.boxes[game].ladder
        return {LEVEL: choices.of_ladder(game, LEVEL, ladder, self._rung(game))} | rules if ladder else rules

    def on_the_ladder(self, game: str) -> set[str]:
        """The keys of the rules that it sets."""
        return {key for rung in self.boxes[game].ladder for key, _ in rung.adds}

    def next_rung(self, game: str) -> Rung | None:
        return dict(pairwise(self.boxes[game].ladder)).get(rung) if (rung := self._rung(game)) else None

    def set_rules(self, game: str, chosen: Mapping[str, Value]) -> None:
        """With what they imply too. That goes again with the last rule that implied it."""
        of_rung = next((rules for rung, rules in self._rungs(game) if rung.name == chosen.get(LEVEL)), {})
        chosen = of_rung | {key: value for key, value in chosen.items() if key != LEVEL}
        settings = self.rule_settings(game)
        defaults = {setting.key: setting.default for setting in settings}
        values = {setting.key: self.rule(game, setting) for setting in settings} | chosen
        needed = {key: value for each in settings if values[each.key] != each.default for key, value in each.implies}
        affected = [key for each in settings if each.key in chosen for key, _ in each.implies]
        changed = {key: needed.get(key, defaults[key]) for key in affected} | chosen
        self.choose(rules=self.preferences.rules | {f"{game}.{key}": value for key, value in changed.items()})

    def _rung(self, game: str) -> Rung | None:
        """None for a mix of single rules."""
        values = {each.key: self.rule(game, each) for each in self.rule_settings(game)}
        return next((rung for rung, rules in self._rungs(game) if rules.items() <= values.items()), None)

    def _rungs(self, game: str) -> Iterator[tuple[Rung, dict[str, Value]]]:
        keys = self.on_the_ladder(game)
        rules = {each.key: each.default for each in self.rule_settings(game) if each.key in keys}
        for rung in self.boxes[game].ladder:
            rules = rules | dict(rung.adds)
            yield rung, rules
