from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pi_table.games.inputs import MS, SECOND, Button, Press
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.signals import Edge

T = SECOND


def panel():
    return Buttons(dict.fromkeys(Button, False), 0)


def presses(*edges):
    """Edges are times with a last label, or bare times that alternate from closing."""
    buttons, found = panel(), []
    for number, edge in enumerate(edges):
        us, label = edge if isinstance(edge, tuple) else (edge, number % 2 == 0)
        found += buttons.edge(Edge(Button.SEAT1, T + us, label))
    found += buttons.settle(T + 10 * SECOND)
    return [(press.us - T, press.down) for press in found if isinstance(press, Press)]


def bounce(start, gaps):
    """An odd number of edges, within 20 ms."""
    times = [start]
    for gap in gaps:
        times.append(times[-1] + gap)
    times = [us for us in times if us - start <= 20 * MS]
    return times[: len(times) - 1 + len(times) % 2]


GAPS = st.lists(st.integers(201, 5 * MS), max_size=30) | st.lists(st.integers(1, 1000), max_size=10)


@given(GAPS, GAPS)
def test_a_bouncing_press_is_one_press_timed_at_its_first_edge(closing, opening):
    assert presses(*bounce(0, closing), *bounce(80 * MS, opening)) == [(0, True), (80 * MS, False)]


@given(st.lists(st.booleans(), max_size=9), st.lists(st.booleans(), max_size=9))
def test_only_the_last_label_of_a_burst_is_trusted(closing, opening):
    edges = [(at * 300, label) for at, label in enumerate([*closing, True])]
    edges += [(80 * MS + at * 300, label) for at, label in enumerate([*opening, False])]
    assert presses(*edges) == [(0, True), (80 * MS, False)]


def test_a_spike_is_no_press_and_lends_its_time_to_none_later_than_a_bounce_could_be():
    assert presses(0, 50) == []
    for us in (1551, 5051, 11 * MS):
        assert presses(0, 50, us, 60 * MS) == [(us, True), (60 * MS, False)]
    assert presses(0, 50, 1550, 60 * MS) == [(0, True), (60 * MS, False)]


def test_a_release_is_timed_from_its_first_edge_though_spikes_follow():
    spikes = [us for start in range(53 * MS, 200 * MS, 3 * MS) for us in (start, start + 50)]
    assert presses(0, 50 * MS, *spikes) == [(0, True), (50 * MS, False)]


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
    buttons = panel()
    for number, us in enumerate((0, 400, 1700, 70 * MS, 71 * MS, 74 * MS)):
        buttons.edge(Edge(Button.SEAT1, T + us, number % 2 == 0))
    buttons.settle(2 * T)
    assert buttons.contacts[Button.SEAT1].bounce_us == 1700


STRETCHES = st.tuples(
    st.lists(st.sampled_from([0, 50, 300, 2 * MS, 5 * MS, 6 * MS, 19 * MS, 21 * MS, SECOND]), min_size=1, max_size=4),
    st.lists(st.booleans(), min_size=1, max_size=4),
    st.sampled_from([1, 2, 5, 300]),
)


@given(st.lists(STRETCHES, max_size=12))
def test_any_edges_give_a_release_for_each_press_and_never_hold_time_back_for_long(stretches):
    edges = [edge for gaps, labels, count in stretches for edge in islice(zip(cycle(gaps), cycle(labels)), count)]
    buttons, found, us = panel(), [], T
    for gap, label in [*edges, (SECOND, False)]:
        promised = buttons.undecided_from or us
        us += gap
        new = [each for each in buttons.edge(Edge(Button.SEAT1, us, label)) if isinstance(each, Press)]
        assert all(press.us >= promised for press in new)
        assert buttons.undecided_from is None or us - buttons.undecided_from <= 100 * MS
        assert buttons.deadline is None or buttons.deadline > us
        found += new
    found += [each for each in buttons.settle(us + 2 * SECOND) if isinstance(each, Press)]
    assert "DD" not in "".join("D" if press.down else "U" for press in found) + "D"
    assert (buttons.faults, buttons.deadline) == ({}, None)
