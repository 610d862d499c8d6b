"""What the table can say of a round's last turns, should they be challenged."""

from collections.abc import Sequence

from msgspec import Struct

from pi_table.games.inputs import MS, SECOND, EarsMode, Heard, Line, Listening, Opinion, Pause, Span
from pi_table.games.tango.cards import Call, Card
from pi_table.games.tango.lines import Resume

SPILL_US = 250 * MS  # a call may run on this long after its card is laid, and the next can't begin sooner
LONGEST_REPLAY_US = 4 * SECOND
TAPE_US = 25 * SECOND  # older sound is gone


class Called(Struct, frozen=True):
    """A turn, as far as the table knows it. With the printed deck that is only when it was."""

    span: Span
    number: int = 0  # of the reveal that began it
    seat: int = 0
    after: Card | None = None
    owed: Call = ()
    said: Call | None = None  # known only of a robot


class Witness:
    """The last few turns, and what was heard in them."""

    def __init__(self, remembers: int) -> None:
        self._remembers = remembers
        self.ears: EarsMode = "off"
        self.turns: tuple[Called, ...] = ()  # the latest first
        self.listens_from = 0
        self._opinions: dict[int, Opinion] = {}

    def note(self, turn: Called) -> None:
        self.turns = (turn, *self.turns)[: self._remembers]

    def forget(self) -> None:
        self.turns, self._opinions = (), {}

    def take(self, line: Line) -> None:
        match line:
            case Heard(turn=number, opinion=opinion) if any(turn.number == number for turn in self.turns):
                self._opinions[number] = opinion
            case Listening(ears=ears):
                self.ears, self.listens_from = ears, line.us
            case Pause():  # the game's clock stops, and the tape's doesn't
                self.listens_from = line.us
            case Resume():  # the call of the turn that goes on may have been made before the stop
                self.listens_from = line.us + 1

    def has_heard(self, turn: Called) -> bool:
        """All of it, and it was a person's."""
        return self.ears != "off" and turn.said is None and turn.span[0] >= self.listens_from

    def opinion(self, turn: Called) -> Opinion:
        if turn.said is not None:
            return "right" if turn.said == turn.owed else "wrong"
        return self._opinions.get(turn.number, "unsure")

    def caught(self) -> Called | None:
        """What strict ears would stop the round for. A robot's mistakes are left for the people to catch."""
        wrong = (turn for turn in self.turns if turn.said is None and self.opinion(turn) == "wrong")
        return next(wrong, None) if self.ears == "strict" else None

    def replay(self, turns: Sequence[Called], now: int) -> Span | None:
        """The sound of the people's turns among these, if the table has it."""
        spans = [turn.span for turn in turns if turn.said is None]
        if self.ears == "off" or not spans:
            return None
        first, last = min(spans)[0], max(spans)[1]
        until = min(last + SPILL_US, now)
        start = max(first, until - LONGEST_REPLAY_US, self.listens_from)
        return (start, until) if now - TAPE_US <= start < last else None
