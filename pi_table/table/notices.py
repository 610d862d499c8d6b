"""What has been changed out of the players' sight. The display tells them, and a game under way waits for that."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Value

BULLETIN_US = 4 * SECOND
UNITS = {"ms": "ms", "us": "µs"}


class Notice(Struct, frozen=True):
    """One change. `label`, `help` and a `value` that is a string are keys of texts."""

    label: str
    icon: str
    value: Value | None = None
    help: str = ""
    figure: str = ""  # in place of a value: a number with its unit
    seat: int | None = None  # whose help it is, or with no value the seat that has another name
    later: bool = False  # it doesn't touch the game under way


def of_seat(seat: int) -> Notice:
    return Notice(f"seat.{seat}", "people", seat=seat)


def of_help(game: str, seat: int, level: int) -> Notice:
    explained = f"{game}:handicap.{level}" if level else ""
    return Notice("row.handicaps", "child", f"player.help.{level}", explained, seat=seat)


class Notices:
    """The changes that the game under way hasn't had yet, and the latest of the others."""

    def __init__(self) -> None:
        self.amendments: dict[str, Any] = {}
        self.of_rules: dict[str, Notice] = {}  # that tell of them, by label
        self.of_help: list[Notice] = []
        self.reseated: set[int] = set()  # the seats that a phone has taken from somebody with a name
        self.bulletin: Notice | None = None
        self.bulletin_until: int | None = None  # None while a round keeps it off the display
        self._in_the_game: dict[str, Any] = {}

    @property
    def are_waiting(self) -> bool:
        return bool(self.reseated or self.of_rules or self.of_help)

    @property
    def waiting(self) -> list[Notice]:
        return [*map(of_seat, sorted(self.reseated)), *self.of_rules.values(), *self.of_help]

    def amend(self, notices: list[Notice], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """What has been changed back needs no notice."""
        changed = {key: value for key, value in after.items() if value != before[key]}
        self._in_the_game |= {key: before[key] for key in changed if key not in self.amendments}
        wanted = self.amendments | changed
        self.amendments = {key: value for key, value in wanted.items() if value != self._in_the_game.get(key)}
        self.of_rules = self.of_rules | {notice.label: notice for notice in notices} if self.amendments else {}

    def clear(self) -> None:
        self.amendments, self.of_rules, self.of_help, self.reseated = {}, {}, [], set()

    def post(self, bulletin: Notice) -> None:
        self.bulletin, self.bulletin_until = bulletin, None

    def publish(self, now: int) -> None:
        if self.bulletin and self.bulletin_until is None:
            self.bulletin_until = now + BULLETIN_US


def figure(key: str, value: int) -> str:
    """A key of the config ends in its unit."""
    return f"{value} {UNITS.get(key.rpartition('_')[2], '')}".strip()
