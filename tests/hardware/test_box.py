"""The cardboard box: its template as it prints, and players' hands over its lid."""

import subprocess
from io import BytesIO
from itertools import permutations, product
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from hardware.tools import lid, template
from pi_table.games.inputs import SEATS
from tests.guides import HARDWARE
from tests.hardware.measures import FAR, Hand, eye, seen
from tests.hardware.model import BUILD
from tests.players import PLAYERS

DOTS_PER_MM = 5
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
BOX = SimpleNamespace(sizes={"top": lid.SIZE / 2})
BUTTON_HEIGHT = 18
ADULT = PLAYERS["adult standing at 740"]


def printed(file, page):
    command = ["pdftoppm", "-gray", "-r", f"{25.4 * DOTS_PER_MM:g}", "-f", str(page), "-l", str(page), file]
    return np.array(Image.open(BytesIO(subprocess.run(command, check=True, capture_output=True).stdout)))


def span(marked):
    """From the first to the last, in millimetres."""
    at = np.flatnonzero(marked) / DOTS_PER_MM
    return at[0], at[-1] + 1 / DOTS_PER_MM


def frame(page):
    """Its left, top, right and bottom: the outermost lines that run unbroken for 180 mm."""
    inked = page < 250
    (left, right), (top, bottom) = (span(inked.sum(axis) > 180 * DOTS_PER_MM) for axis in (0, 1))
    return left, top, right, bottom


@pytest.mark.parametrize(("paper", "number"), list(product(PAPERS, template.CORNERS)))
def test_a_sheet_is_current_and_true_to_size_with_a_ruler_and_margins_of_10_mm(paper, number):
    page = printed(HARDWARE / f"order/lid-{paper}.pdf", number)
    assert np.array_equal(page, printed(BUILD / f"lid-{paper}.pdf", number)), "run `make drawings`"
    assert np.array(page.shape[::-1]) / DOTS_PER_MM == pytest.approx(PAPERS[paper], abs=0.3)
    for axis, size in enumerate(PAPERS[paper]):
        first, last = span((page < 250).any(axis))
        assert first >= 10 and last <= size - 10
    left, top, right, bottom = frame(page)
    assert (right - left, bottom - top) == pytest.approx(template.QUARTER, abs=0.5)
    under = page[round((bottom + 2) * DOTS_PER_MM) :] < 200
    start, end = span(under[under.sum(1).argmax()])
    assert end - start == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_four_frames_put_edge_to_edge_have_each_hole_in_its_place(paper):
    def cut_out(number):
        page = printed(HARDWARE / f"order/lid-{paper}.pdf", number)
        left, top = (round((mm + 0.2) * DOTS_PER_MM) for mm in frame(page)[:2])
        return page[top:, left:][: template.QUARTER[1] * DOTS_PER_MM, : template.QUARTER[0] * DOTS_PER_MM]

    whole = np.block([[cut_out(1), cut_out(2)], [cut_out(3), cut_out(4)]])

    def round_about(place, radius):
        ring = place + radius * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) / np.sqrt(2)
        columns, rows = np.round((ring + template.QUARTER) * DOTS_PER_MM).astype(int).T
        return whole[rows, columns]

    for place in lid.BUTTONS.values():
        assert (round_about(place, 11.5) == 255).all() and (round_about(place, 13.5) < 240).all()
    for place in lid.pixels():
        assert (round_about(place, 5.2) < 50).all() and (round_about(place, 6.8) > 50).all()


def on_own(seat, radius=lid.SEAT_RADIUS):
    """The fingertips are at the button's far edge."""
    return Hand(ADULT, seat, radius - lid.BEZEL / 2, BUTTON_HEIGHT)


def on_centre(seat, player=ADULT):
    return Hand(player, seat, -lid.BEZEL / 2, BUTTON_HEIGHT)


def room(radius):
    return min(
        hand.way(hand.shape).min_gap(on_own(other, radius).shape, FAR)
        for seat, other in permutations(SEATS, 2)
        for hand in (on_own(seat, radius), on_centre(seat))
    )


def test_hands_clear_each_other_as_they_would_not_on_a_smaller_ring():
    assert f"at least {int(room(lid.SEAT_RADIUS))} mm" in (HARDWARE / "box.md").read_text()
    assert room(lid.SEAT_RADIUS) >= 30 and room(80) == 0


def least_seen_past(seats):
    """Of the display, by any other player, past an arm on the centre."""
    (x, y), (width, height) = lid.DISPLAY_AT, lid.PICTURE
    steps = np.linspace(-0.5, 0.5, 9)
    picture = [
        np.array([x + across * width, -y + down * height, lid.GLASS_HEIGHT]) for across, down in product(steps, steps)
    ]
    return min(
        seen(picture, eye(BOX, watcher, other), arm)
        for reacher, seat, side in product(PLAYERS.values(), seats, (-1, 1))
        for arm in [on_centre(seat, reacher).arm(BOX, side)]
        for watcher, other in product(PLAYERS.values(), SEATS)
        if other != seat and watcher.furniture == reacher.furniture
    )


def test_the_guide_says_how_much_of_the_display_an_arm_hides():
    assert f"only {int(100 * least_seen_past((3, 4)))}% of it" in (HARDWARE / "spider.md").read_text()
    assert least_seen_past((1, 2, 5)) == 1
