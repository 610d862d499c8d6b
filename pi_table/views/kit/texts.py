"""Every word that the players see. The table's are in words/LANGUAGE.toml, a game's in GAME/words/."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pi_table.games.inputs import Button


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def read_keys(file: Path) -> dict[str, Any]:
    return dict(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))


def words_file(language: str, game: str = "") -> Path:
    return Path(__file__).parents[1] / game / "words" / f"{language}.toml"


@cache
def catalogue(language: str, game: str = "") -> dict[str, str]:
    """A game's texts by their keys, or the table's own."""
    return read_keys(words_file(language, game))


def keys(prefix: str, *names: str) -> tuple[str, ...]:
    return tuple(prefix + name for name in names)


class Texts:
    """`say("join.title")` is one of the table's texts, and `say("tango:call.dog")` one of a game's."""

    def __init__(self, language: str, names: Mapping[int, str] | None = None) -> None:
        self.language = language
        self._names = names or {}  # by seat

    def __call__(self, key: str, **values: object) -> str:
        game, _, name = key.rpartition(":")
        text = catalogue(self.language, game).get(name)
        if text is None:
            raise KeyError(f"there is no text {name!r} in {words_file(self.language, game)}")
        return text.format(**values)

    def knows(self, key: str) -> bool:
        game, _, name = key.partition(":")
        return name in catalogue(self.language, game)

    def count(self, key: str, number: int, **values: object) -> str:
        """Chooses between KEY.one and KEY.many, which may use `{n}`."""
        return self(f"{key}.{'one' if number == 1 else 'many'}", n=number, **values)

    def decimal(self, number: float, places: int) -> str:
        return f"{number:.{places}f}".replace(".", self("decimal_mark"))

    def seat(self, seat: int) -> str:
        return self.player(seat, self._names.get(seat))

    def player(self, seat: int, name: str | None) -> str:
        """What somebody is called: their own name, or that of their seat's colour."""
        return name or self(f"seat.{seat}")

    def guest_or(self, seat: int, name: str | None) -> str:
        """Where the question is who they are, and their colour is no answer."""
        return self.player(seat, name) if name else self("who.guest")

    def button(self, button: Button) -> str:
        return self("button.seat", n=button.seat) if button.seat else self("button.centre")

    def seats(self, seats: tuple[int, ...]) -> str:
        *others, last = map(self.seat, seats)
        return self("and", first=", ".join(others), last=last) if others else last

    def span(self, us: int, resolution_us: int = 0) -> str:
        """A length of time, as finely as it takes to tell it from nothing, but no more finely than it was measured."""
        if resolution_us:
            places = max(0, min(3, 6 - len(str(resolution_us - 1))))
            step_us = 10 ** (6 - places)
            time = max(step_us, us)
            shown = f"{round(time / 1000)} ms" if places == 3 else f"{self.decimal(time / 1_000_000, places)} s"
            return f"< {shown}" if us < step_us else shown
        if us < 1000:
            return f"{us} µs"
        if us >= 1_000_000:
            return f"{self.decimal(us / 1_000_000, 2)} s"
        return f"{self.decimal(us / 1000, 3 if us < 10_000 else 0)} ms"
