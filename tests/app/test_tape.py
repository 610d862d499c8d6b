"""The tape's times, the table's own sounds on it, and the level of a replay."""

from array import array

import numpy as np
import pytest

from pi_table.app.ears.levels import is_flat, levelled
from pi_table.app.ears.own_sounds import OwnSounds
from pi_table.app.ears.tape import Tape
from pi_table.devices.microphone import RATE, Chunk
from pi_table.games.inputs import MS, SECOND
from tests.app.room import hiss, pcm
from tests.hearing.sounds import in_room, pause, said, thump


def tenth(number):
    """A tenth of a second, whose samples are all its number."""
    return array("h", [number] * (RATE // 10)).tobytes()


def tape_of(tenths, stamp=lambda number: (number + 1) * 100 * MS, lost_before=None):
    tape = Tape()
    for number in tenths:
        tape.add(Chunk(tenth(number), stamp(number), after_loss=number == lost_before))
    return tape


def test_a_span_is_cut_by_the_tables_clock_once_it_is_all_there():
    tape = tape_of(range(10))
    assert tape.whole((200 * MS, 400 * MS)) == tenth(2) + tenth(3)
    assert tape.whole((900 * MS, 1100 * MS)) is None
    assert tape.remains((900 * MS, 1100 * MS)) == tenth(9)


def test_it_keeps_half_a_minute_and_nothing_once_erased():
    tape = tape_of(range(400))
    assert tape.remains((0, 99 * SECOND)) == b"".join(map(tenth, range(100, 400)))
    tape.erase()
    assert (tape.remains((0, 99 * SECOND)), tape.until) == (b"", None)


@pytest.mark.parametrize("speed", [0.999, 1, 1.001])
def test_neither_late_reads_nor_ten_minutes_of_a_cards_drift_move_a_turn(speed):
    def heard_at(number):
        return round(number * 100 * MS / speed)

    late = np.random.default_rng(1).integers(0, 80 * MS, 6000).tolist()
    tape = tape_of(range(6000), lambda number: heard_at(number + 1) + late[number])
    samples = array("h", tape.whole((heard_at(5980), heard_at(5981))))
    assert samples.count(5980) > 0.7 * RATE / 10


@pytest.mark.parametrize(
    "tape",
    [tape_of([0, 1, 2, 7, 8, 9]), tape_of(range(10), lost_before=5)],
    ids=["by the stamps", "by the card's word"],
)
def test_a_turn_with_a_piece_lost_is_not_whole_but_those_around_it_are(tape):
    assert tape.whole((200 * MS, 800 * MS)) is None
    assert (tape.whole((100 * MS, 200 * MS)), tape.whole((800 * MS, 900 * MS))) == (tenth(1), tenth(8))


def test_own_sounds_are_given_with_their_echoes_joined_and_within_the_span():
    own = OwnSounds()
    for began_ms in 100, 900, 2000, 2100:
        own.note_tune(began_ms * MS, 100 * MS)
    assert own.within((SECOND, 3 * SECOND)) == [(0, 0.2), (0.97, 1.4)]


def test_clips_follow_each_other_until_they_are_cut_off():
    own = OwnSounds()
    for _ in range(3):
        own.note_clip(SECOND, SECOND)
    assert own.within((0, 9 * SECOND)) == [(0.97, 4.2)]
    own.cut_off_clips(2500 * MS)
    assert own.within((0, 9 * SECOND)) == [(0.97, 2.7)]


def peak(samples):
    return np.abs(np.frombuffer(samples, "<i2") / 32767).max()


@pytest.mark.parametrize("offset", [0, 0.1])
def test_a_faint_call_is_turned_up_whatever_the_thump_of_a_button(offset):
    heard = in_room(thump(), pause(0.5), said("cow") / 3, pause(0.5))
    after_the_thump = levelled(pcm(heard + offset))[RATE:]
    assert peak(pcm(heard)[RATE:]) < 0.15 and 0.5 < peak(after_the_thump) < 1


def test_a_silent_turn_is_not_turned_up_to_a_roar_and_a_loud_one_is_left_alone():
    assert peak(levelled(pcm(hiss(2, 0.003)))) < 0.1
    loud = pcm(in_room(pause(0.5), 5 * said("cow")))
    assert levelled(loud) == loud


def test_only_a_muted_microphone_is_flat():
    assert is_flat(b"") and is_flat(tenth(0)) and is_flat(tenth(-3)) and not is_flat(pcm(hiss(0.1, 0.0001)))
