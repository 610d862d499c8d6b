"""What a challenge could be about, in the order that the table offered it."""

from collections.abc import Collection

from msgspec import Struct

from pi_table.games.inputs import MS, SECOND, Opinion
from pi_table.games.tango.lines import Fault
from pi_table.games.tango.witness import Called, Witness

NOTICED_US = 1200 * MS  # into a turn: the soonest that its call can have been made and objected to
SPILL_US, LONGEST_REPLAY_US, TAPE_US = 250 * MS, 4 * SECOND, 25 * SECOND
ROBOTS_CALL_US, MOST_CALLS = 660 * MS, 4


class Charge(Struct, frozen=True):
    """That this player did this wrong, in this turn."""

    seat: int
    fault: Fault
    turn: Called


def opinion(charge: Charge, witness: Witness) -> Opinion:
    return "unsure" if charge.fault == "out_of_turn" else witness.opinion(charge.turn)


def charges(witness: Witness, by: int, people: Collection[int], under_way: Called | None) -> list[Charge]:
    """All that this player could mean, the likeliest first."""
    turns = (*witness.turns, under_way) if under_way else witness.turns
    calls = [Charge(turn.seat, "wrong_call", turn) for turn in turns if turn.seat != by]
    not_theirs = {seat: [turn for turn in witness.turns if turn.seat != seat] for seat in people if seat != by}

    def unlikeliness(charge: Charge) -> tuple[bool, bool, bool]:
        (start, end), heard = charge.turn.span, opinion(charge, witness)
        has_just_begun = charge.turn is under_way and end - start < NOTICED_US and heard != "wrong"
        return has_just_begun, heard == "right", heard != "wrong"

    return [
        *sorted(calls, key=unlikeliness),
        *(Charge(seat, "out_of_turn", turns[0]) for seat, turns in not_theirs.items() if turns),
    ]


def replay_us(turn: Called, witness: Witness, now: int) -> int:
    """How long it took to play the turn back."""
    if turn.said is not None:
        return ROBOTS_CALL_US * len(turn.said[:MOST_CALLS])
    until = min(turn.span[1] + SPILL_US, now)
    start = max(turn.span[0], until - LONGEST_REPLAY_US, witness.listens_from)
    return until - start if witness.ears != "off" and now - TAPE_US <= start < turn.span[1] else 0
