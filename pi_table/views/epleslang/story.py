"""A game in words, for `replay` and the terminal."""

from msgspec.structs import asdict

from pi_table.games.epleslang import events
from pi_table.games.protocol import Event, Vacated
from pi_table.views.kit.texts import Texts


def narrate(event: Event, say: Texts) -> str:
    values = asdict(event)
    values |= {key: say.seat(values[key]) for key in ("seat", "by", "first") if key in values}
    if "seats" in values:
        values["seats"] = ", ".join(map(say.seat, values["seats"]))
    key = event.__struct_config__.tag
    match event:
        case Vacated(to=None):
            key = "left"
        case Vacated(to=int(to)):
            values["to"] = say.seat(to)
        case events.Chance(card=card):
            values["card"] = say(f"epleslang:card.{card}")
        case events.Pick(apples=apples) | events.Safe(apples=apples) | events.EpleslangJoined(apples=apples):
            values["apples"] = say.count("epleslang:apples", apples)
        case events.EpleslangWin(apples=hauls):
            values["apples"] = ", ".join(f"{say.seat(seat)} {haul}" for seat, haul in hauls.items())
    return say(f"epleslang:story.{key}", **values)


def amount(name: str, value: int, say: Texts) -> str:
    """An award is named for what it counts."""
    return say.count(f"epleslang:{'apples' if name == 'haul' else name}", value)
