"""The installed table's speech, read back from the far end of a sound card."""

import json
import time
from array import array
from statistics import correlation

import pytest

from pi_table.app.outputs.to_play import LOUDEST
from pi_table.app.outputs.voice import BREATH, Voice
from pi_table.devices.music import SDL_VOLUMES
from pi_table.devices.speaker import RATE, decode, silent_mixer
from pi_table.games.inputs import Button
from tests.kernel.guest.daemon import RACES
from tests.kernel.guest.loopback import listening, loopback_card

CHIME = 2 * (RATE // 4)  # bytes at the start of a line that a tune may still be mixed into


def at_full_volume(clip):
    """As SDL scales it."""
    volume = int(LOUDEST * SDL_VOLUMES)
    return array("h", (int(sample * volume / SDL_VOLUMES) for sample in array("h", decode(clip)))).tobytes()


@pytest.mark.parametrize("language", ["en", "nb"])
def test_a_verdict_is_heard_sample_for_sample_and_a_press_cuts_the_voice_off(start, board, tmp_path, language):
    with silent_mixer():
        names = "table.seat.2", "tango.reason.slowest", "tango.rule.aim", "tango.leads.1", "tango.hit_the_centre"
        blue, reason, aim, leads, how = (at_full_volume(Voice(language).file(name)) for name in names)
    (tmp_path / "state").mkdir()
    (tmp_path / "state/choices.json").write_text(json.dumps({"volume": 5, "music": 0, "language": language}))
    with loopback_card():
        table = start(f'{RACES}[sound]\ncard = "loopback"')
        table.wait_until(lambda: "The sound is on Loopback" in table.log)
        with listening() as heard:
            table.join()
            table.pick_the_game()
            table.open_the_game()
            table.wait_until(lambda: aim[CHIME:] in heard)
            board.tap(Button.SEAT2)
            time.sleep(4)
            assert how[-len(how) // 3 :] not in heard[heard.index(aim[CHIME:]) :] and not any(heard[-4 * RATE :])

            table.skip_the_lessons()
            table.wait_until(lambda: leads[CHIME:] in heard)
            table.play_a_round()
            table.wait_until(lambda: reason[CHIME:] in heard)
            name_ends = heard.index(reason[CHIME:]) - CHIME - len(BREATH)
            name = heard[name_ends - len(blue) : name_ends]  # the verdict's sounds are mixed into it
            assert correlation(array("h", name), array("h", blue)) > 0.5
        table.stop()
    assert table.warnings == []
