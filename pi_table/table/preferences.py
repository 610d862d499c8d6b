"""What has been chosen at the table. It is stored as it stands here, in choices.json."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from pi_table.games.protocol import Setting, Value

Language = Literal["en", "nb"]
LANGUAGES: tuple[Language, ...] = ("en", "nb")
LEVELS = 5


class Preferences(Struct, frozen=True):
    format: Literal[1] = 1
    language: Language | None = None  # None until it is switched at the table: the config's
    calm: bool = False
    volume: Annotated[int, Meta(ge=0, le=LEVELS)] = 3
    brightness: Annotated[int, Meta(ge=1, le=LEVELS)] = 4
    game: str = ""
    rules: dict[str, Value] = {}  # by GAME.KEY, or GAME.KEY.SEAT

    def value(self, game: str, setting: Setting, seat: int = 0) -> Value:
        chosen = self.rules.get(_key(game, setting.key, seat))
        return next((value for value in setting.values if value == chosen), setting.values[0])

    def stepped(self, game: str, setting: Setting, seat: int = 0) -> "Preferences":
        place = (setting.values.index(self.value(game, setting, seat)) + 1) % len(setting.values)
        chosen = {setting.key: setting.values[place], **dict(setting.implies if place else ())}
        return replace(self, rules=self.rules | {_key(game, key, seat): value for key, value in chosen.items()})


def _key(game: str, key: str, seat: int) -> str:
    return f"{game}.{key}.{seat}" if seat else f"{game}.{key}"
