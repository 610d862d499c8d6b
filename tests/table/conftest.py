import pytest

from pi_table.games.tango.box import TangoBox


@pytest.fixture
def stacked_deck(monkeypatch):
    """Whoever begins wins, if they win three races and two more cards are laid."""

    def stacks(box, setup, rng):
        others = ["tarantula", "tarantula", "dog-1", "dog-1"]
        return {seat: ["tarantula", "dog-1"] if seat == setup.first else others for seat in setup.seats}

    monkeypatch.setattr(TangoBox, "_stacks", stacks)
