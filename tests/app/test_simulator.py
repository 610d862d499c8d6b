import ctypes
from contextlib import closing

import pygame
import pytest

from pi_table.app.simulator.arrangement import Arrangement
from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.app.simulator.microphone import DesktopMicrophones
from pi_table.app.simulator.window import Window
from pi_table.devices import Absent, DeviceError
from pi_table.devices.speaker import Mixer
from pi_table.devices.strip import SpiStrip
from pi_table.devices.wiring import SoundConfig
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.views.kit import plan
from pi_table.views.kit.scene import Text
from pi_table.views.kit.texts import Texts
from pi_table.views.stage import overhead
from tests import tour
from tests.app.room import hiss, pcm


@pytest.fixture
def devices(table):
    return SimulatedDevices(table.settings.config, table.pins)


@pytest.fixture
def open_window(table, devices, mocker, monkeypatch):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # a dummy window never has the focus
    mocker.patch("pi_table.app.simulator.gamepads.now_us", lambda: table.now)
    mocker.patch("pi_table.app.simulator.window.REFRESH_MS", 1)
    pygame.display.init()
    yield lambda viewpoint="beside": Window(devices, table.inbox.post, viewpoint)
    pygame.joystick.quit()
    pygame.display.quit()


def turn(table, window):
    still_open = window.turn("en")
    table.wake_at = table.now
    table.wait(250 * MS)
    return still_open


def happen(table, window, kind, **details):
    pygame.event.post(pygame.Event(kind, details))
    return turn(table, window)


def type_keys(table, window, *keys):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            happen(table, window, kind, scancode=key)


def count(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (6, 6, 6)).count()  # scaling darkens a little


@pytest.mark.parametrize("viewpoint", ["beside", "above"])
def test_keys_and_the_mouse_work_the_mock_pins(table, open_window, viewpoint):
    window = open_window(viewpoint)
    type_keys(table, window, pygame.KSCAN_2, pygame.KSCAN_KP_5, pygame.KSCAN_X)
    painter = window.arrangement._table
    for spot in (overhead.SPOTS[Button.SEAT3], plan.EYES[0], overhead.SPOTS[Button.CENTRE]):
        position = pygame.Vector2(spot) * painter.scale + painter.origin + painter.surface.get_offset()
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            happen(table, window, kind, button=1, pos=position)
    assert (table.table.people.humans, table.screen) == ({2, 3, 5}, "games")
    assert not happen(table, window, pygame.QUIT)


def test_it_opens_large_and_upright_and_a_key_gives_the_view_from_above(table, open_window):
    def seen():
        display, angles = (
            window.arrangement.display,
            {each.angle for each in table.frame.scene.shapes if isinstance(each, Text)},
        )
        across, down = pygame.display.get_window_size()
        return display.width * display.height > across * down / 2, angles

    window = open_window()
    type_keys(table, window, pygame.KSCAN_3)
    assert seen() == (True, {0})
    type_keys(table, window, pygame.KSCAN_V)
    assert seen()[0] is False and 144 in seen()[1]
    type_keys(table, window, pygame.KSCAN_V)
    assert seen() == (True, {0})
    assert table.table.settings.preferences.upright is None


def test_the_tv_is_the_whole_screen_with_the_spider_drawn_until_escape(table, open_window):
    window = open_window("tv")
    type_keys(table, window, pygame.KSCAN_1, pygame.KSCAN_SPACE)
    assert pygame.display.is_fullscreen()
    assert window.arrangement.display.inflate(4, 4).contains(window.arrangement.surface.get_rect())
    assert table.words.endswith("1 | 2 | 3 | 4 | 5 | 1 | 2 | 3 | 4 | 5")  # the spider's sides, and the lamps
    assert not happen(table, window, pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE)


def test_a_race_on_the_keyboard_is_shown_no_more_finely_than_it_was_timed(table, open_window):
    turn(table, open_window())
    table.start()
    tour.race(table, 231_456, 42_321)  # from 70 ms after the card
    assert {"0.30 s", "0.34 s", "Slowest! Last by 0.04 s"} <= set(table.words.split(" | "))


@pytest.mark.parametrize("viewpoint", ["beside", "tv"])
def test_gamepads_are_learned_and_played_on_and_may_be_pulled(table, open_window, viewpoint):
    """They are SDL's own virtual joysticks, so their events are real ones."""
    window, sdl = open_window(viewpoint), ctypes.CDLL(pygame.joystick.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    pads = [ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(0, 0, 4, 0))) for _ in range(2)]

    def press(*keys):
        for pad, button in keys:
            for state in (1, 0):
                sdl.SDL_JoystickSetVirtualButton(pads[pad], button, state)
                turn(table, window)

    turn(table, window)
    centre, orange, blue = (0, 1), (0, 0), (1, 0)
    press(centre)
    assert table.screen == "learn"
    press(centre, orange, blue, *[centre] * 4)
    press(orange, blue, centre)
    assert (table.table.people.humans, table.screen) == ({1, 2}, "games")
    sdl.SDL_JoystickDetachVirtual(1)
    turn(table, window)
    table.wait_until(lambda: "Unplugged: Blue" in table.words, 7 * SECOND)


@pytest.mark.parametrize("viewpoint", ["beside", "above"])
def test_the_window_shows_what_the_devices_were_sent(table, devices, viewpoint):
    arrangement, leds = Arrangement((1400, 800), viewpoint, devices, Texts("en")), table.settings.config.leds
    picture, display = pygame.Surface(devices.size, depth=32), arrangement.display
    picture.fill("#00FFFF")
    devices.show(picture, picture.get_rect())
    assert arrangement.draw() and not arrangement.draw()
    assert count(arrangement.surface.subsurface(display), "#00FFFF") == display.width * display.height
    on_the_spider = count(arrangement.surface, "#00FFFF") - display.width * display.height
    true_size = plan.PICTURE[0] * plan.PICTURE[1] * arrangement._table.scale**2 if viewpoint == "above" else 0
    assert on_the_spider == pytest.approx(true_size, rel=0.02)
    assert count(arrangement.surface, "#00FF00") == 0
    SpiStrip(leds, devices).show([(0, 255, 0)] + [(0, 0, 0)] * (leds.count - 1))
    assert arrangement.draw() and count(arrangement.surface, "#00FF00") > 50


@pytest.mark.parametrize("arguments", [(), ("sim", "--tv")])
def test_with_no_screen_it_says_so_and_narrates_a_game(cli, arguments):
    printed = cli(*arguments).stdout
    assert printed.startswith("There is no screen") and printed.endswith("wins!\n")


def test_the_computers_microphone_is_heard_intact_until_its_process_ends(tmp_path, monkeypatch):
    """SDL's disk driver reads a file for a microphone."""
    sound = pcm(hiss(0.5))
    (tmp_path / "room").write_bytes(sound)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "room"))
    heard = b""
    with closing(DesktopMicrophones("").open()) as capture:
        while len(heard) < len(sound):
            heard += b"".join(chunk.samples for chunk in capture.read())
    assert sound[4096:] in heard
    with pytest.raises(DeviceError, match="may use the microphone"):
        capture.read()


def test_a_desktop_names_its_microphones_with_or_without_a_mixer_and_spoils_neither():
    with pytest.raises(Absent, match=r"found: \w") as without:
        DesktopMicrophones("yeti").find()
    with closing(Mixer(SoundConfig(), desktop=True)):
        assert DesktopMicrophones("").find() in str(without.value)
        assert pygame.mixer.get_init()
