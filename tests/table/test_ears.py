"""A challenge at the whole table, and when the table listens."""

from random import Random

import pytest
from msgspec.structs import replace

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.cards import ANIMALS
from pi_table.games.tango.events import Challenged, Settled, Verdict
from pi_table.games.tango.phases import Stopped, Turn
from pi_table.storage.files import read_lines
from pi_table.table.messages import CallLearned, JudgeTurn, LearnCall, Listen
from pi_table.table.record import Replay
from pi_table.views import compose
from pi_table.views.kit import tunes
from pi_table.views.kit.scene import Picture
from pi_table.views.tango import sounds
from tests import tour
from tests.challenge_tour import until_settled
from tests.driver import CENTRE, Driver
from tests.listening import PretendEars

ALIKE = CallLearned(True, (("goat", "parrot"),))


@pytest.fixture
def table(tmp_path):
    return Driver(tmp_path, toml="[tango]\ndeck = { cow-1 = 40 }")


def shows_microphone(table):
    return any(
        isinstance(each, Picture) and each.name == "microphone" and each.y < 20 for each in table.frame.scene.shapes
    )


def rows(table):
    return [row.label for row in table.table.screen.rows()]


def test_no_view_can_play_music_while_the_table_listens_for_a_call(table, mocker):
    frame = compose.frame
    mocker.patch.object(compose, "frame", lambda table: replace(frame(table), music=tunes.TANGO))
    ears = PretendEars(table)
    table.start(seats=(1, 2))
    assert table.frame.music and shows_microphone(table)
    ears.open_the_lesson()
    assert not table.frame.music
    table.press(CENTRE)
    assert table.frame.music
    table.press(CENTRE)
    assert table.frame.mid_round and not table.frame.music
    ears.pull()
    assert table.frame.mid_round and table.frame.music


def test_a_rightful_objector_hears_no_losing_jingle_and_what_was_owed_is_shown_and_said(table):
    table.start(seats=(1, 2, 3))
    cues = set()
    table.on_frame = lambda table: cues.add(table.frame.cue and table.frame.cue.tune)
    table.press(CENTRE, CENTRE)
    table.hold(1)
    table.wait(SECOND)
    assert table.said == "Who was wrong? Slap!"
    assert "moo" in table.words and table.lamps == {1, 2, 3} and sounds.TAKES not in cues
    table.press(2)
    table.wait(2500 * MS)
    assert table.said == "Blue How honest!"


def test_a_challenger_who_keeps_holding_after_a_verdict_has_no_stuck_button(table):
    table.start()
    table.press(CENTRE, CENTRE)
    table.edge(1, True, 3 * SECOND)
    table.press(2, after_us=2 * SECOND)
    table.wait(2 * SECOND)
    assert (table.screen, table.last(Verdict).reason) == ("play", "owned_up")


def test_help_is_not_offered_while_there_is_time_to_object(table):
    table.start()
    while not table.table.dealer.struggler():
        table.press(CENTRE, after_us=tour.REST)
        table.wait_until(lambda: not table.game.mid_round)
    table.press(CENTRE, after_us=SECOND)
    assert table.screen == "play"
    table.press(CENTRE, after_us=SECOND)
    assert table.screen == "help"


def test_a_robots_wrong_call_is_heard_and_shown_and_can_be_caught(table):
    table.table.settings.choose(robots="easy")
    table.start(seats=(1,))
    while not getattr(table.game.phase, "miscall", None):
        tour.decline_help(table)
        table.wait(100 * MS)
        if 1 in table.lamps and CENTRE in table.lamps:
            table.press(CENTRE)
    said = table.game.phase.miscall
    table.wait(200 * MS)
    assert table.frame.speech.lines == tuple(f"tango:robot.{animal}" for animal in said)
    assert "moo" not in table.words.split(" | ")
    table.hold(1, 0)
    until_settled(table)
    assert (table.last(Settled).outcome, table.last(Verdict).takers) == ("wrong_call", (3,))


def test_a_microphone_is_left_shut_until_somebody_switches_the_ears_on(table):
    ears = PretendEars(table, "off")
    ears.start()
    table.press(CENTRE)
    assert ears.asked == [] and not shows_microphone(table)
    table.hold(CENTRE, 6 * SECOND)
    assert "row.calls" not in rows(table)
    table.choose("row.settings")
    table.choose("row.ears")
    assert ears.asked == [] and Driver(table.record().parents[1]).table.settings.preferences.ears == "on"


def test_the_ears_are_not_offered_without_a_microphone(table):
    table.table.settings.choose(ears="strict")
    table.start()
    table.hold(CENTRE)
    table.choose("row.settings")
    assert "row.ears" not in rows(table)


def test_it_listens_only_to_tango_and_to_its_calls_and_shows_it(table):
    ears, seen = PretendEars(table), []

    def look():
        table.wait(300 * MS)
        seen.append((table.screen, any(each.on for each in ears.of(Listen)[-1:]), shows_microphone(table)))

    table.press(1, 2)
    look()
    table.start(seats=())
    ears.open_the_lesson()
    for buttons in [], [CENTRE, CENTRE]:
        table.press(*buttons)
        look()
    table.hold(CENTRE, 6 * SECOND)
    look()
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.start("epleslang", seats=(3, 4))
    look()
    assert [screen for screen, _, _ in seen] == ["join", "calls", "play", "menu", "play"]
    assert [on for _, on, _ in seen] == [shown for _, _, shown in seen] == [False, True, True, False, False]


def test_each_call_is_learned_twice_from_the_span_of_a_hold(table):
    ears = PretendEars(table)
    ears.start(taught=(2,))
    takes = ears.of(LearnCall)
    assert [(each.call, each.take) for each in takes] == [(call, take) for take in (0, 1) for call in ANIMALS]
    assert {(each.voice, each.span[1] - each.span[0]) for each in takes} == {(1, 700 * MS)}


def test_a_slap_is_no_take_and_one_that_was_not_heard_is_asked_for_again(table):
    ears = PretendEars(table)
    table.start()
    ears.open_the_lesson()
    table.press(1, 1, 2)
    table.wait(6 * SECOND)
    assert table.said.startswith("Hold your button down") and not ears.of(LearnCall)
    ears.answers = [CallLearned(is_usable=False)]
    ears.call(1)
    table.wait(SECOND)
    assert table.said == "I didn’t hear that. Once more, please. The dog says: Woof woof!"


def test_two_calls_that_are_alike_are_named_and_asked_for_again_once(table):
    ears = PretendEars(table)
    table.start()
    ears.open_the_lesson()
    table.press(1)
    ears.answers = [ALIKE] * 16
    ears.call(1, 12)
    table.wait(SECOND)
    assert table.said.startswith("Maa! Arrh! Those two sound alike.")
    ears.call(1, 4)
    table.wait(SECOND)
    assert [each.call for each in ears.of(LearnCall)[12:]] == ["goat", "parrot"] * 2
    assert "still sound alike" in table.said and "“maa” and “arrh”" in table.words


@pytest.mark.parametrize(("takes", "voices"), [(5, set()), (6, {1})])
def test_a_player_who_stops_early_is_known_only_with_a_take_of_each_call(table, takes, voices):
    ears = PretendEars(table)
    table.start()
    ears.open_the_lesson()
    table.press(1)
    ears.call(1, takes)
    table.press(CENTRE)
    assert (table.screen, ears.of(Listen)[-1].voices) == ("calls", voices)


def test_a_voice_is_forgotten_when_its_player_leaves_and_all_when_the_ears_go_off(table):
    ears = PretendEars(table)
    ears.start(seats=(1, 2, 3))
    table.hold(CENTRE, 6 * SECOND)
    table.choose("row.leaving")
    table.press(2, CENTRE)
    assert ears.of(Listen)[-1].voices == {1, 3}
    table.table.settings.choose(ears="off")
    table.post()
    assert ears.asked[-1] == Listen(False, frozenset())


def test_only_the_turns_of_those_who_taught_it_are_judged_each_once(table):
    ears = PretendEars(table)
    ears.start(taught=(2,))
    revealed_at = table.now - 30 * MS
    table.press(*[CENTRE] * 4, after_us=SECOND)
    assert [(each.turn, each.owed) for each in ears.of(JudgeTurn)] == [(1, ("cow",)), (3, ("cow",))]
    assert ears.of(JudgeTurn)[0].span == (revealed_at + 250 * MS, revealed_at + 1280 * MS)


@pytest.mark.parametrize("rules", [(), ("printed",)])
def test_a_challenge_replays_the_last_turns_with_nobody_taught(table, rules):
    ears = PretendEars(table)
    ears.start(taught=(), rules=rules)
    revealed_at = table.now - 30 * MS
    table.press(CENTRE, after_us=SECOND)
    table.hold(2)
    table.wait(300 * MS)
    start, end = table.frame.speech.replay
    assert start == revealed_at and revealed_at + 1500 * MS < end < revealed_at + 2 * SECOND


def test_a_microphone_that_is_pulled_changes_nothing_but_the_settling(table):
    ears = PretendEars(table)
    ears.start(seats=(1, 2, 3))
    ears.pull()
    table.press(CENTRE)
    table.hold(1)
    table.wait(SECOND)
    assert table.frame.speech.replay is None and not shows_microphone(table)
    table.press(2)
    until_settled(table)
    assert table.last(Settled).judge == "player" and not ears.of(JudgeTurn)


def test_the_calls_screen_goes_on_if_the_microphone_is_pulled(table):
    ears = PretendEars(table)
    table.start()
    ears.open_the_lesson()
    table.press(1)
    ears.pull()
    assert table.screen == "play" and ears.asked[-1] == Listen(False, frozenset())


def test_the_lesson_is_offered_between_games_once_and_never_before_the_first(table):
    PretendEars(table)
    table.table.settings.choose(rules={"tango.length": "short"})
    screens = []
    table.on_frame = lambda table: table.screen in screens[-1:] or screens.append(table.screen)
    table.start()
    for _ in range(2):
        tour.play_out(table, Random(1))
        table.play()
        table.press(*[CENTRE] * (table.screen == "calls"))
        table.play()
    assert [each for each in screens if each in ("calls", "over")] == ["over", "calls", "over"]


def test_a_power_cut_in_a_challenge_voids_the_round_and_no_old_turn_is_judged(table):
    PretendEars(table).start()
    table.press(CENTRE)
    table.hold(1)
    table.save()
    again = Driver(table.folder)
    ears = PretendEars(again)
    again.choose("row.resume")
    assert (again.game.counts, again.game.mid_round, ears.of(JudgeTurn)) == ({1: 20, 2: 20}, False, [])


def play_wildly(table, ears, seats, rng, presses):
    for _ in range(presses):
        tour.decline_help(table)
        if table.screen != "play":
            return
        ears.opinions = [rng.choice(["right", "right", "wrong", "suspect", "unsure"])]
        if isinstance(turn := table.game.phase, Turn) and table.game.options.controls == "steps":
            table.press(*[turn.owed.seat] * turn.owed.steps, after_us=50 * MS)
        if rng.random() < (0.2 if isinstance(table.game.phase, Stopped) else 0.8):
            table.press(CENTRE, after_us=rng.randrange(300 * MS, 1500 * MS))
        else:
            table.press(rng.choice(seats), after_us=rng.randrange(3 * SECOND), for_us=rng.choice([50, 2100]) * MS)


@pytest.mark.parametrize(
    ("seats", "bots", "rules", "mode"),
    [
        ((1, 2), (), (), "on"),
        ((1, 2), (4,), (), "strict"),
        ((1, 2, 3, 4), (), ("controls",), "strict"),
        ((1, 2, 3, 4, 5), (), ("parrot",), "off"),
        ((1, 2, 3), (), ("printed",), "on"),
    ],
)
def test_a_live_game_equals_its_replay(tmp_path, seats, bots, rules, mode):
    table = Driver(tmp_path)
    ears = PretendEars(table, mode)
    ears.start(seats, bots=bots, rules=rules)
    play_wildly(table, ears, seats, Random(1), 250)
    assert sum(isinstance(event, Challenged) for event in table.events) > 3
    assert list(Replay(read_lines(table.record())).events()) == table.events
