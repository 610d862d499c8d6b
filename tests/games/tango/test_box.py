from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_table.games.inputs import SEATS, Button, Press, Seating, Shown, Void
from pi_table.games.protocol import Setup
from pi_table.games.tango.box import TangoBox
from pi_table.games.tango.cards import ANIMALS, STANDARD_DECK
from pi_table.games.tango.config import TangoConfig
from pi_table.games.tango.events import Verdict
from pi_table.games.tango.options import EXPERT_RULES
from pi_table.games.tango.robot import BY_STRENGTH
from tests.driver import BUTTONS

BOX = TangoBox(TangoConfig(), read=None)


def test_the_deck_has_120_cards_with_five_tarantulas():
    kinds = Counter()
    for name, copies in STANDARD_DECK.items():
        kinds[name.rpartition("-")[2]] += copies
    assert kinds == {"0": 37, "1": 30, "2": 30, "double": 18, "tarantula": 5}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_whole_deck_is_dealt_evenly(players):
    stacks = BOX.deal(Setup(SEATS[:players], 1), Random(1))["stacks"].values()
    assert {len(stack) for stack in stacks} == {120 // players}
    assert Counter(card for stack in stacks for card in stack) == STANDARD_DECK


def test_a_short_game_has_ten_cards_each_and_a_tarantula():
    for seed in range(40):
        one, two = BOX.deal(Setup((1, 2), 1, rules={"length": "short"}), Random(seed))["stacks"].values()
        assert (len(one), len(two), "tarantula" in one + two) == (10, 10, True)


def test_a_robot_inherits_no_handicap_from_its_seat():
    setup = Setup((1, 2), 1, robots=frozenset({2}), seat_rules={"extra_ms": {1: 500, 2: 1000}})
    assert BOX.deal(setup, Random(1))["options"]["extra_ms"] == {"1": 500}


def test_false_starts_and_ties_set_no_records():
    def names(reason, takers):
        return {feat.name for feat in BOX.attempts(Verdict(0, reason, takers, 1, {}, {1: 9, 2: 9}, 50, (1, 2)))}

    assert names("false_start", (1,)) == set()
    assert names("slowest", (1, 2)) == {"fastest_slap"}
    assert names("slowest", (2,)) == {"fastest_slap", "closest_race"}


def test_robots_slap_like_people_and_make_every_kind_of_slip():
    verdicts = [
        event for seed in range(20) for event in BOX.simulate((1, 2, 3), Random(seed)) if isinstance(event, Verdict)
    ]
    slaps = sorted(us for verdict in verdicts for us in verdict.slaps_us.values())
    assert {verdict.reason for verdict in verdicts} == {"slowest", "too_slow", "false_slap"}
    assert slaps[0] > 200_000 and 450_000 < slaps[len(slaps) // 2] < 650_000


def test_easier_robots_call_wrongly_more_often_and_always_audibly():
    rng, turns = Random(1), [(animal,) * times for animal in ANIMALS for times in range(3)] * 200
    wrong = Counter()
    for strength, robot in BY_STRENGTH.items():
        for owed in turns:
            said = robot.miscall(owed, "cow", rng)
            assert said != owed
            wrong[strength] += said is not None
    assert [round(100 * count / len(turns)) for count in wrong.values()] == pytest.approx([15, 5, 1.5], abs=1)


GAPS = st.sampled_from([0, 1, 100, 99_999, 100_000, 350_000, 400_000, 1_000_000, 1_000_001, 1_500_000, 2_000_001])
MOVES = st.sampled_from(["centre"] * 8 + ["tap"] * 3 + ["down", "up", "void", "shown", "join"])


@settings(max_examples=200)
@given(
    seats=st.sets(st.sampled_from(SEATS), min_size=2),
    rules=st.fixed_dictionaries(
        {rule: st.booleans() for rule in EXPERT_RULES} | {"controls": st.sampled_from(["centre", "steps"])}
    ),
    moves=st.lists(st.tuples(GAPS, MOVES, st.integers(0, 5)), min_size=30, max_size=150),
    seed=st.integers(0, 99),
)
def test_no_card_is_ever_lost_or_doubled(seats, rules, moves, seed):
    box = TangoBox(
        TangoConfig(deck={"tarantula": 4, "dog-1": 3, "cow-double": 3, "parrot-0": 3, "donkey-2": 2}), read=None
    )
    header = box.deal(Setup(tuple(sorted(seats)), min(seats), rules=rules), Random(seed))
    game, us = box.open(header), 0
    dealt = Counter(name for stack in header["stacks"].values() for name in stack)
    for gap, move, seat in moves:
        us += gap
        button = Button.CENTRE if move == "centre" else BUTTONS[seat]
        lines = {
            "down": [Press(us, button, True)],
            "up": [Press(us, button, False)],
            "void": [Void(us)],
            "shown": [Shown(us, game.reveals)],
            "join": [Seating(us, seat, False)] if seat in game.open_seats and not game.deadline else [],
        }.get(move, [Press(us, button, True), Press(us, button, False)])
        for happened in lines:
            for line in game.interpret(happened, Random(seed)):
                game.apply(line)
        on_table = [] if game.verdict else [laid.card for laid in game.pile]
        assert Counter(card.name for cards in (on_table, *game.stacks.values()) for card in cards) == dealt
        assert game.counts == {seat: len(stack) for seat, stack in game.stacks.items()}
