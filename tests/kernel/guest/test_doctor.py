"""The installed `pi-table doctor`, on the kernel's devices."""

import json
import subprocess
import time

import gpiod
import pytest

from pi_table.games.inputs import MS, Button
from tests.kernel.guest.board import PINS

DOCTOR = ["/opt/rig/bin/pi-table", "doctor"]


def checks(status, **options):
    done = subprocess.run([*DOCTOR, "--json"], capture_output=True, env={}, **options)
    assert done.returncode == status, done
    return {check["name"]: (check["status"], check["detail"]) for check in json.loads(done.stdout)["checks"]}


def test_it_finds_every_part_and_sees_that_this_is_no_pi(board):
    found = checks(0)
    assert {name for name, (status, _) in found.items() if status != "ok"} == {"board"}
    assert f"pinctrl-bcm2711 ({board.device.name})" in found["chip"][1]
    assert "fb_ili9341" in found["framebuffer"][1]
    assert "MAX98357A" in found["sound"][1]


def test_it_names_the_holder_of_a_line(board):
    with gpiod.request_lines(str(board.device), {PINS.centre_lamp: None}, consumer="doorbell"):
        status, detail = checks(1)["lines"]
    assert status == "fail"
    assert 'GPIO27 is held by "doorbell"' in detail


def test_it_names_every_group_to_join():
    subprocess.run(["udevadm", "settle"], check=True)
    status, detail = checks(1, user=65534, group=65534, extra_groups=[])["permissions"]
    assert status == "fail"
    assert all(f"usermod -aG {group}" in detail for group in ("gpio", "spi", "video", "audio"))


def test_the_guided_test_measures_each_buttons_bounce(board):
    bounces_ms = (0.5, 1.0, 1.5, 2.5, 3.0, 4.0)
    with subprocess.Popen([*DOCTOR, "--test", "buttons"], stdout=subprocess.PIPE, text=True) as doctor:
        while "Answer on" not in (line := doctor.stdout.readline()):
            assert line
        results = []
        for button, ms in zip((*map(Button.of, range(1, 6)), Button.CENTRE), bounces_ms, strict=True):
            doctor.stdout.readline()
            time.sleep(1)
            board.bounce(button, ms / 1000)
            board.tap(button)
            results.append(doctor.stdout.readline().split())
    assert doctor.returncode == 0, results
    assert [words[0] for words in results] == ["ok"] * 6, results
    assert [float(words[-2]) for words in results] == pytest.approx(bounces_ms, abs=0.15), results


def test_the_jumper_measures_the_delay_of_the_wire(board):
    """This wire is a loop that looks once a millisecond, so its delay is spread evenly up to that."""
    lamp, button = PINS.seat_lamps[0], PINS.seats[0]
    with subprocess.Popen([*DOCTOR, "--jumper", str(lamp), "--json"], stdout=subprocess.PIPE) as doctor:
        while doctor.poll() is None:
            board.switch(button, closed=not board.high(lamp))
            time.sleep(0.001)
        timing = json.load(doctor.stdout)
    assert timing["edges"] > 1900
    assert lamp not in board.driven
    assert timing["least_us"] < 0.3 * MS < timing["median_us"] < MS < timing["p99_us"] < 2 * MS
    assert timing["tie_us"] >= timing["jitter_us"]
