"""A robot's choices, best first. A person is offered them in the order of a medium robot."""

from pi_table.games.epleslang import cunning
from pi_table.games.epleslang.rules import EpleslangRules, Need
from pi_table.games.protocol import Strength

ENOUGH = {"easy": 3, "medium": 7}  # apples in the basket, at which it leaves the tree


def ranked(rules: EpleslangRules, strength: Strength = "medium") -> list[str]:
    """The options of the choice that is due."""
    ask, board, ways, player = rules.ask, rules.board, rules.ways, rules.player
    going_out = bool(player.carried or not board.tree)
    match ask.need:
        case Need.WAY if strength == "hard" and not board.dog:
            return cunning.best_ways(rules, going_out)
        case Need.WAY if going_out or board.dog:
            return sorted(ask.options, key=ways.to_pavement.__getitem__)
        case Need.WAY:
            # Any entrance beats a nearer stretch of fence, because it takes an exact roll to reach one.
            return sorted(ask.options, key=lambda name: (ways.kinds[name] == "pavement", ways.to_tree[name]))
        case Need.DOG_WAY:
            return sorted(ask.options, key=ways.steps_to(player.at).__getitem__)
        case Need.PLACE if strength == "easy":
            return sorted(ask.options, key=ways.to_tree.__getitem__)
        case Need.PLACE:
            # On along the pavement from the meanest field, so that the marker doesn't jump about.
            row = sorted(ask.options, key=lambda name: rules.garden.fields[name].at)
            meanest = row.index(max(row, key=ways.to_tree.__getitem__))
            return row[meanest:] + row[:meanest]
        case Need.PICK_OR_LEAVE:
            stays = cunning.dares_to_pick(rules) if strength == "hard" else player.carried < ENOUGH[strength]
            return ["pick", "leave"] if stays else ["leave", "pick"]
        case _:
            return list(ask.options)
