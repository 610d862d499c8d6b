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
    who: int | None = None  # whose handicap it is, or with no value who has taken the seat in `label`
    later: bool = False  # it doesn't touch the game under way


class Notices:
    """The amendments that the game under way hasn't had yet, and the latest of the other changes."""

    def __init__(self) -> None:
        self.amendments: dict[str, Any] = {}
        self.items: dict[str, Notice] = {}  # that tell of them, by label
        self.helped: set[int] = set()  # whose handicap it hasn't had
        self.reseated: set[int] = set()  # the seats that a phone has taken from somebody with a name
        self.bulletin: Notice | None = None
        self.bulletin_until: int | None = None  # None while a round keeps it off the display
        self._terms: Mapping[str, Any] = {}  # as the game has them

    @property
    def is_waiting(self) -> bool:
        return bool(self.items or self.helped or self.reseated)

    def amend(self, items: list[Notice], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """What has been changed back is no news."""
        self._terms = self._terms if self.amendments else before
        self.amendments = {key: value for key, value in after.items() if value != self._terms[key]}
        self.items = self.items | {item.label: item for item in items} if self.amendments else {}

    def clear(self) -> None:
        self.amendments, self.items, self.helped, self.reseated = {}, {}, set(), set()

    def post(self, bulletin: Notice) -> None:
        self.bulletin, self.bulletin_until = bulletin, None

    def publish(self, now: int) -> None:
        if self.bulletin and self.bulletin_until is None:
            self.bulletin_until = now + BULLETIN_US


def figure(key: str, value: int) -> str:
    """A key of the config ends in its unit."""
    return f"{value} {UNITS.get(key.rpartition('_')[2], '')}".strip()
