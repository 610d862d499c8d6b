"""A robot's choices, best first. A person is offered them in the order of a medium robot."""

from pi_table.games.epleslang import compass, cunning
from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.protocol import Strength

ENOUGH = {"easy": 3, "medium": 7}  # apples in the basket, at which it leaves the tree


def ranked(rules: EpleslangRules, strength: Strength = "medium") -> list[str]:
    """The options of the choice that is due."""
    ask = rules.ask
    match ask.need:
        case Need.WAY if strength == "hard" and not rules.board.dog:
            return cunning.best_ways(rules)
        case Need.WAY | Need.DOG_WAY:
            return compass.ranked(rules)
        case Need.PLACE if strength == "easy":
            return sorted(ask.options, key=compass.to_the_tree(rules).__getitem__)
        case Need.PLACE:
            # On along the pavement from the meanest field, so that the marker doesn't jump about.
            row = sorted(ask.options, key=lambda name: rules.garden.fields[name].at)
            meanest = row.index(max(row, key=compass.to_the_tree(rules).__getitem__))
            return row[meanest:] + row[:meanest]
        case Need.PICK_OR_LEAVE:
            stays = cunning.dares_to_pick(rules) if strength == "hard" else rules.player.carried < ENOUGH[strength]
            return ["pick", "leave"] if stays else ["leave", "pick"]
        case _:
            return list(ask.options)
