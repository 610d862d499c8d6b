"""The config file, and the files that it names. docs/config.md lists the keys."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pi_table import games
from pi_table.app.checking import parse
from pi_table.devices.wiring import BUS_PINS, DisplayConfig, Leds, Pins, SoundConfig
from pi_table.games.protocol import Box, Reader, T
from pi_table.storage.files import FileError, read_text
from pi_table.storage.store import Store
from pi_table.table.preferences import Language

BOOT_CONFIG = Path("/boot/firmware/pi-table.toml")
FORMAT = 1


class TableConfig(Struct, frozen=True):
    language: Language = "en"
    sleep_minutes: Annotated[int, Meta(ge=0, le=1440)] = 10
    records_mb: Annotated[int, Meta(ge=1, le=10_000)] = 20


class Config(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT, description="A higher one needs a newer pi-table.")] = FORMAT
    table: TableConfig = TableConfig()
    pins: Pins = Pins()
    display: DisplayConfig = DisplayConfig()
    leds: Leds = Leds()
    sound: SoundConfig = SoundConfig()

    def __post_init__(self) -> None:
        for pin, uses in self.pin_uses().items():
            if len(uses) > 1:
                raise ValueError(f"GPIO{pin} is used twice, by {uses[0]} and {uses[1]}; give one another pin")
        leds = Counter(led for part in (*self.leds.sides, *self.leds.legs, self.leds.eyes) for led in part)
        if twice := [led for led, uses in leds.items() if uses > 1]:
            raise ValueError(f"leds: LED {twice[0]} is listed twice among sides, legs and eyes")

    def pin_uses(self) -> dict[int, list[str]]:
        uses: dict[int, list[str]] = {}
        for key in ("seats", "centre", "seat_lamps", "centre_lamp", "backlight"):
            pins = getattr(self.pins, key)
            for pin in pins if isinstance(pins, tuple) else (pins,):
                uses.setdefault(pin, []).append(f"pins.{key}")
        return uses

    def cautions(self) -> list[str]:
        """Allowed, since a table may lack the part that would need the pin."""
        return [
            f"{uses[0]} takes GPIO{pin}, which the reference build uses for {BUS_PINS[pin]}."
            for pin, uses in self.pin_uses().items()
            if pin in BUS_PINS
        ]


_WithGames: type[Config] = msgspec.defstruct(  # type: ignore[assignment]
    "Config",
    [(name, (section := games.box_type(name).Config), msgspec.field(default_factory=section)) for name in games.NAMES],
    bases=(Config,),
    frozen=True,
)


class Sources(Struct, frozen=True):
    """The text of every file that a good config was made from."""

    format: Literal[1]
    path: str
    texts: dict[str, str]


@dataclass(frozen=True)
class LoadedConfig:
    config: Config
    boxes: dict[str, Box]
    sources: Sources | None = None

    def as_toml(self) -> str:
        return msgspec.toml.encode(self.config).decode()


def default_path() -> Path | None:
    return BOOT_CONFIG if BOOT_CONFIG.exists() else None


def load(path: Path | None, read: Callable[[Path], str] = read_text) -> LoadedConfig:
    """Raises `FileError`. With no path, the defaults."""
    texts: dict[str, str] = {}

    def from_file(file: Path, shape: type[T]) -> T:
        texts[str(file)] = read(file)
        return parse(texts[str(file)], shape, file)

    def reader(game: str) -> Reader:
        def read_for_game(named: str, shape: type[T], *, standard: str) -> T:
            if path and named.strip():
                return from_file(path.parent / named.strip(), shape)
            return msgspec.toml.decode(Path(games.__file__).with_name(game).joinpath(standard).read_bytes(), type=shape)

        return read_for_game

    config = from_file(path, _WithGames) if path else _WithGames()
    boxes = {name: games.box_type(name)(getattr(config, name), reader(name)) for name in games.NAMES}
    return LoadedConfig(config, boxes, Sources(1, str(path), texts) if path else None)


def load_or_last_good(path: Path | None, store: Store) -> tuple[LoadedConfig, FileError | None]:
    """Raises the file's own `FileError` if there is nothing to fall back on."""
    last_good = store.load("last-good-config", Sources)
    try:
        settings = load(path)
        if path and last_good and not read_text(path).strip():  # as a power cut or a pulled card leaves it
            raise FileError(path, "is empty. For the defaults, write format = 1 in it")
    except FileError as error:
        if last_good is None:
            raise
        try:
            return load(Path(last_good.path), lambda file: last_good.texts[str(file)]), error
        except (FileError, KeyError):
            raise error from None
    if settings.sources and settings.sources != last_good:
        store.keep("last-good-config", settings.sources)
    return settings, None
