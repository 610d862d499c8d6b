"""A player who knows no rule until the table has told it, and then follows it to the letter."""

import re
from dataclasses import dataclass

from pi_table.games.inputs import next_seat
from pi_table.views.kit.scene import Picture

ANIMALS = ("dog", "cow", "donkey", "goat", "cat", "parrot")
# What each rule sounds like, and what it looks like.
PHRASES = {
    "calls": r"call once for each spider|One call for each spider",
    "lamp": r"your turn when your button (lights up|is lit)",
    "clockwise": r"turns? go(es)? clockwise",
    "taps": r"Tap your button once for each animal",
    "centre": r"Then hit the centre",
    "slap": r"tarantula.*everybody slaps",
    "donkey_no_tap": r"After a donkey(, don’t|: no) tap",
    "dog_turns": r"dog (turns the direction round, for the turns|reverses the turns)",
    "cow_again": r"lay a cow, (it’s your turn|and you go) again",
    "cow_one_tap": r"After any cow(, tap just once|: one tap)",
    "parrot": r"parrot with no spiders.*copy the last call.*twice",
}


def rules_in(text):
    return {rule for rule, phrase in PHRASES.items() if re.search(phrase, text, re.IGNORECASE)}


@dataclass
class Seen:
    animal: str
    copies: int
    spiders: int


def card_on(frame):
    names = [shape.name for shape in frame.scene.shapes if isinstance(shape, Picture) and shape.size > 50]
    faces = [name.removeprefix("tango/") for name in names if name.removeprefix("tango/") in (*ANIMALS, "tarantula")]
    return Seen(faces[0], len(faces), names.count("spider")) if faces else None


class Pupil:
    """Follows one round for everybody at the table."""

    def __init__(self, rules, seats, leader):
        self.rules, self.seats, self.seat = rules, seats, leader
        self.direction, self.call = 1, ()

    def turn(self, card, lit_seats):
        """Who must lay, their call, and how often they tap."""
        rules = self.rules
        if card.animal == "dog" and "dog_turns" in rules:
            self.direction = -self.direction
        if "lamp" in rules:
            (self.seat,) = lit_seats
        elif "clockwise" in rules and not (card.animal == "cow" and "cow_again" in rules):
            self.seat = next_seat(self.seats, self.seat, self.direction)
        copies = card.animal == "parrot" and not card.spiders and "parrot" in rules
        self.call = self.call * card.copies if copies else (card.animal,) * card.spiders * ("calls" in rules)
        taps = card.copies * ("taps" in rules)
        if card.animal == "donkey" and "donkey_no_tap" in rules:
            taps = 0
        if card.animal == "cow" and "cow_one_tap" in rules:
            taps = 1
        return self.seat, self.call, taps
