"""All six buttons: their presses, their faults, and which of them have just been touched."""

from collections.abc import Mapping

from pi_table.games.inputs import MS, SECOND, Button, Line, Press, soonest
from pi_table.table.debounce import Contact, Fault
from pi_table.table.messages import ButtonTrouble, Edge

AFTERGLOW_US = 340 * MS  # so that no hammering can make a lamp flash over three times a second
REPEAT_TROUBLE_US = 600 * SECOND  # a bad line would fill the log otherwise


class EdgesLost(Line, frozen=True):
    """From `us` to `until`, a button may have been pressed unseen."""

    button: Button
    until: int


class Buttons:
    """A debounced `Contact` for each button."""

    def __init__(self, closed: Mapping[Button, bool], now: int) -> None:
        self.contacts = {button: Contact(button, closed[button], now) for button in Button}
        self._overflows: list[ButtonTrouble] = []
        self._silent_until: dict[ButtonTrouble, int] = {}

    def edge(self, edge: Edge) -> list[Press | EdgesLost]:
        contact, lost = self.contacts[edge.button], []
        if edge.after_loss:
            self._overflows.append(ButtonTrouble(edge.button, "overflowed"))
            if contact.fault != "chattering":
                lost.append(EdgesLost(contact.last_edge, edge.button, until=edge.us))
        return [*lost, *contact.edge(edge.us, edge.closed)]

    def settle(self, now: int) -> list[Press]:
        return [press for contact in self.contacts.values() for press in contact.settle(now)]

    @property
    def deadline(self) -> int | None:
        return soonest(*(contact.deadline for contact in self.contacts.values()))

    @property
    def undecided_from(self) -> int | None:
        return soonest(*(contact.undecided_from for contact in self.contacts.values()))

    @property
    def faults(self) -> dict[Button, Fault]:
        return {button: fault for button, contact in self.contacts.items() if (fault := contact.fault)}

    def touched(self, now: int) -> frozenset[Button]:
        """The buttons whose lamps answer a press. They don't wait for the press to be judged."""
        closed = (button for button, contact in self.contacts.items() if contact.closed and not contact.fault)
        return frozenset((*closed, *self.afterglows(now)))

    def afterglows(self, now: int) -> dict[Button, int]:
        """When the lamp of each button that was lately pressed may go out."""
        ends = {button: contact.pressed_at + AFTERGLOW_US for button, contact in self.contacts.items()}
        return {button: us for button, us in ends.items() if us > now}

    def take_troubles(self, now: int) -> list[ButtonTrouble]:
        """Those that are new, or that haven't been told for a while."""
        present = [*self._overflows, *(ButtonTrouble(*fault) for fault in self.faults.items())]
        to_tell = [trouble for trouble in dict.fromkeys(present) if now >= self._silent_until.get(trouble, now)]
        self._silent_until |= dict.fromkeys(to_tell, now + REPEAT_TROUBLE_US)
        self._overflows.clear()
        return to_tell
