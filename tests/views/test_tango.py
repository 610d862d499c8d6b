"""What the players can and can't tell from the table."""

import pytest

from pi_table.games.inputs import MS, SEATS, SECOND, Button
from pi_table.views import tango
from pi_table.views.kit.frame import Glow, ViewContext
from pi_table.views.kit.scene import Picture, Ring, Text
from pi_table.views.kit.style import GOLD
from pi_table.views.kit.texts import Texts
from tests.games.tango.playing import PAUSE, Playing


def shown(table, after_us=0, language="en", **circumstances):
    return tango.show(table.game, ViewContext(table.us + after_us, Texts(language), **circumstances))


def details(table, language="en", seat=1):
    return shown(table, PAUSE, language, reader=seat, slapped_at=table.us + PAUSE)


def words(frame):
    return [shape.text for shape in frame.scene.shapes if isinstance(shape, Text)]


def pictures(frame):
    return [shape.name.removeprefix("tango/") for shape in frame.scene.shapes if isinstance(shape, Picture)]


def test_nothing_gives_the_next_card_away():
    harmless, tarantula = (Playing({1: "cat-1 +", 2: f"{card} +"}) for card in ("dog-0", "tarantula"))
    for table in (harmless, tarantula):
        table.lead()
    assert all(shown(harmless, ms * MS) == shown(tarantula, ms * MS) for ms in range(0, 2000, 50))


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("cow-0", ["cow"]),
        ("cow-1", ["cow", "spider"]),
        ("cow-2", ["cow", "spider", "spider"]),
        ("cow-double", ["cow", "cow"]),
    ],
)
def test_a_turn_shows_the_card_with_no_word_and_no_other_creature_but_her_face(card, expected):
    table = Playing({2: f"{card} +", 4: "+"})
    table.lead()
    frame = shown(table)
    assert (pictures(frame), words(frame)) == (["host/peek", "layer", *expected], ["1", "3", "3"])
    assert [side for side, glow in zip(SEATS, frame.lights.sides, strict=True) if glow != Glow()] == [2]


@pytest.mark.parametrize(
    ("options", "lit"),
    [
        ({}, True),
        ({"expert": ["dog"]}, False),
        ({"expert": ["cow"]}, False),
        ({"expert": ["dog"], "dog_reverses_turns": False}, True),
    ],
)
def test_the_due_lamp_is_lit_unless_that_is_the_puzzle(options, lit):
    table = Playing({1: "cat-0 +", 2: "+", 3: "+"}, **options)
    table.lead()
    assert shown(table).lights.lamps - {Button.CENTRE} == ({Button.SEAT2} if lit else set())


def test_the_legs_run_out_with_the_time_and_the_tarantula_is_red_on_every_side():
    table = Playing({1: "tarantula +", 2: "+"})
    table.lead()
    assert [shown(table, ms * MS).lights.legs.fill for ms in (0, 1000, 1999)] == [1, 0.5, 0.125]
    assert set(shown(table).lights.sides) == {Glow("#FF0000")}


@pytest.mark.parametrize(
    ("gap_us", "expected"),
    [
        (180, {"231.000 ms", "231.180 ms", "Slowest! Last by 180 µs"}),
        (42_000, {"231 ms", "273 ms", "Slowest! Last by 42 ms"}),
    ],
)
def test_a_race_shows_every_time_as_finely_as_it_was_decided(gap_us, expected):
    table = Playing({1: "tarantula +", 2: "+"})
    table.lead()
    table.press(2, after_us=231_000)
    table.press(1, after_us=gap_us)
    assert expected <= set(words(details(table)))


def test_a_verdict_faces_the_taker_and_a_slap_asks_what_was_owed():
    table = Playing({1: "dog-1 +", 3: "cow-2 +"})
    table.lead()
    table.lay()
    table.press(3)
    assert {shape.angle for shape in shown(table).scene.shapes if isinstance(shape, Text)} == {144}
    owed = {"voff voff", "mø mø, mø mø"}
    assert not owed & set(words(shown(table, PAUSE, "nb", slapped_at=table.us)))
    assert owed <= set(words(details(table, "nb")))
    assert [owed <= set(words(shown(table, us, "nb", upright=True))) for us in (PAUSE, 2 * PAUSE)] == [False, True]
    assert {shape.angle for shape in details(table, seat=4).scene.shapes if isinstance(shape, Text)} == {180}


def rings(frame):
    return [shape.fraction for shape in frame.scene.shapes if isinstance(shape, Ring) and shape.colour == GOLD]


def test_a_stop_fills_a_ring_from_the_press_and_shows_the_stops_that_are_left():
    table = Playing({1: "dog-1 +", 3: "+"})
    table.lead()
    table.down(1)
    filled = [share for ms in (0, 500, 990) for share in rings(shown(table, ms * MS))]
    assert filled == pytest.approx([0.07, 0.5, 1], abs=0.05) and pictures(shown(table)).count("stop") == 2
    table.wait(5100 * MS)
    assert "1 stop left" in words(shown(table)) and pictures(shown(table)).count("stop") == 1


def test_a_press_in_a_rest_has_a_ring_only_once_it_is_more_than_a_slap():
    table = Playing({1: "dog-1 +", 3: "+"})
    table.lead()
    table.press(1)
    table.down(3, 2 * SECOND)
    assert ["Stop!" in words(shown(table, ms * MS)) for ms in (100, 500)] == [False, True]


def test_the_question_shows_each_card_with_who_owed_what_and_invites_no_slap_in_its_first_moment():
    table = Playing({1: "dog-1 +", 2: "cow-2 +", 3: "cat-0 +"})
    table.lead()
    table.lay(2)
    table.hold(2)
    assert words(shown(table)) == ["Who was wrong?", "woof woof", "2", "moo, moo", "3", "silence", "1"]
    assert (shown(table).lights.lamps, len(shown(table, 600 * MS).lights.lamps)) == (set(), 3)
    assert words(shown(table, 600 * MS))[-2:] == ["Slap!", "Nobody"]


def test_the_due_players_tap_points_to_the_centre():
    table = Playing({1: "dog-1 +", 3: "+"})
    table.lead()
    table.press(3)
    assert "Centre!" in words(shown(table)) and Button.CENTRE in shown(table).lights.lamps


def test_after_a_cow_the_next_player_who_taps_is_told_at_once_that_it_is_not_their_turn():
    table = Playing({1: "cow-1 +", 3: "+"}, expert=["cow"], controls="steps")
    table.lead()
    table.press(3)
    assert "Not your turn!" in words(shown(table)) and shown(table).speech.lines[1] == "tango:reason.out_of_turn"


def test_with_the_printed_deck_the_table_says_who_did_not_slap_and_asks_who_has_won():
    table = Playing({1: "", 2: ""}, printed=True)
    table.lead()
    table.press(1)
    table.wait(2001 * MS)
    assert words(shown(table, PAUSE))[:2] == ["2", "No slap!"] and "Slap: undo" in words(shown(table, PAUSE))
    table.lead()
    table.wait(2001 * MS)
    assert {"Has somebody won?", "I won!"} <= set(words(shown(table, PAUSE)))
