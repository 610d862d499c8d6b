from functools import cache

import pytest

from pi_table.games.epleslang import BOX, events
from pi_table.games.epleslang.animations import Drawing
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views import epleslang as view
from pi_table.views.kit.artwork import art_file
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.script import script
from pi_table.views.kit.texts import Texts
from tests.games.epleslang.play import STANDARD, Sitting, garden

LETTERS_A_SECOND = 14

pytestmark = pytest.mark.xdist_group("whole_games")


def speech(sitting, later=0):
    return view.show(sitting.game, ViewContext(sitting.now + later, Texts("en"), robots=sitting.game.robots)).speech


def said(sitting):
    spoken = speech(sitting)
    return [key.removeprefix("epleslang:") for key in spoken.lines] if spoken else []


@cache
def whole_games():
    """Each speech, with the animation that it goes with."""
    heard = []
    for seed, chosen in enumerate([STANDARD, garden(chance={"moon": 2, "dog": 9, "bone": 4}, apples=999)]):
        sitting = Sitting(SEATS, [5], teach=True, chosen=chosen, seed=seed, extra={1: 1, 2: 2, 3: 3})
        for _ in sitting.play_on():
            if spoken := speech(sitting):
                assert spoken == speech(sitting, later=130 * MS)
                heard.append((spoken, next(iter(sitting.game.animations), None)))
    return heard


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_is_spoken_is_in_the_script(language):
    keys = {key for spoken, _ in whole_games() for key in spoken.lines + spoken.extras}
    assert len(keys) > 50
    assert keys - script(language).keys() == set()


def test_both_languages_have_the_same_lines_with_no_digits_or_blanks():
    english, norwegian = (
        {key: takes for key, takes in script(each).items() if "epleslang:" in key} for each in ("en", "nb")
    )
    assert english.keys() == norwegian.keys()
    texts = [text for lines in (english, norwegian) for takes in lines.values() for text in takes.values()]
    assert [text for text in texts if set(text) & set("{}0123456789")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_line_begins_with_its_animation_and_fits_it(language):
    for spoken, animation in whole_games():
        if animation:
            letters = sum(max(map(len, script(language)[key].values())) for key in spoken.lines + spoken.extras)
            assert spoken.at == animation.start
            assert letters / LETTERS_A_SECOND <= (animation.end - animation.start) / SECOND, spoken


def test_a_card_is_told_when_it_is_shown_and_dice_and_walks_never():
    for spoken, animation in whole_games():
        event = animation and animation.event
        assert not isinstance(event, events.Roll | events.Move | events.Dog | events.Pick | Drawing)
        told = [key for key in spoken.lines + spoken.extras if ":card." in key]
        assert [key.endswith(event.card) for key in told] == [True] * isinstance(event, events.Chance)


def test_each_question_says_what_to_press_the_first_time_that_a_player_meets_it():
    sitting, met = Sitting((1, 3), chosen=STANDARD, seed=2), set()
    for _ in sitting.play_on():
        game = sitting.game
        question = game.rules.ask.actor, game.rules.ask.need
        if not (game.animations or game.winners or question in met):
            assert said(sitting)[-1].startswith("press.")
            met.add(question)
    assert len(met) > 12


def test_what_to_press_is_told_only_at_first():
    sitting = Sitting()
    assert said(sitting) == ["turn.walk.1", "press.roll"]
    sitting.go(1)
    sitting.go(1)
    assert said(sitting) == ["turn.walk.1"]
    sitting.press(1)
    assert said(sitting) == ["ask.steered_roll"]
    sitting.go(1)
    assert said(sitting) == ["ask.way", "press.way"]


def test_what_speaks_for_the_marked_way_is_told_as_it_changes():
    sitting = Sitting(chosen=STANDARD)
    sitting.go(1)
    first = said(sitting)
    sitting.press(1)
    assert sorted(first + said(sitting)) == ["press.way", "way.quick", "way.safe"]


def test_the_lesson_on_picking_tells_a_helped_player_of_their_extra_apples():
    sitting = Sitting(teach=True, extra={1: 2})
    sitting.game.rules.player.at = "b7"
    sitting.go()
    sitting.go(1)
    assert said(sitting) == ["lesson.pick", "handicap.2"]


def test_a_robot_is_not_told_what_to_do():
    assert speech(Sitting(robots=[1])) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_awards_and_handicaps_are_shown_briefly_and_spoken(language):
    say = Texts(language)
    for award in BOX.awards:
        keys = [f"epleslang:award.{award.name}.{grade}" for grade in ("best", "good")]
        assert max(map(len, [*map(say, keys), view.amount(award.name, 1234, say)])) <= 16
        assert script(language).keys() >= set(keys)
        assert art_file(award.icon).exists()
    for key in (f"epleslang:handicap.{level}" for level in (1, 2, 3)):
        assert len(say(key)) <= 45
        assert key in script(language)
