"""A robot about as good as a grown-up on their first evening: mostly in time, and now and then wrong."""

from random import Random

from pi_table.games.abilities import Tap
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.games.tango.options import Options
from pi_table.games.tango.phases import Race, Turn
from pi_table.games.tango.rest import Rest

THINK_US = 900 * MS
US_PER_CALL = 200 * MS
SLAP_US = 560 * MS
READ_VERDICT_US = 2500 * MS  # long enough for a person to start owning up
FREEZES, MISCOUNTS, FLINCHES = 0.015, 0.02, 0.004


def _about(us: float, rng: Random) -> int:
    """Reaction times have a long slow tail."""
    return round(us * rng.lognormvariate(0, 0.2))


def in_turn(seat: int, turn: Turn, options: Options, rng: Random) -> list[Tap]:
    own, start = Button.of(seat), turn.revealed_at
    if seat != turn.owed.seat:
        return [Tap(start + _about(SLAP_US, rng), own)] if rng.random() < FLINCHES else []
    if rng.random() < FREEZES:
        return []
    haste = min(1, turn.limit_us / (2 * SECOND))
    takes = _about((THINK_US + US_PER_CALL * min(len(turn.owed.call), 4)) * haste, rng)
    takes = max(takes, options.guard_ms * MS)
    taps = 0
    if options.controls == "steps":
        taps = (turn.owed.steps + (rng.random() < MISCOUNTS)) % 3
    counting = [Tap(start + takes * (3 + tap) // 5, own) for tap in range(taps)]
    return [*counting, Tap(start + takes, Button.CENTRE)]


def in_race(seat: int, race: Race, rng: Random) -> list[Tap]:
    if rng.random() < FREEZES:
        return []
    return [Tap(race.revealed_at + _about(SLAP_US, rng), Button.of(seat))]


def in_rest(rest: Rest, now: int, rng: Random) -> list[Tap]:
    if rest.holds_at:
        return []
    return [Tap(max(now, rest.listens_from) + _about(READ_VERDICT_US, rng), Button.CENTRE)]
