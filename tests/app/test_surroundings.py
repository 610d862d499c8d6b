"""The supply and the speakers, from the kernel's files to the display."""

import pytest

from pi_table.app.inputs.surroundings import Surroundings
from pi_table.games.inputs import MS, SECOND
from pi_table.table.messages import ConsoleWanted
from pi_table.views.kit import tunes
from tests.driver import CENTRE, Driver


@pytest.fixture
def look(table, machine, mocker):
    surroundings = Surroundings(table.inbox.post, mocker.Mock(), lambda: table.now)

    def look():
        surroundings.look()
        table.edge(5, False)
        table.wait(200 * MS)

    return look


def test_a_short_sag_in_mid_round_is_told_when_the_round_is_over_and_then_forgotten(table, machine, look, caplog):
    table.start()
    table.press(CENTRE)
    for sagging in True, True, False:
        machine.sag(sagging)
        look()
    assert table.table.screen.mid_round and "too weak" not in table.words
    table.wait_until(lambda: "too weak" in table.words, 9 * SECOND)
    assert not table.table.screen.mid_round and caplog.text.count("sagging") == 1
    table.wait(301 * SECOND)
    look()
    assert table.table.equipment.alerts == set()


def test_the_menu_steps_through_the_speakers_and_plays_a_tune_on_each(table, machine, look):
    machine.cards("amplifier", "usb", "microphone")
    look()
    table.hold(CENTRE)
    seen, cues = [], set()
    for _ in range(3):
        table.choose("row.speaker")
        table.wait(200 * MS)
        seen.append((table.table.settings.preferences.speaker, "USB Audio - Device {x}" in table.words))
        cues.add(table.frame.cue)
    assert seen == [("Device", True), ("MAX98357A", False), ("", False)]
    assert [cue.tune for cue in cues] == [tunes.SCALE] * 3
    machine.cards()
    look()
    table.press(CENTRE)
    assert "Automatic" in table.words


def test_with_one_speaker_there_is_nothing_to_choose(table, machine, look):
    machine.cards("amplifier", "microphone")
    look()
    table.hold(CENTRE)
    assert "row.speaker" not in [row.label for row in table.table.screen.rows()]


def test_the_menu_asks_for_the_console_without_switching_off(tmp_path):
    effects = []
    table = Driver(tmp_path, subscribers=[effects.append])
    table.hold(CENTRE)
    table.choose("row.off")
    table.choose("row.console")
    assert ConsoleWanted() in effects and not table.power_off
