import json
from itertools import count, cycle

import pytest
from gpiozero.pins.mock import MockConnectedPin

from pi_table.app.daemon import Daemon
from pi_table.app.doctor import checks, jumper
from pi_table.devices import DeviceError
from pi_table.devices.mock_pins import MockPins
from tests.driver import CENTRE, Driver


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    """A Pi's files, and nothing of the computer that runs the tests."""
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B Rev 1.5\0")
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1/name").write_text("rpi_volt\n")
    (tmp_path / "hwmon1/in0_lcrit_alarm").write_text("0\n")
    for name, path in (("MODEL", tmp_path / "model"), ("HWMON", tmp_path), ("DEV", tmp_path)):
        monkeypatch.setattr(checks, name, path)
    monkeypatch.setattr("pi_table.devices.display.GRAPHICS", tmp_path)
    monkeypatch.setattr("pi_table.devices.speaker.CARDS", tmp_path / "cards")
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.release", lambda: "6.12.1-v8")


def found(cli):
    result = cli("doctor", "--json")
    return result.exit_code, {
        check["name"]: (check["status"], check["detail"]) for check in json.loads(result.stdout)["checks"]
    }


def test_missing_extras_are_warnings_with_their_mends(cli):
    status, report = found(cli)
    assert (status, report["board"]) == (0, ("ok", "Raspberry Pi 4 Model B Rev 1.5"))
    assert report["sound"][0] == "warn" and "dtoverlay=max98357a" in report["sound"][1]
    assert "needs somebody at the table" in cli("doctor").stdout


def test_under_voltage_an_old_kernel_and_a_closed_device_are_failures(cli, tmp_path, monkeypatch):
    (tmp_path / "hwmon1/in0_lcrit_alarm").write_text("1\n")
    (tmp_path / "fb0").touch()
    monkeypatch.setattr("platform.release", lambda: "5.4.0")
    monkeypatch.setattr("os.access", lambda path, mode: False)
    status, report = found(cli)
    assert (status, [name for name, check in report.items() if check[0] == "fail"]) == (
        1,
        ["kernel", "permissions", "under-voltage"],
    )
    assert "usermod -aG" in report["permissions"][1]


def test_the_guided_test_talks_in_the_terminal_and_ends_with_the_mends(cli, tmp_path, mocker):
    def at_the_table(daemon, begin, subscribers):
        table = Driver(tmp_path, subscribers=subscribers)
        begin(table.table)
        table.press(1, 2, 4, 3, 5, CENTRE)

    mocker.patch("signal.signal")
    mocker.patch.object(Daemon, "run", at_the_table)
    result = cli("doctor", "--test", "buttons")
    assert result.exit_code == 1
    assert "ok    Buttons, button 1: good, bounced 0.0 ms\nPress button 2" in result.stdout
    assert "fail  Buttons, button 3: button 4 answered" in result.stdout
    assert result.stdout.endswith(
        "buttons: Check that each switch closes its pin under [pins] to ground, and replace one that is worn.\n"
    )


@pytest.mark.parametrize(("latencies", "jitter_us", "tie_us"), [((7, 20), 13, 100), ((10, 10, 10, 230), 220, 250)])
def test_the_jumper_recommends_a_tie_as_wide_as_the_jitter(latencies, jitter_us, tie_us):
    times, late, written = count(10**6, 5000), cycle(latencies), []
    pins = MockPins()
    pins.reset()

    class Jumper(MockConnectedPin):
        def _change_state(self, value):
            pins.drive(4, not value, written[-1] + next(late) if written else 0)
            return super()._change_state(value)

    pins.pin(12, pin_class=Jumper)
    timing = jumper.measure(pins, 12, 4, lambda: written.append(next(times)) or written[-1], sleep=lambda seconds: None)
    assert (timing.edges, timing.least_us, timing.jitter_us, timing.tie_us) == (2000, latencies[0], jitter_us, tie_us)


def test_a_missing_jumper_or_a_buttons_pin_is_refused(cli):
    pins = MockPins()
    pins.reset()
    with pytest.raises(DeviceError, match="Check the jumper"):
        jumper.measure(pins, 12, 4, sleep=lambda seconds: None)
    assert cli("doctor", "--jumper", 5).exit_code == 2
