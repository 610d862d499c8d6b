import re
import tomllib
from pathlib import Path

import pytest
from msgspec import ValidationError, convert

from pi_table.games.epleslang.garden import Garden
from tests.games.epleslang.play import SAMPLE, Sitting, garden

PAVEMENT, BUSH, PLANK, GATE, KENNEL = SAMPLE.paths
PLAIN = {"kind": "pavement"}


def also(*path):
    return {"paths": [*SAMPLE.paths, path]}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (also("b1"), "path 6 must join two fields"),
        (also("b1", "shed"), "'shed', which is not under"),
        (also("b1", "b1"), "joins 'b1' to itself"),
        ({"start": "p99"}, "start is 'p99', which is not under"),
        ({"start": "b1"}, "choose a pavement field"),
        ({"fields": {"tree": {"kind": "grass"}}}, "'tree', and this has 0"),
        ({"fields": {"b1": {"kind": "tree"}}}, "'tree', and this has 2"),
        ({"fields": {"red": {"kind": "grass"}}}, "'red' to start from, and this garden has 0"),
        ({"fields": {"b1": {"kind": "red"}}}, "'red' to start from, and this garden has 2"),
        ({"fields": {"p2": PLAIN, "p7": PLAIN, "p11": PLAIN}}, "no way in or out"),
        ({"chance": {"bone": 3}}, "a card that is not a bone"),
        ({"chance": {}}, "a card that is not a bone"),
        ({"chance": {"moon": -1}}, "chance.moon"),
        ({"apples": 0}, "apples"),
        ({"fields": {"b1": {"at": [13, 0]}}}, "<= 12"),
        ({"fields": {"b1": {"at": [1, 6]}}}, "'b1' and 'b2' are both at"),
        (also("b1", "b3"), "from 'b1' to 'b3' would be drawn across 'b2'"),
        ({"paths": [*SAMPLE.paths, *(["red", f"p{n}"] for n in range(1, 8))]}, "9 paths meet at 'red'"),
        ({"fields": {"p2": PLAIN}}, "from 'p2' to 'b1' crosses the fence"),
        ({"fields": {"p4": {"kind": "entrance"}}}, "'p4' leads nowhere"),
        ({"paths": [PAVEMENT, BUSH[:-1], PLANK[:-1], GATE[:-1], KENNEL]}, "can't be reached from 'p6'"),
        ({"paths": [PAVEMENT, BUSH[:-1], PLANK, GATE, KENNEL]}, "can't be reached from 'b1'"),
        ({"paths": [PAVEMENT[:-1], BUSH, PLANK, GATE, KENNEL]}, "can't be reached from 'p13'"),
        (
            {
                "chance": {"neighbour": 1},
                "fields": {f"{path}{n}": {"kind": "yellow"} for path in "bkg" for n in (1, 2, 3)},
            },
            "add a moon",
        ),
    ],
)
def test_a_garden_that_cannot_be_played_or_drawn_is_refused_with_the_reason(changes, reason):
    with pytest.raises(ValidationError, match=reason):
        garden(**changes)


def test_a_garden_without_dog_cards_needs_no_red_field():
    assert garden({"red": {"kind": "grass"}}, chance={"moon": 1}).ways().kennel is None


def test_a_deck_needs_no_moon_if_the_yellow_fields_can_be_dodged():
    assert garden(chance={"neighbour": 1}).chance.cards() == ["neighbour"]


def test_the_small_garden_in_the_docs_plays_to_its_end():
    page = (Path(__file__).parents[3] / "docs/run/your-own.md").read_text(encoding="utf-8")
    small = convert(tomllib.loads(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]), Garden)
    assert Sitting(chosen=small).finish().game.winners
