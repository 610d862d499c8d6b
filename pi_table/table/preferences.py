"""What has been chosen at the table. It is stored as it stands here, in choices.json."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.protocol import Setting, Value

Language = Literal["en", "nb"]
LANGUAGES: tuple[Language, ...] = ("en", "nb")
LEVELS = 5


class Preferences(Struct, frozen=True):
    """The settings and rules that the menus change."""

    format: Literal[1] = 1
    language: Language | None = None  # None until it is switched at the table: the config's
    calm: bool = False
    volume: Annotated[int, Meta(ge=0, le=LEVELS)] = 3
    brightness: Annotated[int, Meta(ge=1, le=LEVELS)] = 4
    speaker: str = ""  # a sound card's id; empty is the likeliest to be heard
    upright: bool | None = None  # None until it is switched at the table: the config's
    game: str = ""
    rules: dict[str, Value] = {}  # by GAME.KEY, or GAME.KEY.SEAT

    def value(self, game: str, setting: Setting, seat: int | None = None) -> Value:
        chosen = self.rules.get(_key(game, setting.key, seat))
        return next((value for value in setting.values if value == chosen), setting.values[0])

    def stepped(self, game: str, setting: Setting, seat: int | None = None) -> "Preferences":
        """With the setting on its next value, and with what that implies."""
        place = setting.values.index(self.value(game, setting, seat))
        if place == len(setting.values) - 1:
            chosen = {setting.key: setting.values[0]}
        else:
            chosen = {setting.key: setting.values[place + 1], **dict(setting.implies)}
        return replace(self, rules=self.rules | {_key(game, key, seat): value for key, value in chosen.items()})

    def with_seats_swapped(self, one: int, other: int) -> "Preferences":
        """So that a player's handicaps go with them."""
        swap, parts = {str(one): str(other), str(other): str(one)}, (key.rpartition(".") for key in self.rules)
        keys = (f"{setting}{dot}{swap.get(seat, seat)}" for setting, dot, seat in parts)
        return replace(self, rules=dict(zip(keys, self.rules.values(), strict=True)))


def _key(game: str, key: str, seat: int | None) -> str:
    return f"{game}.{key}.{seat}" if seat else f"{game}.{key}"
