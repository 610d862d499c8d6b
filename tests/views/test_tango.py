"""What the players can and can't tell from the table."""

import pytest

from pi_table.games.inputs import MS, SEATS, SECOND, Button
from pi_table.games.tango.options import Options
from pi_table.games.tango.practice import Explain, Practice
from pi_table.views import tango
from pi_table.views.kit.frame import Glow, ViewContext
from pi_table.views.kit.scene import Picture, Text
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
def test_a_turn_shows_the_card_with_no_other_creature_and_no_word(card, expected):
    table = Playing({2: f"{card} +", 4: "+"})
    table.lead()
    frame = shown(table)
    assert (pictures(frame), words(frame)) == (expected, ["3", "3"])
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
    owed = {"voff voff", "mø, mø"}
    assert not owed & set(words(shown(table, PAUSE, "nb", slapped_at=table.us)))
    assert owed <= set(words(details(table, "nb"))) and owed <= set(words(shown(table, PAUSE, "nb", upright=True)))
    assert {shape.angle for shape in details(table, seat=4).scene.shapes if isinstance(shape, Text)} == {180}


def test_owning_up_shows_a_countdown_but_a_short_slap_does_not():
    table = Playing({1: "dog-1 +", 3: "+"})
    table.lead()
    table.press(3)
    table.down(1, 2 * SECOND)
    assert ["My mistake!" in words(shown(table, ms * MS)) for ms in (100, 500)] == [False, True]


@pytest.mark.parametrize(("language", "limit"), [("en", "3.5 seconds"), ("nb", "3,5 sekunder")])
def test_the_practice_tells_this_table_s_own_time_limit(language, limit):
    practice = Practice((1, 2), (), Options(limit_ms=3500))
    practice.step = Explain("done")
    assert limit in " ".join(words(tango.show(practice, ViewContext(0, Texts(language)))))
