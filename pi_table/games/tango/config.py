"""The [tango] section of the config file."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, defstruct, field

from pi_table.games.inputs import SEATS
from pi_table.games.tango.cards import STANDARD_DECK, CardName
from pi_table.games.tango.options import HOUSE_RULES, Configurable, Options


def _key(name: str, rule: Configurable) -> tuple[str, Any, Any]:
    default = getattr(Options(), name)
    return name, bool if isinstance(default, bool) else Annotated[int, Meta(ge=rule.least, le=rule.most)], default


if TYPE_CHECKING:
    _HouseRules = Options  # which has them all
else:
    _HouseRules = defstruct("HouseRules", [_key(*each) for each in HOUSE_RULES.items()], frozen=True)


class TangoConfig(_HouseRules, frozen=True):
    """The options that are house rules, and the deck."""

    deck: dict[CardName, Annotated[int, Meta(ge=0, le=100)]] = field(default_factory=STANDARD_DECK.copy)

    def __post_init__(self) -> None:
        if self.guard_ms >= self.limit_ms:
            raise ValueError("guard_ms must be less than limit_ms, or no card could be laid in time")
        if (size := sum(self.deck.values())) < len(SEATS):
            raise ValueError(f"a deck of {size} cards is too small to deal to five players; add more")
