"""How long the table dwells on each event. None of this is in the record, so it can be tuned freely."""

from collections.abc import Iterator

from msgspec import Struct

from pi_table.games.epleslang import events
from pi_table.games.epleslang.board import Board
from pi_table.games.inputs import MS
from pi_table.games.protocol import Event, Vacated

STEP = 200 * MS  # from one field to the next
STRIDE = 300 * MS  # the same in a chase
APPLE = 280 * MS  # from the tree to the basket
DRAW = 1100 * MS
SHORTEST = 400 * MS  # even when skipped, so that hammering a button can't make the display flash


class Drawing(events.TurnEvent, frozen=True, tag="drawing"):
    """A card rises, face down. Chance hasn't yet said which it is, so nothing can give it away."""


class Animation(Struct, frozen=True):
    """An event being shown, between the boards before and after the line that caused it."""

    event: Event
    start: int
    end: int
    before: Board
    after: Board


def length(event: Event, is_chase: bool = False) -> int:
    match event:
        case events.EpleslangStart() | events.EpleslangJoined() | Vacated():
            return 0
        case events.Roll():
            return 650 * MS
        case events.Move(route=route) | events.Dog(route=route):
            return max(SHORTEST, (STRIDE if is_chase else STEP) * (len(route) - 1) + 150 * MS)
        case events.Pick(apples=apples):
            return APPLE * apples + 200 * MS
        case Drawing():
            return DRAW
        case events.Chance(card="moon") | events.ThrownOut():
            return 1000 * MS
        case events.Caught():
            return 3000 * MS
        case events.EpleslangWin():
            return 5000 * MS
        case _:
            return 2000 * MS


def in_turn(happened: list[Event], start: int, before: Board, after: Board) -> Iterator[Animation]:
    for event in happened:
        if duration := length(event, bool(before.dog)):
            yield Animation(event, start, start + duration, before, after)
            start += duration


def cut_short(animations: list[Animation], now: int) -> list[Animation]:
    """The same animations, with the first one skipped."""
    first, *rest = animations
    end = min(first.end, max(now, first.start + SHORTEST))
    later = in_turn([animation.event for animation in rest], end, first.before, first.after)
    return [Animation(first.event, first.start, end, first.before, first.after), *later]
