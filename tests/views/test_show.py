"""The show at its full rate: what each moment tells, and that none gets in the way of play."""

from itertools import pairwise
from random import Random

import pytest

from pi_table.devices.wiring import Leds
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.games.tango.phases import Race, Turn
from pi_table.table.equipment import DisplaySize
from pi_table.views import compose
from pi_table.views.kit import tunes
from pi_table.views.kit.scene import Picture, Rect, Text
from pi_table.views.kit.style import SEAT_COLOURS
from pi_table.views.render import leds
from pi_table.views.tango import sounds
from tests import tour
from tests.driver import CENTRE, Driver
from tests.views.test_flashes import MOST_CHANGES, most_changes_in_a_second

TV, FLAT, SMALL = ((1920, 1080), True), ((800, 480), False), ((320, 240), False)
ANIMALS_ONLY = "[tango]\ndeck = { cow-1 = 30, cat-2 = 30, goat-0 = 30, dog-double = 30 }"
TARANTULAS = "[tango]\ndeck = { tarantula = 30, cow-1 = 30 }"


def table_with(folder, display=TV, toml="", **preferences):
    table = Driver(folder, seed=3, toml=toml)
    table.table.settings.choose(upright=display[1], brightness=5, **preferences)
    table.post(DisplaySize(display[0]))
    return table


def film(table, us):
    """Each frame, and its time from now."""
    began, frames = table.now, [(0, table.frame)]
    before, table.on_frame = table.on_frame, lambda table: frames.append((table.now - began, table.frame))
    table.wait(us)
    table.on_frame = before
    return frames


def too_slow_after(table, cards):
    table.wait_until(lambda: CENTRE in table.lamps)
    table.press(*[CENTRE] * cards)
    table.wait_until(lambda: table.game.verdict)


def race(table, times):
    """Each seat's, in the order of the slaps."""
    tour.lay_until(table, Race)
    since = table.now
    for seat, us in times.items():
        table.edge(seat, True, since + us - table.now)
    table.wait_until(lambda: table.game.verdict)
    for seat in times:
        table.edge(seat, False)


def pictures(frame, name):
    return [shape for shape in frame.scene.shapes if isinstance(shape, Picture) and shape.name.startswith(name)]


def words(frame):
    return [shape.text for shape in frame.scene.shapes if isinstance(shape, Text)]


def _lobby(table):
    frames = film(table, 4500 * MS)
    table.press(1, 3)
    return [frames, film(table, 4500 * MS)]


def _piles(table):
    table.start(seats=SEATS)
    for cards in 3, 9, 19, 30:
        too_slow_after(table, cards)
        yield film(table, 3 * SECOND)


def _races(table):
    table.start(seats=SEATS)
    for gaps in (0, 60, 120, 180, 260), (0, 20, 40, 60, 80), (0, 1, 2, 3, 4), (-90, 0, 100, 200, 201):
        race(table, {seat: (300 + gap) * MS for seat, gap in zip((3, 1, 5, 4, 2), gaps, strict=True)})
        yield film(table, 4 * SECOND)


def _ending(table):
    table.table.equipment.take(DisplaySize(table.table.equipment.display.size, fps=1))
    table.start(seats=(1, 2, 4), rules=["length"])
    tour.play_out(table, Random(1))
    table.post(DisplaySize(table.table.equipment.display.size))
    yield film(table, 4500 * MS)
    table.press(CENTRE, for_us=1200 * MS)
    table.choose("row.tonight")
    table.press(1, 1, CENTRE)
    yield film(table, 4500 * MS)
    while table.table.screen.has_more:
        table.press(CENTRE, after_us=1100 * MS)
    yield film(table, 4500 * MS)


MOMENTS = {_lobby: "", _piles: ANIMALS_ONLY, _races: TARANTULAS, _ending: ""}


@pytest.mark.parametrize("display", [TV, FLAT, SMALL])
@pytest.mark.parametrize("moment", MOMENTS)
def test_each_moment_moves_at_30_frames_a_second_and_none_flashes(tmp_path, moment, display):
    for frames in moment(table_with(tmp_path, display, MOMENTS[moment])):
        assert len({frame.scene for us, frame in frames if 190 * MS <= us < 490 * MS}) >= 9
        assert most_changes_in_a_second(frames) <= MOST_CHANGES


@pytest.mark.parametrize("moment", MOMENTS)
def test_in_calm_mode_nothing_moves(tmp_path, moment):
    for frames in moment(table_with(tmp_path, TV, MOMENTS[moment], calm=True)):
        assert len({frame.scene for _, frame in frames}) <= 4  # the finish, the news, its hints, and the details
        assert len({frame.lights.kicks for _, frame in frames}) == 1


@pytest.mark.parametrize("display", [TV, SMALL])
def test_nor_does_joining_flash_when_a_child_hammers_for_new_pictures(tmp_path, display):
    table, frames = table_with(tmp_path, display), []
    table.press(1)
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    for gap_ms in range(0, 300, 10):
        table.press(1, 1, after_us=gap_ms * MS)
    assert len({each for _, frame in frames for each in pictures(frame, "people/")}) > 5
    assert most_changes_in_a_second(frames) <= MOST_CHANGES


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("display", [TV, FLAT])
def test_nor_does_a_verdict_that_everybody_drums_on(tmp_path, display, seed):
    table, rng, frames = table_with(tmp_path, display, TARANTULAS), Random(seed), []
    table.start(seats=SEATS)
    race(table, {1: 300_000, 2: 350_000, 3: 400_000, 4: 410_000, 5: 411_000})
    table.on_frame = lambda table: frames.append((table.now, table.frame))
    for _ in range(20):
        table.press(rng.choice(SEATS), after_us=rng.randrange(10, 150) * MS, for_us=rng.choice((40, 300, 500)) * MS)
    assert most_changes_in_a_second(frames) <= MOST_CHANGES


def test_a_frame_depends_on_the_time_and_not_on_the_frames_before_it(tmp_path):
    tables = [table_with(tmp_path, TV, ANIMALS_ONLY) for _ in range(2)]
    for table in tables:
        table.start(seats=SEATS)
        too_slow_after(table, 16)
    steady, stalled = tables
    steady.wait(700 * MS)
    stalled.now += 700 * MS
    for table in tables:
        table.post()
    assert pictures(steady.frame, "tango/card") and steady.frame.scene == stalled.frame.scene


def test_with_no_display_the_legs_still_dance_and_the_loop_seldom_wakes(table):
    frames = film(table, 4 * SECOND)
    legs = {tuple(leds.pixels(frame.lights, Leds())[led] for leg in Leds().legs for led in leg) for _, frame in frames}
    assert len(legs) == 3 and len(frames) <= 20


@pytest.mark.parametrize("display", [TV, FLAT])
def test_the_pile_grows_with_each_card_and_nothing_but_the_time_changes_while_one_is_up(tmp_path, display):
    table, heights = table_with(tmp_path, display, ANIMALS_ONLY), []
    table.start(seats=SEATS)
    for cards in range(1, 9):
        table.press(CENTRE)
        assert str(cards) in words(table.frame)
        heights.append(pictures(table.frame, "host/")[0].y)
    assert heights == sorted(set(heights), reverse=True)
    frames = [frame for _, frame in film(table, 1800 * MS)]
    changing = {shape for one, other in pairwise(frames) for shape in set(one.scene.shapes) ^ set(other.scene.shapes)}
    assert changing and {(type(shape), shape.y) for shape in changing} == {(Rect, 12)}
    assert {frame.music for frame in frames} == {None}


@pytest.mark.parametrize("display", [TV, FLAT])
def test_the_cards_fly_to_the_taker_whose_count_grows_as_they_land_within_two_seconds(tmp_path, display):
    table = table_with(tmp_path, display, ANIMALS_ONLY)
    table.start(seats=SEATS)
    too_slow_after(table, 32)
    frames, taken = film(table, 2 * SECOND), table.game.counts[table.game.taker]
    assert "Too slow!" in words(frames[0][1]) and str(taken - 32) in words(frames[0][1])
    last = frames[-1][1]
    assert {"+32", str(taken)} <= set(words(last)) and [each.name for each in pictures(last, "tango/card")] in (
        [],
        ["tango/cards"],
    )
    (count,) = (shape for shape in last.scene.shapes if getattr(shape, "text", "") == str(taken))
    landing = [card for _, frame in frames for card in pictures(frame, "tango/card") if card.name == "tango/card"][-1]
    assert abs(landing.x - count.x) < 40 and abs(landing.y - count.y) < 50
    assert last.music == tunes.TANGO


def test_a_big_pile_is_a_bigger_event(tmp_path):
    table, seen = table_with(tmp_path, TV, ANIMALS_ONLY), {}
    table.start(seats=SEATS)
    for cards in 4, 30:
        too_slow_after(table, cards)
        frames = [frame for _, frame in film(table, 2 * SECOND)]
        seen[cards] = (
            frames[0].cue.tune,
            "Shall we dance?" in table.said,
            max(len(pictures(each, "tango/card")) for each in frames) > 6,
        )
    assert seen == {4: (sounds.TAKES, False, False), 30: (sounds.TAKES_MANY, True, True)}


def test_the_centre_cuts_the_dance_short(tmp_path):
    table = table_with(tmp_path, TV, ANIMALS_ONLY)
    table.start(seats=SEATS)
    too_slow_after(table, 30)
    table.wait(1510 * MS)
    assert table.frame.again_at - table.now < 40 * MS
    table.press(CENTRE, after_us=0)
    assert isinstance(table.game.phase, Turn) and not pictures(table.frame, "tango/card")


def test_nothing_between_rounds_depends_on_the_next_card(tmp_path):
    films = []
    for card in "tarantula", "dog-1":
        table = table_with(tmp_path, TV, ANIMALS_ONLY)
        table.start(seats=SEATS)
        too_slow_after(table, 5)
        table.game._hands[table.game.leader][0] = type(table.game.pile[0].card).named(card)
        films.append((film(table, 3 * SECOND), compose.next_reveal(table.table)))
    assert films[0][0] == films[1][0] and films[0][1] != films[1][1]


def test_a_last_card_is_announced(tmp_path):
    table = table_with(tmp_path, TV, "[tango]\ndeck = { cow-1 = 6 }")
    table.start()
    table.press(CENTRE, CENTRE)
    assert "One left!" not in words(table.frame)
    table.press(CENTRE)
    assert (
        "One left!" in words(table.frame) and table.frame.cue.tune == sounds.ONE_LEFT and pictures(table.frame, "burst")
    )


def landings(frames):
    """The seats in the order in which their hands come to rest."""
    seats = {colour: seat for seat, colour in SEAT_COLOURS.items()}
    hands = [(us, hand) for us, frame in frames for hand in pictures(frame, "hand")]
    lowest = max(hand.y for _, hand in hands)
    return {seats[hand.tint]: us for us, hand in reversed(hands) if hand.y == lowest}


@pytest.mark.parametrize(
    ("gap_us", "told", "title"), [(180, "180 µs", True), (12_000, "12 ms", True), (90_000, "90 ms", False)]
)
def test_the_hands_come_down_in_their_order_and_nobody_is_named_before_the_last(tmp_path, gap_us, told, title):
    table = table_with(tmp_path, TV, TARANTULAS)
    table.start(seats=SEATS)
    race(table, {3: 300_000, 1: 301_000, 5: 420_000, 4: 460_000, 2: 460_000 + gap_us})
    frames = film(table, 2 * SECOND)
    landed = landings(frames)
    assert sorted(landed, key=landed.get) == [3, 1, 5, 4, 2] and landed[4] < landed[2]
    assert ("Photo finish!" in words(frames[0][1])) == title
    before = [frame for us, frame in frames if us < landed[2]]
    assert {word for frame in before for word in words(frame)} <= {"Photo finish!", *map(str, SEATS)}
    assert not any(frame.speech and frame.speech.lines[0] == "seat.2" for frame in before)
    assert not before[-1].lights.lamps
    assert f"Last by {told}" in words(next(frame for us, frame in frames if us == landed[2]))
    assert "Slowest!" in words(next(frame for us, frame in frames if us >= landed[2] + 300 * MS))


def test_the_closer_a_race_the_longer_its_finish(tmp_path):
    table, lengths = table_with(tmp_path, TV, TARANTULAS), []
    table.start()
    for gap_us in 900, 12_000, 90_000:
        race(table, {1: 300_000, 2: 300_000 + gap_us})
        lengths.append(landings(film(table, 2 * SECOND))[2])
    assert lengths == sorted(set(lengths), reverse=True)


def test_a_head_start_counts_in_the_order_and_is_marked(tmp_path):
    table = table_with(tmp_path, TV, TARANTULAS)
    table.give_handicap(2, head_start_ms=100)
    table.start()
    race(table, {1: 300_000, 2: 350_000})
    frames = film(table, 2 * SECOND)
    assert landings(frames)[2] < landings(frames)[1] and pictures(frames[0][1], "heart")


def test_a_record_is_celebrated_when_it_is_set_but_not_when_there_was_none_to_beat(tmp_path):
    table, told = table_with(tmp_path, TV, TARANTULAS), []
    table.start()
    for first, second in (400, 480), (350, 440), (360, 450), (380, 440):
        race(table, {1: first * MS, 2: second * MS})
        is_record = "A new record!" in words(table.frame)
        assert (table.frame.cue is not None and table.frame.cue.tune == sounds.RECORD) == is_record
        told.append(words(table.frame)[-1].partition(":")[0] if is_record else None)
        table.wait(2 * SECOND)
        assert table.said.startswith("A new record!") == is_record
    assert told == [None, "Fastest slap", None, "Closest race"]


@pytest.mark.parametrize("display", [TV, FLAT])
def test_no_card_has_a_seats_colour(tmp_path, display):
    table = table_with(tmp_path, display)
    table.start(seats=SEATS)
    grounds, glows = set(), set()
    for _ in range(30):
        tour.lay_until(table, Turn)
        scene = table.frame.scene
        grounds |= {
            scene.background,
            *(each.colour for each in scene.shapes if isinstance(each, Rect) and each.width > 99),
        }
        glows |= {glow.colour for glow in (*table.frame.lights.sides, table.frame.lights.legs)}
        table.press(CENTRE)
    assert len(grounds) <= 5 and (grounds | glows).isdisjoint(SEAT_COLOURS.values())


def test_a_game_ends_with_everybody_on_the_step_of_their_place(table):
    table.start(seats=(1, 2, 4), rules=["length"])
    tour.play_out(table, Random(1))
    table.wait(SECOND)
    places, shown = table.table.screen.places, table.frame
    steps = [each for each in shown.scene.shapes if isinstance(each, Text) and each.text.endswith(".")]
    assert [step.text for step in steps] == [f"{place}." for place, _ in places] and pictures(shown, "host/")
    names = table.table.people.names
    standing = [each.name for each in sorted(pictures(shown, "people/"), key=lambda each: each.x)]
    assert standing in (order := [f"people/{names.somebody(player).picture}" for _, player in places], order[::-1])
