"""When the table speaks, and when it must not."""

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango import robot
from pi_table.games.tango.events import CardLaid, Verdict
from pi_table.games.tango.phases import Race, Stopped
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.script import script
from tests import tour
from tests.driver import CENTRE, Driver


@tour.at_every_frame
def listen(table, notes):
    """Notes what is said, and in a round whether a robot has the turn, and the call that is owed."""
    if table.frame.speech and (said := table.frame.speech.lines + table.frame.speech.extras):
        turns = notes.setdefault(said, set())
        if table.table.screen.mid_round and not isinstance(turn := table.game.phase, Stopped) and not turn.lessons:
            turns.add((turn.owed.seat in table.table.people.robots, turn.call))


@pytest.mark.parametrize("walk", tour.WALKS)
def test_all_that_is_said_is_in_the_script_and_while_the_clock_runs_it_is_only_a_robots_own_call(walk):
    keys = set()
    for said, turns in tour.noted(walk, listen).items():
        keys.update(said)
        for is_a_robots, call in turns:
            assert is_a_robots
            assert said == tuple(f"tango:robot.{animal}" for animal in call)
    assert len(keys) > 8
    assert [keys - set(script(language)) for language in LANGUAGES] == [set(), set()]


def test_every_line_is_in_both_languages():
    assert set(script("en")) == set(script("nb"))


def test_nothing_said_before_a_reveal_depends_on_the_card(tmp_path):
    def said_until_the_first_card(card):
        (tmp_path / card).mkdir()
        table = Driver(tmp_path / card, toml=f"[tango]\ndeck = {{ {card} = 20 }}")
        table.start()
        table.press(CENTRE, after_us=5 * SECOND)
        table.wait(SECOND)
        assert table.last(CardLaid).card == card
        return table.speeches

    assert said_until_the_first_card("tarantula") == said_until_the_first_card("cow-2")


def test_a_verdict_is_told_with_its_reason_and_late_slaps_do_not_cut_it_off_but_a_press_does(table):
    table.start(seats=(1, 2, 3))
    tour.lay_until(table, Race)
    table.press(2, after_us=0, for_us=10 * MS)
    table.press(1, 3)
    assert table.said == "Blue Too early! Shall we dance?"
    table.edge(3, True, 1500 * MS)
    table.wait(10 * MS)
    assert table.said == ""
    table.edge(3, False, 50 * MS)
    table.wait(20 * SECOND)
    assert table.said == ""


def test_a_robot_finishes_its_call_before_it_lays(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { dog-2 = 40 }")
    table.table.settings.choose(robots="hard")
    table.start(seats=(1,))
    for _ in range(8):
        table.wait_until(lambda: table.lamps >= {1, CENTRE})
        table.press(CENTRE)
        table.wait(200 * MS)
        assert table.said == "Woof woof! Woof woof!"
        began = table.frame.speech.at
        table.wait_until(lambda: not table.said)
        assert table.now - began >= 2 * robot.ALOUD_US - 10 * MS
    assert not any(isinstance(event, Verdict) for event in table.events)


def test_somebody_alone_is_told_of_the_robot(table):
    table.press(2, CENTRE)
    table.wait(SECOND)
    assert table.said.startswith("You can play against a robot.")
