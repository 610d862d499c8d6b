from pi_table.games.inputs import MS, SECOND, Seating
from pi_table.games.tango.events import RaceRun, TimeUp
from tests.games.tango.playing import CENTRE, PAUSE, Playing


def started(**options):
    table = Playing({1: "", 2: "", 4: ""}, printed=True, **options)
    table.lead()
    return table


def test_each_card_restarts_the_two_seconds_but_a_double_hit_does_not():
    table = started()
    table.press(CENTRE, after_us=2 * SECOND)
    table.press(CENTRE, after_us=100 * MS)
    table.feed(after_us=9 * SECOND)
    assert table.events == [TimeUp(PAUSE + 4 * SECOND)]


def test_a_race_closes_when_all_have_slapped():
    table = started()
    for seat, gap in ((4, SECOND), (4, 5), (3, 5), (1, 20_000), (CENTRE, 0), (2, 150)):
        table.press(seat, after_us=gap)
    assert table.events == [RaceRun(table.us, {4: 0, 1: 20_010, 2: 20_160}, last=(2,), gap_us=150)]


def test_who_never_slaps_is_last():
    table = started()
    table.press(1)
    table.press(4, after_us=2 * SECOND)
    table.feed(after_us=1)
    assert table.last.last == (2,)


def test_a_lone_slap_is_named_and_the_centre_starts_the_next_round():
    table = started()
    table.press(2)
    table.feed(after_us=3 * SECOND)
    assert (table.last.slaps_us, table.last.last, table.game.mid_round) == ({2: 0}, (), False)
    table.lead()
    assert table.game.mid_round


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
