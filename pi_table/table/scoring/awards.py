"""What each player is praised for when the evening ends. All of it is true."""

from msgspec import Struct

from pi_table.games.protocol import Award, Boxes
from pi_table.table.scoring.scores import ROBOT, Scores


class Awarded(Struct, frozen=True):
    """One player's award. With none that fits, it is for having played."""

    who: int
    game: str = ""
    award: Award | None = None
    value: int = 0
    is_best: bool = False  # nobody did as well, not even a robot


def honours(scores: Scores, boxes: Boxes) -> list[Awarded]:
    """Something that a player was best at, or else that they did, and if it can be, one that nobody else is given."""
    earned = {who: _earned(who, scores, boxes) for who in scores.players if who not in scores.robots}
    given: dict[int, Awarded] = {}
    for who in sorted(earned, key=lambda who: (not any(each.is_best for each in earned[who]), len(earned[who]))):
        taken = {honour.award for honour in given.values()}
        given[who] = min(earned[who], key=lambda each: (not each.is_best, each.award in taken), default=Awarded(who))
    return [given[who] for who in earned]


def _earned(who: int, scores: Scores, boxes: Boxes) -> list[Awarded]:
    earned = []
    for game, box in boxes.items():
        for award in box.awards:
            key, sign = f"{game}.{award.name}", -1 if award.lower_is_better else 1
            values = {each: deeds[key] for each, deeds in scores.deeds.items() if key in deeds}
            if (value := values.pop(who, None)) is not None:
                robots = [deeds[f"{ROBOT}.{key}"] for deeds in scores.deeds.values() if f"{ROBOT}.{key}" in deeds]
                is_best = all(sign * value > sign * other for other in (*values.values(), *robots))
                earned.append(Awarded(who, game, award, value, is_best))
    return earned
