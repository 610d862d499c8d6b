"""gpiozero's mock pins as a table's wiring: switches to ground that a test or the simulator works.

pins = MockPins()
panel = Panel(Pins(), pins)
pins.drive(4, closed=True)
assert panel.read()[0].button == Button.SEAT1
"""

from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin

from pi_table.devices import now_us


class MockPins(MockFactory):  # type: ignore[misc]
    """Pins with no hardware, whose edges are stamped by `clock`."""

    def __init__(self, clock: Callable[[], int] = now_us) -> None:
        super().__init__(pin_class=_Pin)
        self._clock = clock
        self._numbered: dict[int, _Pin] = {}

    def drive(self, pin: int, closed: bool, us: int | None = None) -> None:
        """Close or open the switch on `pin`. A change is an edge, stamped `us` or by the clock."""
        self._find(pin).switch(closed, self._clock() if us is None else us)

    def lit(self, pin: int) -> bool:
        found = self._find(pin)
        return bool(found.function == "output" and found.state)

    def ticks(self) -> float:
        return self._clock() / 1e6

    def close(self) -> None:
        super().close()
        self._numbered.clear()

    def _find(self, number: int) -> "_Pin":
        if number not in self._numbered:  # gpiozero searches the whole header each time
            self._numbered[number] = self.pin(number)
        return self._numbered[number]


class _Pin(MockPin):  # type: ignore[misc]
    _closed = False
    _state: bool

    def switch(self, closed: bool, us: int) -> None:
        self._closed, self._last_change = closed, us / 1e6
        if closed:
            self.drive_low()
        else:
            self.drive_high()

    def drive_high(self) -> None:
        if not self._closed:  # a closed switch beats the pull-up, so a button can be stuck from the start
            super().drive_high()

    def _change_state(self, value: bool) -> bool:
        """Unlike gpiozero's, keeps no history: the table runs for days."""
        changed, self._state = self._state != value, value
        return changed
