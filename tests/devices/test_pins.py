import os
import sys
from contextlib import closing

import pytest
from gpiozero import OutputDevice

from pi_table.devices import DeviceError
from pi_table.devices.factories import open_factory
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.pins import QUEUE, Panel
from pi_table.devices.wiring import Pins
from pi_table.games.inputs import Button
from pi_table.table.buttons.signals import Edge

PINS = Pins()
SEAT1, SEAT2 = PINS.seats[:2]


@pytest.fixture(autouse=True)
def _no_override(monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)


@pytest.fixture
def wires():
    return MockPins(clock=lambda: 777)


@pytest.fixture
def panel(wires):
    with closing(Panel(PINS, wires)) as panel:
        yield panel


def test_each_button_has_its_own_pin(wires, panel):
    for button, pin in PINS.buttons.items():
        wires.drive(pin, closed=True)
        assert panel.read() == [Edge(button, 777, closed=True)]
    assert all(panel.levels().values())


def test_edges_are_read_once_and_in_stamp_order(wires, panel):
    wires.drive(SEAT1, True, us=30)
    wires.drive(SEAT2, True, us=10)
    wires.drive(SEAT2, False, us=40)
    assert [edge.us for edge in panel.read()] == [10, 30, 40]
    assert panel.read() == []


def test_stamps_stay_exact_after_ten_years(wires, panel):
    stamps = [315_576_000_000_001 + step for step in range(500)]
    for us in stamps:
        wires.drive(SEAT1, bool(us % 2), us)
    assert [edge.us for edge in panel.read()] == stamps


def test_a_flood_keeps_the_newest_edges_and_says_so(wires, panel):
    wires.drive(SEAT1, True, us=0)
    for us in range(1, 3 * QUEUE + 1):
        wires.drive(SEAT2, bool(us % 2), us)
    first, *rest = panel.read()
    assert first == Edge(Button.SEAT1, 0, closed=True)
    assert [edge.after_loss for edge in rest] == [True] + [False] * (QUEUE - 1)
    assert rest[-1].us == 3 * QUEUE
    assert len(wires.pin(SEAT2).states) == 1


def test_after_a_flood_the_last_edge_agrees_with_the_line(wires, panel, mocker):
    for us in range(1, 2 * QUEUE + 2):
        wires.drive(SEAT2, bool(us % 2), us)
    mocker.patch.object(wires.pin(SEAT2), "_state", True)  # it has opened, and that edge was lost too
    assert [edge.closed for edge in panel.read()[-2:]] == [True, False]


def test_a_switch_can_be_closed_from_the_start(wires):
    wires.drive(SEAT2, closed=True)
    with closing(Panel(PINS, wires)) as panel:
        assert [button for button, closed in panel.levels().items() if closed] == [Button.SEAT2]
        assert panel.read() == []


def test_lamps_follow_and_end_dark(wires, panel):
    def lit():
        return {pin for pin in range(28) if wires.lit(pin)}

    panel.light(frozenset({Button.CENTRE, Button.SEAT1}))
    panel.light(frozenset({Button.CENTRE, Button.SEAT5}))
    panel.backlight(True)
    assert lit() == {PINS.centre_lamp, PINS.seat_lamps[4], PINS.backlight}
    panel.close()
    assert lit() == set()


def test_a_taken_lamp_is_a_warning_but_a_taken_button_is_an_error(wires, caplog):
    with OutputDevice(PINS.centre_lamp, pin_factory=wires), closing(Panel(PINS, wires)) as panel:
        panel.light(frozenset(Button))
        assert wires.lit(PINS.seat_lamps[0])
    assert len(caplog.messages) == 1
    with OutputDevice(SEAT2, pin_factory=wires), pytest.raises(DeviceError, match=r"GPIO5 .* seat2"):
        Panel(PINS, wires)


def test_the_environment_can_choose_mock_pins(monkeypatch):
    assert isinstance(open_factory(Pins(factory="mock")), MockPins)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(open_factory(Pins(factory="rpigpio")), MockPins)


def test_without_gpiod_there_is_no_fallback(monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiod", None)
    monkeypatch.delitem(sys.modules, "pi_table.devices.gpiod_factory", raising=False)
    with pytest.raises(DeviceError, match="pi-table sim"):
        open_factory(PINS)


@pytest.fixture
def gpio(mocker):
    """The original RPi.GPIO, which runs only on a Pi. The rig has the real rpi-lgpio."""
    gpio = mocker.Mock()
    gpio.gpio_function.return_value, gpio.input.return_value = gpio.IN, 0
    mocker.patch.dict(sys.modules, {"RPi": mocker.Mock(GPIO=gpio)})
    mocker.patch.dict(os.environ)
    mocker.patch("platform.release", return_value="6.12.47+rpt-rpi-2712")
    return gpio


def test_rpigpio_gives_edges_on_any_kernel(gpio, mocker):
    mocker.patch("gpiozero.pins.local.monotonic", return_value=12.5)
    with open_factory(Pins(factory="rpigpio")) as factory, closing(Panel(PINS, factory)) as panel:
        callbacks = {call.args[0]: call.kwargs["callback"] for call in gpio.add_event_detect.call_args_list}
        callbacks[SEAT2](SEAT2)
        assert panel.read() == [Edge(Button.SEAT2, 12_500_000, closed=True)]


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (None, "not installed"),
        ("setup", "Cannot determine SOC peripheral base address"),
        ("add_event_detect", "Failed to add edge detection"),
    ],
)
def test_rpigpio_is_refused_where_it_really_fails_with_the_mend(gpio, call, why):
    if call:
        getattr(gpio, call).side_effect = RuntimeError(why)
    else:
        sys.modules["RPi"] = None
    with (
        pytest.raises(DeviceError, match=f'{why}.*rpi-lgpio.*factory = "gpiod"'),
        open_factory(Pins(factory="rpigpio")) as factory,
    ):
        Panel(PINS, factory)
