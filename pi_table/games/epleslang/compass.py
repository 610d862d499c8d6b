"""Which way a piece should go, and whether that is worth asking.

Each way is judged three times: boldly, sensibly and warily. If all three agree, it is plainly best.
"""

import heapq
from functools import lru_cache, partial
from statistics import fmean
from typing import Literal, NamedTuple

from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.epleslang.ways import DIE, Ways

Merit = Literal["quick", "safe", "back"]

# Costs are in steps.
SETBACK, AN_APPLE = 3.5, 1  # of meeting the dog or the neighbour, and more for each apple in the basket
EXACT_ROLL = 3  # of waiting for one at the fence
GIVING_UP = 1000  # of going back to the tree on the way out, or to the pavement on the way in
A_CATCH = 9  # of being caught by the dog
BOLD, SENSIBLE, WARY = 0.01, 1, 2  # how much a danger weighs


class _Fork(NamedTuple):
    """All that a choice of ways depends on. The same ones come up again and again."""

    ways: Ways
    need: Need
    die: int
    piece: str
    dog: str | None
    going_out: bool
    toll: float

    @staticmethod
    def of(rules: EpleslangRules) -> "_Fork":
        ask, toll = rules.ask, 0 if rules.board.dog else _toll(rules)
        return _Fork(rules.ways, ask.need, ask.die, rules.player.at, rules.board.dog, rules.board.is_going_out, toll)


def ranked(rules: EpleslangRules) -> list[str]:
    """Every way that is on offer: the sensible one, any that is worth a thought, and the rest."""
    return list(dict.fromkeys([*worth_a_thought(rules), *_in_order(_Fork.of(rules), SENSIBLE)]))


def worth_a_thought(rules: EpleslangRules) -> list[str]:
    fork = _Fork.of(rules)
    return list(dict.fromkeys(_in_order(fork, caution)[0] for caution in (SENSIBLE, BOLD, WARY)))


def merit(rules: EpleslangRules, end: str) -> Merit | None:
    """A way is quick or safe only beside one that really differs."""
    fork = _Fork.of(rules)
    quick, safe = (_in_order(fork, caution)[0] for caution in (BOLD, WARY))
    if end in (quick, safe):
        return None if quick == safe else "quick" if end == quick else "safe"
    is_strolling_inside = not fork.dog and fork.piece not in fork.ways.pavement
    return "back" if is_strolling_inside and _strolling(fork, SENSIBLE, end)[0] else None


def onward(rules: EpleslangRules, end: str) -> list[str]:
    """The fields from the end of a way to its goal."""
    ways, going_out = rules.ways, rules.board.is_going_out
    toll = _toll(rules) * {"quick": BOLD, "safe": WARY}.get(merit(rules, end) or "", SENSIBLE)
    costs, fields = _costs(ways, going_out, toll), [end]
    while costs[here := fields[-1]]:
        fee = partial(_fee, ways, going_out, toll, here)
        fields.append(min(ways.beside[here], key=lambda there: fee(there) + costs[there]))
    return fields


def to_the_tree(rules: EpleslangRules) -> dict[str, float]:
    """How far it is from each field, with the waiting and the dangers reckoned in."""
    return _costs(rules.ways, False, _toll(rules))


def is_in_reach(ways: Ways, dog: str, runner: str) -> bool:
    """Of the dog's next roll."""
    return _peril(ways, dog, runner, 1) > 0


@lru_cache(maxsize=2048)
def _in_order(fork: _Fork, caution: float) -> list[str]:
    ways, dog = fork.ways, fork.dog
    if dog and fork.need is Need.DOG_WAY:
        return sorted(ways.walks(dog, fork.die, "dog"), key=partial(_hunting, ways, fork.piece))
    if dog:
        return sorted(ways.walks(fork.piece, fork.die, "flee"), key=partial(_fleeing, ways, dog, caution))
    return sorted(ways.walks(fork.piece, fork.die, "stroll"), key=partial(_strolling, fork, caution))


def _strolling(fork: _Fork, caution: float, end: str) -> tuple[bool, float]:
    """Whether it turns back, which is for the player to think of, and what it leaves to do."""
    ways, toll = fork.ways, caution * fork.toll
    costs, route = _costs(ways, fork.going_out, toll), ways.walks(fork.piece, fork.die, "stroll")[end]
    left = costs[end] + (GIVING_UP if _gives_up(ways, fork.going_out, *route[-2:]) else 0)
    return left >= costs[fork.piece], left + (2 * toll if ways.kinds[end] == "yellow" else 0)


def _fleeing(ways: Ways, dog: str, caution: float, end: str) -> float:
    return ways.to_pavement[end] + caution * A_CATCH * _peril(ways, dog, end, 2)


def _hunting(ways: Ways, runner: str, end: str) -> tuple[float, int]:
    return -_peril_after(ways, end, runner, 1), ways.steps_to(runner)[end]


@lru_cache(maxsize=4096)
def _peril(ways: Ways, dog: str, runner: str, rolls: int) -> float:
    """The chance of a catch within the dog's next `rolls`, if both play their best."""
    if runner in ways.pavement:
        return 0
    if rolls == 1:
        return fmean(runner in ways.walks(dog, die, "dog") for die in DIE)
    return fmean(max(_peril_after(ways, end, runner, rolls - 1) for end in ways.walks(dog, die, "dog")) for die in DIE)


def _peril_after(ways: Ways, dog: str, runner: str, rolls: int) -> float:
    """The same, when the dog has just moved."""
    if dog == runner:
        return 1
    return fmean(min(_peril(ways, dog, end, rolls) for end in ways.walks(runner, die, "flee")) for die in DIE)


def _toll(rules: EpleslangRules) -> float:
    """What it costs to have a yellow field ahead, which is half a card: a piece stops on every other field."""
    return rules.garden.chance.danger * (SETBACK + AN_APPLE * rules.player.carried)


def _gives_up(ways: Ways, going_out: bool, here: str, there: str) -> bool:
    return there == ways.tree if going_out else there in ways.pavement and here not in ways.pavement


def _fee(ways: Ways, going_out: bool, toll: float, here: str, there: str) -> float:
    if _gives_up(ways, going_out, here, there):
        return GIVING_UP
    if here in ways.pavement and ways.kinds[there] == "entrance":
        return 1 + EXACT_ROLL
    return 1 + (toll if ways.kinds[there] == "yellow" else 0)


@lru_cache(maxsize=64)
def _costs(ways: Ways, going_out: bool, toll: float) -> dict[str, float]:
    """Of the cheapest walk from each field to the pavement or the tree."""
    costs: dict[str, float] = {}
    queue = sorted((0.0, goal) for goal in (ways.pavement if going_out else (ways.tree,)))
    while queue:
        cost, there = heapq.heappop(queue)
        if there not in costs:
            costs[there] = cost
            for here in ways.beside[there]:
                heapq.heappush(queue, (cost + _fee(ways, going_out, toll, here, there), here))
    return costs
