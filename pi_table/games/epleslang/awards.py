"""What a player can be praised for when the evening ends. Nobody plays a turn without earning the last."""

from pi_table.games.epleslang import events
from pi_table.games.protocol import Award, AwardCount, Event

AWARDS = (
    Award("apples", "epleslang/apple"),
    Award("escapes", "epleslang/dog"),
    Award("cards", "epleslang/field-yellow"),
    Award("steps", "epleslang/moon"),
)


def award_counts(event: Event) -> list[AwardCount]:
    match event:
        case events.Safe(apples=apples, chased=chased):
            counts = {"apples": apples, "escapes": int(chased)}
        case events.Scolded(kept=kept):
            counts = {"apples": kept}
        case events.Chance():
            counts = {"cards": 1}
        case events.Move(route=route):
            counts = {"steps": len(route) - 1}
        case _:
            return []
    return [AwardCount(name, event.seat, count) for name, count in counts.items() if count]
