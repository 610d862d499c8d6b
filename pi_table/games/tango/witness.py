"""What the table can say of a round's last turns, should one be challenged."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from pi_table.games.inputs import MS, SECOND, EarsMode, Heard, Line, Listening, Opinion, Pause, Span
from pi_table.games.tango.cards import Call, Card

Fault = Literal["wrong_call", "out_of_turn"]

SPILL_US = 250 * MS  # a call may run on this long after its card is laid, and the next can't begin sooner
LONGEST_REPLAY_US = 4 * SECOND
NOTICED_US = 1200 * MS  # into a turn: the soonest that its call can have been made and objected to
LIKELIEST: tuple[Opinion, ...] = ("wrong", "unsure", "right")
TAPE_US = 25 * SECOND  # older sound is gone


class Called(Struct, frozen=True):
    """A turn, as far as the table knows it. With the printed deck that is only when it was."""

    span: Span
    number: int = 0  # of the reveal that began it
    seat: int = 0
    after: Card | None = None
    owed: Call = ()
    said: Call | None = None  # known only of a robot


class Charge(Struct, frozen=True):
    """What a challenge is about: that this player did this wrong, in this turn."""

    seat: int
    fault: Fault
    turn: Called


class Witness:
    """The last two turns, and what was heard in them."""

    def __init__(self, remembers: int = 2) -> None:
        self._remembers = remembers
        self.ears: EarsMode = "off"
        self.turns: tuple[Called, ...] = ()  # the latest first
        self._opinions: dict[int, Opinion] = {}
        self._listens_from = 0

    def note(self, turn: Called) -> None:
        self.turns = (turn, *self.turns)[: self._remembers]

    def forget(self) -> None:
        self.turns, self._opinions = (), {}

    def take(self, line: Line) -> None:
        match line:
            case Heard(turn=number, opinion=opinion) if any(turn.number == number for turn in self.turns):
                self._opinions[number] = opinion
            case Listening(ears=ears):
                self.ears, self._listens_from = ears, line.us
            case Pause():  # the game's clock stops, and the tape's doesn't
                self._listens_from = line.us

    def has_heard(self, turn: Called) -> bool:
        """All of it, and it was a person's."""
        return self.ears != "off" and turn.said is None and turn.span[0] >= self._listens_from

    def opinion(self, charge: Charge) -> Opinion:
        turn = charge.turn
        if charge.fault == "out_of_turn":  # the centre can't tell whose hand it was
            return "unsure"
        if turn.said is not None:
            return "right" if turn.said == turn.owed else "wrong"
        return self._opinions.get(turn.number, "unsure")

    def charges(self, by: int, people: Collection[int], under_way: Called | None = None) -> list[Charge]:
        """All that this player could mean, the likeliest first."""
        turns = (*self.turns, under_way) if under_way else self.turns
        calls = [Charge(turn.seat, "wrong_call", turn) for turn in turns if turn.seat != by]
        not_theirs = {seat: [turn for turn in self.turns if turn.seat != seat] for seat in people if seat != by}

        def has_just_begun(charge: Charge) -> bool:
            start, end = charge.turn.span
            return charge.turn is under_way and end - start < NOTICED_US and self.opinion(charge) != "wrong"

        return [
            *sorted(calls, key=lambda charge: (has_just_begun(charge), LIKELIEST.index(self.opinion(charge)))),
            *(Charge(seat, "out_of_turn", turns[0]) for seat, turns in not_theirs.items() if turns),
        ]

    def own_charge(self) -> Charge | None:
        """What strict ears would stop the round for. A robot's mistakes are left for the people to catch."""
        charges = (Charge(turn.seat, "wrong_call", turn) for turn in self.turns if turn.said is None)
        return next((each for each in charges if self.ears == "strict" and self.opinion(each) == "wrong"), None)

    def replay(self, turn: Called, now: int) -> Span | None:
        """The sound to play back, if the table has it."""
        until = min(turn.span[1] + SPILL_US, now)
        start = max(turn.span[0], until - LONGEST_REPLAY_US, self._listens_from)
        is_on_tape = self.ears != "off" and turn.said is None and now - TAPE_US <= start < turn.span[1]
        return (start, until) if is_on_tape else None
