"""The installed table's speech, read back from the far end of a sound card."""

import json
import time

import pytest

from pi_table.app.outputs.voice import Voice
from pi_table.devices.speaker import RATE, decode, silent_mixer
from pi_table.games.inputs import Button
from tests.kernel.guest.daemon import RACES
from tests.kernel.guest.loopback import listening, loopback_card

CHIME = 2 * (RATE // 4)  # bytes at the start of a line that a tune may still be mixed into


@pytest.mark.parametrize("language", ["en", "nb"])
def test_a_verdict_is_heard_sample_for_sample_and_a_press_cuts_the_voice_off(start, board, tmp_path, language):
    with silent_mixer():
        reason, takes, leads, how = (
            decode(Voice(language).file(f"tango.{name}"))
            for name in ("reason.slowest", "takes.2", "leads.1", "hit_the_centre")
        )
    (tmp_path / "state").mkdir()
    (tmp_path / "state/choices.json").write_text(json.dumps({"volume": 5, "language": language}))
    with loopback_card():
        table = start(f'{RACES}[sound]\ncard = "loopback"')
        table.wait_until(lambda: "The sound is on Loopback" in table.log)
        with listening() as heard:
            table.sit_down()
            table.wait_until(lambda: leads[CHIME:] in heard)
            board.tap(Button.SEAT2)
            time.sleep(4)
            assert how[-len(how) // 3 :] not in heard and not any(heard[-4 * RATE :])

            table.play_a_round()
            table.wait_until(lambda: takes in heard)
            assert heard.index(reason[CHIME:]) < heard.index(takes)
        table.stop()
    assert table.warnings == []
