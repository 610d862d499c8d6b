"""All six buttons: their presses, their faults, and which of them have just been touched."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pi_table.games.inputs import MS, SECOND, Button, Doubt, Line, Press, soonest
from pi_table.table.buttons.controllers import Controllers, Keyed, KeyReader
from pi_table.table.buttons.debounce import PRESS_US, Chatter, Closing, Contact, Fault, Finding, Stray
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.buttons.onset import Neighbour, Noise, hidden_until, onset, onset_in_noise
from pi_table.table.buttons.signals import ButtonTrouble, Edge, Wiring
from pi_table.table.buttons.switch import Switch

AFTERGLOW_US = 340 * MS  # so that no hammering can make a lamp flash over three times a second
HARMLESS_NOISES = 3  # in a row; not worth a line in the log
REPEAT_TROUBLE_US = 600 * SECOND  # a bad line would fill the log otherwise


class EdgesLost(Line, frozen=True):
    """From `us` to `until`, a button may have been pressed unseen."""

    button: Button
    until: int


Sensed = Press | Doubt | Chatter | EdgesLost | Keyed


class Buttons:
    """A debounced `Contact` for each button's pin, and a `Switch` for its keys on controllers."""

    def __init__(self, closed: Mapping[Button, bool], now: int, keymap: Keymap | None = None) -> None:
        self.controllers = Controllers(keymap or Keymap())
        self.keys = KeyReader(self.controllers)
        self.contacts = {button: Contact(button, closed[button], now) for button in Button}
        self._noise = {button: Noise() for button in Button}
        self._silent_until: dict[ButtonTrouble, int] = {}

    def rewire(self, wiring: Wiring, now: int) -> None:
        self.controllers.rewire(wiring)
        self.contacts |= {button: Contact(button, True, now) for button in wiring.closed}

    def edge(self, edge: Edge) -> list[Sensed]:
        contact = self.contacts[edge.button]
        lost: list[Sensed] = []
        if edge.after_loss:
            contact.flaws.append("overflowed")
            if contact.fault != "chattering":
                lost.append(EdgesLost(contact.last_edge, edge.button, until=edge.us))
        found = contact.edge(edge.us, edge.closed)
        return [*lost, *self._timed(found)] if found else lost

    def settle(self, now: int) -> list[Sensed]:
        return [*self._timed(finding for each in self._all for finding in each.settle(now))]

    @property
    def deadline(self) -> int | None:
        return soonest(*[each.deadline for each in self._all])

    @property
    def undecided_from(self) -> int | None:
        return soonest(*[each.undecided_from for each in self._all])

    @property
    def faults(self) -> dict[Button, Fault]:
        return {each.button: fault for each in self._all if (fault := each.fault)}

    def held_from(self, button: Button) -> int | None:
        return soonest(*(each.held_from for each in self._all if each.button is button))

    def touched(self, now: int) -> frozenset[Button]:
        """The buttons whose lamps answer a press. They don't wait for the press to be judged."""
        closed = (each.button for each in self._all if each.touched)
        return frozenset((*closed, *self.afterglows(now)))

    def first_touches(self, edges: Sequence[Edge]) -> frozenset[Button]:
        """Those that `touched` will have once these edges have been taken."""
        closed = {edge.button for edge in edges} - {edge.button for edge in edges if not edge.closed}
        return frozenset(button for button in closed if self.contacts[button].is_at_rest)

    def afterglows(self, now: int) -> dict[Button, int]:
        """When the lamp of each button that was lately pressed may go out."""
        return {each.button: us for each in self._all if (us := each.pressed_at + AFTERGLOW_US) > now}

    def take_troubles(self, now: int) -> list[ButtonTrouble]:
        """Those that are new, or that haven't been told for a while."""
        present = [ButtonTrouble(*fault) for fault in self.faults.items()]
        for button, contact in self.contacts.items():
            if contact.flaws:
                present += [ButtonTrouble(button, flaw) for flaw in dict.fromkeys(contact.flaws)]
                contact.flaws.clear()
        to_tell = [trouble for trouble in present if now >= self._silent_until.get(trouble, now)]
        self._silent_until |= dict.fromkeys(to_tell, now + REPEAT_TROUBLE_US)
        return to_tell

    @property
    def _all(self) -> tuple[Contact | Switch, ...]:
        return (*self.contacts.values(), *self.keys.switches.values())

    def _timed(self, findings: Iterable[Finding]) -> Iterator[Sensed]:
        for finding in findings:
            button, noise = finding.button, self._noise[finding.button]
            times_before = noise.times
            match finding:
                case Closing():
                    yield from self._press(finding)
                case Stray(closures=closures):
                    if tap := noise.may_have_broken(closures, self._neighbours(button)):
                        yield Doubt(tap.earliest, button, lasts_us=tap.latest - tap.earliest)
                    noise.consider(closures, self._neighbours(button))
                case Doubt():
                    noise.note(finding.us, PRESS_US)
                    yield finding
                case _:
                    yield finding
            if noise.times > max(times_before, HARMLESS_NOISES):
                self.contacts[button].flaws.append("noisy")

    def _press(self, closing: Closing) -> Iterator[Sensed]:
        button, pulses, others = closing.button, closing.closures, self._neighbours(closing.button)
        noise_us = self._noise[button].before(pulses, others)
        began = onset_in_noise(pulses, noise_us, closing.known_at) if noise_us else onset(pulses)
        earliest = began.earliest if closing.touched_at is None else closing.touched_at
        if earliest < (latest := max(began.latest, hidden_until(pulses[0], others))):
            is_bounce = not noise_us and latest == began.latest
            yield Doubt(earliest, button, lasts_us=latest - earliest, is_bounce=is_bounce)
        self.controllers.pin_pressed(button)
        yield Press(began.us, button, down=True, resolution_us=self.controllers.wiring.resolution_us)

    def _neighbours(self, button: Button) -> list[Neighbour]:
        return [Neighbour(each.stamps, each.woke_at) for each in self.contacts.values() if each.button is not button]
