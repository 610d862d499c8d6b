import pygame
import pytest

from pi_table.app.simulator import SimulatedDevices, Window
from pi_table.devices.strip import Apa102
from pi_table.games.inputs import MS, Button
from pi_table.views import overhead
from pi_table.views.render.paint import Painter


@pytest.fixture
def devices(table):
    return SimulatedDevices(table.settings.config, table.pins)


@pytest.fixture
def window(devices):
    pygame.display.init()
    yield Window(devices)
    pygame.display.quit()


def happen(table, window, kind, **details):
    pygame.event.post(pygame.Event(kind, details))
    still_open = window.turn("en")
    table.wake_at = table.now
    table.wait(50 * MS)
    return still_open


def test_keys_and_the_mouse_work_the_mock_pins(table, window):
    scale = pygame.display.get_window_size()[1] / overhead.CANVAS[1]
    for key in (pygame.KSCAN_2, pygame.KSCAN_KP_5, pygame.KSCAN_X):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            happen(table, window, kind, scancode=key)
    for spot in (overhead.SPOTS[Button.SEAT3], overhead.MIDDLE, overhead.SPOTS[Button.CENTRE]):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            happen(table, window, kind, button=1, pos=(spot[0] * scale, spot[1] * scale))
    assert (table.table.evening.players.people, table.screen) == ({2, 3, 5}, "games")
    assert not happen(table, window, pygame.QUIT)


def test_the_window_shows_what_the_devices_were_sent(table, devices):
    def count(colour):
        return pygame.mask.from_threshold(painter.surface, colour, (3, 3, 3)).count()

    painter, leds = Painter(pygame.Surface(overhead.CANVAS, depth=32), overhead.CANVAS), table.settings.config.leds
    picture = pygame.Surface(devices.size, depth=32)
    picture.fill("#00FFFF")
    devices.show(picture, picture.get_rect())
    devices.draw(painter, "en")
    assert (count("#00FFFF"), count("#00FF00"), devices.draw(painter, "en")) == (360 * 270, 0, False)
    Apa102(leds, devices).show([(0, 255, 0)] + [(0, 0, 0)] * (leds.count - 1))
    assert devices.draw(painter, "en") and count("#00FF00") > 200


def test_with_no_screen_it_says_so_and_narrates_a_game(cli):
    printed = cli().stdout
    assert printed.startswith("There is no screen") and printed.endswith("wins!\n")
