"""What an event adds to the all-time bests and to the evening's awards."""

from pi_table.games.epleslang import events
from pi_table.games.protocol import Attempt, AwardCount, Event


def attempts(event: Event) -> list[Attempt]:
    hauls = event.apples if isinstance(event, events.EpleslangWin) else {}
    return [Attempt("haul", apples, (seat,), lower_is_better=False) for seat, apples in hauls.items() if apples]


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
