"""Help that fits: a handicap from a player's own times, and never from the score. docs/reference/tango.md says why."""

from collections.abc import Mapping
from statistics import mean, median

from msgspec import Struct

from pi_table.games.protocol import Pace, Value
from pi_table.games.tango.options import Options

TURNS_IN_A_LIMIT = 1.9
MOST_EXTRA_MS, MOST_HEAD_START_MS = 3000, 500
HINT_FROM_MS = 1430  # a usual turn that is this slow
FEWER_PERCENT = {2: 10, 3: 20, 4: 20, 5: 20}  # by the number of players, for somebody who is `FAR_SLOWER`
SLOWER, FAR_SLOWER = 1.2, 1.5  # times the others' turn
ENOUGH_TURNS = 6
LEAST_CHANGE = {"extra_ms": 300, "head_start_ms": 40, "fewer_percent": 10}  # or it would waver at every round


class Speed(Struct, frozen=True):
    """A player's usual times."""

    turn_ms: float
    slap_ms: float

    def given(self, pace: Pace) -> "Speed":
        """This counts as a few of their times, so that the first ones can't swing it."""
        return Speed(median([*pace.turns_ms, *[self.turn_ms] * 3]), median([*pace.slaps_ms, self.slap_ms]))


OF_A_CHILD, OF_AN_ADULT = Speed(1550, 650), Speed(1050, 450)  # taken for those who ask for help, and for the others


def fitted(seat: int, paces: Mapping[int, Pace], options: Options) -> dict[str, Value]:
    """`paces` has everybody's. If all of them are helped, the quickest sets the pace."""
    speeds = {each: (OF_A_CHILD if each in options.fitted else OF_AN_ADULT).given(paces[each]) for each in paces}
    unhelped = [speed for each, speed in speeds.items() if each not in options.fitted]
    rivals, own = unhelped or [min(speeds.values(), key=lambda speed: speed.turn_ms)], speeds[seat]
    slower = own.turn_ms / max(1, mean(rival.turn_ms for rival in rivals))
    most_fewer = FEWER_PERCENT.get(len(paces), 0)
    return {
        "fitted": True,
        "extra_ms": _stepped(TURNS_IN_A_LIMIT * own.turn_ms - options.limit_ms, 100, MOST_EXTRA_MS),
        "head_start_ms": _stepped(own.slap_ms - mean(rival.slap_ms for rival in rivals), 10, MOST_HEAD_START_MS),
        "fewer_percent": _stepped(most_fewer * (slower - SLOWER) / (FAR_SLOWER - SLOWER), 5, most_fewer),
        "hint": own.turn_ms >= HINT_FROM_MS,
    }


def changed(now: Mapping[str, Value], wanted: Mapping[str, Value]) -> dict[str, Value] | None:
    """The handicap with those parts that are far enough from what they are. The hint changes only along with one."""
    if now.keys() == {"fitted"}:
        return dict(wanted) if any(wanted[key] for key in LEAST_CHANGE) else None
    far = [key for key, least in LEAST_CHANGE.items() if abs(int(wanted[key]) - int(now.get(key, 0))) >= least]
    return {**now, **{key: wanted[key] for key in (*far, "hint")}} if far else None


def _stepped(value: float, step: int, most: int) -> int:
    return max(0, min(most, round(value / step) * step))
