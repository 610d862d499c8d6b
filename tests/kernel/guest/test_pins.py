"""The panel on the kernel's GPIO character device, with real interrupts."""

import grp
import os
import signal
import threading
import time
from contextlib import closing, contextmanager

import gpiod
import pytest
from gpiod.line import Bias

from pi_table.app.inbox import Inbox
from pi_table.devices import Absent, DeviceError, now_us
from pi_table.devices.factories import open_factory
from pi_table.devices.pins import QUEUE, Panel
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import MS, Button
from tests.kernel.guest.board import PINS

NOBODY = 65534


@contextmanager
def opened(pins=PINS):
    with open_factory(pins) as factory, closing(Panel(pins, factory)) as panel:
        yield panel


@pytest.fixture
def panel():
    with opened() as panel:
        yield panel


@pytest.fixture
def inbox(panel):
    inbox = Inbox()
    inbox.watch(panel)
    return inbox


def hold(board, pin):
    return gpiod.request_lines(str(board.device), {pin: None}, consumer="doorbell")


@contextmanager
def as_nobody():
    os.setegid(NOBODY)
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)
        os.setegid(0)


@pytest.mark.parametrize("button", Button)
def test_an_edge_has_the_time_of_its_interrupt_however_late_it_is_read(board, panel, button):
    before = now_us()
    board.press(button)
    after = now_us()
    time.sleep(3)
    [edge] = panel.read()
    assert (edge.button, edge.closed, edge.after_loss) == (button, True, False)
    assert before <= edge.us <= after
    assert [button for button, closed in panel.levels().items() if closed] == [button]


def test_edges_come_in_stamp_order_whatever_their_pins(board, panel):
    for button in reversed(Button):
        board.press(button)
    assert [edge.button for edge in panel.read()] == list(reversed(Button))
    assert panel.read() == []


def test_buttons_are_pulled_up_and_the_kernel_does_not_debounce_them(board, panel):
    with gpiod.Chip(str(board.device)) as chip:
        lines = [chip.get_line_info(pin) for pin in PINS.buttons.values()]
    assert {(line.bias, line.debounced, line.consumer) for line in lines} == {(Bias.PULL_UP, False, "pi-table")}


def test_one_read_takes_a_full_queue(board, panel):
    board.rattle(Button.SEAT2, QUEUE // 2)
    edges = panel.read()
    assert [edge.closed for edge in edges] == [True, False] * (QUEUE // 2)
    assert not any(edge.after_loss for edge in edges)


def test_an_overflow_is_noticed_and_costs_the_other_lines_nothing(board, panel):
    board.press(Button.SEAT1)
    board.rattle(Button.SEAT2, QUEUE)
    first, *rest = panel.read()
    assert (first.button, first.after_loss) == (Button.SEAT1, False)
    assert [edge.after_loss for edge in rest] == [True] + [False] * (QUEUE - 1)
    board.press(Button.SEAT2)
    assert [edge.after_loss for edge in panel.read()] == [False]


def test_a_button_closed_at_the_start_is_a_level_and_no_edge(board):
    board.press(Button.SEAT4)
    with opened() as panel:
        assert panel.levels()[Button.SEAT4]
        assert panel.read() == []


def test_the_panel_starts_no_thread(panel):
    assert threading.active_count() == 1


def test_wait_is_finer_than_a_millisecond(inbox):
    began = now_us()
    inbox.wait(0.0003)
    assert 300 <= now_us() - began < MS


def test_wait_ends_at_an_edge(board, panel, inbox):
    finger = threading.Timer(0.5, board.press, [Button.CENTRE])
    finger.start()
    inbox.wait(60)
    woke = now_us()
    finger.join()
    [edge] = panel.read()
    assert woke - edge.us < 10 * MS


def test_a_signal_handler_can_end_the_wait(inbox):
    signal.signal(signal.SIGALRM, lambda *_: inbox.wake())
    signal.alarm(1)
    began = time.monotonic()
    inbox.wait(60)
    assert 0.9 < time.monotonic() - began < 2


def test_lamps_and_backlight_drive_their_lines_and_end_as_inputs(board):
    with opened() as panel:
        assert (board.lamps, board.high(PINS.backlight)) == (set(), False)
        for button in Button:
            panel.light(frozenset({button}))
            assert board.lamps == {button}
        panel.backlight(True)
        assert board.high(PINS.backlight)
        assert board.driven == {*PINS.lamps.values(), PINS.backlight}
    assert board.driven == set()


def test_the_chip_is_found_by_its_label(board):
    assert board.device.name != "gpiochip0"
    with open_factory(PINS) as factory:
        assert factory.chip.path == str(board.device)
    with open_factory(Pins(chip="raspberrypi-exp-gpio")) as factory:
        assert factory.chip.path == "/dev/gpiochip0"


def test_a_missing_chip_is_absent(board):
    with board.unplugged(), pytest.raises(Absent, match="found: raspberrypi-exp-gpio"):
        open_factory(PINS)


def test_a_chip_that_goes_away_is_an_error_and_no_hang(board, panel, inbox):
    with board.unplugged():
        inbox.wait(None)
        with pytest.raises(DeviceError, match="chip has gone"):
            panel.read()
        with pytest.raises(DeviceError, match="chip has gone"):
            panel.light(frozenset(Button))
        panel.close()


def test_a_held_button_names_its_holder(board):
    with hold(board, PINS.centre), pytest.raises(DeviceError, match='GPIO3 is held by "doorbell"'):
        open_factory(PINS)


def test_a_button_taken_at_the_last_moment_leaves_no_line_claimed(board):
    with open_factory(PINS) as factory:
        with hold(board, PINS.seats[4]), pytest.raises(DeviceError, match='GPIO17 is held by "doorbell"'):
            Panel(PINS, factory)
        assert not any(factory.chip.get_line_info(pin).used for pin in range(28))


def test_held_lamps_are_one_warning_and_the_rest_work(board, caplog):
    with hold(board, PINS.seat_lamps[0]), hold(board, PINS.backlight), opened() as panel:
        panel.light(frozenset({Button.SEAT1, Button.SEAT2}))
        panel.backlight(True)
        assert Button.SEAT2 in board.lamps
    [warning] = caplog.messages
    assert "GPIO12" in warning
    assert "GPIO2 " in warning


def test_no_permission_names_the_group_to_join(board):
    os.system("udevadm settle")
    with as_nobody(), pytest.raises(DeviceError, match="usermod -aG gpio"):
        open_factory(PINS)

    chips = ["/dev/gpiochip0", board.device]
    try:
        for chip in chips:
            os.chown(chip, 0, grp.getgrnam("dialout").gr_gid)
            os.chmod(chip, 0o660)  # noqa: PTH101
        with as_nobody(), pytest.raises(DeviceError, match="Join the group dialout"):
            open_factory(PINS)
    finally:
        for chip in chips:
            os.chown(chip, 0, 0)
