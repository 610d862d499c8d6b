"""What goes wrong with buttons, through the mock pins."""

import logging
from random import Random

import pytest

from pi_table.games.inputs import MS, SECOND, Button
from pi_table.games.tango.events import CardLaid, Verdict, Voided
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay
from tests.driver import CENTRE, Driver

TARANTULAS = "[tango]\ndeck = { tarantula = 60 }"
CATS = "[tango]\ndeck = { cat-0 = 60 }"


def led(folder, toml, seats=(1, 2)):
    table = Driver(folder, toml=toml)
    table.start(seats=seats)
    table.press(CENTRE)
    return table


def chatter(table, button, for_us):
    for number in range(for_us // 100):
        table.drive(button, number % 2 == 0, table.now + number * 100 - for_us)


def test_a_lamp_answers_before_the_press_is_judged(table):
    table.start()
    table.edge(2, True)
    assert 2 in table.lamps


def test_a_spike_on_all_six_lines_changes_nothing(tmp_path):
    table = led(tmp_path, CATS, (1, 2, 3, 4, 5))
    table.wait(500 * MS)
    for closed in (True, False):
        for button in range(6):
            table.edge(button, closed)
        table.wait(50)
    table.wait(500 * MS)
    assert [type(event) for event in table.events] == [CardLaid]


def test_the_earlier_press_wins_though_it_bounces_for_longer(tmp_path):
    table = led(tmp_path, TARANTULAS)
    table.edge(1, True, 300 * MS)
    table.edge(2, True, 200)
    for closed in (False, True) * 6:
        table.edge(1, closed, 1500)
    table.wait(50 * MS)
    assert (table.last(Verdict).takers, table.last(Verdict).gap_us) == ((2,), 200)


def test_edges_read_out_of_order_are_judged_in_stamp_order(tmp_path):
    table = led(tmp_path, CATS)
    table.edge(2, True, 300 * MS)
    stamp = table.now - 200
    table.wait(4 * MS)
    table.drive(1, True, stamp)
    table.wait(50 * MS)
    for seat in 1, 2:
        table.edge(seat, False)
    table.wait_until(lambda: not table.game.mid_round)
    assert table.last(Verdict).takers == (1,)


def test_a_slap_that_is_read_very_late_is_still_ranked_by_its_stamp(tmp_path):
    table = led(tmp_path, TARANTULAS)
    table.press(2)
    table.drive(1, True, table.now - 100 * MS)
    table.edge(1, False)
    table.wait(50 * MS)
    times = [line["us"] for line in table.recorded()[1:]]
    assert times == sorted(times)
    assert (table.last(Verdict).takers, table.last(Verdict).gap_us) == ((2,), 30 * MS)
    assert list(Replay(read_lines(table.record())).events()) == table.events


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_equal_stamps_tie(tmp_path, order):
    table = led(tmp_path, TARANTULAS)
    table.wait(300 * MS)
    for seat in order:
        table.edge(seat, True)
    table.wait(50 * MS)
    assert table.last(Verdict).takers == (2, 1)


def test_a_press_that_is_still_bouncing_at_the_limit_is_in_time(tmp_path):
    table = led(tmp_path, CATS)
    table.wait(100 * MS)
    table.edge(CENTRE, True, table.table.screen.deadline - table.now)
    for closed in (False, True) * 6:
        table.edge(CENTRE, closed, 1500)
    table.wait(50 * MS)
    assert [type(event) for event in table.events] == [CardLaid, CardLaid]


@pytest.mark.parametrize("stall_s", [3, 30])
def test_a_press_in_a_stall_counts_at_its_stamp_and_the_next_player_gets_their_time(tmp_path, stall_s):
    table = led(tmp_path, CATS)
    pressed_at = table.now + 500 * MS
    table.drive(CENTRE, True, pressed_at)
    table.drive(CENTRE, False, pressed_at + 40 * MS)
    laid_us = pressed_at - table.table.screen.session.origin
    table.now = table.wake_at = table.now + stall_s * SECOND
    table.wait(1900 * MS)
    assert [(type(event), event.us) for event in table.events[1:]] == [(CardLaid, laid_us)]
    table.wait(200 * MS)
    assert table.last(Verdict).reason == "too_slow"


def test_a_button_closed_at_start_up_is_named_and_can_not_join_until_it_is_freed(tmp_path, caplog):
    table = Driver(tmp_path, closed=[3])
    table.press(1, 2)
    table.wait_until(lambda: "Stuck: button 3" in table.words, 7 * SECOND)
    assert "seat3 is stuck" in caplog.text
    assert table.table.people.humans == {1, 2}
    table.edge(3, False)
    table.press(3)
    assert (table.table.people.humans, table.table.buttons.faults) == ({1, 2, 3}, {})


def test_a_button_that_stays_closed_is_left_out_of_the_game(table):
    table.edge(3, True)
    table.wait(13 * SECOND)
    table.start(seats=(1, 2))
    assert table.game.seats == (1, 2)


def test_a_chattering_line_is_named_once_and_the_others_are_judged_rightly(tmp_path, caplog):
    table = led(tmp_path, TARANTULAS)
    for tick in range(6000):
        table.drive(5, tick % 2 == 0)
        if tick in (3000, 3002):
            table.drive(2 if tick == 3000 else 1, True)
        table.now += 100
        if tick % 20 == 0:
            table.loop.turn()
    assert (table.last(Verdict).takers, table.last(Verdict).gap_us) == ((1,), 200)
    assert table.table.buttons.faults == {Button.SEAT5: "chattering"}
    assert caplog.text.count("seat5 is chattering") == 1


def test_hammering_all_six_for_a_minute_leaves_nothing_piled_up(table, caplog):
    caplog.set_level(logging.WARNING)
    table.start(seats=(1, 2, 3, 4, 5))
    rng, closed = Random(1), [False] * 6
    for _ in range(4000):
        button = rng.randrange(6)
        closed[button] = not closed[button]
        table.edge(button, closed[button], rng.randrange(30 * MS))
        assert len(table.table.timeline) < 20
    assert len(table.events) > 10
    assert caplog.records == []


@pytest.mark.parametrize(("button", "void"), [(2, True), (CENTRE, True), (4, False)])
def test_an_overflow_voids_a_round_that_could_rest_on_the_lost_edges(tmp_path, caplog, button, void):
    table = led(tmp_path, TARANTULAS)
    table.now += 3 * SECOND
    chatter(table, button, 300 * MS)
    table.wake_at = table.now
    table.wait(200 * MS)
    assert [type(event) for event in table.events] == [CardLaid, Voided if void else Verdict]
    assert "lost edges" in caplog.text


def test_an_overflow_in_a_rest_leaves_the_verdict_standing(tmp_path):
    table = led(tmp_path, CATS)
    table.press(1)
    table.wait(5 * SECOND)
    chatter(table, 2, 300 * MS)
    table.edge(4, True)
    table.wait(3 * SECOND)
    assert [type(event) for event in table.events] == [CardLaid, Verdict]


def test_a_slap_at_a_card_that_a_stall_kept_off_the_display_is_no_false_start(tmp_path):
    table = Driver(tmp_path, toml=TARANTULAS)
    table.start()
    for button, closed, after_us in (
        (CENTRE, True, SECOND),
        (CENTRE, False, 40 * MS),
        (1, True, 2500 * MS),
        (1, False, 40 * MS),
    ):
        table.now += after_us
        table.drive(button, closed)
    table.now = table.wake_at = table.now + 500 * MS
    table.press(2, 1)
    assert (table.last(Verdict).reason, table.last(Verdict).takers) == ("slowest", (1,))


@pytest.mark.parametrize("stall_ms", [0, 400, 3000])
def test_a_robot_gains_nothing_by_a_stall(tmp_path, stall_ms):
    table = Driver(tmp_path, toml=TARANTULAS)
    table.start(seats=(1,))
    table.edge(CENTRE, True, SECOND)
    table.edge(CENTRE, False, 40 * MS)
    table.now = table.wake_at = table.now + (25 + stall_ms) * MS
    table.press(1, after_us=280 * MS)
    table.wait(SECOND)
    assert (table.last(Verdict).reason, table.last(Verdict).takers) == ("slowest", (3,))
