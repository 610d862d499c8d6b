"""WCAG 2.3.1: nothing flashes more than three times in a second.

A flash is a pair of opposite changes of a tenth of full luminance, or in and out of saturated red. WCAG exempts
small areas and bright pairs; here every LED and lamp counts, and so does every 40 x 40 patch of the display.
"""

from functools import cache, lru_cache
from random import Random

import pygame
import pytest

from pi_table.devices.wiring import Leds
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.views.kit.frame import Frame, Glow, Lights
from pi_table.views.kit.scene import HEIGHT, Scene
from pi_table.views.render import leds
from pi_table.views.render.paint import Painter, SpriteCache
from tests import tour
from tests.driver import CENTRE, Driver

PATCH = 40
MOST_CHANGES = 6


@cache
def measures(red, green, blue, gamma):
    """Luminance and redness, scaled so that a change of 1 counts."""
    red, green, blue = ((part / 255) ** gamma for part in (red, green, blue))
    saturated = red > 0 and red / (red + green + blue) >= 0.8
    return (0.2126 * red + 0.7152 * green + 0.0722 * blue) * 10, max(0, red - green - blue) * 16 * saturated


@cache
def painter(width):
    """With room for the sprites of a whole walk."""
    return Painter(pygame.Surface((width, HEIGHT), depth=32), SpriteCache((1920, 1080)))


@lru_cache(maxsize=4000)
def patch_levels(scene):
    width = round(HEIGHT * (scene.right - scene.left) / (scene.bottom - scene.top))
    painter(width).paint(scene)
    patches = pygame.image.tobytes(
        pygame.transform.smoothscale(painter(width).surface, (width // PATCH, HEIGHT // PATCH)), "RGB"
    )
    return [level for at in range(0, len(patches), 3) for level in measures(*patches[at : at + 3], 2.2)]


@cache
def light_levels(lights):
    levels = [level for pixel in leds.pixels(lights, Leds()) for level in measures(*pixel, 1)]
    return levels + [10 * (button in lights.lamps) for button in Button]


def signals(frames):
    return [patch_levels(frame.scene) + light_levels(frame.lights) for _, frame in frames]


def changes(times, signal):
    """When the signal turns by 1 or more, away from its last extreme."""
    found, low, high, rising = [], signal[0], signal[0], None
    for us, level in zip(times, signal, strict=True):
        if level < low:
            low = level
        elif level > high:
            high = level
        if (rising is not True and level - low >= 1) or (rising is not False and high - level >= 1):
            rising = not rising if rising is not None else level > low
            found.append(us)
            low = high = level
    return found


def most_changes_in_a_second(frames):
    times = [us for us, _ in frames]
    turns = [changes(times, signal) for signal in set(zip(*signals(frames), strict=True))]
    return max(
        (
            sum(us <= other < us + SECOND for other in each[at : at + 40])
            for each in turns
            for at, us in enumerate(each)
        ),
        default=0,
    )


@pytest.mark.parametrize(("calm", "upright"), [(False, False), (True, False), (False, True)])
@pytest.mark.parametrize("walk", tour.WALKS)
def test_no_show_flashes_more_than_three_times_a_second(tmp_path, walk, calm, upright):
    if calm or upright:  # these change when frames come, so they need walks of their own
        frames = tour.frames(walk, tmp_path, Random(1), calm=calm, upright=upright, brightness=5)
    else:
        frames = tour.shared_frames(walk)
    assert 0 < most_changes_in_a_second(frames) <= MOST_CHANGES


def test_nor_do_cards_laid_as_fast_as_the_rules_allow(tmp_path):
    frames = []
    table = Driver(tmp_path, toml="[tango]\ndeck = { donkey-0 = 30, goat-0 = 30 }")
    table.start()
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    table.press(CENTRE, CENTRE)
    table.press(*[CENTRE] * 28, after_us=280 * MS)
    assert len(table.events) == 30
    assert most_changes_in_a_second(frames) <= MOST_CHANGES


def test_nor_do_the_details_when_two_seats_keep_asking_for_them(table):
    frames = []
    table.start(seats=(1, 3))
    tour.race(table, 300 * MS, 20 * MS)
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    table.press(*[1, 3] * 20, after_us=10 * MS)
    assert len({frame.scene for _, frame in frames}) > 1
    assert most_changes_in_a_second(frames) <= MOST_CHANGES


def test_nor_does_the_lamp_of_a_hammered_button(table):
    frames = []
    table.start()
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    for gap_ms in range(0, 400, 10):
        table.press(2, 2, 2, after_us=gap_ms * MS)
    assert 4 < most_changes_in_a_second(frames) <= MOST_CHANGES


def test_nor_does_the_lobby_under_a_hammered_button_and_no_press_is_lost(table):
    frames = []
    table.press(1, 2, CENTRE, CENTRE)
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    rows, presses = len(table.table.screen.rows()), 0
    table.wait(SECOND)
    for gap_ms in range(0, 200, 10):
        table.press(1, 1, after_us=gap_ms * MS)
        presses += 2
    assert (table.screen, table.table.screen.cursor) == ("rules", presses % rows)
    assert 4 < most_changes_in_a_second(frames) <= MOST_CHANGES


@pytest.mark.parametrize("lit", [Frame(Scene("#FFFFFF")), Frame(Scene("#000000"), Lights(legs=Glow("#800000")))])
def test_four_flashes_a_second_would_be_caught(lit):
    frames = [(beat * 125 * MS, lit if beat % 2 else Frame(Scene("#000000"))) for beat in range(20)]
    assert most_changes_in_a_second(frames) == 8


def test_in_calm_mode_the_attract_show_and_the_winner_stand_still(table):
    table.table.settings.choose(calm=True)
    table.press(CENTRE)
    table.wait_until(lambda: table.screen == "attract")
    assert table.frame.again_at is None
    table.start(rules=["length"])
    tour.play_out(table, Random(1))
    table.wait_until(lambda: table.said)
    assert table.frame.again_at == table.table.screen.since + 3 * SECOND
