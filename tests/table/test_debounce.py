import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_table.games.inputs import MS, SECOND, Button
from pi_table.table.debounce import Contact

T = SECOND


def presses(*edges, closed=False):
    """Edges are times with a last label, or bare times that alternate from closing."""
    contact, found = Contact(Button.SEAT1, closed, 0), []
    for number, edge in enumerate(edges):
        us, label = edge if isinstance(edge, tuple) else (edge, number % 2 == closed)
        found += contact.edge(T + us, label)
    found += contact.settle(T + 10 * SECOND)
    return [(press.us - T, press.down) for press in found]


def bounce(start, gaps):
    """An odd number of edges, within 20 ms."""
    times = [start]
    for gap in gaps:
        times.append(times[-1] + gap)
    times = [us for us in times if us - start <= 20 * MS]
    return times[: len(times) - 1 + len(times) % 2]


GAPS = st.lists(st.integers(1, 5 * MS), max_size=30)


@given(GAPS, GAPS)
def test_a_bouncing_press_is_one_press_timed_at_its_first_edge(closing, opening):
    assert presses(*bounce(0, closing), *bounce(80 * MS, opening)) == [(0, True), (80 * MS, False)]


@given(st.lists(st.booleans(), max_size=9), st.lists(st.booleans(), max_size=9))
def test_only_the_last_label_of_a_burst_is_trusted(closing, opening):
    edges = [(at * 300, label) for at, label in enumerate([*closing, True])]
    edges += [(80 * MS + at * 300, label) for at, label in enumerate([*opening, False])]
    assert presses(*edges) == [(0, True), (80 * MS, False)]


def test_a_spike_is_no_press_and_lends_its_time_to_none_over_5_ms_later():
    assert presses(0, 50) == []
    assert presses(0, 50, 5051, 60 * MS) == [(5051, True), (60 * MS, False)]


def test_a_spike_in_a_hold_does_not_end_it():
    assert presses(0, 300 * MS, 300 * MS + 50, 2 * SECOND) == [(0, True), (2 * SECOND, False)]


def test_a_short_tap_is_a_press_and_two_are_two():
    assert presses(0, 15 * MS, 80 * MS, 95 * MS) == [(0, True), (15 * MS, False), (80 * MS, True), (95 * MS, False)]


@pytest.mark.parametrize(("open_us", "count"), [(20 * MS - 1, 1), (20 * MS, 2)])
def test_a_button_rearms_after_20_ms(open_us, count):
    assert sum(down for _, down in presses(0, 30 * MS, 30 * MS + open_us, 200 * MS)) == count


def test_two_falling_edges_in_a_row_and_a_release_with_no_press():
    assert presses((0, True), (50 * MS, True), (90 * MS, False)) == [(0, True), (90 * MS, False)]
    assert presses((0, False), (50 * MS, True), (90 * MS, False)) == [(50 * MS, True), (90 * MS, False)]


def test_the_bounce_is_measured():
    contact = Contact(Button.SEAT1, False, 0)
    for number, us in enumerate((0, 400, 1700, 70 * MS, 71 * MS, 74 * MS)):
        contact.edge(T + us, number % 2 == 0)
    contact.settle(2 * T)
    assert contact.bounce_us == 1700


@given(
    st.lists(
        st.tuples(st.sampled_from([0, 50, 2 * MS, 5 * MS, 6 * MS, 19 * MS, 21 * MS, SECOND]), st.booleans()),
        max_size=80,
    )
)
def test_any_edges_give_presses_and_releases_in_turn_and_never_hold_time_back_for_long(edges):
    contact, found, us = Contact(Button.SEAT1, False, 0), [], T
    for gap, label in [*edges, (SECOND, False)]:
        us += gap
        promised = contact.undecided_from or contact.last_edge
        new = contact.edge(us, label)
        assert all(press.us >= promised for press in new)
        assert contact.undecided_from is None or us - contact.undecided_from <= 100 * MS
        found += new
    found += contact.settle(us + 2 * SECOND)
    assert [press.down for press in found] == [True, False] * (len(found) // 2)
    assert (contact.fault, contact.deadline) == (None, None)
