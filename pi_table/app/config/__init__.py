"""Loading the config file and the files that it names, or else the last good ones."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Literal, cast

import msgspec
from msgspec import Struct

from pi_table import games
from pi_table.app.config.sections import Config, ConfigWithGames
from pi_table.app.config.typed_files import parse
from pi_table.games.protocol import Box, Boxes, FileReader, Game, T
from pi_table.storage.files import FileError, lookalike, printable, read_text
from pi_table.storage.store import Store
from pi_table.table.stored import Stored

BOOT_CONFIG = Path("/boot/firmware/pi-table.toml")


class LastGoodConfig(Stored, frozen=True):
    """The text of every file that a good config was made from."""

    file: ClassVar[str] = "last-good-config"

    format: Literal[1]
    path: str
    texts: dict[str, str]


class LoadedConfig(Struct, frozen=True):
    """The config in force, and each game's box set up by it."""

    config: Config
    boxes: Boxes
    last_good: LastGoodConfig | None = None
    recordings: Path | None = None

    def box_with(self, game: str, section: Struct) -> Box[Game]:
        """Under other house rules. They can name no file but those that the config does."""
        path, texts = (Path(self.last_good.path), self.last_good.texts) if self.last_good else (Path(), {})

        def from_file(file: Path, shape: type[T]) -> T:
            if _key(file) not in texts or file == path:
                raise FileError(file, f"{file.name[:60]!r} is not a file that the config names")
            return parse(texts[_key(file)], shape, file)

        return games.BOXES[game](section, _reader(game, path, from_file))

    def as_toml(self) -> str:
        return printable(msgspec.toml.encode(self.config).decode(), keep="\n")


def default_path() -> Path | None:
    return BOOT_CONFIG if BOOT_CONFIG.exists() or lookalike(BOOT_CONFIG) else None


def load(path: Path | None, read: Callable[[Path], str] = read_text) -> LoadedConfig:
    """Raises `FileError`. With no path, the defaults."""
    texts: dict[str, str] = {}

    def from_file(file: Path, shape: type[T]) -> T:
        texts[_key(file)] = read(file)
        return parse(texts[_key(file)], shape, file)

    config = from_file(path, ConfigWithGames) if path else ConfigWithGames()
    boxes = {name: games.BOXES[name](getattr(config, name), _reader(name, path, from_file)) for name in games.NAMES}
    if path is None:
        return LoadedConfig(config, boxes)
    recordings = path.parent / named if (named := config.sound.recordings.strip()) else None
    return LoadedConfig(config, boxes, LastGoodConfig(1, _key(path), texts), recordings)


def _reader(game: str, config: Path | None, from_file: Callable[[Path, type[Any]], Any]) -> FileReader:
    def read(named: str, shape: type[T], *, standard: str) -> T:
        if config and named.strip():
            return cast(T, from_file(config.parent / named.strip(), shape))
        return msgspec.toml.decode(Path(games.__file__).with_name(game).joinpath(standard).read_bytes(), type=shape)

    return read


def load_or_last_good(path: Path | None, store: Store) -> tuple[LoadedConfig, FileError | None]:
    """Raises the file's own `FileError` if there is nothing to fall back on."""
    last_good = store.load(LastGoodConfig.file, LastGoodConfig)
    try:
        loaded = load(path)
        if path and last_good and not read_text(path).strip():  # as a power cut or a pulled card leaves it
            raise FileError(path, "is empty. For the defaults, write format = 1 in it")
    except FileError as error:
        if last_good is None:
            raise
        try:
            return load(Path(last_good.path), lambda file: last_good.texts[_key(file)]), error
        except (FileError, KeyError):
            raise error from None
    if loaded.last_good and loaded.last_good != last_good:
        store.keep(loaded.last_good)
    return loaded, None


def _key(path: Path) -> str:
    """A file's name needn't be UTF-8, but JSON must be."""
    return str(path).encode(errors="backslashreplace").decode()
