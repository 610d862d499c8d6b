"""Screens, speakers and the supply come and go under the running daemon."""

import subprocess
import time
from pathlib import Path

import pytest

from pi_table.games.inputs import Button
from tests.kernel.guest.board import playing_cards

HDMI = Path("/sys/module/rig_hdmi/parameters")
SAGGING = Path("/sys/module/rig_volt/parameters/sagging")
SOON_S = 6


def plug_hdmi(plugged):
    """The port's driver can't be unloaded, and stays unplugged for the tests that follow."""
    subprocess.run(["modprobe", "rig_hdmi"], check=True)
    (HDMI / "plugged").write_text(str(int(plugged)))
    subprocess.run(["systemd/console", "off"], check=True)


def plug_usb(plugged):
    subprocess.run(["modprobe", *["-r"] * (not plugged), "xhci_pci"], check=True)


@pytest.fixture(autouse=True)
def _unplugged_afterwards():
    yield
    plug_hdmi(False)
    plug_usb(False)


def tv_has_a_picture():
    [port] = Path("/sys/class/drm").glob("*-HDMI-A-1")
    with Path("/dev/fb1").open("rb") as memory:
        memory.seek(1280 * 2 * 300)
        return len(set(memory.read(1280 * 2 * 100))) > 20 and (port / "enabled").read_text() == "enabled\n"


def soon(table, condition):
    began = time.monotonic()
    table.wait_until(condition)
    assert time.monotonic() - began < SOON_S


def test_picture_and_sound_move_to_a_tv_and_back_as_often_as_it_is_plugged_in(start, board):
    plug_hdmi(False)
    table = start()
    table.sit_down()
    assert not Path("/dev/fb1").exists()
    for _ in range(2):
        soon(table, lambda: any(board.glass) and playing_cards() == {"MAX98357A"})
        time.sleep(1)
        found = table.doctor()
        assert "is using /dev/fb0 (fb_ili9341), whose driver can't tell" in found["framebuffer"]
        assert "is using MAX98357A" in found["sound"]

        plug_hdmi(True)
        soon(table, lambda: playing_cards() == {"vc4hdmi"} and not any(board.glass) and tv_has_a_picture())
        (HDMI / "heard").write_text("0")
        table.play_a_round()
        table.wait_until(lambda: int((HDMI / "heard").read_text()) > 1000)
        time.sleep(1)
        found = table.doctor()
        assert found["framebuffer"] == "ok: the table is using /dev/fb1 (vc4drmfb)"
        assert found["sound"] == "ok: the table is using vc4hdmi (vc4-hdmi)"
        assert found["lines"].startswith("ok: the table is running")
        plug_hdmi(False)
    assert table.log.count("The display is on /dev/fb1 (vc4drmfb).") == 2


def test_hdmi_named_in_the_config_plays_where_plughw_can_not(start):
    plug_hdmi(True)
    code = "import pygame; pygame.mixer.init(22050, -16, 1)"
    direct = {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "plughw:CARD=vc4hdmi"}
    assert (
        b"Unsupported audio format"
        in subprocess.run(["/opt/rig/bin/python", "-c", code], env=direct, capture_output=True).stderr
    )
    (HDMI / "heard").write_text("0")
    table = start('[sound]\ncard = "hdmi"')
    table.sit_down()
    assert int((HDMI / "heard").read_text()) > 1000
    assert table.warnings == []


def test_a_usb_speaker_is_used_while_it_is_there(start):
    table = start()
    table.sit_down()
    for _ in range(2):
        soon(table, lambda: playing_cards() == {"MAX98357A"})
        plug_usb(True)
        soon(table, lambda: playing_cards() == {"Audio"})
        table.play_a_round()
        plug_usb(False)


def test_the_output_chosen_in_the_menu_is_used_at_once_and_after_a_restart(start, board):
    plug_usb(True)
    table = start()
    table.wait_until(lambda: playing_cards() == {"Audio"})
    time.sleep(2)
    table.open_settings(row=5)
    table.go(Button.CENTRE, "dial")
    for card in "Audio", "Headphones", "MAX98357A":
        board.tap(Button.SEAT1)
        time.sleep(0.5)
        assert playing_cards() == {card}
    table.stop()
    assert "would take MAX98357A" in table.doctor()["sound"]
    table = start()
    table.wait_until(lambda: playing_cards() == {"MAX98357A"})


def test_a_card_that_was_busy_is_taken_once_it_is_free(start):
    with next(Path("/dev/snd").glob(f"pcmC{Path('/proc/asound/MAX98357A').resolve().name[4:]}D0p")).open("wb") as first:
        others = [Path(first.name).open("wb") for _ in range(7)]  # noqa: SIM115  snd-dummy has eight streams
        table = start()
        table.wait_until(lambda: "The sound is on Headphones" in table.log)
        for other in others:
            other.close()
    soon(table, lambda: "The sound is on MAX98357A" in table.log)


def test_leds_lit_by_noise_in_sleep_go_dark_again(start, board):
    table = start("[table]\nsleep_minutes = 1")
    table.wait_for("asleep")
    time.sleep(1)
    dark = board.led_frame
    with Path("/dev/spidev0.1").open("wb", buffering=0) as bus:
        bus.write(b"\xff" * 64)
    assert board.led_frame != dark
    soon(table, lambda: board.led_frame == dark)


def test_a_sag_of_two_seconds_is_in_the_log_and_in_the_doctors_report_afterwards(race):
    assert race.doctor()["under-voltage"].startswith("ok")
    SAGGING.write_text("1")
    time.sleep(2)
    SAGGING.write_text("0")
    race.stop()
    assert race.log.count("The supply is sagging") == 1
    assert race.doctor()["under-voltage"].startswith("fail: The supply sagged in the last run")


def test_an_overlay_file_system_is_named_by_the_log_and_the_doctor(start, tmp_path):
    for name in "lower", "upper", "work", "root":
        (tmp_path / name).mkdir()
    layers = f"lowerdir={tmp_path}/lower,upperdir={tmp_path}/upper,workdir={tmp_path}/work"
    subprocess.run(["mount", "-t", "overlay", "-o", layers, "overlay", tmp_path / "root"], check=True)
    try:
        table = start(state=tmp_path / "root/state")
        table.wait_for("attract")
        assert "the overlay file system is on" in table.log
        assert "raspi-config" in table.doctor()["storage"]
    finally:
        subprocess.run(["umount", "--lazy", tmp_path / "root"], check=True)
