"""The ears between a microphone and the table, with their real threads and the real recogniser."""

import queue
import resource
import subprocess
import sys

import pytest

from pi_table.app.ears import Ears
from pi_table.app.ears.recorder import MUTED
from pi_table.app.health import Use
from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.events import Challenged
from pi_table.hearing import Caller
from pi_table.table.equipment import Microphone
from pi_table.table.messages import CallLearned, JudgeTurn, LearnCall, Listen
from tests.app.room import Room, hiss
from tests.hearing.sounds import ANIMALS, call, pause, turn

PATIENCE_S = 30  # reached only by a failing test
ADA, BEN = 1, 2
LISTEN = Listen(True, frozenset({ADA, BEN}))
ABSENT, THERE, OPEN = Microphone(False), Microphone(True), Microphone(True, True)


class Asker:
    """The table's side."""

    def __init__(self):
        self.room, self.posted, self.uses = Room(), queue.Queue(), queue.Queue()
        self.ears = Ears(self.room, self.posted.put, lambda part, use: self.uses.put(use), lambda: self.room.now)
        self.ask = self.ears.on_effect

    def answer(self):
        return self.posted.get(timeout=PATIENCE_S)

    def listen(self, effect=LISTEN):
        self.ask(effect)
        assert self.room.doings.get(timeout=PATIENCE_S) == "opened"
        self.room.sound(hiss(1))
        assert self.answer() == OPEN

    def stop_listening(self, voices=LISTEN.voices):
        self.ask(Listen(False, voices))
        assert (self.room.doings.get(timeout=PATIENCE_S), self.answer()) == ("closed", THERE)

    def learn(self, animal, sound, take=0):
        self.ask(LearnCall(ADA, animal, take, self.room.sound(sound)))
        return self.answer()

    def enrol(self):
        for take in range(2):
            for animal in ANIMALS:
                assert self.learn(animal, call(animal, take), take).is_usable

    def opinion(self, sound, owed, voice=ADA):
        self.ask(JudgeTurn(voice, 7, owed, self.room.sound(sound)))
        return self.answer().opinion


@pytest.fixture
def deaf(mocker):
    """The ears are off."""
    mocker.patch("pi_table.app.ears.READ_EVERY_S", 0.001)
    asker = Asker()
    yield asker
    for thread in asker.ears.threads:
        thread.stop()


@pytest.fixture
def table(deaf):
    deaf.listen()
    return deaf


def test_a_microphone_is_seen_to_come_and_go_without_being_opened(deaf):
    for is_plugged_in in False, True, True, False:
        deaf.room.is_plugged_in = is_plugged_in
        deaf.ears.look()
    deaf.ask(Listen(False))
    assert list(deaf.posted.queue) == [THERE, ABSENT]
    assert deaf.room.doings.empty() and not deaf.ears.threads


def test_neither_the_daemon_nor_its_drawing_loads_numpy():
    modules = "pi_table.app.daemon, pi_table.app.outputs.canvas, pi_table.app.simulator"
    code = f"import sys, {modules}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("False\n")


@pytest.mark.parametrize(("challenged", "learned"), [(False, [("cow",)]), (True, [])])
def test_a_confirmed_turn_is_learned_from_once_it_can_no_longer_be_challenged(table, mocker, challenged, learned):
    table.enrol()
    learn = mocker.spy(Caller, "learn_from_turn")
    for number, animal in enumerate(["cow", "cat", "dog"], 1):
        assert learn.call_count == 0
        table.ask(JudgeTurn(ADA, number, (animal,), table.room.sound(turn([animal]))))
        assert table.answer().opinion == "right"
        if challenged and number == 2:
            table.ask(Challenged(0, 2, 1, "wrong_call", ("cow",)))
    table.learn("goat", call("goat"))  # answered only after all the rest
    assert [each.args[2] for each in learn.call_args_list] == learned and all(learn.spy_return_list)


def test_a_learned_voice_is_judged_and_a_strange_one_is_not(table):
    table.enrol()
    assert table.opinion(turn(["cow"]), ("cow",)) == "right"
    assert table.opinion(turn(["cat"]), ("cow",)) == "wrong"
    assert table.opinion(turn(["cat"]), ("cow",), voice=BEN) == "unsure"


def test_a_take_with_no_call_is_not_usable_and_two_calls_alike_are_named(table):
    assert not table.learn("dog", hiss(1)).is_usable
    assert table.learn("dog", call("dog")) == CallLearned(True)
    assert [set(pair) for pair in table.learn("cow", call("dog", 1)).alike] == [{"dog", "cow"}]


def test_answers_wait_for_the_end_of_a_span_and_come_in_order(table):
    table.enrol()
    now, sound = table.room.now, turn(["cow"])
    table.ask(JudgeTurn(ADA, 1, ("cow",), (now, now + SECOND)))
    table.ask(JudgeTurn(ADA, 2, ("cow",), (0, SECOND)))
    table.room.sound(sound[:8000])
    table.room.sound(sound[8000:])
    table.room.sound(hiss(0.4))
    first, second = table.answer(), table.answer()
    assert (first.turn, first.opinion, second.turn, second.opinion) == (1, "right", 2, "unsure")
    assert now + SECOND <= first.us <= table.room.now


def test_the_tables_own_sounds_are_not_the_players(table, mocker):
    table.enrol()
    judge = mocker.patch("pi_table.hearing.Caller.judge", return_value="right")
    table.ears.tape.own_sounds.note_clip(table.room.now + 250 * MS, 300 * MS)
    table.opinion(turn(["cow"]), ())
    assert judge.call_args.args[2] == [(0.22, 0.75)]


def test_a_turn_with_a_piece_lost_is_not_judged(table):
    table.enrol()
    since, _ = table.room.sound(hiss(0.5))
    _, until = table.room.sound(turn(["cat"]), after_loss=True)
    table.ask(JudgeTurn(ADA, 1, ("cow",), (since, until)))
    assert table.answer().opinion == "unsure"


def test_when_listening_ends_the_sound_is_dropped_and_only_the_voices_named_are_kept(table):
    table.enrol()
    table.stop_listening()
    assert table.ears.tape.remains((0, table.room.now)) == b""
    table.listen()
    assert table.opinion(turn(["cow"]), ("cow",)) == "right"
    table.stop_listening(voices=frozenset({BEN}))
    table.listen()
    assert table.opinion(turn(["cow"]), ("cow",)) == "unsure"


def test_no_core_is_dumped_once_the_table_has_listened(table):
    assert resource.getrlimit(resource.RLIMIT_CORE) == (0, 0)


def test_every_question_is_answered_with_no_microphone(deaf):
    deaf.room.is_plugged_in = False
    deaf.ask(LISTEN)
    assert deaf.learn("cow", call("cow")) == CallLearned(is_usable=False)
    assert deaf.opinion(turn(["cow"]), ("cow",)) == "unsure"


@pytest.mark.parametrize("is_pulled", [True, False], ids=["pulled", "stalled"])
def test_a_microphone_that_fails_in_mid_turn_leaves_the_table_unsure(table, is_pulled):
    table.enrol()
    table.ask(JudgeTurn(ADA, 1, ("cow",), (table.room.now, table.room.now + SECOND)))
    table.room.is_plugged_in = not is_pulled
    table.room.now += 3 * SECOND
    answers = {table.answer(), table.answer()}
    answers.remove(ABSENT if is_pulled else THERE)
    assert answers.pop().opinion == "unsure" and table.ears.tape.until is None


def test_a_muted_microphone_accuses_nobody_is_told_of_once_and_may_come_back(table, caplog):
    table.enrol()
    assert table.opinion(pause(2), ("cow",)) == "unsure"
    for _ in range(2):
        table.room.sound(pause(11))
        assert table.answer() == THERE
        table.room.sound(hiss(1))
        assert table.answer() == OPEN
    assert caplog.messages == [MUTED]
    assert list(table.uses.queue)[-2:] == [Use(False, MUTED), Use(True, Room.where)]


def test_a_fault_in_the_recogniser_costs_only_the_opinion(table, mocker, caplog):
    table.enrol()
    mocker.patch("pi_table.hearing.Caller.judge", side_effect=MemoryError)
    assert [table.opinion(turn(["cow"]), ("cow",)) for _ in range(2)] == ["unsure"] * 2
    assert len(caplog.records) == 1
