"""What a hard robot knows: which way is quickest once the yellow fields are reckoned in, and which cards are left."""

from functools import lru_cache

from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.games.epleslang.ways import DIE, Ways

YELLOW_GOING_IN, YELLOW_GOING_OUT = 1.5, 4  # what a card is reckoned to cost, in turns
WORTH_RISKING = 2.6  # apples that it expects to lose by one more pick
DOG_CATCHES = 0.25
SWEEPS = 6


def best_ways(rules: EpleslangRules) -> list[str]:
    return sorted(rules.ask.options, key=_turns_left(rules.ways, rules.board.is_going_out).__getitem__)


def dares_to_pick(rules: EpleslangRules) -> bool:
    """It counts the cards that it has seen, and doesn't know which comes next."""
    board, player = rules.board, rules.player
    rivals = (other.safe + other.carried for seat, other in board.players.items() if seat != board.turn)
    if player.safe + player.carried > max(rivals) + board.tree:
        return False
    deck = board.cards_left
    dangers = deck.count("neighbour") + (0 if player.bone else DOG_CATCHES * deck.count("dog"))
    return player.carried * dangers / len(deck) < WORTH_RISKING


@lru_cache(maxsize=2)
def _turns_left(ways: Ways, going_out: bool) -> dict[str, float]:
    """The turns that it takes on average, from stopping on each field, to reach the pavement or the tree."""
    steps, yellow = (ways.to_pavement, YELLOW_GOING_OUT) if going_out else (ways.to_tree, YELLOW_GOING_IN)
    turns: dict[str, float] = dict(steps)
    for name in sorted(filter(steps.get, steps), key=steps.__getitem__) * SWEEPS:
        onward = sum(min(map(turns.__getitem__, ways.walks(name, die, "stroll"))) for die in DIE) / len(DIE)
        turns[name] = 1 + onward + (yellow if ways.kinds[name] == "yellow" else 0)
    return turns
