import math
from functools import cache
from itertools import combinations

import pytest

from pi_table.games.epleslang import events
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import MS, SEATS, Button
from pi_table.views import epleslang as view
from pi_table.views.epleslang import bar
from pi_table.views.epleslang.crowd import MOVER
from pi_table.views.epleslang.parts import BOTTOM, TOP
from pi_table.views.epleslang.scenery import scenery
from pi_table.views.epleslang.signals import APPLES, BARKS
from pi_table.views.kit import tunes
from pi_table.views.kit.artwork import art_file
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import WIDTH, Picture, Text, facing
from pi_table.views.kit.style import SEAT_COLOURS
from pi_table.views.kit.texts import Texts, catalogue
from pi_table.views.render.paint import Painter, render
from pi_table.views.render.sprites import Sprites
from tests.games.epleslang.play import STANDARD, Sitting, garden, wild_garden

EN = Texts("en")


def frame(sitting, later=0, say=EN, calm=False):
    return view.show(sitting.game, ViewContext(sitting.now + later, say, calm, sitting.game.robots))


def frames(sitting, calm=False):
    """Those of the animation on show, with their times."""
    later = 0
    while later is not None:
        shown = frame(sitting, later, calm=calm)
        yield later, shown
        later = shown.again_at and shown.again_at - sitting.now


def cues(sitting):
    return [*dict.fromkeys(shown.cue for _, shown in frames(sitting))]


def pictures(shown):
    return [shape.name for shape in shown.scene.shapes if isinstance(shape, Picture)]


@cache
def shapes_of_whole_games():
    """By language."""
    shapes = {"en": set(), "nb": set()}
    for seed, chosen in enumerate([STANDARD, garden(chance={"moon": 3, "dog": 9, "bone": 2}, apples=999)]):
        sitting = Sitting(SEATS, [5], teach=True, chosen=chosen, seed=seed)
        for _ in sitting.play_on():
            for language, seen in shapes.items():
                seen.update(frame(sitting, 300 * MS, Texts(language)).scene.shapes)
    return shapes


def every_shape(language):
    say = Texts(language)
    shapes = set(shapes_of_whole_games()[language])
    for seat in SEATS:  # the games above don't happen to put every name in every caption
        for key in catalogue("en", "epleslang"):
            if key.startswith("caption.") or key.endswith("_roll"):
                text = say(f"epleslang:{key}", name=say.seat(seat), n=12, kept=3, lost=11, extra=3)
                draw = bar.roll_to_walk if key.endswith("_roll") else bar.caption
                shapes.update(draw(seat, text, "bone", ViewContext(0, say)))
    return shapes


@pytest.mark.xdist_group("shapes_of_whole_games")
@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_text_fits_and_every_picture_exists(language):
    shapes, sprites = every_shape(language), Sprites(1)
    assert {
        shape.text for shape in shapes if isinstance(shape, Text) and not sprites.lettering.fit(shape).is_whole
    } == set()
    assert all(art_file(shape.name).exists() for shape in shapes if isinstance(shape, Picture))


def test_both_languages_have_the_same_texts():
    assert catalogue("en", "epleslang").keys() == catalogue("nb", "epleslang").keys()


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_event_is_narrated_with_its_players_name(language):
    say = Texts(language)
    for event in Sitting((1, 2, 3), seed=2).finish().events:
        if isinstance(event, events.TurnEvent):
            who = event.by if isinstance(event, events.Roll) else event.seat
        else:
            who = event.seats[0]
        assert say.seat(who) in view.narrate(event, say)


def test_whenever_the_game_waits_for_people_it_shows_and_lights_the_button_and_stands_still():
    sitting = Sitting((1, 3, 4), teach=True)
    game = sitting.game
    for _ in sitting.play_on():
        if game.animations or game.winners:
            continue
        shown, actor = frame(sitting), game.rules.ask.actor
        assert shown.again_at is None
        assert "centre" in pictures(shown) and Button.CENTRE in shown.lights.lamps
        if not game.lesson:
            assert shown.lights.lamps - {Button.CENTRE} == {Button.of(actor)}
            assert shown.lights.sides[actor - 1].colour == SEAT_COLOURS[actor]
            assert ("slap" in pictures(shown)) == (game.rules.ask.need not in (Need.PICK_ROLL, Need.KEEP_ROLL))


def test_a_robots_turn_invites_no_press():
    shown = frame(Sitting(robots=[1]))
    assert not {"centre", "slap"} & set(pictures(shown))
    assert Button.CENTRE not in shown.lights.lamps


@pytest.mark.parametrize(("seat", "bar_angle"), [(1, 0), (2, 0), (3, 180), (4, 180)])
def test_a_lesson_faces_its_seat_and_the_bar_the_nearer_edge(seat, bar_angle):
    sitting = Sitting((seat, 5), teach=True)

    def angle_of(text):
        return next(shape.angle for shape in frame(sitting).scene.shapes if getattr(shape, "text", "") == text)

    assert angle_of(EN("epleslang:lesson.enter.text")) == facing(seat)
    sitting.press()
    assert angle_of(EN("epleslang:ask.move_roll")) == bar_angle


@pytest.mark.parametrize(("upright", "held"), [(False, ["bone"]), (True, ["bone", "trousers", "trousers"])])
def test_the_scores_show_who_has_a_bone_and_on_an_upright_screen_torn_trousers(upright, held):
    sitting = Sitting((1, 3))
    holding = sitting.game.rules.board.players[3]
    holding.bone, holding.torn = True, 2
    shown = pictures(view.show(sitting.game, ViewContext(sitting.now, EN, upright=upright)))
    assert [name for each in shown if (name := each.removeprefix("epleslang/")) in held] == held


@pytest.mark.parametrize("width", [320, 400, 426])
def test_the_garden_takes_the_whole_width(width):
    across = [x for x, _ in scenery(Sitting().game.rules, width).spots.values()]
    assert max(across) - min(across) == pytest.approx(width - 40)


def test_the_standard_garden_has_room_for_the_moon_the_house_and_the_kennel_at_any_width():
    sitting = Sitting(chosen=STANDARD)
    for width in range(320, 428, 9):
        shown = pictures(view.show(sitting.game, ViewContext(0, EN, width=width)))
        assert {"epleslang/full-moon", "epleslang/house-1", "epleslang/kennel-1", "epleslang/beam"} <= set(shown)


def walking(calm=False):
    sitting = Sitting()
    sitting.go(3, steps=1)
    sitting.press()
    return sitting, list(frames(sitting, calm))


def own_piece(shown):
    return next((shape.x, shape.y) for shape in shown.scene.shapes if getattr(shape, "radius", 0) == MOVER)


def test_a_piece_walks_field_by_field_at_30_frames_a_second():
    sitting, shown = walking()
    spots = scenery(sitting.game.rules).spots
    places = [own_piece(each) for _, each in shown]
    for name in sitting.game.animations[0].event.route:
        assert min(math.dist(place, spots[name]) for place in places) < 0.01
    assert (len(shown) - 1) / shown[-1][0] == pytest.approx(30 / (1000 * MS), rel=0.01)


@pytest.mark.parametrize(("calm", "hops"), [(False, True), (True, False)])
def test_in_calm_mode_a_piece_glides(calm, hops):
    assert (len({own_piece(each)[1] for _, each in walking(calm)[1]}) > 1) == hops


@pytest.mark.parametrize(("calm", "tumbles"), [(False, True), (True, False)])
def test_in_calm_mode_the_die_lies_still_and_either_way_it_ends_on_the_roll(calm, tumbles):
    sitting = Sitting()
    sitting.rng.script = [2]
    sitting.press()
    faces = [next(name for name in pictures(shown) if "/die-" in name) for _, shown in frames(sitting, calm)]
    assert (len(set(faces)) > 1, faces[-1]) == (tumbles, "epleslang/die-2")


def test_a_walk_repaints_only_a_small_patch():
    first, *rest = (shown.scene for _, shown in walking()[1])
    painter = Painter(render(first))
    painter.paint(first)
    assert all(0 < sum(patch.width * patch.height for patch in painter.paint(scene)) < 90 * 90 for scene in rest)


def test_the_legs_fill_and_the_note_rises_apple_by_apple_over_the_music():
    sitting = Sitting()
    sitting.game.rules.player.at = "b7"
    sitting.go(1)
    sitting.rng.script = [3]
    sitting.press()
    sitting.time_out()
    assert [*dict.fromkeys(round(shown.lights.legs.fill * 12) for _, shown in frames(sitting))] == [0, 1, 2, 3]
    assert tuple(cue.tune for cue in cues(sitting)) == APPLES[:3]
    assert {shown.music for _, shown in frames(sitting)} == {tunes.SNEAK}


def test_the_light_grows_and_the_bark_rises_as_the_dog_closes_in():
    sitting = Sitting()
    sitting.game.rules.player.at = "k4"
    sitting.go(1, "dog")
    sitting.go(2, steps=1)
    far = frame(sitting).lights.legs.fill
    sitting.press()
    first, second = (BARKS.index(cue.tune) for cue in cues(sitting))
    sitting.watch()
    assert first < second
    assert 0 < far < frame(sitting).lights.legs.fill


@pytest.mark.parametrize("seed", range(12))
def test_any_garden_is_drawn_inside_its_frame_with_its_fields_apart_and_a_fence(seed):
    sitting = Sitting(SEATS, chosen=wild_garden(seed))
    drawn = scenery(sitting.game.rules)
    half = drawn.field_size / 2
    assert half > 6
    assert all(half <= x <= WIDTH - half and TOP + half <= y <= BOTTOM - half + 1e-9 for x, y in drawn.spots.values())
    assert min(math.dist(*pair) for pair in combinations(drawn.spots.values(), 2)) > 2 * half
    assert {"epleslang/fence", "epleslang/gate", "epleslang/tree"} <= set(pictures(frame(sitting)))
