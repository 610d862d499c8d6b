import pytest

from pi_table.hearing import Caller
from tests.hearing.sounds import ANIMALS, call, turn


@pytest.fixture(scope="module")
def caller():
    caller = Caller()
    assert all(caller.learn(animal, take, call(animal, take)) for animal in ANIMALS for take in (0, 1))
    return caller


def test_only_what_was_owed_is_right(caller):
    turns = [[], *([animal] * count for animal in ANIMALS for count in (1, 2))]
    for made in turns:
        sound = turn(made)
        assert [caller.judge(sound, owed) for owed in turns] == ["right" if owed == made else "wrong" for owed in turns]


def test_six_distinct_calls_are_not_alike(caller):
    assert caller.alike() == []
