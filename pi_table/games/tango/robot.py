"""The robots. A medium one is like a grown-up on their first evening: mostly in time, now and then wrong."""

from random import Random

from msgspec import Struct

from pi_table.games.abilities import Tap
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.games.protocol import Strength
from pi_table.games.tango.cards import ANIMALS, Call
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Race, Rest, Turn

US_PER_CALL = 200 * MS
CALLS_FROM_US, ALOUD_US = 150 * MS, 660 * MS  # when it begins to call, and the longest that one call takes
MOST_CALLS = 4
READ_VERDICT_US, HEAR_MORE_US = 1100 * MS, 6 * SECOND  # after the pause; long enough for a person to start objecting
FREEZES, MISCOUNTS, FLINCHES, MISCALLS = 0.015, 0.02, 0.004, 0.05


def _about(us: float, rng: Random) -> int:
    """Reaction times have a long slow tail."""
    return round(us * rng.lognormvariate(0, 0.2))


class Robot(Struct, frozen=True):
    """How quick it is, and how many mistakes it makes for each of a medium one's."""

    think_us: int
    slap_us: int
    mistakes: float

    def in_turn(self, seat: int, turn: Turn, options: Options, rng: Random) -> list[Tap]:
        own, start = Button.of(seat), turn.revealed_at
        if seat != turn.owed.seat:
            return [Tap(start + _about(self.slap_us, rng), own)] if self._errs(FLINCHES, rng) else []
        if self._errs(FREEZES, rng):
            return []
        calls, haste = min(len(turn.call), MOST_CALLS), min(1, turn.limit_us / (2 * SECOND))
        called = min(CALLS_FROM_US + ALOUD_US * calls, turn.limit_us * 19 // 20)
        takes = max(_about((self.think_us + US_PER_CALL * calls) * haste, rng), called, options.guard_ms * MS)
        taps = 0
        if options.controls == "steps":
            taps = (turn.owed.steps + self._errs(MISCOUNTS, rng)) % 3
        counting = [Tap(start + takes * (3 + tap) // 5, own) for tap in range(taps)]
        return [*counting, Tap(start + takes, Button.CENTRE)]

    def miscall(self, owed: Call, animal: str, rng: Random) -> Call | None:
        """Now and then the wrong animal or the wrong number of calls, in a way that can be heard."""
        if len(owed) > 2 or not self._errs(MISCALLS, rng):
            return None
        animal = owed[0] if owed else animal
        mistakes = [(animal,) * times for times in range(3)]
        mistakes.append((rng.choice([other for other in ANIMALS if other != animal]),) * len(owed))
        return rng.choice([said for said in mistakes if said != owed])

    def in_race(self, seat: int, race: Race, rng: Random) -> list[Tap]:
        if self._errs(FREEZES, rng):
            return []
        return [Tap(race.revealed_at + _about(self.slap_us, rng), Button.of(seat))]

    def _errs(self, chance: float, rng: Random) -> bool:
        return rng.random() < chance * self.mistakes


BY_STRENGTH: dict[Strength, Robot] = {
    "easy": Robot(1100 * MS, 900 * MS, 3),
    "medium": Robot(900 * MS, 560 * MS, 1),
    "hard": Robot(700 * MS, 400 * MS, 0.3),
}


def in_rest(rest: Rest, now: int, has_more_to_say: bool, rng: Random) -> list[Tap]:
    has_read_at = max(now, rest.listens_from) + _about(HEAR_MORE_US if has_more_to_say else READ_VERDICT_US, rng)
    return [Tap(max(has_read_at, rest.goes_on_from), Button.CENTRE)]
