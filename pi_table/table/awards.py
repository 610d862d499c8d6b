"""What each player is praised for when the evening ends. All of it is true."""

from msgspec import Struct

from pi_table.games.protocol import Award, Boxes
from pi_table.table.scores import ROBOT, Scores


class Honour(Struct, frozen=True):
    """One player's award. With none that fits, it is for having played."""

    seat: int
    game: str = ""
    award: Award | None = None
    value: int = 0
    is_best: bool = False  # nobody did as well, not even a robot


def honours(scores: Scores, boxes: Boxes) -> list[Honour]:
    """Something that a player was best at, or else that they did, and if it can be, one that nobody else is given."""
    earned = {seat: _earned(seat, scores, boxes) for seat in scores.seats if seat not in scores.robots}
    given: dict[int, Honour] = {}
    for seat in sorted(earned, key=lambda seat: (not any(each.is_best for each in earned[seat]), len(earned[seat]))):
        taken = {honour.award for honour in given.values()}
        given[seat] = min(earned[seat], key=lambda each: (not each.is_best, each.award in taken), default=Honour(seat))
    return [given[seat] for seat in earned]


def _earned(seat: int, scores: Scores, boxes: Boxes) -> list[Honour]:
    earned = []
    for game, box in boxes.items():
        for award in box.awards:
            key, sign = f"{game}.{award.name}", -1 if award.lower_is_better else 1
            values = {each: deeds[key] for each, deeds in scores.deeds.items() if key in deeds}
            if (value := values.pop(seat, None)) is not None:
                robots = [deeds[f"{ROBOT}.{key}"] for deeds in scores.deeds.values() if f"{ROBOT}.{key}" in deeds]
                is_best = all(sign * value > sign * other for other in (*values.values(), *robots))
                earned.append(Honour(seat, game, award, value, is_best))
    return earned
