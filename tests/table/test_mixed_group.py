"""Help for some, robots of three strengths, and leaving early."""

import json
from random import Random

import pytest

from pi_table import games
from pi_table.app import config
from pi_table.games.abilities import LetsPlayersGo
from pi_table.games.inputs import MS, SECOND
from pi_table.games.protocol import STRENGTHS, Setup, Vacated
from pi_table.games.tango import simulation
from pi_table.games.tango.events import Helped, Verdict
from pi_table.games.tango.phases import Turn
from pi_table.storage.files import read_lines
from pi_table.table.record import RecordError, Replay
from tests import tour
from tests.driver import CENTRE, Driver

COWS = "[tango]\ndeck = { cow-2 = 40 }"


def menu(table, row, *presses):
    table.hold(CENTRE, tour.REST)
    table.choose(row)
    table.press(*presses, CENTRE)


def replays_alike(table):
    return list(Replay(read_lines(table.record())).events()) == table.events


def let_time_run_out(table, seat):
    tour.lay_until(table, Turn)
    while table.game.phase.owed.seat != seat:
        table.press(CENTRE)
    table.wait(7 * SECOND)
    assert table.last(Verdict).takers == (seat,)


@pytest.fixture
def cows(tmp_path):
    table = Driver(tmp_path, toml=COWS)
    table.start()
    return table


def test_help_changes_between_rounds_and_taking_it_back_gains_nothing(cows):
    menu(cows, "row.handicaps", 2, 2, 2)
    assert cows.last(Helped).stacks == {1: 20, 2: 15}
    cows.press(CENTRE)
    cows.wait(200 * MS)
    assert cows.game.phase.limit_us == 3 * SECOND and "moo, moo" in cows.words
    cows.press(CENTRE)
    cows.wait(200 * MS)
    assert cows.game.phase.limit_us == 2 * SECOND and "moo" not in cows.words
    cows.wait(3 * SECOND)
    menu(cows, "row.handicaps", 2, 2)
    assert cows.last(Helped).stacks == {1: 21, 2: 19} and cows.game.options.hint == {}
    assert replays_alike(cows)


def test_a_handicap_that_was_changed_holds_after_a_power_cut(cows):
    menu(cows, "row.handicaps", 1, 1)
    cows.save()
    again = Driver(cows.folder)
    again.choose("row.resume")
    assert (again.game.options.extra_ms, again.game.counts) == ({1: 500}, {1: 18, 2: 20})


@pytest.mark.parametrize("rules", [{"extra_ms": -1}, {"fewer_percent": 100}, {"wings": True}, {"hint": "yes"}])
def test_a_record_with_a_handicap_that_cannot_be_is_refused(cows, rules):
    lines = [*read_lines(cows.record()), json.dumps({"us": 10**9, "helps": 1, "rules": rules})]
    with pytest.raises(RecordError, match=f"line {len(lines)}.*{next(iter(rules))}"):
        list(Replay(lines).events())


def test_somebody_who_keeps_being_too_slow_is_offered_help_after_the_verdict(cows):
    for _ in range(3):
        let_time_run_out(cows, 2)
        assert cows.screen == "play" and "Too slow" in cows.words
    cows.press(CENTRE)
    cows.wait(SECOND)
    assert "Want some help, Blue?" in cows.words and "Blue Do you want some help? Slap for yes" in cows.said
    cows.press(1)
    assert cows.screen == "help"  # it is theirs to take
    cows.press(2)
    assert (cows.screen, cows.game.options.fitted) == ("play", {2: True}) and cows.game.options.extra_ms[2] >= 900
    let_time_run_out(cows, 2)
    cows.press(CENTRE)
    assert cows.game.mid_round and replays_alike(cows)


def test_no_is_taken_for_an_answer(cows):
    offers = 0
    for _ in range(8):
        let_time_run_out(cows, 2)
        cows.press(CENTRE)
        offers += cows.screen == "help"
        tour.decline_help(cows)
    assert (offers, cows.game.options.extra_ms) == (1, {})


@pytest.mark.parametrize("game", games.NAMES)
def test_a_leaver_leaves_then_a_robot_stands_in_and_the_last_one_out_ends_the_game(table, game):
    table.start(game, seats=(1, 2, 3))
    if not isinstance(table.game, LetsPlayersGo):
        pytest.skip("its seats can't be left empty")
    menu(table, "row.leaving", 2)
    assert (table.game.seats, table.last(Vacated).seat, list(table.table.people)) == ((1, 3), 2, [1, 3])
    menu(table, "row.leaving", 3)
    assert (table.game.seats, table.table.people.robots) == ((1, 3), {3})
    menu(table, "row.leaving", 1)
    assert (table.screen, table.recorded()[-1].get("quit")) == ("join", True)
    assert replays_alike(table)


def test_a_latecomer_to_epleslang_sits_down_from_the_menu_with_the_help_of_that_seat(table):
    table.give_handicap(4, "epleslang", extra_apples=2)
    table.start("epleslang", rules=["length"])
    table.hold(CENTRE)
    table.choose("row.seats")
    table.choose("seat.4")
    table.choose("row.done")
    assert table.game.rules.board.players[4].extra == 2
    tour.play_out(table, Random(1))
    assert table.screen == "over" and replays_alike(table)


def test_the_robots_strength_is_chosen_in_the_lobby_and_recorded(table):
    table.press(1, CENTRE, CENTRE)
    table.choose("row.robots")
    table.choose("row.strength")
    table.choose("row.back")
    table.press(CENTRE, CENTRE, 1, CENTRE, CENTRE)
    assert table.recorded()[0]["bot_strength"] == "hard"


def test_stronger_robots_slap_sooner_and_make_fewer_mistakes():
    box, slaps, mistakes = config.load(None).boxes["tango"], [], []
    for strength in STRENGTHS:
        rng, verdicts = Random(1), []
        for _ in range(6):
            game = box.open(box.deal(Setup((1, 2, 3), 1), rng) | {"bot_strength": strength})
            verdicts += [event for event in simulation.play(game, 1, rng) if isinstance(event, Verdict)]
        times = [us for verdict in verdicts for us in verdict.slaps_us.values()]
        slaps.append(sum(times) / len(times))
        mistakes.append(sum(verdict.reason != "slowest" for verdict in verdicts) / len(verdicts))
    assert slaps[0] > 1.2 * slaps[1] > 1.44 * slaps[2] and mistakes[0] > mistakes[1] > mistakes[2]
