"""What each player is praised for when the evening ends. All of it is true."""

from msgspec import Struct

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Award, Boxes
from pi_table.table.scoring.scores import Part


class Awarded(Struct, frozen=True):
    """One player's award. With none that fits, it is for having played."""

    who: PersonId
    game: str = ""
    award: Award | None = None
    value: int = 0
    is_best: bool = False  # nobody did as well, not even a robot


def awards(tonight: dict[PersonId, Part], boxes: Boxes) -> list[Awarded]:
    """Something that a player was best at, or else that they did, and if it can be, one that nobody else is given."""
    by_seat = sorted(tonight, key=lambda who: tonight[who].player.seat)
    earned = {who: _earned(who, tonight, boxes) for who in by_seat if not tonight[who].player.robot}
    given: dict[PersonId, Awarded] = {}
    for who in sorted(earned, key=lambda who: (not any(each.is_best for each in earned[who]), len(earned[who]))):
        taken = {awarded.award for awarded in given.values()}
        given[who] = min(earned[who], key=lambda each: (not each.is_best, each.award in taken), default=Awarded(who))
    return [given[who] for who in earned]


def _earned(who: PersonId, tonight: dict[PersonId, Part], boxes: Boxes) -> list[Awarded]:
    earned = []
    for game, box in boxes.items():
        for award in box.awards:
            key, sign = f"{game}.{award.name}", -1 if award.lower_is_better else 1
            values = {each: part.counts[key] for each, part in tonight.items() if key in part.counts}
            if (value := values.pop(who, None)) is not None:
                is_best = all(sign * value > sign * other for other in values.values())
                earned.append(Awarded(who, game, award, value, is_best))
    return earned
