"""The players of family.py at Epleslang. They press the buttons, and watch every animation to its end.

It runs as a script, on whichever checkout is on the path, so it uses only names that the release has too.
"""

import json
import sys
from collections import Counter
from random import Random
from typing import Any

from family_players import PEOPLE

from pi_table.games.epleslang.rules import ROLLS, Need
from pi_table.games.epleslang.ways import DIE
from pi_table.games.inputs import SECOND
from tests.games.epleslang.play import STANDARD, Sitting

CENTRE = 0
# Assumptions. A roll takes a person's time for a turn of Tango, and a question twice that.
REACHING_S = 0.5  # before either, since nobody waits with a hand over the button
ENOUGH = range(5, 10)  # apples, at which a grown-up runs
CHILD_PICKS, CHILD_GIVES_THE_BONE = 0.75, 0.5  # whatever is at stake
ANOTHER_WAY = 0.25  # of the real questions of ways


def is_a_plain_step(rules: Any) -> bool:
    """Judged here, apart from the table's own idea of it: only one way leads on, or the quickest flight is safest."""
    ask, ways, dog, here = rules.ask, rules.ways, rules.board.dog, rules.player.at
    if ask.need is not Need.WAY:
        return ask.need is Need.DOG_WAY
    if dog:
        bites = {end: sum(end in ways.walks(dog, die, "dog") for die in DIE) for end in ask.options}
        return min((ways.to_pavement[end], bites[end]) for end in bites)[1] == min(bites.values())
    if here in ways.pavement:
        return sum(ways.kinds[end] != "pavement" for end in ask.options) < 2
    if here == ways.tree:
        return False
    goal = ways.to_pavement if rules.player.carried or not rules.board.tree else ways.to_tree
    return sum(goal[end] < goal[here] for end in ask.options) < 2


def game(seed: int, length: str, extra_apples: int, kinds: list[str]) -> dict[str, Any]:
    """The youngest begins, and a child has `extra_apples`."""
    rng, people = Random(seed), dict(enumerate(kinds, 1))
    helped = {seat: extra_apples for seat, kind in people.items() if kind == "child"}
    sitting = Sitting(tuple(people), chosen=STANDARD, seed=seed, length=length, extra=helped)
    rules, counts = sitting.game.rules, Counter[str]()

    def press(button: int, seconds: float) -> None:
        counts["presses"] += 1
        sitting.press(button, after=round(max(0.55, seconds * rng.lognormvariate(0, 0.25)) * SECOND))

    while not rules.winners:
        ask, kind = rules.ask, people[rules.ask.actor]
        person, is_child = PEOPLE[kind], kind == "child"
        if ask.need in ROLLS:
            buttons = [CENTRE]
        else:
            counts.update(questions=1, plain=is_a_plain_step(rules))
            if ask.need is Need.PICK_OR_LEAVE:
                stays = rng.random() < CHILD_PICKS if is_child else rules.player.carried < rng.choice(ENOUGH)
                buttons = dilemma(sitting, stays)
            elif ask.need is Need.BONE_OR_RUN:
                buttons = dilemma(sitting, not is_child or rng.random() < CHILD_GIVES_THE_BONE)
            elif ask.need is Need.WAY and not is_a_plain_step(rules) and rng.random() < ANOTHER_WAY:
                buttons = [ask.actor, CENTRE]
            else:
                buttons = [CENTRE]
        press(buttons[0], REACHING_S + person.turn * (1 if ask.need in ROLLS else 2))
        for button in buttons[1:]:
            press(button, person.turn)
        sitting.watch()
    return {"minutes": sitting.now / SECOND / 60, "winners": [seat - 1 for seat in rules.winners], **counts}


def dilemma(sitting: Sitting, stays: bool) -> list[int]:
    """In the release, slaps marked an option and the centre confirmed it."""
    seat = sitting.game.rules.ask.actor
    if hasattr(sitting.game, "will_steer"):
        return [CENTRE if stays else seat]
    return [seat, CENTRE] if stays else [seat, seat, CENTRE]


def main(count: str, length: str, extra_apples: str, *kinds: str) -> None:
    for seed in range(int(count)):
        print(json.dumps(game(seed, length, int(extra_apples), list(kinds))))


if __name__ == "__main__":
    main(*sys.argv[1:])
