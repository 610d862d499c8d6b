"""Capture from a real ALSA card, and the doctor's test of it."""

import queue
import subprocess
import time
from array import array
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from pi_table.app.ears import Ears
from pi_table.app.outputs.to_play import LOUDEST
from pi_table.devices import DeviceError, now_us
from pi_table.devices.microphone import RATE, CardMicrophones
from pi_table.games.inputs import MS, SECOND
from pi_table.table.equipment import Microphone
from pi_table.table.messages import Listen
from tests.kernel.guest.board import PATIENCE_S, until
from tests.kernel.guest.daemon import COMMAND
from tests.kernel.guest.loopback import listening, loopback_card, speaking

DRIVER = Path("/sys/bus/platform/drivers/snd_aloop")


@pytest.fixture(autouse=True)
def _card():
    with loopback_card():
        yield


@pytest.fixture
def told():
    return queue.Queue()


@pytest.fixture
def ears(_card, told):
    ears = Ears(CardMicrophones(""), told.put)
    yield ears
    for thread in ears.threads:
        thread.stop()
        thread.join(PATIENCE_S)


def is_open():
    return "closed" not in Path("/proc/asound/Loopback/pcm0c/sub0/status").read_text()


def hum(rate, channels, level=10_000):
    """Half a second at 100 Hz."""
    half = rate // 200 * channels
    return array("h", ([level] * half + [-level] * half) * 50).tobytes()


def test_sound_reaches_the_tape_intact_and_the_card_is_open_only_while_the_table_listens(ears, told):
    ears.look()
    assert (told.get_nowait(), is_open()) == (Microphone(is_there=True), False)
    with speaking() as mouth:
        ears.on_effect(Listen(True))
        assert (told.get(timeout=PATIENCE_S).is_open, is_open()) == (True, True)
        since, end = mouth.say(noise := Random(0).randbytes(6 * RATE))
        assert noise in until(lambda: ears.tape.whole((since - 100 * MS, end + 100 * MS)))
        ears.on_effect(Listen(False))
        assert (told.get(timeout=PATIENCE_S).is_open, is_open()) == (False, False)


@pytest.mark.parametrize(("rate", "channels"), [(16_000, 1), (44_100, 1), (48_000, 2)])
def test_a_sound_is_placed_within_50_ms_whatever_the_cards_format(ears, told, rate, channels):
    with speaking(rate, channels) as mouth:
        ears.on_effect(Listen(True))
        told.get(timeout=PATIENCE_S)
        since, end = mouth.say(hum(rate, channels))
        samples = array("h", until(lambda: ears.tape.whole((since - 200 * MS, end + 200 * MS))))
    loud = [at * 1000 // RATE - 200 for at, sample in enumerate(samples) if abs(sample) > 5000]
    assert (loud[0], loud[-1]) == pytest.approx((0, 500), abs=50)


def test_a_pulled_microphone_is_missed_and_heard_again_when_it_is_back(ears, told):
    ears.on_effect(Listen(True))
    assert told.get(timeout=PATIENCE_S).is_open
    (DRIVER / "unbind").write_text("snd_aloop.0")
    assert not told.get(timeout=PATIENCE_S).is_open
    ears.look()
    assert ears.tape.until is None
    (DRIVER / "bind").write_text("snd_aloop.0")
    until(lambda: told.get(timeout=PATIENCE_S).is_open)


def test_a_stall_of_a_second_loses_nothing_and_a_long_one_is_marked():
    with closing(CardMicrophones("").open()) as capture:
        began = now_us()
        time.sleep(1)
        [chunk] = capture.read()
        assert len(chunk.samples) / 2 / RATE == pytest.approx((now_us() - began) / SECOND, abs=0.05)
        time.sleep(5)
        assert (chunk.after_loss, until(capture.read)[0].after_loss) == (False, True)


def test_a_microphone_that_another_program_has_is_named():
    held = [CardMicrophones("").open() for _ in range(8)]  # the card's every substream
    with pytest.raises(DeviceError, match=r"Loopback.*Another program has it"):
        CardMicrophones("").open()
    for capture in held:
        capture.close()


def test_the_doctor_shows_the_level_of_a_faint_call_and_plays_it_back_louder(tmp_path):
    (tmp_path / "my.toml").write_text('[sound]\ncard = "loopback"')
    (tmp_path / "choices.json").write_text('{"volume": 5}')
    command = [COMMAND, "doctor", "--config", tmp_path / "my.toml", "--test", "microphone"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "env": {"STATE_DIRECTORY": tmp_path}}
    with speaking() as mouth, listening() as heard, subprocess.Popen(command, text=True, **options) as doctor:
        until(is_open)
        mouth.say(hum(RATE, 1, level=1036))
        report = doctor.stdout.read()
    assert doctor.returncode == 0 and "The call reached -30 dB" in report, report
    assert max(array("h", heard)) > 20_000 * LOUDEST
