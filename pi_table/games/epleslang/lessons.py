"""What a new group has explained to it, each thing the first time that it comes up."""

from collections.abc import Iterator

from pi_table.games.epleslang import events
from pi_table.games.epleslang.rules import Ask, Need
from pi_table.games.protocol import Event

_BEFORE = {
    Need.MOVE_ROLL: "enter",
    Need.WAY: "way",
    Need.PICK_ROLL: "pick",
    Need.PICK_OR_LEAVE: "pick_or_leave",
    Need.PLACE: "place",
    Need.BONE_OR_RUN: "bone_or_run",
    Need.DOG_ROLL: "chase",
}
LESSONS = (*_BEFORE.values(), "bone", "neighbour", "dog", "safe", "torn", "bare")


def before(ask: Ask) -> str | None:
    """The lesson for a person who is asked this."""
    return _BEFORE.get(ask.need)


def after(happened: list[Event], tree: int) -> Iterator[str]:
    """The lessons for everybody who saw this happen."""
    for event in happened:
        match event:
            case events.Chance(card="moon") | events.Move() if not tree:
                yield "bare"
            case events.Chance(card=card) if card != "moon":
                yield card
            case events.Safe(apples=apples) if apples:
                yield "safe"
            case events.Caught():
                yield "torn"
