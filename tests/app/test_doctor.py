import json
import platform
import shutil
from itertools import count, cycle
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockConnectedPin

from pi_table import __version__
from pi_table.app.checkup import checks
from pi_table.app.daemon import Daemon
from pi_table.app.doctor import jumper
from pi_table.app.health import CONFIG, DAMAGED, DISK, SUPPLY, Health, HealthLog, Use
from pi_table.devices import Absent, DeviceError
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.speaker import Mixer
from pi_table.games.inputs import Button
from pi_table.storage import mounts
from pi_table.storage.store import Store
from pi_table.table.buttons.signals import ButtonTrouble
from pi_table.table.requests import SetHouseRules, SetRules, SetSetting
from tests.app.room import Room, hiss
from tests.driver import CENTRE, Driver
from tests.hearing.sounds import pause, turn


@pytest.fixture(autouse=True)
def _a_pi(machine, tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    (tmp_path / "model").write_text("Raspberry Pi 4 Model B Rev 1.5\0")
    machine.sag(False)
    monkeypatch.setattr(checks, "MODEL", tmp_path / "model")
    monkeypatch.setattr(checks, "DEV", tmp_path)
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


def test_it_names_the_version_first_and_in_its_json(cli):
    assert cli("doctor").stdout.startswith(f"pi-table {__version__}, on Python {platform.python_version()}\n")
    assert json.loads(cli("doctor", "--json").stdout)["pi_table"] == __version__


def test_under_voltage_an_old_kernel_and_a_closed_device_are_failures(cli, machine, tmp_path, monkeypatch):
    machine.sag(True)
    (tmp_path / "fb0").touch()
    monkeypatch.setattr("platform.release", lambda: "5.4.0")
    monkeypatch.setattr("os.access", lambda path, mode: False)
    status, report = found(cli)
    assert (status, [name for name, check in report.items() if check[0] == "fail"]) == (
        1,
        ["kernel", "permissions", "under-voltage"],
    )
    assert "usermod -aG" in report["permissions"][1]


def test_it_lists_the_controllers_and_what_is_learned_and_then_needs_no_chip(cli, machine, tmp_path, mocker):
    mocker.patch.object(checks, "_chip", side_effect=Absent("No GPIO chip"))
    status, report = found(cli)
    assert (status, report["usb"]) == (1, ("ok", "no controller is plugged in, and none is learned"))

    learned = (Path(__file__).parents[1] / "samples/buttons-1.json").read_text()
    (tmp_path / "state").mkdir(exist_ok=True)
    (tmp_path / "state/buttons.json").write_text(learned.replace("usb-3f980000.usb", "usb"))
    machine.controller(2, [304, 305])
    machine.controller(5, range(1, 100), "Keyboard", interval="10ms")
    status, report = found(cli)
    assert (status, report["chip"][0], report["usb"][0]) == (0, "warn", "warn")
    assert report["usb"][1] == (
        '"Gamepad" (event1 at usb-1.2/input0, timed to 8 ms) is centre and seat1. '
        '"Keyboard" (event2 at usb-1.5/input0, timed to 10 ms) is not learned. '
        '"Gamepad" (usb-1.3/input0) is seat3, but is unplugged.'
    )
    mocker.patch("os.access", return_value=False)
    assert "No permission to open" in found(cli)[1]["usb"][1]


def test_the_guided_test_talks_in_the_terminal_and_ends_with_the_mends(cli, tmp_path, mocker):
    def at_the_table(daemon, subscribers):
        table = Driver(tmp_path, subscribers=subscribers)
        table.post(*daemon.inbox.take())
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


def test_a_dark_spider_gets_one_question_a_warning_and_the_mend(cli, tmp_path, mocker):
    def at_the_table(daemon, subscribers):
        table = Driver(tmp_path, subscribers=subscribers)
        table.post(*daemon.inbox.take())
        table.press(1)

    mocker.patch("signal.signal")
    mocker.patch.object(Daemon, "run", at_the_table)
    result = cli("doctor", "--test", "leds")
    assert result.exit_code == 0 and "warn  No spider is lit, so it is left out\nleds: If none is lit" in result.stdout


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


def started(tmp_path):
    store = Store(tmp_path / "state")
    health = HealthLog(store, lambda: store.flush(1))
    health.begin()
    return health


def test_it_reports_what_the_running_table_uses_and_not_what_it_could(cli, machine, tmp_path):
    machine.framebuffers("fb_ili9341", "vc4drmfb")
    machine.connector("HDMI-A-1")
    machine.cards("amplifier")
    health = started(tmp_path)
    health.use("display", Use(True, "/dev/fb0 (fb_ili9341)"))
    health.use("sound", Use(False, "It is busy."))
    report = found(cli)[1]
    assert report["framebuffer"] == ("ok", "the table is using /dev/fb0 (fb_ili9341)")
    assert report["sound"] == ("warn", "The running table has no sound. It is busy.")
    health.end()
    assert found(cli)[1]["framebuffer"] == ("ok", "not in use now. The table would take /dev/fb1 (vc4drmfb)")


def test_what_the_table_noticed_is_reported_for_three_starts(cli, tmp_path):
    health = started(tmp_path)
    health.notice(SUPPLY)
    health.on_effect(ButtonTrouble(Button.SEAT4, "worn"))
    seen = []
    for _ in range(4):
        health.end()
        report = found(cli)[1]
        seen.append((report["under-voltage"][0], "seat4 is worn" in report["buttons"][1]))
        health = started(tmp_path)
    assert seen == [("fail", True), ("warn", True), ("warn", True), ("ok", False)]


def test_silence_a_broken_config_and_a_card_that_is_damaged_or_full_are_named(cli, machine, tmp_path):
    machine.cards("amplifier")
    health = started(tmp_path)
    assert {found(cli)[1][name][0] for name in ("sound", "config", "storage")} == {"ok"}
    table = Driver(tmp_path / "state")
    table.ask(SetSetting("volume", 0))
    table.save()
    health.use(CONFIG, Use(False, "limit_ms: must be a whole number"))
    health.notice(f"{DAMAGED} players.json")
    report = found(cli)[1]
    assert report["sound"][0] == "warn" and "The volume is 0" in report["sound"][1]
    assert report["config"][0] == "fail" and "limit_ms: must be" in report["config"][1]
    assert report["storage"][0] == "warn" and "players.json was found damaged in this run" in report["storage"][1]
    health.use(DISK, Use(False, "No space left on device"))
    assert found(cli)[1]["storage"][0] == "fail"


def test_the_report_has_the_rules_in_force(cli, tmp_path):
    table = Driver(tmp_path / "state")
    table.ask(SetRules("tango", {"level": "dog"})), table.ask(SetHouseRules("tango", {"tie_us": 70}))
    table.save()
    in_force = json.loads(cli("doctor", "--json").stdout)["in_force"]
    assert (in_force["tango"]["rules"]["dog"], in_force["tango"]["house_rules"]["tie_us"]) == (True, 70)
    assert (in_force["settings"]["volume"], in_force["settings"]["language"]) == (3, "en")


def test_health_of_format_1_still_opens_and_a_table_that_lost_its_power_is_not_running(cli, tmp_path):
    (tmp_path / "state").mkdir()
    shutil.copy(Path(__file__).parents[1] / "samples/health-1.json", tmp_path / "state/health.json")
    assert Store(tmp_path / "state").load("health", Health).pid == 1
    assert "sagged in the last run" in found(cli)[1]["under-voltage"][1]


@pytest.mark.parametrize(
    ("table", "forgets"),
    [
        ("overlayroot / overlay rw,lowerdir=/media/root-ro,upperdir=/media/root-rw/overlay 0 0", True),
        ("t /rw tmpfs rw 0 0\noverlay / overlay rw,upperdir=/rw/upper 0 0", True),
        ("overlay / overlay rw,upperdir=/var/lib/containers/1/diff 0 0", False),
        ("overlayroot / overlay rw,upperdir=/rw 0 0\n/dev/sda1 STATE ext4 rw 0 0", False),
        ("/dev/mmcblk0p2 / ext4 rw 0 0\ntmpfs /run tmpfs rw 0 0", False),
    ],
    ids=["raspi-config", "any in memory", "a container", "a disk of its own", "plain"],
)
def test_an_overlay_that_loses_the_records_is_a_warning(cli, tmp_path, monkeypatch, table, forgets):
    (tmp_path / "mounts").write_text(table.replace("STATE", str(tmp_path / "state")))
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    status, detail = found(cli)[1]["storage"]
    assert (status, "raspi-config" in detail) == ("warn" if forgets else "ok", forgets)


def test_a_missing_microphone_is_a_warning_only_once_the_ears_are_on(cli, machine, tmp_path):
    assert found(cli)[1]["microphone"] == ("ok", "none is plugged in, and none is needed")
    health = started(tmp_path)
    (tmp_path / "state/choices.json").write_text('{"ears": "on"}')
    assert found(cli)[1]["microphone"] == ("warn", "No microphone is plugged in.")
    machine.cards("microphone")
    assert found(cli)[1]["microphone"] == ("ok", "Mic (USB Mic); the ears are on")
    health.use("microphone", Use(False, "It is busy."))
    assert found(cli)[1]["microphone"] == ("warn", "The running table heard nothing when it last listened. It is busy.")


@pytest.mark.parametrize(
    ("sound", "verdict", "is_played"),
    [
        (turn(["cow"]), "ok    Microphone", True),
        (turn(["cow"]) / 50, "The call was faint", True),
        (turn(["cow"]) * 20, "The call was too loud", True),
        (hiss(1), "No call stood out", True),
        (pause(1), "Check its mute switch", False),
    ],
)
def test_the_microphones_test_shows_the_level_and_plays_it_back(cli, machine, mocker, sound, verdict, is_played):
    room = Room()
    room.sound(sound)
    machine.cards("amplifier", "microphone")
    mocker.patch("pi_table.devices.microphone.AlsaCapture", return_value=room)
    mocker.patch("time.sleep")
    say = mocker.spy(Mixer, "say")
    result = cli("doctor", "--test", "microphone")
    assert verdict in result.stdout.splitlines()[-1]
    assert (result.exit_code == 0, say.called, "[#" in result.stdout) == ("ok" in verdict[:2], is_played, is_played)


def test_the_microphones_test_fails_without_one(cli):
    result = cli("doctor", "--test", "microphone")
    assert (result.exit_code, result.stdout) == (1, "  fail  Microphone: No microphone is plugged in.\n")
