"""The table in a window. The real daemon runs on mock pins; the window shows what its devices are sent."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import click
import pygame

from pi_table import games
from pi_table.app import narration
from pi_table.app.assemble import state_folder
from pi_table.app.config import LoadedConfig
from pi_table.app.config.sections import Config
from pi_table.app.daemon import Daemon
from pi_table.app.outputs import Parts
from pi_table.devices import strip
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.speaker import Mixer
from pi_table.games.inputs import SEATS, Button
from pi_table.storage.store import Store
from pi_table.views import overhead
from pi_table.views.render.paint import Painter
from pi_table.views.texts import Texts

SCREEN_SIZE = (640, 480)
REFRESH_MS = 15
# By place on the keyboard, so that every layout works.
KEYS = {
    pygame.KSCAN_SPACE: Button.CENTRE,
    pygame.KSCAN_RETURN: Button.CENTRE,
    **{pygame.KSCAN_1 + seat - 1: Button.of(seat) for seat in SEATS},
    **{pygame.KSCAN_KP_1 + seat - 1: Button.of(seat) for seat in SEATS},
}


class SimulatedDevices:
    """The display and the LEDs' bus, simulated, and the table drawn round what they were last sent."""

    size = SCREEN_SIZE

    def __init__(self, config: Config, pins: MockPins) -> None:
        self._config = config
        self._pins = pins
        self._picture = pygame.Surface(self.size, depth=32)
        self._pixels = [(0, 0, 0)] * config.leds.count
        self._drawn: object = None
        self._furnished: object = None
        self.pressed = frozenset[Button]()

    def show(self, surface: pygame.Surface, changed: pygame.Rect) -> None:
        self._picture = surface.copy()

    def transfer(self, data: bytes) -> None:
        self._pixels = strip.decode(data, self._config.leds)

    def close(self) -> None:
        pass

    def press(self, buttons: frozenset[Button]) -> None:
        for button in buttons ^ self.pressed:
            self._pins.drive(self._config.pins.buttons[button], closed=button in buttons)
        self.pressed = buttons

    def draw(self, painter: Painter, language: str) -> bool:
        """Says whether anything changed."""
        lit = frozenset(button for button, pin in self._config.pins.lamps.items() if self._pins.lit(pin))
        picture, pixels = self._picture, self._pixels
        if self._drawn == (state := (painter, picture, pixels, lit, self.pressed, language)):
            return False
        self._drawn = state
        if self._furnished != (painter, language):
            self._furnished = (painter, language)
            painter.set_backdrop(overhead.furniture(Texts(language)))
        painter.paint(overhead.overhead(pixels, self._config.leds, lit, self.pressed, Texts(language)))
        place = pygame.Rect([round(length * painter.scale) for length in overhead.DISPLAY]).move(painter.origin)
        painter.surface.blit(pygame.transform.smoothscale(picture, place.size), place)
        return True


class Window:
    """The desktop window: it draws the table, and its keys and mouse work the buttons."""

    def __init__(self, devices: SimulatedDevices) -> None:
        self._devices = devices
        self._held: dict[int, Button] = {}  # by key, or by a mouse button's negative
        height = min(1000, pygame.display.get_desktop_sizes()[0][1] * 0.9)
        pygame.display.set_caption("pi-table")
        pygame.display.set_mode((height * overhead.CANVAS[0] // overhead.CANVAS[1], height), pygame.RESIZABLE)
        self._painter = self._fit()

    def turn(self, language: str) -> bool:
        """Says whether the window is still open."""
        for event in (pygame.event.wait(REFRESH_MS), *pygame.event.get()):
            match event.type:
                case pygame.QUIT:
                    return False
                case pygame.KEYDOWN if event.scancode in KEYS:
                    self._held[event.scancode] = KEYS[event.scancode]
                case pygame.KEYUP:
                    self._held.pop(event.scancode, None)
                case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT and (under := self._under(event.pos)):
                    self._held[-event.button] = under
                case pygame.MOUSEBUTTONUP:
                    self._held.pop(-event.button, None)
                case pygame.WINDOWSIZECHANGED | pygame.WINDOWEXPOSED:
                    self._painter = self._fit()
            self._devices.press(frozenset(self._held.values()))
        if self._devices.draw(self._painter, language) and (window := pygame.display.get_surface()):
            window.blit(self._painter.surface, (0, 0))
            pygame.display.flip()
        return True

    def _fit(self) -> Painter:
        size = [max(100, length) for length in pygame.display.get_window_size()]
        return Painter(pygame.Surface(size, depth=32), overhead.CANVAS)

    def _under(self, position: tuple[int, int]) -> Button | None:
        point = (pygame.Vector2(position) - self._painter.origin) / self._painter.scale
        reach = overhead.BUTTON_RADIUS + 10
        return next((button for button, spot in overhead.SPOTS.items() if point.distance_to(spot) <= reach), None)


def _has_screen() -> bool:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def run(loaded: LoadedConfig) -> None:
    if not _has_screen():
        click.echo("There is no screen to open a window on, so here is a game between three robots.\n")
        game = games.NAMES[0]
        narration.tell(game, loaded.boxes[game].simulate(SEATS[:3], Random()))
        return
    config, pins, store = loaded.config, MockPins(), Store(state_folder("simulator"))
    store.claim()
    devices = SimulatedDevices(config, pins)
    for pin in (*config.pins.buttons.values(), *config.pins.lamps.values()):
        pins.lit(pin)  # made now, before two threads could each make it
    window = Window(devices)
    parts = Parts(
        lambda: devices, lambda: strip.Apa102(config.leds, devices), partial(Mixer, config.sound, desktop=True)
    )
    daemon = Daemon(loaded, store, parts, pins)
    # macOS wants the window on the main thread.
    with daemon.stopped_by_signals(), ThreadPoolExecutor(1) as threads:
        running = threads.submit(daemon.run)
        try:
            while not running.done() and window.turn(daemon.table.evening.language if daemon.table else "en"):
                pass
        finally:
            daemon.stop()
        running.result()
