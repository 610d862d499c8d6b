"""The far side of the Pi's header, in the guest: switches to work, and lamps, glass and LEDs to look at."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import gpiod
from gpiod.line import Direction

from pi_table.devices import now_us
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import Button

T = TypeVar("T")

CHIP = Path("/sys/kernel/config/gpio-sim/pinctrl-bcm2711")
PANEL = Path("/sys/kernel/debug/rig_panel")
SPI = Path("/sys/kernel/debug/rig_spi")
PINS = Pins()
PATIENCE_S = 180


def until(condition: Callable[[], T], otherwise: Callable[[], object] = str) -> T:
    """Waits for a true value, and gives it."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{otherwise()}"
        time.sleep(0.02)
    return value


@contextmanager
def undisturbed() -> Iterator[None]:
    """At real-time priority, or the reader that one edge wakes would delay the next."""
    before = os.sched_getscheduler(0), os.sched_getparam(0)
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    try:
        yield
    finally:
        os.sched_setscheduler(0, *before)


def playing_cards() -> set[str]:
    """The ids of the cards that are being sent sound."""
    states = Path("/proc/asound").glob("card*/pcm0p/sub0/status")
    return {(path.parents[2] / "id").read_text().strip() for path in states if "RUNNING" in path.read_text()}


class Board:
    tap_s = 0.04

    def __init__(self) -> None:
        self._pulls: dict[int, int] = {}

    @property
    def device(self) -> Path:
        return Path("/dev", (CHIP / "bank0/chip_name").read_text().strip())

    def switch(self, pin: int, closed: bool) -> None:
        """Raises the line's interrupt before it returns."""
        if pin not in self._pulls:
            self._pulls[pin] = os.open(self._line(pin) / "pull", os.O_WRONLY)
        os.write(self._pulls[pin], b"pull-down" if closed else b"pull-up")

    def press(self, button: Button) -> None:
        self.switch(PINS.buttons[button], True)

    def release(self, button: Button) -> None:
        self.switch(PINS.buttons[button], False)

    def bounce(self, button: Button, seconds: float) -> None:
        """Ends closed."""
        with undisturbed():
            self.press(button)
            ends_at = time.monotonic() + seconds
            self.release(button)
            while time.monotonic() < ends_at:
                pass
            self.press(button)

    def trace(self, edges: list[tuple[int, int, bool]]) -> dict[tuple[int, int], int]:
        """Works the seats' switches at these times from now. Gives when each was really made, by time and seat."""
        made = {}
        with undisturbed():
            began = now_us()
            for us, seat, closed in edges:
                if (early := began + us - now_us()) > 400:
                    time.sleep((early - 300) / 1e6)
                while now_us() < began + us:
                    pass
                made[us, seat] = now_us()
                self.switch(PINS.seats[seat - 1], closed)
        return made

    def tap(self, button: Button) -> None:
        self.press(button)
        time.sleep(self.tap_s)
        self.release(button)
        time.sleep(0.04)

    def rattle(self, button: Button, times: int) -> None:
        """Twice `times` edges at 10 kHz or a little less, ending open."""
        for _ in range(times):
            self.press(button)
            self.release(button)
            time.sleep(0.0001)

    def high(self, pin: int) -> bool:
        return (self._line(pin) / "value").read_text() == "1\n"

    @property
    def lamps(self) -> set[Button]:
        return {button for button, pin in PINS.lamps.items() if self.high(pin)}

    @property
    def driven(self) -> set[int]:
        """The pins that are outputs. One that is released stays so, as on a Pi."""
        with gpiod.Chip(str(self.device)) as chip:
            return {pin for pin in range(28) if chip.get_line_info(pin).direction is Direction.OUTPUT}

    @property
    def glass(self) -> bytes:
        """The panel's 320 x 240 pixels, in RGB565."""
        return (PANEL / "glass").read_bytes()

    @property
    def led_frame(self) -> bytes:
        with (SPI / "sent").open("rb", buffering=0) as sent:
            return sent.read(4096)

    @contextmanager
    def unplugged(self) -> Iterator[None]:
        self.close()
        (CHIP / "live").write_text("0")
        try:
            yield
        finally:
            (CHIP / "live").write_text("1")

    def close(self) -> None:
        """Opens every switch."""
        for pin in list(self._pulls):
            self.switch(pin, False)
            os.close(self._pulls.pop(pin))

    def _line(self, pin: int) -> Path:
        return Path("/sys/bus/gpio/devices", self.device.name, f"sim_gpio{pin}")
