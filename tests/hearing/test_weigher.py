import numpy as np
import pytest

from pi_table.hearing import verdict
from pi_table.hearing.weigher import Chances, Said

QUIET, NOISY = -30, -10


def opinion(owed, right=0.0, excuse=0.0, room_db=QUIET, takes=2):
    """Whatever chance is left goes to a cow's call."""
    table = np.zeros((2, len(Said)), np.float32)
    table[0, Said.ONCE if owed else Said.NOTHING], table[0, Said.SOMETHING_ELSE] = right, excuse
    table[1, Said.ONCE] = 1 - right - excuse
    return Chances(["dog", "cow"], table).opinion(owed, room_db, takes)


@pytest.mark.parametrize("owed", [[], ["dog"]], ids=str)
def test_the_opinion_hardens_as_the_owed_call_gets_less_likely(owed):
    assert [opinion(owed, right) for right in (0.6, 0.4, 0.045, 0.03)] == ["right", "unsure", "suspect", "wrong"]


@pytest.mark.parametrize("owed", [[], ["dog"]], ids=str)
def test_noise_makes_both_thresholds_more_careful(owed):
    assert [opinion(owed, right, room_db=NOISY) for right in (0.03, 0.01, 0.001)] == ["unsure", "suspect", "wrong"]


def test_one_take_needs_more_evidence_than_two():
    assert [opinion(["dog"], 0.02, 0.2, takes=takes) for takes in (1, 2)] == ["unsure", "suspect"]


def test_a_remark_excuses_a_broken_silence_sooner_than_a_missing_call():
    assert [opinion([], excuse=chance) for chance in (0.25, 0.4, 0.6)] == ["suspect", "unsure", "unsure"]
    assert [opinion(["dog"], excuse=chance) for chance in (0.25, 0.4, 0.6)] == ["suspect", "suspect", "unsure"]


def test_a_challenge_changes_only_what_is_suspect():
    heard = ["right", "unsure", "suspect", "wrong"]
    assert [verdict(each, is_challenged=True) for each in heard] == ["right", "unsure", "wrong", "wrong"]
    assert [verdict(each, is_challenged=False) for each in heard] == ["right", "unsure", "unsure", "wrong"]
