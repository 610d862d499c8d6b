"""What has been chosen at the table. It is stored as it stands here, in choices.json."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.inputs import EarsMode
from pi_table.games.protocol import HELP_LEVELS, Setting, Strength, Value

Language = Literal["en", "nb"]
LANGUAGES: tuple[Language, ...] = ("en", "nb")
LEVELS = 5
Wordiness = Literal["all", "essentials", "off"]
VOICES: tuple[Wordiness, ...] = ("off", "essentials", "all")
EARS: tuple[EarsMode, ...] = ("off", "on", "strict")


class Preferences(Struct, frozen=True):
    """The settings and rules that the menus change."""

    format: Literal[1] = 1
    language: Language | None = None  # None until it is switched at the table: the config's
    calm: bool = False
    volume: Annotated[int, Meta(ge=0, le=LEVELS)] = 3
    brightness: Annotated[int, Meta(ge=1, le=LEVELS)] = 4
    speaker: str = ""  # a sound card's id; empty is the likeliest to be heard
    upright: bool | None = None  # None until it is switched at the table: the config's
    voice: Wordiness = "all"
    ears: EarsMode = "off"
    robots: Strength = "medium"
    phone: bool | None = None  # whether the page is served. None until it is switched at the table: the config's
    game: str = ""
    rules: dict[str, Value] = {}  # by GAME.KEY, or for a handicap GAME.KEY.WHO: a person's number, or a guest's seat

    def value(self, game: str, setting: Setting, who: int | None = None) -> Value:
        chosen = self.rules.get(_key(game, setting.key, who))
        return next((value for value in (*setting.values, *setting.retired) if value == chosen), setting.values[0])

    def with_rules(self, game: str, settings: Sequence[Setting], chosen: Mapping[str, Value]) -> "Preferences":
        """With what they imply too. That goes again with the last rule that implied it."""
        defaults = {setting.key: setting.values[0] for setting in settings}
        values = {setting.key: self.value(game, setting) for setting in settings} | dict(chosen)
        needed = {key: value for each in settings if values[each.key] != each.values[0] for key, value in each.implies}
        affected = [key for each in settings if each.key in chosen for key, _ in each.implies]
        changes = {key: needed.get(key, defaults[key]) for key in affected} | dict(chosen)
        return replace(self, rules=self.rules | {_key(game, key, None): value for key, value in changes.items()})

    def handicap(self, game: str, settings: Sequence[Setting], who: int) -> dict[str, Value]:
        return {setting.key: self.value(game, setting, who) for setting in settings if setting.per_seat}

    def help_level(self, game: str, settings: Sequence[Setting], who: int) -> int:
        """The lowest that gives all that they have. An earlier release let each part be set by itself."""
        parts = ((setting.values, self.value(game, setting, who)) for setting in settings if setting.per_seat)
        levels = (bisect_left([*map(int, values)], int(value)) for values, value in parts)
        return min(max(levels, default=0), HELP_LEVELS - 1)

    def with_help(self, game: str, settings: Sequence[Setting], who: int, level: int) -> "Preferences":
        changes = {_key(game, setting.key, who): setting.values[level] for setting in settings if setting.per_seat}
        return replace(self, rules=self.rules | changes)

    def with_swapped(self, one: int, other: int) -> "Preferences":
        """So that a guest's handicaps go with them to another seat."""
        swap, parts = {str(one): str(other), str(other): str(one)}, (key.rpartition(".") for key in self.rules)
        keys = (f"{setting}{dot}{swap.get(who, who)}" for setting, dot, who in parts)
        return replace(self, rules=dict(zip(keys, self.rules.values(), strict=True)))

    def with_copied(self, seat: int, person: int) -> "Preferences":
        theirs = {key.removesuffix(f".{seat}"): value for key, value in self.rules.items() if key.endswith(f".{seat}")}
        return replace(self, rules=self.rules | {f"{key}.{person}": value for key, value in theirs.items()})

    def without(self, who: int) -> "Preferences":
        return replace(self, rules={key: value for key, value in self.rules.items() if not key.endswith(f".{who}")})


def _key(game: str, key: str, who: int | None) -> str:
    return f"{game}.{key}.{who}" if who else f"{game}.{key}"
