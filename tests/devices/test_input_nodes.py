import shutil

import pytest

from pi_table.devices import input_nodes
from pi_table.table.buttons.keymap import Controller

PAD, KEYBOARD, BUZZ = range(0x130, 0x13C), range(1, 128), range(0x2C0, 0x2D4)


@pytest.mark.parametrize(
    ("keys", "bus", "keyboard"),
    [
        pytest.param(PAD, 3, False, id="gamepad"),
        pytest.param(range(0x120, 0x12C), 3, False, id="encoder"),
        pytest.param(BUZZ, 3, False, id="buzz"),
        pytest.param(KEYBOARD, 3, True, id="keyboard"),
        pytest.param([*KEYBOARD, *PAD], 3, True, id="overclaiming"),
        pytest.param(KEYBOARD, 0x11, True, id="laptop"),
        pytest.param([0x110, 0x111, 0x100], 3, None, id="mouse"),
        pytest.param([0x14A], 3, None, id="touch"),
        pytest.param([113, 114, 115, 116], 3, None, id="volume keys"),
        pytest.param([116], 0x19, None, id="power"),
        pytest.param(KEYBOARD, 0x1E, None, id="cec"),
    ],
)
def test_what_can_be_played_with(machine, keys, bus, keyboard):
    machine.controller(1, keys, bus=bus)
    assert [node.keyboard for node in input_nodes.nodes()] == ([] if keyboard is None else [keyboard])


@pytest.mark.parametrize(
    ("bus", "interval", "poll_us"),
    [(3, "10ms", 10_000), (3, "125us", 1000), (3, "soon", 16_000), (5, "1ms", 16_000)],
    ids=["full speed", "high speed", "unreadable", "through a Bluetooth adapter"],
)
def test_the_poll_is_the_endpoints(machine, bus, interval, poll_us):
    assert input_nodes.describe(machine.controller(1, PAD, bus=bus, interval=interval)).poll_us == poll_us


def test_a_name_is_made_safe_to_print(machine):
    node = input_nodes.describe(machine.controller(1, PAD, b"  Pad\x1b[2J\n\xff {0}\x00\n"))
    assert node.controller == Controller("Pad [2J \ufffd {0}", "0079:0006", "", "usb-1.1/input0")


def test_the_halves_of_an_encoder_for_two_are_not_alike(machine):
    first, second = (input_nodes.describe(machine.controller(1, PAD)).controller for _ in range(2))
    assert first.port == second.port and not first.is_like(second)


def test_there_is_nothing_where_there_is_no_sysfs_or_the_device_has_just_gone(machine):
    assert input_nodes.nodes() == []
    shutil.rmtree(machine.controller(1, PAD).parent)
    assert input_nodes.nodes() == []
