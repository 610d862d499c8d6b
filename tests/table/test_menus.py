"""How many presses the common errands take, from the screen that they begin on and back to it. A hold is one."""

import shutil
from pathlib import Path

import pytest

from pi_table.games.inputs import SECOND
from pi_table.games.protocol import Win
from pi_table.games.tango.controls.printed import PrintedGame
from pi_table.games.tango.events import CardLaid
from pi_table.games.tango.options import EXPERT_RULES
from pi_table.games.tango.phases import Turn
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay
from tests import tour
from tests.driver import CENTRE, Driver

HOLD, NEXT, BACK = "hold", 1, 2
SAMPLES = Path(__file__).parents[1] / "samples"


def errand(table, *presses, at_most):
    assert len(presses) <= at_most
    for press in presses:
        table.hold(CENTRE, tour.REST) if press == HOLD else table.press(press)


def to_the_rules(table, seats=(1, 2, 3)):
    table.press(*seats, CENTRE, CENTRE)
    assert table.screen == "rules"


def on_to_the_game(table):
    table.play()
    return table.game.options


def test_language_takes_4_presses(table):
    errand(table, HOLD, NEXT, NEXT, CENTRE, at_most=4)
    assert table.screen == "attract" and "Klask" in table.words and "Klask" in table.said


@pytest.mark.parametrize(("way", "volume"), [(NEXT, 4), (BACK, 2)])
@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_step_of_volume_takes_5(table, way, volume, in_a_game):
    if in_a_game:
        table.start()
    began_on = table.screen
    errand(table, HOLD, BACK if in_a_game else NEXT, CENTRE, way, CENTRE, at_most=5)
    assert (table.screen, table.table.settings.preferences.volume) == (began_on, volume)


def test_the_top_of_the_ladder_and_play_take_6(table):
    to_the_rules(table)
    errand(table, NEXT, CENTRE, BACK, CENTRE, BACK, CENTRE, at_most=6)
    options = on_to_the_game(table)
    assert (options.expert, options.controls) == (EXPERT_RULES, "steps")


def test_the_most_help_for_two_players_and_play_take_13(table):
    to_the_rules(table)
    errand(table, NEXT, NEXT, CENTRE, *[2] * 4, *[3] * 4, CENTRE, CENTRE, at_most=13)
    options = on_to_the_game(table)
    assert (options.extra_ms, options.head_start_ms) == ({2: 2000, 3: 2000}, {2: 300, 3: 300})
    assert (table.game.counts, options.hint) == ({1: 40, 2: 24, 3: 24}, {2: True, 3: True})


@pytest.mark.parametrize(("seat", "cursor"), [(1, 1), (2, -1), (3, 1), (4, -1), (5, 1)])
def test_each_slap_goes_the_way_that_the_display_shows_and_the_row_is_spoken(table, seat, cursor):
    to_the_rules(table)
    table.press(seat, after_us=SECOND)
    table.wait(SECOND)
    menu = table.table.screen
    assert menu.cursor == cursor % len(menu.rows())
    assert table.said.startswith("Level Calls only" if cursor == 1 else "Back")
    back, on = table.words.split(" | ")[-3:-1]
    assert str(seat) == (on if cursor == 1 else back)


@pytest.mark.parametrize(
    ("switched", "controls"),
    [
        (["donkey", "donkey"], "centre"),
        (["donkey", "cow", "donkey"], "steps"),
        (["controls", "parrot", "parrot"], "steps"),
    ],
)
def test_placing_the_cards_goes_with_the_last_rule_that_needed_it(table, switched, controls):
    table.start(rules=switched)
    assert table.game.options.controls == controls


def test_the_time_limit_is_set_at_the_table_over_the_configs(tmp_path):
    toml = "[tango]\nlimit_ms = 5000\nguard_ms = 1800"
    table = Driver(tmp_path, toml=toml)
    table.start(rules=["limit_ms"])
    tour.lay_until(table, Turn)
    assert (table.game.phase.limit_us, table.game.options.guard_ms) == (1_500_000, 750)


def test_the_join_prompt_is_true_for_those_who_are_in_and_those_who_are_not(table):
    table.table.settings.choose(language="nb")
    table.start(rules=["length"])
    table.hold(CENTRE)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.wait(SECOND)
    assert "Hold inne for å gå" in table.words and "Hvis knappen din lyser, er du med" in table.said
    assert table.lamps == {CENTRE, 1, 2}
    for seat, news in (2, "Ha det bra, Blå"), (3, "Velkommen, Grønn"):
        table.hold(seat)
        table.wait(SECOND)
        assert news in table.said


def test_the_printed_deck_is_named_after_a_reboot_and_somebody_alone_is_dealt_a_game(table):
    to_the_rules(table)
    table.choose("tango:setting.printed.name")
    table.save()
    pair, alone = Driver(table.folder), Driver(table.folder)
    to_the_rules(pair, (1, 2))
    pair.wait(SECOND)
    assert "Our own cards" in pair.words and "Our own cards" in pair.said
    alone.press(2, CENTRE, CENTRE, CENTRE)
    alone.wait(SECOND)
    assert "need two people" in alone.words and "need two people" in alone.said
    alone.play()
    alone.press(CENTRE)
    alone.wait(1900_000)
    assert [event.seat for event in alone.events if isinstance(event, CardLaid)] == [2, 4]


def test_the_winner_of_the_printed_deck_is_named_and_counted(table):
    table.start(seats=(1, 2, 3), rules=["printed"])
    for marks in (), (1, 3, 1, 5):
        assert isinstance(table.game, PrintedGame)
        table.hold(CENTRE)
        table.choose("row.crown")
        table.press(*marks, CENTRE)
    table.wait(2 * SECOND)
    assert "Green wins" in table.words and "Green wins" in table.said
    assert list(Replay(read_lines(table.record())).events()) == [table.last(Win)]
    assert Driver(table.folder).wins == {3: 1}


def test_handicaps_that_an_earlier_release_stored_hold_until_the_level_is_changed(tmp_path):
    shutil.copy(SAMPLES / "choices-1-with-handicaps.json", tmp_path / "choices.json")
    table = Driver(tmp_path)
    table.press(1, 2, 3, CENTRE)
    table.choose("row.same_evening")
    table.press(CENTRE)
    table.choose("row.handicaps")
    assert table.table.screen.levels == {1: 3, 2: 1, 3: 1}
    table.press(3, CENTRE, CENTRE)
    options = on_to_the_game(table)
    assert (options.extra_ms, options.head_start_ms) == ({1: 3000, 3: 1000}, {2: 50, 3: 200})
    assert (options.fewer_percent, options.hint) == ({3: 25}, {3: True})
