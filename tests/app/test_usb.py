"""From event devices to the table and back to their lamps, with pipes for the devices and no thread."""

import os
import time
from contextlib import suppress

import pytest
from msgspec.structs import replace

from pi_table.app import blank, daemon
from pi_table.app.inputs.gpio import Gpio
from pi_table.app.inputs.usb import UsbControllers
from pi_table.devices import Absent, DeviceError, input_nodes
from pi_table.devices.evdev import EVENT
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import MS, SECOND, Button
from pi_table.table.buttons.signals import KeyChange, KeysLost, Plugged, Pulled

RED_1, BLUE_1, RED_2, RED_4 = 0x2C0, 0x2C4, 0x2C5, 0x2CF
GRAB, SET_CLOCK = 0x40044590, 0x400445A0


class Bench:
    def __init__(self, table, machine, mocker):
        self.table, self.machine = table, machine
        self.ioctl = mocker.patch("fcntl.ioctl")
        self._thread = mocker.patch("pi_table.app.inputs.usb.DeviceThread")
        self.usb = UsbControllers(table.table.controllers, table.inbox)
        self.sockets = self._thread.call_args.args[0]
        self.writer = None

    def plug(self, keys=range(0x2C0, 0x2D4), **options):
        self.folder = self.machine.controller(1, keys, **options)
        self.writer = os.open(input_nodes.NODES / self.folder.name, os.O_RDWR)
        return self.turn()

    def pull(self):
        (input_nodes.CLASS / self.folder.name).unlink()
        os.close(self.writer)
        return self.turn()

    def send(self, *events):
        os.write(self.writer, b"".join(EVENT.pack(*divmod(self.table.now, SECOND), *event) for event in events))
        return self.turn()

    def tap(self, *keys):
        for key in keys:
            for down in 1, 0:
                self.send((1, key, down), (0, 0, 0))
                self.table.wait(300 * MS)
        self.turn()

    def turn(self):
        self._serve()
        self.table.post(*(inputs := self.usb.read()))
        self.usb.present(self.table.frame, None, True)
        self._serve()
        return inputs

    @property
    def lamps(self):
        return [lamp.brightness.read_text() == "1" for lamp in input_nodes.describe(self.folder).lamps]

    @property
    def grabs(self):
        return [call.args[2] for call in self.ioctl.call_args_list if call.args[1] == GRAB]

    def _serve(self):
        self.sockets.show(self._thread.return_value.send.call_args.args[0])


@pytest.fixture
def bench(table, machine, mocker):
    bench = Bench(table, machine, mocker)
    yield bench
    bench.sockets.close()
    with suppress(OSError, TypeError):
        os.close(bench.writer)


def test_keys_come_with_the_kernels_stamps_and_without_repeats_or_power_keys(bench):
    [plugged] = bench.plug(range(1, 128))
    assert isinstance(plugged, Plugged) and (plugged.poll_us, plugged.keyboard) == (8000, True)
    assert bench.ioctl.call_args.args[1:] == (SET_CLOCK, time.CLOCK_MONOTONIC.to_bytes(4, "little"))
    changes = bench.send((4, 4, 7), (1, 30, 1), (0, 0, 0), (1, 30, 2), (1, 116, 1), (1, 0x110, 1), (1, 30, 0))
    assert changes == [KeyChange(1, bench.table.now, 30, down) for down in (True, False)]
    assert [type(each) for each in bench.pull()] == [Pulled]
    assert bench.usb.descriptors() == []


@pytest.mark.parametrize("late", ["ep_81", "ep_81/interval"])
def test_a_device_is_taken_once_the_kernel_has_listed_its_poll(bench, machine, tmp_path, late):
    folder = machine.controller(1, range(1, 128))
    missing = folder.parents[3] / late
    aside = missing.rename(tmp_path / "aside")
    assert (bench.turn(), input_nodes.nodes()) == ([], [])
    aside.rename(missing)
    bench.writer = os.open(input_nodes.NODES / folder.name, os.O_RDWR)
    assert [plugged.poll_us for plugged in bench.turn()] == [8000]


def test_an_overflow_is_a_loss_and_the_rest_of_its_report_is_left_out(bench):
    bench.plug()
    changes = bench.send((0, 3, 0), (1, RED_1, 1), (0, 0, 0), (1, RED_2, 1), (0, 0, 0))
    assert changes == [KeysLost(1, bench.table.now), KeyChange(1, bench.table.now, RED_2, True)]


def test_a_device_is_grabbed_once_its_key_is_up_and_let_go_if_it_is_not_learned(bench):
    bench.plug()
    bench.send((1, RED_1, 1))
    bench.table.wait(SECOND)
    bench.turn()
    assert (bench.table.screen, bench.grabs) == ("learn", [])
    bench.send((1, RED_1, 0))
    assert bench.grabs == [1]
    bench.table.wait(61 * SECOND)
    bench.turn()
    assert bench.grabs == [1, 0]


def test_a_handsets_lamp_follows_its_seat_and_goes_out_after_a_stop_or_a_crash(bench, monkeypatch, tmp_path, mocker):
    bench.plug(lamps=4)
    bench.tap(RED_1, BLUE_1, RED_1, RED_4, *[BLUE_1] * 4)
    bench.tap(RED_1, RED_4, *[BLUE_1] * 3, RED_1, BLUE_1, BLUE_1, RED_4)
    assert (bench.table.screen, bench.table.lamps, bench.grabs) == ("play", {0, 2}, [1])
    assert bench.lamps == [False, False, False, True]
    bench.sockets.close()
    assert not any(bench.lamps)

    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    monkeypatch.setattr("pi_table.devices.gpiod_factory.release_outputs", lambda *_: None)
    mocker.patch.object(blank, "SpiStrip")
    input_nodes.describe(bench.folder).lamps[2].brightness.write_text("1")
    blank.blank(None)
    assert not any(bench.lamps)


def test_lamps_that_cannot_be_written_are_one_warning(bench, mocker, caplog):
    bench.plug(lamps=4)
    mocker.patch("pathlib.Path.write_text", side_effect=PermissionError(13, "Permission denied"))
    bench.tap(RED_1, BLUE_1, RED_1, *[BLUE_1] * 5, RED_1)
    assert (bench.table.screen, caplog.text.count("without the lamps")) == ("join", 1)


def test_no_permission_is_told_once_with_its_mend_and_tried_again(bench, mocker, caplog):
    refusing = mocker.patch("pi_table.devices.evdev.os", wraps=os, O_RDONLY=os.O_RDONLY, O_NONBLOCK=os.O_NONBLOCK)
    refusing.open.side_effect = PermissionError
    assert bench.plug() == bench.turn() == []
    bench.table.wait_until(lambda: "USB: no permission" in bench.table.words, 7 * SECOND)
    assert caplog.text.count("No permission to open") == caplog.text.count("usermod -aG") == 1
    refusing.open.side_effect = os.open
    assert [type(each) for each in bench.turn()] == [Plugged]
    assert bench.table.table.equipment.alerts == set()


def test_a_late_chip_is_taken_up_between_rounds_with_its_closed_buttons(table, mocker, caplog):
    pins, held = MockPins(lambda: table.now), DeviceError('GPIO4 is held by "onewire"')
    table.panel.close()
    mocker.patch("pi_table.app.inputs.gpio.now_us", lambda: table.now)
    opening = mocker.patch("pi_table.app.inputs.gpio.open_factory", side_effect=[Absent("No chip"), held, pins])
    header = Gpio(Pins(), None, table.inbox)
    table.inbox.watch(header)

    def a_second_later(mid_round=False):
        table.wait(SECOND)
        header.present(replace(table.frame, mid_round=mid_round), None, True)
        header.retry()
        table.post()
        table.wait(200 * MS)
        return table.words

    header.do_without(Absent("No chip"))
    assert "Plug in a USB" in a_second_later(mid_round=True) and not opening.called
    assert "Plug in a USB" in a_second_later() and caplog.text.count("Waiting for the GPIO chip") == 1
    assert "onewire" in a_second_later()
    pins.drive(Pins().seats[2], True)
    a_second_later()
    assert (header.retry_at, table.table.buttons.faults) == (None, {Button.SEAT3: "stuck"})
    table.pins = pins
    table.press(1)
    assert table.screen == "join"
    header.close()


@pytest.mark.parametrize(
    ("error", "keys", "plays"),
    [(Absent("No chip"), (), True), (DeviceError("Held"), [RED_1], True), (DeviceError("Held"), [30], False)],
    ids=["no chip", "a held pin and a pad", "a held pin and a keyboard"],
)
def test_the_daemon_starts_without_its_pins_only_if_they_are_not_what_is_wanted(
    cli, machine, mocker, error, keys, plays
):
    machine.controller(1, keys)
    mocker.patch("signal.signal")
    mocker.patch("pi_table.app.inputs.gpio.open_factory", side_effect=error)
    mocker.patch("pi_table.app.inputs.usb.DeviceThread")
    mocker.patch.object(daemon, "Outputs")
    serve = mocker.patch.object(daemon.Daemon, "_serve")
    assert (cli("run").exit_code, serve.called) == (int(not plays), plays)
