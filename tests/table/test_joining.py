"""A guest's picture, and the gestures of the join screen."""

import shutil
from pathlib import Path

from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.table.people.roster import PORTRAITS
from pi_table.table.requests import DeletePlayer, EditPlayer, SeatPlayer
from pi_table.views.kit.scene import Picture
from tests.driver import CENTRE, Driver
from tests.pads import PadTable
from tests.table.short_game import restarted, totals, win

SAMPLES = Path(__file__).parents[1] / "samples"


def pictures(table):
    return {seat: table.table.people.somebody(seat).picture for seat in table.table.people}


def drawn(table):
    table.wait(200 * MS)
    names = (shape.name for shape in table.frame.scene.shapes if isinstance(shape, Picture))
    return {name.removeprefix("people/") for name in names if name.startswith("people/")}


def to_joining(table):
    table.press(1, after_us=4 * SECOND)
    table.wait(2 * SECOND)


def test_each_guest_is_shown_with_a_picture_of_their_own_and_their_seats_number(table):
    table.press(*SEATS)
    assert drawn(table) == set(pictures(table).values()) and len(drawn(table)) == len(SEATS)
    assert set(table.words.split(" | ")) > set(map(str, SEATS))


def test_slaps_go_round_all_the_pictures_that_nobody_else_has_however_quick_they_are(table):
    table.press(1, 2)
    before, seen = pictures(table), []
    for _ in PORTRAITS[1:]:
        table.press(2, after_us=50 * MS)
        seen.append(pictures(table)[2])
    assert sorted([before[1], *seen]) == sorted(PORTRAITS) and pictures(table) == before
    table.wait(SECOND)
    assert table.said.startswith(f"The {before[2]}")


def test_holding_the_button_leaves_but_not_with_the_press_that_joined(table):
    table.hold(1)
    table.hold(2)
    assert table.table.people.humans == {1, 2} and "Hold yours: leave" in table.words
    table.hold(2)
    table.wait(SECOND)
    assert table.table.people.humans == {1} and table.said.startswith("Goodbye, Blue.")
    table.hold(1)
    table.wait(19 * SECOND)
    assert table.screen == "join"
    table.wait(2 * SECOND)
    assert table.screen == "attract"


def test_two_can_leave_at_once_while_a_third_hammers(table):
    table.press(1, 2, 3)
    hammering = range(0, 2 * SECOND, 100 * MS)
    table.waveforms({1: (0, 1500 * MS), 2: (250 * MS, 1600 * MS), 3: hammering}, since=table.now + SECOND)
    assert table.table.people.humans == {3}


def test_a_hammering_child_does_not_keep_the_centre_from_going_on(table):
    table.press(1, 2)
    table.waveforms({2: range(0, SECOND, 50 * MS), CENTRE: (700 * MS, 970 * MS)}, since=table.now + SECOND)
    assert table.screen == "games"


def test_a_pad_that_is_pulled_while_its_key_is_down_is_no_hold(tmp_path):
    table = PadTable(tmp_path).plug(1, 2).learn()
    table.press(1, 2)
    table.edge(2, True, SECOND)
    table.wait(100 * MS)
    table.pads[2].pull()
    before = pictures(table)
    table.wait(2 * SECOND)
    assert pictures(table) == before and 2 in before


def test_nobody_leaves_behind_the_menu(table):
    table.press(1, 2)
    table.waveforms({CENTRE: (0, 1200 * MS), 2: (500 * MS, 1300 * MS)}, since=table.now + SECOND)
    table.choose("row.back")
    table.wait(2 * SECOND)
    assert (table.screen, table.table.people.humans) == ("join", {1, 2})


def test_the_picture_goes_with_a_guests_wins_and_bests_when_they_leave_and_come_back(table, stacked_deck):
    table.press(1, 1, 1)
    mine = pictures(table)[1]
    table.start(seats=(2, 2))
    win(table, 2, 1)
    table.play(youngest=1)
    win(table, 1, 2, times=(150, 150, 150))
    to_joining(table)
    table.hold(1)
    table.press(1)
    scoreboard = table.table.scoreboard
    assert pictures(table)[1] != mine
    assert [each.who.picture for each in map(scoreboard.standing, scoreboard.ranking) if each.left] == [mine]
    assert [each.picture for each in scoreboard.holders(totals(table).bests["tango"]["fastest_slap"])] == [mine]
    table.press(CENTRE, 1)
    assert table.screen == "who" and drawn(table) == {mine, pictures(table)[2]}
    table.press(CENTRE)
    assert pictures(table)[1] == mine


def test_the_pictures_survive_a_restart_in_a_game_and_after_it(table, stacked_deck):
    table.start(seats=(1, 2, 2, 1, 1))
    chosen, again = pictures(table), restarted(table)
    again.choose("row.resume")
    assert pictures(again) == chosen
    win(again, 1, 2)
    to_joining(again)
    again.press(2)
    chosen, again = pictures(again), restarted(again)
    again.press(2, 1, CENTRE)
    assert pictures(again) == chosen
    again.choose("row.new_evening")
    assert pictures(again) == chosen


def test_a_latecomer_gets_one_and_a_robot_none(table):
    table.start(bots=(3,))
    table.press(5, 5, after_us=SECOND)
    assert pictures(table).pop(3) is None and len({*pictures(table).values()} - {None}) == 3


def test_a_known_players_picture_is_the_last_to_be_handed_out_and_a_guest_gives_way_to_it(table):
    ada = table.enrol("Ada", "fox")
    table.press(1, 2)
    assert "fox" not in pictures(table).values()
    while pictures(table)[2] != "fox":
        table.press(2)
    table.ask(SeatPlayer(1, ada))
    second = pictures(table)[2]
    assert pictures(table)[1] == "fox" != second
    table.ask(EditPlayer(ada, "Ada", second))
    table.press(1)
    assert pictures(table)[1] == second != pictures(table)[2]
    table.ask(DeletePlayer(ada))
    assert len({*pictures(table).values()} - {None}) == 2


def test_guests_stored_with_pictures_keep_them_and_those_stored_without_get_them(tmp_path):
    for sample, picture in ("guests-1", "fox"), ("guests-1-with-pictures", "rocket"):
        shutil.copy(SAMPLES / f"{sample}.json", tmp_path / "guests.json")
        table = Driver(tmp_path)
        expected = table.table.people.guests.seats[3]
        table.press(3)
        assert (table.table.people[3].id, pictures(table)) == (expected, {3: picture})
