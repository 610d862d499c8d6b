"""Every text is there in every language, and fits where it is put."""

from functools import cache
from string import Formatter

import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

from pi_table.games.inputs import SEATS
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.scene import HEIGHT, WIDTH, Text
from pi_table.views.kit.texts import Texts, catalogue
from pi_table.views.render.sprites import Sprites
from tests import tour
from tests.tour import OWNERS


@cache
def sprites():
    return Sprites(1)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@cache
def ink_about_middle(text):
    sprite = sprites().draw(text)
    return sprite.get_bounding_rect().move(sprite.get_rect(center=(0, 0)).topleft)


@cache
def misfit(text, left=0, right=WIDTH):
    if not sprites().lettering.fit(text).is_whole:
        return "too long for its place"
    ink = ink_about_middle(replace(text, x=0, y=0, colour="#FFFFFF")).move(round(text.x), round(text.y))
    return None if not ink or pygame.Rect(left, 0, right - left, HEIGHT).contains(ink) else "off the display"


@pytest.mark.parametrize("owner", OWNERS)
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_text_is_translated_with_the_same_blanks(owner, language):
    english, other = catalogue("en", owner), catalogue(language, owner)
    assert {key: fields(text) for key, text in other.items()} == {key: fields(text) for key, text in english.items()}
    assert [key for key, text in other.items() if not text or (text == english[key] and text.count(" ") > 2)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_letter(language):
    letters = {letter for owner in OWNERS for text in catalogue(language, owner).values() for letter in text}
    letters = sorted((letters | set("µ×−–<")) - set("\n "))
    font = sprites().lettering._font
    missing = pygame.image.tobytes(font.render("\u4e00", True, "white"), "RGBA")
    assert [
        letter for letter in letters if pygame.image.tobytes(font.render(letter, True, "white"), "RGBA") == missing
    ] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("size", "upright"), tour.DISPLAYS)
@pytest.mark.parametrize("walk", tour.WALKS)
def test_every_text_fits_the_display(walk, size, upright, language):
    scenes = tour.scenes(walk, size, language, upright)
    texts = {(shape, scene.left, scene.right) for scene in scenes for shape in scene.shapes if isinstance(shape, Text)}
    assert len(texts) > 20
    assert {text.text: fault for text, *edges in texts if (fault := misfit(text, *edges))} == {}


def test_a_text_that_does_not_fit_is_found():
    assert misfit(Text("Tarantel Tango", 160, 120, 20, width=60)) == "too long for its place"
    assert misfit(Text("Tarantel Tango", 10, 120, 20)) == "off the display"


@pytest.mark.parametrize("scale", [0.75, 1, 1.5, 2.14, 2.5])
def test_no_word_is_lost_at_a_scale_where_sizes_round_up(scale):
    text = Text("Crown the winner", 160, 120, 14, width=93.5)
    assert sprites().lettering.fit(text).is_whole
    assert Sprites(scale).draw(text).get_bounding_rect().width / scale == pytest.approx(text.width, rel=0.08)


def test_times_and_lists_read_as_each_language_has_them():
    english, norwegian = Texts("en"), Texts("nb")
    assert [english.span(us) for us in (999, 3214, 42_400)] == ["999 µs", "3.214 ms", "42 ms"]
    assert (norwegian.span(3214), norwegian.seats(SEATS[:3])) == ("3,214 ms", "Oransje, Blå og Grønn")


@pytest.mark.parametrize(
    ("us", "resolution_us", "shown"),
    [
        (231_456, 125, "231 ms"),
        (231_456, 1000, "231 ms"),
        (236_456, 8000, "0.24 s"),
        (3000, 2000, "< 0.01 s"),
        (260_000, 16_000, "0.3 s"),
    ],
)
def test_a_polled_time_has_no_digit_finer_than_the_poll(us, resolution_us, shown):
    assert Texts("en").span(us, resolution_us) == shown


@given(st.text(st.sampled_from("a \n\0\u200b\u0301\udce5\u202e\xad😀") | st.characters(), max_size=12))
@example("a\n\u200b\nb")
def test_any_text_can_be_drawn(text):
    for align in ("left", "centre"):
        assert sprites().draw(Text(text, 160, 120, 14, lines=3, align=align)).height > 0
