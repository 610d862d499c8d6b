"""What lets a phone in: the page's key, and the password of the table's own Wi-Fi. Both last for one evening."""

import time
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from pi_table.phone import new_key
from pi_table.storage.saved import load
from pi_table.storage.store import Store
from pi_table.table.equipment import Network
from pi_table.table.stored import Stored

MOST_KEYS = 8
LONGEST_EVENING_S = 18 * 3600
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another, for whoever must type them


class PageSecrets(Stored, frozen=True):
    """The stored form."""

    file: ClassVar[str] = "page"
    is_secret: ClassVar[bool] = True

    format: Literal[1] = 1
    keys: tuple[Annotated[str, Meta(pattern=r"^[\w-]{16}$")], ...] = ()  # the first is the one to show
    network: Network | None = None
    kept_at: int | None = None  # by the wall clock, in seconds
    boot: str = ""


class Keyring:
    """After a restart the table can't tell whether those that it finds are tonight's, until the players say."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.secrets = load(store, PageSecrets)
        self._found, self._found_at = self.secrets.keys, self.secrets.kept_at

    @property
    def are_of_another_boot(self) -> bool:
        return bool(self._found) and self.secrets.boot != _boot()

    @property
    def are_overdue(self) -> bool:
        """It may take a while to show: a Pi's clock goes on from where it stopped, until the network sets it."""
        return bool(self._found and self._found_at and time.time() - self._found_at > LONGEST_EVENING_S)

    def ensure(self) -> None:
        if not self.secrets.keys:
            self._keep(keys=(new_key(),))

    def renew(self) -> None:
        """Adds one for tonight, so that whoever scans now stays in if those that were found are another evening's."""
        if self.secrets.keys == self._found:
            self._keep(keys=(new_key(), *self._found)[:MOST_KEYS])

    def make_network(self) -> None:
        self._keep(network=self.secrets.network or Network(f"pi-table-{_random(4)}", _random(12)))

    def trust_found(self) -> None:
        self._found = ()

    def drop_found(self) -> None:
        tonights = tuple(key for key in self.secrets.keys if key not in self._found)
        self._keep(keys=tonights, network=self.secrets.network if tonights else None)
        self._found = ()

    def drop_all(self) -> None:
        self._keep(keys=(), network=None)

    def _keep(self, **changes: object) -> None:
        if (changed := replace(self.secrets, **changes)) != self.secrets:
            self.secrets = replace(changed, kept_at=int(time.time()), boot=_boot())
            self._store.keep(self.secrets)


def _boot() -> str:
    return BOOT_ID.read_text().strip() if BOOT_ID.exists() else ""


def _random(length: int) -> str:
    from secrets import choice

    return "".join(choice(LETTERS) for _ in range(length))
