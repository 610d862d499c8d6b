"""The table's parts, simulated: each keeps what it was last sent."""

import threading

import pygame

from pi_table.app.config.sections import Config
from pi_table.app.simulator.backlog import Change
from pi_table.devices import strip
from pi_table.devices.display import RGB888
from pi_table.devices.mock_pins import MockPins
from pi_table.games.inputs import Button


class SimulatedDevices:
    """The display, the LEDs' bus and the buttons."""

    pixel_format = RGB888
    rotate = 0

    def __init__(self, config: Config, pins: MockPins) -> None:
        self.size = (1000, 600)  # the shape of the 5 inch display. It mustn't change once the table has begun
        self.layout = config.leds
        self.pixels = [(0, 0, 0)] * config.leds.count
        self.pressed = frozenset[Button]()
        self._wiring = config.pins
        self._pins = pins
        self._scaling = threading.Lock()
        self._as_sent = self._as_seen = self.pixel_format.surface(self.size)

    @property
    def lit(self) -> frozenset[Button]:
        return frozenset(button for button, pin in self._wiring.lamps.items() if self._pins.lit(pin))

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        """The same surface until the picture changes."""
        if self._as_seen.size != size:
            with self._scaling:
                self._as_seen = pygame.transform.smoothscale(self._as_sent, size)
        return self._as_seen

    def show(self, surface: pygame.Surface, changed: pygame.Rect) -> None:
        """Scaled here, on the display's thread, since the window's has keys to time."""
        with self._scaling:
            self._as_sent = surface.copy()
            self._as_seen = pygame.transform.smoothscale(self._as_sent, self._as_seen.size)

    def transfer(self, data: bytes) -> None:
        self.pixels = strip.decode(data, self.layout)

    def close(self) -> None:
        pass

    def change(self, button: Button, down: bool) -> Change:
        """It reaches the button's pin when it is told."""

        def drive(us: int) -> None:
            self._pins.drive(self._wiring.buttons[button], down, us)
            self.pressed = self.pressed | {button} if down else self.pressed - {button}

        return Change(drive, button, down)
