"""The next card is painted beforehand and out of sight, and a big screen is painted small."""

from random import Random

import pygame
import pytest

from pi_table.app.loop import Loop
from pi_table.app.outputs.canvas import Canvas
from pi_table.devices.display import RGB888
from pi_table.games.inputs import MS, SEATS, Shown
from pi_table.games.tango.events import CardLaid
from pi_table.games.tango.phases import Turn
from pi_table.table.equipment import DisplaySize
from pi_table.views import compose
from pi_table.views.kit.scene import Disc, Scene
from pi_table.views.render.paint import Painter, render
from tests import tour
from tests.driver import CENTRE, Driver


class Glass:
    pixel_format = RGB888

    def __init__(self, size=(320, 240), rotate=0):
        self.size, self.rotate = size, rotate
        self.seen = pygame.Surface(size, depth=32)
        self.log = []

    def show(self, surface, changed):
        self.seen.blit(surface, changed, changed)
        self.log.append(changed)


def dot(radius, background="#000000"):
    return Scene(background, (Disc(100, 100, radius, "#FFFFFF"),))


def same(one, other):
    return one.get_buffer().raw == other.get_buffer().raw


def test_the_table_is_told_the_size_and_of_each_reveal_once_it_is_on_the_glass():
    glass = Glass()
    canvas = Canvas(glass, glass.log.append)
    for radius, reveal in ((1, 7), (2, 7), (2, 8)):
        canvas.show((dot(radius), reveal, None))
    told = [each.shown if isinstance(each, Shown) else "drawn" for each in glass.log[1:]]
    assert (glass.log[0], told) == (DisplaySize((320, 240)), ["drawn", 7, "drawn", "drawn", 8])


@pytest.mark.parametrize(("size", "zoom"), [((320, 240), 1), ((800, 480), 1), ((1920, 1080), 2), ((3840, 2160), 4)])
def test_the_glass_has_each_scene_and_never_the_one_to_come_even_if_another_comes(size, zoom):
    glass = Glass(size)
    canvas, card, other = Canvas(glass, lambda news: None), dot(50, "#FF0000"), dot(30, "#00FF00")
    for picture in (
        (dot(9), 0, card),
        (dot(12), 0, card),
        (card, 1, other),
        (dot(20, "#00FF00"), 2, None),
        (dot(9), 2, None),
    ):
        canvas.show(picture)
        assert same(glass.seen, pygame.transform.scale(render(picture[0], (size[0] // zoom, size[1] // zoom)), size))


@pytest.mark.parametrize(("size", "zoom"), [((320, 240), 1), ((1920, 1080), 2)])
@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_the_picture_is_turned_clockwise_patch_by_patch_and_a_card_before_it_is_due(mocker, size, zoom, rotate):
    glass, told, card = Glass(size[::-1] if rotate % 180 else size, rotate), [], dot(50, "#FF0000")
    canvas, turn = Canvas(glass, told.append), mocker.spy(pygame.transform, "rotate")
    for picture in (dot(9), 0, card), (dot(12), 0, card), (card, 1, None):
        small = pygame.transform.rotate(render(picture[0], (size[0] // zoom, size[1] // zoom)), -rotate)
        turn.reset_mock()
        canvas.show(picture)
        assert same(glass.seen, pygame.transform.scale(small, glass.size))
    assert (told[0], turn.call_count) == (DisplaySize(size), 0)


@pytest.mark.parametrize("upright", [False, True])
def test_no_card_of_a_game_is_painted_after_the_press_and_each_is_sent_whole(tmp_path, mocker, upright):
    """So a tarantula takes what an animal takes: one copy of the whole picture."""
    table, glass, cards = Driver(tmp_path, seed=3), Glass(), {}
    table.table.settings.choose(upright=upright)
    table.start(seats=SEATS[:3], rules=["length"])
    canvas, repaint = Canvas(glass, table.inbox.post), mocker.spy(Painter, "_repaint")

    def present(table):
        painted, laid = repaint.call_count, sum(isinstance(event, CardLaid) for event in table.events)
        canvas.show((table.frame.scene, table.frame.reveal, None))
        if table.screen == "play" and table.game.reveals > laid:
            cards[table.game.reveals] = table.game.pile[-1].card.name, repaint.call_count - painted, glass.log[-1].size
        canvas.show((table.frame.scene, table.frame.reveal, compose.next_reveal(table.table)))

    table.on_frame = present
    table.press(CENTRE, after_us=500 * MS)
    tour.play_out(table, Random(1))
    names, repaints, sizes = zip(*cards.values(), strict=True)
    assert "tarantula" in names and len(names) > 25
    assert (set(repaints), set(sizes)) == ({0}, {glass.size})


def test_the_card_that_is_painted_ahead_has_the_lamps_that_are_still_lit(table):
    table.table.settings.choose(upright=True)
    table.start(seats=SEATS, rules=["controls"])
    tour.lay_until(table, Turn)
    owed = table.game.phase.owed
    table.press(*[owed.seat] * owed.steps)
    ahead, reveals = compose.next_reveal(table.table), table.game.reveals
    table.press(CENTRE, after_us=100 * MS)
    assert (table.game.reveals, table.frame.scene) == (reveals + 1, ahead)


def test_looking_ahead_changes_nothing_in_the_game(tmp_path_factory):
    plain, looking = (Driver(tmp_path_factory.mktemp("table"), seed=3) for _ in range(2))
    looking.on_frame = lambda table: compose.next_reveal(table.table)
    for table in plain, looking:
        table.start(rules=["length"])
        tour.play_out(table, Random(1))
    assert plain.events == looking.events


def test_the_loop_looks_ahead_before_the_press_and_then_not_until_the_card_is_shown(table):
    looked_at = []
    table.start()
    table.press(CENTRE)
    table.loop = Loop(
        table.table, table.inbox, [table], [], lambda: table.now, lambda scene: looked_at.append(table.now)
    )
    table.wait(500 * MS)
    pressed_at = table.now
    table.waveforms({CENTRE: [0, 200, 500, 700, 900]})
    shown_at = table.table.screen.session.origin + table.game.phase.ends_at - table.game.phase.limit_us
    assert table.game.reveals == 2
    assert min(looked_at) < pressed_at < shown_at < max(looked_at)
    assert not [us for us in looked_at if pressed_at < us <= shown_at]
