"""Every seat sees and reaches what it must."""

import numpy as np
import pytest
from manifold3d import Manifold

from tests.players import BOX, CHILDREN, PLAYERS, Player

SEATS = range(1, 6)


def each(players):
    return pytest.mark.parametrize("player", players.values(), ids=players)


def at_seat(seat: int, out: float, across: float, up: float) -> np.ndarray:
    angle = np.radians(-90 - 72 * (seat - 1))
    return np.array([out * np.cos(angle) - across * np.sin(angle), out * np.sin(angle) + across * np.cos(angle), up])


def eye(table, player: Player, seat: int, across: float = 0) -> np.ndarray:
    return at_seat(seat, table.sizes["top"] + player.back, across, player.eye - player.furniture - BOX)


def view_of_display(table, eye: np.ndarray) -> Manifold:
    width, height = table.picture
    corners = [(x * width / 2, y * height / 2, table.sizes["glass"]) for x in (-1, 1) for y in (-1, 1)]
    return Manifold.hull_points([*corners, eye])


def limb(*joints: tuple[np.ndarray, float]) -> Manifold:
    return Manifold.batch_hull([Manifold.sphere(radius, 16).translate(at) for at, radius in joints])


def centre_top(table) -> float:
    return table.named("button")[0].solid.bounding_box()[5]


def wrist(table, player: Player, seat: int) -> np.ndarray:
    return at_seat(seat, 170 * player.scale, 0, centre_top(table) + 45 * player.scale)


def arm(table, player: Player, seat: int, hand: int) -> Manifold:
    """Fingers on the centre button, the forearm rising along the seat's lane, and on to the shoulder."""
    size, joint = player.scale, wrist(table, player, seat)
    elbow = joint + at_seat(seat, 235 * size, hand * 30 * size, 135 * size)
    shoulder = at_seat(
        seat, table.sizes["top"] + player.back, hand * 190 * size, player.shoulder - player.furniture - BOX
    )
    fingers = [(at_seat(seat, -10, side * 25 * size, centre_top(table) + 11), 10) for side in (-1, 1)]
    knuckles = [(at_seat(seat, 85 * size, side * 32 * size, centre_top(table) + 30), 16 * size) for side in (-1, 1)]
    return (
        limb(*fingers, *knuckles, (joint, 28 * size))
        + limb((joint, 28 * size), (elbow, 45 * size))
        + limb((elbow, 45 * size), (shoulder, 50 * size))
    )


@each(PLAYERS)
def test_the_spider_hides_none_of_the_display_from_any_seat(table, player):
    for seat in SEATS:
        for across in (-100, 0, 100):
            assert table.hit_by(view_of_display(table, eye(table, player, seat, across)), but=("cover",)) == []


@each(PLAYERS)
def test_no_arm_on_the_centre_button_hides_the_display_from_anyone(table, player):
    arms = [arm(table, player, seat, hand) for seat in SEATS for hand in (-1, 1)]
    # Children and adults play together, at the same furniture.
    for watcher in (other for other in PLAYERS.values() if other.furniture == player.furniture):
        for seat in SEATS:
            view = view_of_display(table, eye(table, watcher, seat))
            assert all((view ^ reaching).is_empty() for reaching in arms)
            # It would be hidden if the button were on the spider's back.
            assert not (view ^ arms[0].translate((0, 0, table.sizes["glass"]))).is_empty()


@each(PLAYERS)
def test_everyone_looks_down_on_the_display_at_35_degrees_or_more(table, player):
    (display,) = table.named("display_")
    assert display.at[:2] == pytest.approx([0, 0])
    x, y, z = eye(table, player, 1) - display.at
    assert np.degrees(np.arctan2(z, np.hypot(x, y))) >= 35


@each(PLAYERS)
def test_a_hand_gets_to_the_centre_without_touching_the_spider_or_a_seat_button(table, player):
    for seat in SEATS:
        for hand in (-1, 1):
            assert table.hit_by(arm(table, player, seat, hand)) == [], f"seat {seat}"


@each(CHILDREN)
def test_a_seven_year_old_reaches_the_centre_leaning_15_degrees(table, player):
    trunk, lean = 0.29 * player.height, np.radians(15)
    out = table.sizes["top"] + player.back - trunk * np.sin(lean)
    up = player.shoulder - trunk * (1 - np.cos(lean)) - player.furniture - BOX
    shoulder = at_seat(1, out, 190 * player.scale, up)
    assert np.linalg.norm(shoulder - wrist(table, player, 1)) < 0.32 * player.height


@each(PLAYERS)
def test_the_centre_shows_under_the_belly(table, player):
    # A standing adult sees only the point of the red star; the others see the button's edge.
    out, up, what = (75, 4, "collar_centre") if player.eye > 1500 else (29, 14, "button")
    for seat in SEATS:
        sight = limb((at_seat(seat, out, 0, up), 0.9), (eye(table, player, seat), 0.9))
        assert table.hit_by(sight) == [what]


def test_a_slapping_hand_has_room_round_each_seat_button(table):
    for button in table.named("button")[1:]:
        swing = Manifold.cylinder(300, 60).translate((*button.at[:2], button.solid.bounding_box()[5]))
        assert table.hit_by(swing) == []
