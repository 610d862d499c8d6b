"""The likeliest choice first. A robot takes it, and a person is offered it before the others."""

from pi_table.games.epleslang.rules import Need, Rules

ENOUGH = 7  # apples in the basket, at which a robot leaves the tree


def ranked(rules: Rules, enough: int = ENOUGH) -> list[str]:
    """The options of the choice that is due."""
    ask, board, ways, player = rules.ask, rules.board, rules.ways, rules.player
    match ask.need:
        case Need.WAY if player.carried or board.dog or not board.tree:
            return sorted(ask.options, key=ways.to_pavement.__getitem__)
        case Need.WAY:
            # Any entrance beats a nearer stretch of fence, because it takes an exact roll to reach one.
            return sorted(ask.options, key=lambda name: (ways.kinds[name] == "pavement", ways.to_tree[name]))
        case Need.DOG_WAY:
            return sorted(ask.options, key=ways.steps_to(player.at).__getitem__)
        case Need.PLACE:
            # On along the pavement from the meanest field, so that the marker doesn't jump about.
            row = sorted(ask.options, key=lambda name: rules.garden.fields[name].at)
            meanest = row.index(max(row, key=ways.to_tree.__getitem__))
            return row[meanest:] + row[:meanest]
        case Need.PICK_OR_LEAVE if player.carried >= enough:
            return ["leave", "pick"]
        case _:
            return list(ask.options)
