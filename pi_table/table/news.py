"""What has been changed out of the players' sight. The display tells them, and a game under way waits for that."""

from typing import Any

from msgspec import Struct

from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Value

BULLETIN_US = 4 * SECOND
UNITS = {"ms": "ms", "us": "µs"}


class Item(Struct, frozen=True):
    """One change. `label`, `help` and a `value` that is a string are keys of texts."""

    label: str
    icon: str
    value: Value | None = None
    help: str = ""
    figure: str = ""  # in place of a value: a number with its unit
    who: int | None = None  # whose handicap it is
    later: bool = False  # it doesn't touch the game under way


class News:
    """The amendments that the game under way hasn't had yet, and the latest of the other changes."""

    def __init__(self) -> None:
        self.amendments: dict[str, Any] = {}
        self.items: dict[str, Item] = {}  # that tell of them, by label
        self.helped: set[int] = set()  # whose handicap it hasn't had
        self.bulletin: Item | None = None
        self.bulletin_until: int | None = None  # None while a round keeps it off the display

    def __bool__(self) -> bool:
        return bool(self.items or self.helped)

    def amend(self, items: list[Item], amendments: dict[str, Any]) -> None:
        self.amendments |= amendments
        self.items |= {item.label: item for item in items}

    def take(self) -> tuple[list[Item], dict[str, Any], set[int]]:
        taken = list(self.items.values()), self.amendments, self.helped
        self.items, self.amendments, self.helped = {}, {}, set()
        return taken

    def post(self, bulletin: Item) -> None:
        self.bulletin, self.bulletin_until = bulletin, None

    def publish(self, now: int) -> None:
        if self.bulletin and self.bulletin_until is None:
            self.bulletin_until = now + BULLETIN_US


def figure(key: str, value: int) -> str:
    """A key of the config ends in its unit."""
    return f"{value} {UNITS.get(key.rpartition('_')[2], '')}".strip()
