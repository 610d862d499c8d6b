"""Names on the display. The fonts are made here, of plain bars, so nothing depends on those of the machine."""

import subprocess
import sys
from itertools import groupby

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import example, given
from hypothesis import strategies as st

from pi_table.views import compose
from pi_table.views.kit.names import CLOSE, OPEN, DisplayTexts, with_names
from pi_table.views.kit.scene import Text
from pi_table.views.kit.style import LARGE
from pi_table.views.kit.texts import Texts
from pi_table.views.render import fallback, scripts
from pi_table.views.render.lettering import Lettering
from tests import tour
from tests.views.test_text_size import HDMI_MM, LEAST, arcminutes, is_details
from tests.views.test_texts import misfit

ALEF, BET, BEH, KA, VOWEL_I, FROG, GIRL, JOINER = "\u05d0\u05d1\u0628\u0915\u093f\U0001f438\U0001f467\u200d"
AWKWARD = f"aW \n\x1f{OPEN}{CLOSE}\u0301{JOINER}{ALEF}{BEH}{FROG}李1"
NOTHING_NEW = ("lobby", "seats", "lessons", "ears", "tango")  # walks that name nobody in a way of their own
WIDE = {1: "W" * 30, 2: "Щ" * 30, 3: "李" * 30, 4: BEH * 30, 5: "Mmmm Wwwwmm " * 2 + FROG * 6}


def make_font(path, tenths_by_glyph, features=""):
    """Each glyph is a bar of its own height. One that is named by a letter is that letter's."""
    names = {key: key if key.isascii() else f"u{ord(key):X}" for key in tenths_by_glyph}
    glyphs = {}
    for name, tenths in {".notdef": 9.5, **{names[key]: tenths for key, tenths in tenths_by_glyph.items()}}.items():
        pen = TTGlyphPen(None)
        pen.moveTo((200, 0))
        for corner in (200, 100 * tenths), (800, 100 * tenths), (800, 0):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(key): name for key, name in names.items() if not key.isascii()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 200)))
    font.setupHorizontalHeader(ascent=1000, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Bold"})
    font.addOpenTypeFeatures(features)
    font.save(path)


@pytest.fixture(scope="module", autouse=True)
def fonts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fonts")
    make_font(folder / "NotoSansHebrew-Bold.ttf", {ALEF: 2, BET: 4})
    joined = "".join(f"feature {form} {{ script arab; sub u628 by {form}_; }} {form};" for form in ("init", "fina"))
    make_font(folder / "NotoSansArabic-Bold.ttf", {BEH: 1, "init_": 3, "fina_": 5}, joined)
    make_font(folder / "NotoSansDevanagari-Bold.ttf", {KA: 6, VOWEL_I: 8})
    make_font(folder / "wqy-microhei.ttc", {"李": 7})
    make_font(folder / "NotoColorEmoji.ttf", {FROG: 8, GIRL: 8})
    (folder / "NotoSansThai-Bold.ttf").write_text("damaged")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fallback, "FOLDERS", [folder, folder / "absent"])
        yield


@pytest.fixture(scope="module")
def lettering(fonts):
    return Lettering(2)


def marked(name, seat=1):
    return DisplayTexts("en", {seat: name}).seat(seat)


def shown(lettering, words, width=300, lines=1):
    fit = lettering.fit(Text(words, 160, 120, 20, width=width, lines=lines))
    assert fit.is_whole
    return "\n".join(fit.lines).replace(OPEN, "").replace(CLOSE, "").replace("\xa0", " ")


def bars(lettering, words):
    """The height of each patch of ink from the left, in tenths of the text's size."""
    ink = pygame.surfarray.array_alpha(lettering.draw(Text(words, 0, 0, 50, width=999))) > 127
    return [round(max(heights) / 10) for inked, heights in groupby(ink.sum(axis=1), bool) if inked]


@pytest.mark.parametrize(
    ("name", "heights"),
    [
        (ALEF + BET, [4, 2]),
        (f"{ALEF} {BET}", [4, 2]),
        (BEH, [1]),
        (BEH * 2, [5, 3]),  # joined
        (f"{BEH}\u200c{BEH}", [1, 1]),  # kept apart
        (KA + VOWEL_I, [8, 6]),  # this vowel is written before its consonant
        (f"{ALEF} 李", [7, 2]),
        (f"李 {BET}{ALEF}", [7, 2, 4]),
    ],
)
def test_a_name_is_shaped_and_runs_its_own_way(lettering, name, heights):
    assert bars(lettering, marked(name)) == heights


def test_names_that_run_leftward_keep_their_places_in_the_sentence(lettering):
    assert bars(lettering, f"{marked(ALEF + BET)} {marked(BEH * 2)} I") == [4, 2, 5, 3, 7]


@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        (f"{ALEF} 12", ["12", " ", ALEF]),
        (f"{ALEF} Bo Li", ["Bo", " ", "Li", " ", ALEF]),
        (f"Bo {ALEF} 7 {BET}!", ["Bo", " ", BET, " ", "7", " ", ALEF, "!"]),
        (f"{BEH}\u0661\u0662…", ["…", "\u0661\u0662", BEH]),
        (f"{FROG}{ALEF}", [ALEF, FROG]),
    ],
)
def test_numbers_and_signs_take_their_places_among_both_directions(name, from_the_left):
    assert [run.text for run in scripts.runs(scripts.graphemes(name))] == from_the_left


@pytest.mark.parametrize(
    "name", ["Åse", "Александра", "Γιώργος", "Łucja Kędzia", "Áŋgir Čáhci", "Çağla İpek", "<b>{0}", "李"]
)
def test_a_name_that_fits_is_shown_whole(lettering, name):
    assert shown(lettering, f"{marked(name)} wins!") == f"{name} wins!"


def test_a_space_within_a_name_is_drawn(lettering):
    assert lettering.draw(Text(marked("Ж Ж"), 0, 0, 20)).width > lettering.draw(Text(marked("ЖЖ"), 0, 0, 20)).width + 5


@pytest.mark.parametrize(
    ("name", "instead"),
    [
        ("Nguyễn", "Nguyen"),
        ("Ada \U0001f984", "Ada"),
        ("\U0001d4d0da", "Ada"),
        ("李明", "Blue"),
        ("ปิ่น", "Blue"),  # its font is damaged
        ("\U0001f984", "Blue"),
        ("\u200d", "Blue"),
    ],
)
def test_with_no_font_for_it_a_player_is_still_told_apart(lettering, name, instead):
    assert shown(lettering, f"{marked(name, 2)} wins!") == f"{instead} wins!"


@pytest.mark.parametrize("letter", ["W", "Щ", "李", KA + VOWEL_I, f"{GIRL}{JOINER}{GIRL}"])
def test_a_long_name_is_cut_between_letters_as_late_as_can_be(lettering, letter):
    counts = []
    for width in range(210, 400, 4):
        name, rest = shown(lettering, f"{marked(letter * 30)} takes 4 cards", width).split("…")
        assert (name.replace(letter, ""), rest) == ("", " takes 4 cards")
        counts.append(name.count(letter))
    assert counts == sorted(counts) and set(counts) == set(range(counts[0], counts[-1] + 1)) and len(set(counts)) > 3


@pytest.mark.parametrize(("size", "is_cut"), [(14, False), (LARGE, True), (32, False)])
def test_a_text_shrinks_for_a_name_but_not_out_of_sight(lettering, size, is_cut):
    fit = lettering.fit(Text(f"{marked('Kristoffer')} wins!", 0, 0, size, width=6.5 * size))
    assert ("…" in fit.lines[0], fit.size == size) == (is_cut, is_cut)


def test_of_several_names_the_longest_give_way(lettering):
    names = DisplayTexts("en", {1: "Bo", 2: "W" * 30, 3: "M" * 30}).seats((1, 2, 3, 4))
    assert shown(lettering, names).replace("W", "").replace("M", "") == "Bo, …, … and Yellow"


def test_only_the_display_marks_names():
    assert Texts("en", WIDE).seat(1) == with_names(DisplayTexts("en", WIDE).seat(1)) == WIDE[1]
    assert DisplayTexts("nb", {1: "Bo"}).seat(2) == "Blå"


@given(st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=30))
@example("Z" + "\u0301" * 29)
@example("\u0301")
def test_any_name_leaves_its_sentence_whole(lettering, name):
    words = f"{marked(name)} takes 4 cards"
    assert shown(lettering, words, 220).endswith(" takes 4 cards")
    assert lettering.draw(Text(words, 0, 0, 20, width=220)).width <= 2 * 220 + 10


def test_other_fonts_are_not_looked_for_until_a_name_needs_them():
    check = f"""if True:
        import sys
        from pi_table.views.render.paint import render
        from pi_table.views.kit.scene import Scene, Text
        for name, is_foreign in ({marked("Bjørn " * 5)!a}, False), ({marked("Ж")!a}, True):
            render(Scene("#000000", (Text(name, 0, 0, 30),)))
            assert ("regex" in sys.modules) == is_foreign
    """
    subprocess.run([sys.executable, "-c", check], check=True)


def named(scene):
    return frozenset(shape for shape in scene.shapes if isinstance(shape, Text) and OPEN in shape.text)


@tour.at_every_picture
def note_widest_names(table, notes):
    """Each scene that names somebody in a new way, on every display and in every language."""
    player = DisplayTexts.player
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DisplayTexts, "player", lambda self, seat, name: player(self, seat, WIDE[seat]))
        if (texts := named(compose.frame(table.table).scene)) and texts not in notes:
            notes[texts] = {(size, scene) for (size, *_), scene in tour.on_every_display(table).items()}


@pytest.mark.parametrize("walk", [walk for walk in tour.WALKS if walk not in NOTHING_NEW])
def test_under_the_widest_names_every_text_fits_and_is_as_large(lettering, walk):
    scenes, faults = set().union(*tour.noted(walk, note_widest_names).values()), {}
    for size, scene in scenes:
        faults |= {text: misfit(text, scene.left, scene.right) for text in scene.shapes if isinstance(text, Text)}
        for text in named(scene):
            shown = "".join(lettering.fit(text).lines)
            if shown.count("…") + sum(map(shown.count, set(WIDE.values()))) < text.text.count(OPEN):
                faults[text] = "no room for the start of a name"
            if size == (800, 480) and text.size >= LARGE and not is_details(scene):
                faults[text] = faults[text] or (arcminutes(text, HDMI_MM) < LEAST and "too small")
    assert scenes
    assert {with_names(text.text): fault for text, fault in faults.items() if fault} == {}
