"""The config file's sections and keys. docs/reference/config.md lists them."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from pi_table import games
from pi_table.devices.wiring import BUS_PINS, DisplayConfig, Leds, Pins, SoundConfig
from pi_table.phone import PORT
from pi_table.table.settings.preferences import Language

FORMAT = 1
LED_PARTS = ("sides", "legs", "eyes")
COARSE = (
    "RPi.GPIO has no kernel timestamps, so timing is coarser: a press may be timed milliseconds late, "
    'and a close race called wrongly. Set factory = "gpiod" under [pins] in the config for fair races.'
)
WS2801_MOST_HZ = 2_000_000
TOO_FAST = "WS2801 pixels may flicker at this leds.speed_hz. Take that line out of the config."


class TableConfig(Struct, frozen=True):
    """The [table] section."""

    language: Language = "en"
    sleep_minutes: Annotated[int, Meta(ge=0, le=1440)] = 10
    records_mb: Annotated[int, Meta(ge=0, le=10_000)] = 0  # no cap


class PhoneConfig(Struct, frozen=True):
    """The [phone] section."""

    on: bool = False
    host: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = PORT


class Config(Struct, frozen=True):
    """The whole file, less the games' own sections."""

    format: Annotated[int, Meta(ge=1, le=FORMAT, description="A higher one needs a newer pi-table.")] = FORMAT
    table: TableConfig = TableConfig()
    pins: Pins = Pins()
    display: DisplayConfig = DisplayConfig()
    leds: Leds = Leds()
    sound: SoundConfig = SoundConfig()
    phone: PhoneConfig = PhoneConfig()

    def __post_init__(self) -> None:
        for pin, uses in self.pin_uses().items():
            if len(uses) > 1:
                raise ValueError(f"GPIO{pin} is used twice, by {uses[0]} and {uses[1]}; give one another pin")
        # A default is no fault of the file's, and may have changed since that was written.
        own = [part for part in LED_PARTS if getattr(self.leds, part) != getattr(Leds(), part)]
        if twice := self._leds_used_twice(own):
            raise ValueError(f"leds: LED {twice[0]} is listed twice among sides, legs and eyes")

    def _leds_used_twice(self, parts: Iterable[str]) -> list[int]:
        runs = {"sides": self.leds.sides, "legs": self.leds.legs, "eyes": (self.leds.eyes,)}
        uses = Counter(led for part in parts for run in runs[part] for led in run)
        return [led for led, count in uses.items() if count > 1]

    def pin_uses(self) -> dict[int, list[str]]:
        uses: dict[int, list[str]] = {}
        for key in ("seats", "centre", "seat_lamps", "centre_lamp", "backlight"):
            pins = getattr(self.pins, key)
            for pin in pins if isinstance(pins, tuple) else (pins,):
                uses.setdefault(pin, []).append(f"pins.{key}")
        return uses

    def cautions(self) -> list[str]:
        """A bus's pin is allowed, since a table may lack the part that would need it."""
        cautions = []
        if self.pins.factory == "rpigpio":
            cautions.append(COARSE)
        if self.leds.chip == "ws2801" and self.leds.speed_hz > WS2801_MOST_HZ:
            cautions.append(TOO_FAST)
        if twice := self._leds_used_twice(LED_PARTS):
            cautions.append(f"LED {twice[0]} has a default place too. Give sides, legs and eyes under [leds] together.")
        return cautions + [
            f"{uses[0]} takes GPIO{pin}, which the reference build uses for {BUS_PINS[pin]}."
            for pin, uses in self.pin_uses().items()
            if pin in BUS_PINS
        ]


ConfigWithGames: type[Config] = msgspec.defstruct(  # type: ignore[assignment]
    "Config",
    [(name, (section := games.BOXES[name].Config), msgspec.field(default_factory=section)) for name in games.NAMES],
    bases=(Config,),
    frozen=True,
)
