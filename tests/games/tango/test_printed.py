import pytest

from pi_table.games.inputs import MS, SECOND, Seating
from pi_table.games.protocol import Win
from pi_table.games.tango.events import Challenged, RaceRun, Resumed, Settled, TimeUp
from tests.games.tango.playing import CENTRE, PAUSE, REST, Playing


def started(seats=(1, 2, 4), **options):
    table = Playing(dict.fromkeys(seats, ""), printed=True, **options)
    table.lead()
    return table


def test_each_card_restarts_the_two_seconds_but_a_double_hit_does_not():
    table = started()
    table.press(CENTRE, after_us=2 * SECOND)
    table.press(CENTRE, after_us=100 * MS)
    table.feed(after_us=9 * SECOND)
    assert table.events == [TimeUp(REST + 4 * SECOND)]


def test_a_race_closes_when_all_have_slapped():
    table = started()
    for seat, gap in ((4, SECOND), (4, 5), (3, 5), (1, 20_000), (CENTRE, 0), (2, 150)):
        table.press(seat, after_us=gap)
    assert table.events == [RaceRun(table.us, {4: 0, 1: 20_010, 2: 20_160}, last=(2,), gap_us=150)]


@pytest.mark.parametrize(
    ("seats", "slaps", "last"),
    [((1, 2), (1,), (2,)), ((1, 2, 4), (1, 4), (2,)), ((1, 2, 3, 4), (1, 4), (2, 3)), ((1, 2, 4), (2,), ())],
)
def test_who_never_slaps_is_last_unless_most_did_not(seats, slaps, last):
    table = started(seats)
    for seat in slaps:
        table.press(seat)
    table.wait(REST)
    assert (table.last.last, table.game.missed, table.replayed()) == (last, last, table.events)


@pytest.mark.parametrize(
    ("seat", "after_us", "takes_it_back"), [(2, PAUSE + 1, True), (2, 300 * MS, False), (1, PAUSE + 1, False)]
)
def test_the_one_who_did_not_slap_can_say_that_there_was_no_tarantula(seat, after_us, takes_it_back):
    table = started((1, 2))
    table.press(1)
    table.press(seat, 2 * SECOND + after_us)
    assert table.of(Settled) == ([Settled(table.us, "failed", "player", 1, {})] if takes_it_back else [])
    table.lead()
    assert table.game.mid_round and table.replayed() == table.events


@pytest.mark.parametrize("seats", [(1, 2), (1, 2, 4)])
def test_a_hold_asks_the_same_question(seats):
    table = started(seats)
    table.hold(1)
    stopped_at = table.last.us - SECOND
    table.press(2, SECOND)
    table.wait(REST)
    assert table.events == [
        Challenged(stopped_at + SECOND, 1, None, None, None),
        Settled(stopped_at + 3501 * MS, "owned_up", "player", 2, {}),
    ]


def test_the_clock_goes_on_after_a_stop_for_nothing_but_not_after_the_third():
    table = started()
    for _ in range(3):
        table.hold(4, 0)
        table.wait(5801 * MS)
    assert ([each.pays for each in table.of(Settled)], len(table.of(Resumed))) == ([None, None, 4], 2)
    assert table.replayed() == table.events


@pytest.mark.parametrize(("for_us", "challenges"), [(2500 * MS, 0), (3100 * MS, 1)])
def test_hands_are_left_down_in_a_race_so_once_most_have_slapped_a_hold_waits_for_its_end(for_us, challenges):
    table = started()
    table.down(1, 400 * MS)
    table.press(4, 10 * MS)
    table.up(1, for_us)
    assert (table.events[0].last, len(table.of(Challenged))) == ((2,), challenges)


@pytest.mark.parametrize("for_us", [1100 * MS, 3 * SECOND])
def test_when_most_object_together_the_question_is_asked(for_us):
    table = started()
    table.down(1, 400 * MS)
    table.down(4, 200 * MS)
    table.up(1, for_us)
    table.up(4)
    table.press(2, 2 * SECOND)
    table.wait(REST)
    assert [(type(each), getattr(each, "pays", None)) for each in table.events] == [(Challenged, None), (Settled, 2)]
    assert table.replayed() == table.events


def test_a_challenge_for_nothing_does_not_cost_the_one_who_did_not_slap_their_say():
    table = started((1, 2))
    table.press(1)
    table.hold(1, 2100 * MS)
    table.press(2, 9 * SECOND)
    assert [each.pays for each in table.of(Settled)] == [None, 1]
    assert table.replayed() == table.events


@pytest.mark.parametrize(("slaps", "winners"), [((), ()), ((2,), (2,)), ((2, 2), ()), ((2, 1), ()), ((2, 1, 4), (4,))])
def test_when_the_clock_runs_out_a_slap_says_i_won_and_the_centre_agrees(slaps, winners):
    table = started()
    table.wait(2 * SECOND + PAUSE)
    for seat in slaps:
        table.press(seat)
    table.press(CENTRE, 1501 * MS)
    assert (table.game.winners, table.game.mid_round) == (winners, not winners)
    assert table.replayed() == table.events


def test_a_slap_as_somebody_else_goes_on_wins_nothing():
    table = started()
    table.press(2, 9 * SECOND)
    table.press(CENTRE, 300 * MS)
    assert not table.of(Win) and not table.game.mid_round


def test_handicaps_hold():
    table = started(head_start_ms={"4": 100}, extra_ms={"4": 1000})
    table.press(1, after_us=3 * SECOND)
    table.press(2, after_us=10 * MS)
    table.press(4, after_us=50 * MS)
    assert [event.last for event in table.events] == [(2,)]


def test_nobody_waits_for_a_seat_that_was_left():
    table = Playing({1: "", 2: "", 4: ""}, printed=True)
    table.feed(Seating, seat=2, robot=True)
    table.feed(Seating, seat=5, robot=False)
    table.lead()
    for seat in (5, 1, 4):
        table.press(seat)
    assert table.last.last == (4,)
