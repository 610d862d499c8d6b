"""The table's settings. Each is declared here, once: the menu, the page, the store and the checks all read this."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct

from pi_table.games.inputs import EarsMode
from pi_table.games.protocol import Strength, Value
from pi_table.table.equipment import Equipment
from pi_table.table.stored import Stored

Language = Literal["en", "nb"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
LEVELS = 5
Wordiness = Literal["off", "essentials", "all"]


class Offer(Struct, frozen=True):
    """Makes a field a setting: a bool, a Literal, or an int with a range. `label`, `help` and `values` name texts."""

    icon: str  # a picture of views/art
    label: str = "row.{key}"
    help: str = "help.{key}"  # this one may hold {value} too
    values: str = "setting.{key}.{value}"  # a switch and a level need none
    needs: Callable[[Equipment], bool] | None = None  # a part that is absent has no setting
    is_dealt: bool = False  # a game keeps the value that it began with, and its row is in the lobby


class Preferences(Stored, frozen=True):
    """What has been chosen. None is what the config has, until it is switched at the table."""

    file: ClassVar[str] = "choices"

    format: Literal[1] = 1
    volume: Annotated[int, Meta(ge=0, le=LEVELS), Offer("speaker", help="")] = 3
    language: Annotated[Language | None, Offer("globe", help="", values="languages.{value}")] = None
    voice: Annotated[Wordiness, Offer("bubble")] = "all"
    music: Annotated[int, Meta(ge=0, le=LEVELS), Offer("speaker", help="")] = 3  # a share of the volume
    ears: Annotated[
        EarsMode, Offer("microphone", help="help.ears.{value}", needs=lambda has: has.microphone.is_there)
    ] = "off"
    # A sound card's id. Empty is the likeliest to be heard.
    speaker: Annotated[str, Offer("speaker", help="", needs=lambda has: len(has.speakers) > 1)] = ""
    brightness: Annotated[int, Meta(ge=1, le=LEVELS), Offer("bulb", help="")] = 4
    upright: Annotated[bool | None, Offer("tv", needs=lambda has: not has.display.fixed)] = None
    calm: Annotated[bool, Offer("calm")] = False
    robots: Annotated[Strength, Offer("robot", "row.strength", "help.strength", "player.{value}", is_dealt=True)] = (
        "medium"
    )
    phone: bool | None = None  # whether the page is served
    game: str = ""  # the last that was picked
    rules: dict[str, Value] = {}  # by GAME.KEY
