"""A player who knows no rule until the table has told it, and then follows it to the letter."""

import re
from dataclasses import dataclass

from pi_table.games.inputs import next_seat
from pi_table.views.kit.scene import Picture

ANIMALS = ("dog", "cow", "donkey", "goat", "cat", "parrot")
# What each rule sounds like.
PHRASES = {
    "lamp": r"your turn when your button lights up",
    "clockwise": r"turn goes clockwise, and no light",
    "spiders.0": r"no spiders: say nothing",
    "spiders.1": r"One spider: call once",
    "spiders.2": r"Two spiders: call twice",
    **{animal: rf"The {animal} says:" for animal in ANIMALS},
    "taps.1": r"One animal: tap your button once",
    "taps.2": r"Two animals: tap your button twice",
    "centre": r"Then hit the centre",
    "challenge": r"wrong call, hold your button",
    "quick": r"be quick",
    "slap": r"tarantula! Everybody, slap",
    "donkey_no_tap": r"After a donkey, don’t tap",
    "dog_turns": r"Every dog turns the direction round",
    "cow_again": r"lay a cow, it’s your turn again",
    "cow_one_tap": r"After two cows, tap just once",
    "parrot.1": r"parrot with no spiders: copy the last call",
    "parrot.2": r"Two parrots: copy the last call twice",
}


def rules_in(text):
    return {rule for rule, phrase in PHRASES.items() if re.search(phrase, text, re.IGNORECASE)}


@dataclass
class Seen:
    animal: str
    copies: int
    spiders: int


def card_on(frame):
    """A lesson has it smaller, with the call in pictures that are smaller still."""
    pictures = [shape for shape in frame.scene.shapes if isinstance(shape, Picture)]
    names = [shape.name.removeprefix("tango/") for shape in pictures if shape.size > 36]
    faces = [name for name in names if name in (*ANIMALS, "tarantula")]
    return Seen(faces[0], len(faces), sum(shape.name == "spider" for shape in pictures)) if faces else None


class Pupil:
    """Follows one round for everybody at the table."""

    def __init__(self, rules, seats, leader):
        self.rules, self.seats, self.seat = rules, seats, leader
        self.direction, self.call, self.is_sure = 1, (), True

    def turn(self, card, lit_seats):
        """Who must lay, their call if they know it, and how often they tap."""
        rules = self.rules
        if card.animal == "dog" and "dog_turns" in rules:
            self.direction = -self.direction
        if "clockwise" not in rules:
            (self.seat,) = lit_seats
        elif not (card.animal == "cow" and "cow_again" in rules):
            self.seat = next_seat(self.seats, self.seat, self.direction)
        if card.animal == "parrot" and not card.spiders and f"parrot.{card.copies}" in rules:
            self.call, self.is_sure = self.call * card.copies, True
        else:
            self.call = (card.animal,) * card.spiders
            self.is_sure = f"spiders.{card.spiders}" in rules
        taps = card.copies * (f"taps.{card.copies}" in rules)
        if card.animal == "donkey" and "donkey_no_tap" in rules:
            taps = 0
        if card.animal == "cow" and card.copies == 2 and "cow_one_tap" in rules:
            taps = 1
        return self.seat, self.call if self.is_sure and rules.issuperset(self.call) else None, taps
