import ctypes
import os
from contextlib import closing
from itertools import cycle, pairwise

import pygame
import pytest

from pi_table.app.simulator.arrangement import Arrangement
from pi_table.app.simulator.arrows import Arrows
from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.app.simulator.keyboard import KEYS
from pi_table.app.simulator.microphone import DesktopMicrophones
from pi_table.app.simulator.window import Window
from pi_table.devices import Absent, DeviceError
from pi_table.devices.speaker import Mixer
from pi_table.devices.strip import SpiStrip
from pi_table.devices.wiring import SoundConfig
from pi_table.games.inputs import MS, SECOND, Button, Shown
from pi_table.games.tango.events import Verdict, Voided
from pi_table.table.buttons.keymap import Controller, Keymap, Learned
from pi_table.table.buttons.signals import Plugged, Pulled
from pi_table.views.kit import plan
from pi_table.views.kit.scene import Text
from pi_table.views.kit.texts import Texts
from pi_table.views.stage import overhead
from tests import tour
from tests.app.room import hiss, pcm
from tests.driver import BUTTONS, CENTRE

UP, DOWN, LEFT, RIGHT = pygame.KSCAN_UP, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT
GO, ORANGE, BLUE = ("a", 1), ("a", 0), ("b", 0)  # a pad, and its button


@pytest.fixture
def devices(table):
    return SimulatedDevices(table.settings.config, table.pins)


@pytest.fixture
def open_window(table, devices, mocker):
    mocker.patch.dict(os.environ)
    os.environ.pop("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", None)
    mocker.patch("pi_table.app.simulator.backlog.now_us", lambda: table.now)
    mocker.patch("pi_table.app.simulator.window.REFRESH_MS", 1)
    pygame.display.init()
    arrows = Arrows(devices, lambda: table.table, table.inbox.wake)
    yield lambda viewpoint="beside", screen=None: Window(devices, table.inbox.post, arrows, viewpoint, screen)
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


def run(table, window, us):
    """With no stall: the window looks every 4 ms."""
    for _ in range(us // (4 * MS)):
        window.turn("en")
        table.post()
        table.wait(4 * MS)


def key(button, down):
    scancode = next(code for code, each in KEYS.items() if each is button)
    return pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, scancode=scancode)


def pad(button, down):
    return pygame.Event(pygame.JOYBUTTONDOWN if down else pygame.JOYBUTTONUP, instance_id=7, button=button.seat or 0)


def taps(means, *buttons):
    return [means(button, down) for button in buttons for down in (True, False)]


def typed(*scancodes):
    return [pygame.Event(kind, scancode=code) for code in scancodes for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def arrive(table, window, events, stalled_us=0, then_us=400 * MS):
    """All in one batch."""
    table.wait(stalled_us)
    for event in events:
        pygame.event.post(event)
    run(table, window, then_us)


@pytest.fixture
def window(table, open_window, mocker):
    """With a pad that has all six buttons. Nothing is drawn, since it turns hundreds of times."""
    mocker.patch.object(Arrangement, "draw", return_value=False)
    controller = Controller("Pad", "1")
    table.table.controllers.keymap = Keymap().with_learned(
        Learned(controller, {button.seat or 0: button for button in Button}), None
    )
    table.post(Plugged(7, controller, 10 * MS))
    opened = open_window()
    run(table, opened, 100 * MS)
    return opened


@pytest.fixture
def means(window):
    def mouse(button, down):
        painter = window.arrangement._table
        at = pygame.Vector2(overhead.SPOTS[button]) * painter.scale + painter.origin + painter.surface.get_offset()
        return pygame.Event(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, button=1, pos=at)

    return {"key": key, "mouse": mouse, "pad": pad}


@pytest.fixture
def presses(table, mocker):
    """Gives all that the table has been through since, which should be nothing but presses and releases."""
    spy = mocker.spy(table.table, "_hand_over")
    return lambda: [call.args[0] for call in spy.call_args_list if not isinstance(call.args[0], Shown)]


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


@pytest.mark.parametrize("by", ["key", "mouse", "pad", "key mouse pad"])
@pytest.mark.parametrize("numbers", ["1111", "1212", "5431", "301002", "3" * 20])
def test_taps_made_during_a_stall_all_count_in_their_order(table, window, means, presses, by, numbers):
    buttons = [BUTTONS[int(number)] for number in numbers]
    events = [event for button, way in zip(buttons, cycle(by.split())) for event in taps(means[way], button)]
    arrive(table, window, events, stalled_us=2 * SECOND, then_us=SECOND)
    assert [(each.button, each.down) for each in presses()] == taps(lambda *change: change, *buttons)
    assert all(after.us - before.us > 10 * MS for before, after in pairwise(presses()[::2]))  # no ties
    assert not table.table.buttons.faults


@pytest.mark.parametrize("by", ["key", "mouse", "pad"])
def test_a_burst_may_come_in_several_batches(table, window, means, presses, by):
    arrive(table, window, [], stalled_us=SECOND, then_us=4 * MS)
    for event in taps(means[by], *[Button.SEAT1] * 4):
        arrive(table, window, [event], then_us=4 * MS)
    run(table, window, 200 * MS)
    assert [each.down for each in presses()] == [True, False] * 4


@pytest.mark.parametrize("by", ["key", "mouse", "pad"])
def test_quick_drumming_is_stamped_as_it_comes(table, window, means, presses, by):
    since = table.now
    for event in taps(means[by], Button.SEAT1, Button.SEAT1, Button.SEAT2):
        arrive(table, window, [event], then_us=32 * MS)
    assert [each.us - since for each in presses()] == [32 * MS * step for step in range(6)]


@pytest.mark.parametrize("stalled_us", [0, SECOND])
@pytest.mark.parametrize("by", ["key", "pad"])
def test_buttons_pressed_together_are_stamped_together_at_once(table, window, means, presses, by, stalled_us):
    racers, at = (Button.SEAT4, Button.SEAT1, Button.SEAT2), table.now + stalled_us
    arrive(table, window, [means[by](each, down) for down in (True, False) for each in racers], stalled_us)
    assert [(each.button, each.us - at) for each in presses()[:3]] == list(zip(racers, range(3), strict=True))


def test_a_pads_bounce_is_still_one_press(table, window, presses):
    arrive(table, window, [*taps(pad, Button.SEAT1), pad(Button.SEAT1, True)], then_us=80 * MS)
    arrive(table, window, [pad(Button.SEAT1, False), *taps(pad, Button.SEAT1)])
    assert [each.down for each in presses()] == [True, False]


@pytest.mark.parametrize(("arrow", "step"), [(DOWN, 1), (RIGHT, 1), (UP, -1), (LEFT, -1)])
def test_an_arrow_moves_one_row_in_a_list_however_long_it_is_held(table, window, arrow, step):
    table.press(3, 4, CENTRE)
    arrive(table, window, typed(arrow)[:1])
    table.wait(20 * SECOND)
    assert (table.screen, table.table.screen.cursor) == ("games", step % len(table.table.screen.rows()))
    assert (table.table.people.humans, table.table.buttons.faults) == ({3, 4}, {})


@pytest.mark.parametrize(("arrow", "step"), [(UP, 1), (RIGHT, 1), (DOWN, -1), (LEFT, -1)])
def test_an_arrow_turns_a_dial(table, window, arrow, step):
    table.hold(CENTRE)
    menu = table.table.screen
    while not menu.rows()[menu.cursor].label.endswith("volume"):
        table.press(1)
    table.press(CENTRE)
    before = table.table.screen.rows()[0].value
    arrive(table, window, typed(arrow))
    assert (table.screen, table.table.screen.rows()[0].value) == ("dial", before + step)


@pytest.mark.parametrize("screen", ["attract", "join", "play"])
def test_outside_a_list_the_arrows_do_nothing(table, window, presses, screen):
    if screen == "join":
        table.press(3)
    if screen == "play":
        table.start()
    before = presses()
    arrive(table, window, typed(UP, DOWN, LEFT, RIGHT))
    assert (table.screen, presses()) == (screen, before)


def test_arrows_typed_ahead_move_in_the_list_that_is_about_to_open(table, window):
    arrive(table, window, typed(pygame.KSCAN_3, pygame.KSCAN_4, pygame.KSCAN_RETURN, DOWN, DOWN, UP, DOWN), SECOND)
    assert (table.screen, table.table.screen.cursor, table.table.people.humans) == ("games", 2, {3, 4})


def test_an_arrow_just_after_the_press_that_leaves_a_list_joins_nobody(table, window):
    table.press(3)
    table.hold(CENTRE)
    menu = table.table.screen
    while menu.rows()[menu.cursor].label != "row.back":
        table.press(2)
    table.wait(SECOND)
    arrive(table, window, typed(pygame.KSCAN_RETURN, DOWN, UP))
    assert (table.screen, table.table.people.humans) == ("join", {3})


def test_no_slap_in_a_round_waits_behind_an_arrow(table, window, presses):
    table.start()
    tour.lay_until(table, tour.Race)
    at = table.now
    arrive(table, window, [key(Button.SEAT1, True), *typed(DOWN), key(Button.SEAT2, True)])
    assert [(each.button, each.us - at) for each in presses()[-2:]] == [(Button.SEAT1, 0), (Button.SEAT2, 3)]


def test_an_arrow_moves_while_seat_1_is_held(table, window):
    table.hold(CENTRE)
    arrive(table, window, [key(Button.SEAT1, True), *typed(DOWN)])
    assert table.table.screen.cursor == 2 and table.table.buttons.held_from(Button.SEAT1)


def test_an_arrow_is_not_taken_for_a_pulled_pad_that_has_come_back(table, window):
    table.start()
    arrive(table, window, [pad(Button.SEAT1, True)])
    table.post(Pulled(7, table.now))
    table.wait_until(lambda: table.screen == "unplugged", 60 * SECOND)
    arrive(table, window, typed(DOWN), stalled_us=2 * SECOND)
    assert (table.screen, table.table.screen.cursor) == ("unplugged", 1)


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
    assert table.table.settings.upright and table.table.equipment.display.spider
    assert table.frame.scene.top < 0  # it keeps clear of the edges that a TV cuts off
    assert not happen(table, window, pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE)


@pytest.fixture
def filled(open_window, mocker):
    """A laptop with a TV, which SDL lists after the main screen. Gives the screens that have been filled, from 0."""
    screens, set_mode = [], pygame.display.set_mode
    mocker.patch("pygame.display.get_desktop_sizes", return_value=[(1440, 900), (1920, 1080)])
    mocker.patch("pygame.display.get_num_displays", return_value=2)
    mocker.patch("pygame.display.set_mode", lambda *mode, display: screens.append(display) or set_mode(*mode))
    return screens


@pytest.mark.parametrize(("screen", "screens", "shape"), [(None, [1, 0, 1], 16 / 9), (1, [0, 1, 0], 16 / 10)])
def test_it_fills_the_tv_or_the_chosen_screen_and_v_moves_it(
    table, devices, open_window, filled, screen, screens, shape
):
    window = open_window("tv", screen)
    assert devices.size[0] / devices.size[1] == pytest.approx(shape, abs=0.01)
    type_keys(table, window, pygame.KSCAN_V, pygame.KSCAN_V, pygame.KSCAN_2)
    assert (filled, table.table.people.humans) == (screens, {2})


def test_the_tv_is_not_minimised_without_the_focus_and_keeps_the_screen_saver_away(table, open_window):
    """SDL_video.c spares only a window that fills the screen in the desktop's own mode."""
    turn(table, open_window("tv"))
    sdl, fullscreen_desktop = ctypes.CDLL(pygame.joystick.__file__), 0x1001
    sdl.SDL_GetKeyboardFocus.restype = ctypes.c_void_p
    assert (
        sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GetKeyboardFocus())) & fullscreen_desktop == fullscreen_desktop
    )
    assert not pygame.display.get_allow_screensaver()


def test_a_screen_that_is_not_there_is_refused(cli, filled, mocker):
    mocker.patch("pygame.display.get_driver", return_value="x11")
    refused = cli("sim", "--screen", 3)
    assert (refused.exit_code, filled) == (2, []) and "this computer has 2" in refused.output


def test_a_race_on_the_keyboard_is_shown_no_more_finely_than_it_was_timed(table, open_window):
    turn(table, open_window())
    table.start()
    tour.race(table, 231_456, 42_321)  # from 70 ms after the card
    assert {"0.30 s", "0.34 s", "Slowest! Last by 0.04 s"} <= set(table.words.split(" | "))


class VirtualPads:
    """SDL's own virtual joysticks, so their events are real ones. They are all of one kind, and have one GUID."""

    def __init__(self, table, window):
        self._sdl, self._turn = ctypes.CDLL(pygame.joystick.__file__), lambda: turn(table, window)
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._plugged = {}

    def plug(self, *names):
        for name in names:
            index = self._sdl.SDL_JoystickAttachVirtual(0, 0, 4, 0)
            self._plugged[name] = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))
            self._turn()

    def pull(self, *names):
        for name in names:
            self._sdl.SDL_JoystickDetachVirtual(list(self._plugged).index(name))
            del self._plugged[name]
            self._turn()

    def press(self, *keys):
        for name, button in keys:
            for state in (1, 0):
                self._sdl.SDL_JoystickSetVirtualButton(self._plugged[name], button, state)
                self._turn()


@pytest.mark.parametrize("viewpoint", ["beside", "tv"])
def test_gamepads_are_learned_and_played_on_without_the_focus_and_may_be_pulled(table, open_window, viewpoint):
    """SDL_joystick.c drops their events then, unless it is told not to."""
    pads = VirtualPads(table, open_window(viewpoint))
    pygame.Window().destroy()  # which takes the focus with it
    pads.plug("a", "b")
    assert not pygame.key.get_focused()
    pads.press(GO)
    assert table.screen == "learn"
    pads.press(GO, ORANGE, BLUE, *[GO] * 4)
    pads.press(ORANGE, BLUE, GO)
    assert (table.table.people.humans, table.screen) == ({1, 2}, "games")
    pads.pull("b")
    table.wait_until(lambda: "Unplugged: Blue" in table.words, 7 * SECOND)


@pytest.mark.parametrize(("out", "back", "is_asked"), [("ab", "ba", True), ("ab", "ab", True), ("a", "a", False)])
def test_like_pads_that_are_plugged_in_again_keep_their_seats(table, open_window, presses, out, back, is_asked):
    """A GUID tells only the kind: github.com/libsdl-org/SDL/issues/1293."""
    pads = VirtualPads(table, open_window())
    pads.plug("a", "b")
    pads.press(GO, GO, ORANGE, BLUE, *[GO] * 4)
    table.start()
    pads.press(ORANGE, BLUE, GO)
    pads.pull(*out)
    pads.plug(*back)
    table.wait(SECOND)
    assert ("Orange:\npress your button" in table.words) == is_asked
    if is_asked:
        pads.press(ORANGE)
    pads.press(BLUE, ORANGE)
    assert table.screen == "play" and [each.button for each in presses()[-4::2]] == [Button.SEAT2, Button.SEAT1]


def hold(table, window, *scancodes, down=True):
    for code in scancodes:
        arrive(table, window, typed(code)[not down :][:1], then_us=100 * MS)


def test_three_on_the_keyboard_try_their_keys_and_one_that_is_blocked_gets_another(table, window):
    orange, blue, green, ctrl = pygame.KSCAN_1, pygame.KSCAN_2, pygame.KSCAN_3, pygame.KSCAN_LCTRL
    type_keys(table, window, orange, blue, green, pygame.KSCAN_SPACE, DOWN, UP)
    table.choose("tango:name")
    table.choose("row.play")
    type_keys(table, window, orange)
    table.play()
    hold(table, window, orange, blue)
    run(table, window, 3 * SECOND)
    hold(table, window, pygame.KSCAN_V, pygame.KSCAN_5)  # these have other uses
    assert "Green: no tick?" in table.words
    hold(table, window, ctrl)
    hold(table, window, orange, blue, ctrl, pygame.KSCAN_V, pygame.KSCAN_5, down=False)
    table.wait(15 * SECOND)
    tour.lay_until(table, tour.Race)
    run(table, window, 300 * MS)
    hold(table, window, orange, ctrl, blue)
    assert (table.last(Verdict).takers, list(table.last(Verdict).slaps_us)) == ((2,), [1, 3, 2])


def test_nobody_on_the_keyboard_is_too_slow_while_another_window_has_it(table, window):
    table.start()
    table.wait(SECOND)
    type_keys(table, window, pygame.KSCAN_SPACE)
    pygame.Window().destroy()
    run(table, window, 100 * MS)
    table.wait_until(lambda: not table.game.mid_round and "click on this window" in table.words, 15 * SECOND)
    assert type(table.events[-1]) is Voided


@pytest.mark.parametrize("window_is_first", [True, False])
def test_a_race_that_was_run_during_a_stall_names_no_loser(table, window, window_is_first):
    table.start()
    tour.lay_until(table, tour.Race)
    window.turn("en")
    window.backlog.read()  # the way here was one long stall
    table.inbox.watch(window.backlog)
    table.now += 3 * SECOND
    if not window_is_first:
        table.post()
    arrive(table, window, taps(key, Button.SEAT1, Button.SEAT2))
    assert type(table.events[-1]) is Voided


def test_the_window_alone_brings_no_row_for_usb(table, open_window):
    turn(table, open_window())
    table.hold(CENTRE)
    assert "usb:row.learn" not in [row.label for row in table.table.screen.rows()]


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
