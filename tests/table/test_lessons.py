"""Teaching inside the first game, and the ladder. What a pupil makes of the lessons is in test_by_ear.py."""

import pytest

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.events import CardLaid, Verdict, Voided
from pi_table.games.tango.phases import Turn
from pi_table.storage.files import read_lines
from pi_table.table.record import Replay
from pi_table.table.requests import SetRules
from tests import tour
from tests.driver import CENTRE, Driver

MINUTE = 60 * SECOND


def newcomers(tmp_path, deck="cow-1 = 80", **options):
    table = Driver(tmp_path, toml=f"[tango]\ndeck = {{ {deck} }}")
    table.start(teach=True, **options)
    return table


def of(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def again(table, **options):
    table.hold(CENTRE, 10 * SECOND)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.start(teach=True, **options)


def test_nothing_is_lost_in_a_lesson_by_waiting_slapping_or_miscounting(tmp_path):
    table = newcomers(tmp_path, rules=["controls"])
    table.press(CENTRE)
    table.wait(MINUTE)
    table.press(1, 1, 2, 2, CENTRE)
    table.wait(SECOND)
    assert table.said == "Try again! One animal: tap your button once." and len(table.events) == 1
    table.press(2, CENTRE)
    assert [card.seat for card in table.events] == [1, 2]
    assert list(Replay(read_lines(table.record())).events()) == table.events


def test_a_hand_in_its_stride_does_not_dismiss_a_lesson_unseen(tmp_path):
    table = newcomers(tmp_path)
    table.press(CENTRE, CENTRE)
    assert table.game.lessons == ("lamp", "spiders.1", "call.cow", "lay")


def test_the_clock_is_slow_after_a_lesson_and_tightens_to_the_limit(tmp_path):
    table, limits = newcomers(tmp_path), []
    table.press(CENTRE, CENTRE, after_us=SECOND)
    for _ in range(20):
        table.press(CENTRE, after_us=SECOND)
        limits.append(table.game.phase.limit_us // MS)
    assert limits == sorted(limits, reverse=True) and (limits[0], limits[8], limits[16:]) == (4000, 3000, [2000] * 4)


def test_the_first_race_costs_nothing_and_sets_no_record_and_the_second_counts(tmp_path):
    table = newcomers(tmp_path, "tarantula = 10")
    table.press(CENTRE)
    table.press(1, after_us=0)  # a false start, in earnest
    table.press(2, after_us=9 * SECOND)
    table.wait(2 * SECOND)
    assert table.last(Voided).stacks == {1: 5, 2: 5} and table.table.scoreboard.totals.bests == {}
    assert table.said.startswith("Next time, the last to slap takes the cards.")
    table.press(CENTRE, 1, 2)
    table.wait(SECOND)
    assert table.said == "Blue You were last! So you take the cards. Hit the centre."


@pytest.mark.parametrize("deck", ["cow-1 = 10", "tarantula = 10"])
def test_a_lesson_that_nobody_answers_does_not_hold_the_game_up_or_keep_the_table_awake(tmp_path, deck):
    table = newcomers(tmp_path, deck)
    table.press(CENTRE)
    table.wait(11 * MINUTE)
    assert (table.screen, len(of(table, Voided)), of(table, Verdict)) == ("asleep", 1, [])


@pytest.mark.parametrize("cards", [0, 1])
def test_one_held_button_skips_all_the_lessons_and_the_slow_clock(tmp_path, cards):
    table = newcomers(tmp_path, "cow-1 = 9, cat-2 = 9, dog-0 = 9, goat-double = 9")
    table.press(*[CENTRE] * cards)
    assert "Know it? Hold" in table.words
    table.press(1, for_us=1600 * MS)
    assert "Know it?" not in table.words
    for _ in range(12):
        table.press(CENTRE, after_us=SECOND)
        assert (table.game.lessons, table.game.phase.limit_us) == ((), 2 * SECOND)
    table.save()
    resumed = Driver(tmp_path)
    resumed.choose("row.resume")
    assert resumed.game.untaught == table.game.untaught


def test_once_the_game_is_under_way_a_hold_in_a_lesson_is_a_challenge_as_it_says(tmp_path):
    table = newcomers(tmp_path)
    table.press(CENTRE, CENTRE, after_us=SECOND)
    table.wait(SECOND)
    assert table.said == "Orange If you hear a wrong call, hold your button."
    table.press(2, for_us=2 * SECOND)
    assert "Who was wrong?" in table.words
    table.wait(MINUTE)
    assert (table.game.lessons, of(table, Verdict)) == (("challenge",), []) and "tarantula" in table.game.untaught


def test_a_new_rule_is_skipped_at_the_start_too(tmp_path):
    table = newcomers(tmp_path, "donkey-0 = 30")
    table.press(1, for_us=1600 * MS)
    again(table, seats=(), rules=["donkey"])
    assert "Know it? Hold" in table.words
    table.press(1, for_us=1600 * MS)
    table.press(CENTRE)
    assert table.game.mid_round and not table.game.lessons


def test_a_slap_or_a_long_tap_skips_nothing(tmp_path):
    table = newcomers(tmp_path)
    table.press(1, 2, 2, for_us=1200 * MS)
    assert table.game.lessons == ("aim",)


def test_lessons_come_again_only_for_a_new_rule_or_a_new_player(tmp_path):
    table, taught = newcomers(tmp_path, "donkey-0 = 30"), []
    for change in {}, {"rules": ["donkey"]}, {}, {"seats": (3, 4)}, {}:
        table.press(CENTRE, after_us=SECOND)
        taught.append(table.game.lessons)
        table.press(1, for_us=1600 * MS * table.game.offers_to_skip or MS)
        tour.take_a_step(table)
        again(table, **{"seats": ()} | change)
    assert taught == [("lamp", "spiders.0", "lay"), (), ("donkey",), (), ("lamp", "spiders.0", "donkey", "lay")]


def test_epleslang_has_no_briefing_and_its_lessons_are_skipped_alike(table):
    table.start("epleslang", teach=True)
    table.wait(SECOND)
    assert "Steal the most apples!" in table.said and "To skip the lessons, hold" in table.said
    table.press(2, for_us=1600 * MS)
    assert (table.game.lesson, table.game.untaught) == (None, frozenset())
    assert Replay(read_lines(table.record())).game.untaught and table.recorded()[1].get("skip")


def test_epleslang_gives_a_lesson_that_never_came_up_in_the_next_game(table):
    table.start("epleslang", teach=True)
    table.press(CENTRE, after_us=SECOND)
    again(table, game="epleslang", seats=())
    assert table.game.lesson is None and "dog" in table.game.untaught


# The ladder


def test_each_rung_adds_one_rule_to_those_below(table):
    table.press(1, 2, CENTRE, CENTRE, 1, CENTRE)
    rungs = []
    for _ in range(7):
        table.wait(SECOND)
        options = table.table.plan.box.amendable(table.table.plan.setup())
        rungs.append((table.table.screen.rows()[0].value.rpartition(".")[2], options["controls"], options["expert"]))
        table.press(1)
    assert rungs == [
        ("calls", "centre", []),
        ("sides", "steps", []),
        ("donkey", "steps", ["donkey"]),
        ("dog", "steps", ["donkey", "dog"]),
        ("cow", "steps", ["donkey", "dog", "cow"]),
        ("parrot", "steps", ["donkey", "dog", "cow", "parrot"]),
        ("calls", "centre", []),
    ]


@pytest.fixture
def won(tmp_path):
    table = Driver(tmp_path, toml="[tango]\ndeck = { cow-1 = 6 }")
    table.start()
    while table.screen == "play":
        tour.take_a_step(table)
    return table


@pytest.mark.parametrize(("button", "controls"), [(CENTRE, "centre"), (2, "steps")])
def test_after_a_game_a_slap_takes_the_next_rung_and_the_centre_plays_the_same(won, button, controls):
    won.press(CENTRE, 5, after_us=3 * SECOND)
    assert "Count the sides" in won.words  # an empty seat has no say
    won.press(button)
    won.play()
    assert won.game.options.controls == controls


@pytest.mark.parametrize("rules", [{"parrot": True}, {"level": "parrot"}, {"printed": True}], ids=str)
def test_no_rung_is_offered_with_a_mix_at_the_top_or_with_the_printed_deck(won, rules):
    won.ask(SetRules("tango", rules))
    won.press(CENTRE, after_us=3 * SECOND)
    assert won.screen == "youngest"


def test_single_rules_show_as_a_mix_and_a_phone_changes_the_rung_in_one_notice(table):
    table.start(rules=["parrot"])
    assert table.table.settings.rules("tango")["level"].value == "own"
    table.ask(SetRules("tango", {"level": "dog"}))
    table.wait(7 * SECOND)
    assert "Add the dog" in table.words
    table.press(CENTRE)
    tour.lay_until(table, Turn)
    assert (table.game.options.expert, len(of(table, CardLaid))) == (("donkey", "dog"), 1)
