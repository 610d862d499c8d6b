import pytest

from pi_table.hearing import Caller
from tests.hearing.sounds import ANIMALS, call


@pytest.fixture(scope="session")
def caller():
    caller = Caller()
    assert all(caller.learn(animal, take, call(animal, take)) for animal in ANIMALS for take in (0, 1))
    return caller
