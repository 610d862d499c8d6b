"""The [tango] section of the config file."""

from typing import Annotated

from msgspec import Meta, Struct, field

from pi_table.games.inputs import SEATS
from pi_table.games.tango.cards import STANDARD_DECK, CardName
from pi_table.games.tango.options import Options

_DEFAULT = Options()


class TangoConfig(Struct, frozen=True):
    """The house rules: time limits, and the deck."""

    dog_reverses_turns: bool = _DEFAULT.dog_reverses_turns
    limit_ms: Annotated[int, Meta(ge=500, le=60_000)] = _DEFAULT.limit_ms
    guard_ms: Annotated[int, Meta(ge=0, le=2000)] = _DEFAULT.guard_ms
    false_start_ms: Annotated[int, Meta(ge=0, le=400)] = _DEFAULT.false_start_ms
    tie_us: Annotated[int, Meta(ge=0, le=100_000)] = _DEFAULT.tie_us
    pause_ms: Annotated[int, Meta(ge=0, le=10_000)] = _DEFAULT.pause_ms
    hold_ms: Annotated[int, Meta(ge=300, le=10_000)] = _DEFAULT.hold_ms
    object_ms: Annotated[int, Meta(ge=0, le=10_000)] = _DEFAULT.object_ms
    deck: dict[CardName, Annotated[int, Meta(ge=0, le=100)]] = field(default_factory=STANDARD_DECK.copy)

    def __post_init__(self) -> None:
        if self.guard_ms >= self.limit_ms:
            raise ValueError("guard_ms must be less than limit_ms, or no card could be laid in time")
        if (size := sum(self.deck.values())) < len(SEATS):
            raise ValueError(f"a deck of {size} cards is too small to deal to five players; add more")
