"""What is laid over the garden or takes its place: cards, dilemmas, lessons and the tally."""

import math

from pi_table.games.epleslang.board import TROUSERS, Board
from pi_table.views.epleslang import bar
from pi_table.views.epleslang.parts import art, mark
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, MID_Y, Disc, Drawable, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    INK,
    LARGE,
    LARGE_TOKEN,
    MIST,
    NIGHT,
    SEAT_COLOURS,
    WHITE,
    hint,
    skip_hint,
)

CARD_COLOURS = {"moon": "#2E3F8F", "bone": "#1F7A3D", "neighbour": "#6A3D9A", "dog": "#B3261E"}
# Each lesson as a picture strip, where ">" is an arrow.
STRIPS = {
    "enter": ("field-entrance", ">", "gate", ">", "emblem"),
    "way": ("/slap", "swap", "/centre", "/tick"),
    "pick": ("die-2", ">", "basket-full", "field-yellow"),
    "pick_or_leave": ("basket-full", "swap", "run"),
    "place": ("neighbour", ">", "field-pavement"),
    "bone_or_run": ("bone", "swap", "run"),
    "chase": ("dog", "run", ">", "gate"),
    "moon": ("moon", ">", "/tick"),
    "bone": ("bone", ">", "dog"),
    "neighbour": ("neighbour", ">", "die-2", "apple"),
    "dog": ("field-red", ">", "dog", "run"),
    "safe": ("basket-full", ">", "home"),
    "torn": ("trousers", "trousers", "trousers", ">", "/cross"),
    "bare": ("tree", "run", ">", "home"),
}
OPTION_PICTURES = {"pick": "emblem", "leave": "run", "bone": "bone", "run": "run"}


def card(name: str, seat: int, context: ViewContext, away: float = 0) -> list[Drawable]:
    """`away` is how far it still has to slide toward its player."""
    y = MID_Y - away
    shapes: list[Drawable] = [
        Rect(MID_X, y, 138, 146, INK, 13),
        Rect(MID_X, y, 133, 141, CREAM, 11),
        Rect(MID_X, y - 16, 123, 99, CARD_COLOURS[name], 7),
        art(name, MID_X, y - 16, 86),
        Text(context.say(f"epleslang:card.{name}"), MID_X, y + 51, LARGE, INK, 128),
    ]
    return _toward(seat, shapes, context)


def caught(seat: int, torn: int, context: ViewContext) -> list[Drawable]:
    shapes = [
        *_plate(seat, 84),
        art("dog", MID_X, 75, 60),
        Text(context.say("epleslang:caption.caught"), MID_X, 118, LARGE, WHITE, 150),
    ]
    for pair, x in enumerate(spread(TROUSERS, MID_X, 40)):
        shapes.append(art("trousers", x, 155, 40) if pair < torn else Disc(x, 155, 8, DUSK))
    return _toward(seat, shapes, context)


def dilemma(
    board: Board, options: tuple[str, ...], marked: str | None, is_nudged: bool, context: ViewContext
) -> list[Drawable]:
    seat, say = board.turn, context.say
    shapes = [
        *_plate(seat, 119),
        *mark(seat, MID_X, 26, LARGE_TOKEN, context),
        art("basket-full", MID_X - 64, 58, 28),
        Text(str(board.players[seat].carried), MID_X - 32, 60, LARGE, WHITE, 34),
    ]
    if "pick" in options:
        shapes += [art("tree", MID_X + 20, 60, 30), Text(str(board.tree), MID_X + 58, 60, LARGE, WHITE, 48)]
    else:
        shapes.append(art("dog", MID_X + 48, 58, 34))
    for option, x in zip(options, spread(2, MID_X, 98), strict=True):
        # Only the rim changes, so that hammering the button flashes nothing large.
        shapes += [
            Rect(x, 127, 95, 102, WHITE if option == marked else DUSK, 15),
            Rect(x, 127, 87, 94, DUSK, 11),
            art(OPTION_PICTURES[option], x, 101, 40, SEAT_COLOURS[seat]),
            Text(say(f"epleslang:option.{option}"), x, 146, LARGE, CREAM, 84, lines=2),
        ]
        if option == marked:
            shapes += [Disc(x + 32, 92, 13, WHITE), art("/tick", x + 32, 92, 20)]
    if seat not in context.robots and marked:
        shapes += bar.button("/slap", "", "swap", MID_X - 35, 198, 66, seat)
        shapes += bar.button("/centre", "", "/tick", MID_X + 35, 198, 66, seat)
    elif seat not in context.robots:
        choose = bar.button("/slap", say("epleslang:ask.choose"), "swap", MID_X, 198, 150, seat)
        if is_nudged:  # the centre was hit, and it is the seat's own button that chooses
            hand = art("/slap", MID_X - 60, 196, 46, SEAT_COLOURS[seat])
            choose = [Rect(MID_X, 198, 162, 44, GOLD, 22), *choose, hand]
        shapes += choose
    return _toward(seat, shapes, context)


def lesson(name: str, seat: int, context: ViewContext) -> list[Drawable]:
    shapes = [
        *_plate(seat, 119),
        Text(context.say(f"epleslang:lesson.{name}.title"), MID_X, 54, LARGE, GOLD, 196),
        *_strip(STRIPS[name], MID_X, 87, 38, SEAT_COLOURS[seat]),
        Text(context.say(f"epleslang:lesson.{name}.text"), MID_X, 145, 17, CREAM, 204, 4),
        *hint("centre", context.say("epleslang:ask.got_it"), MID_X, 202, 146),
    ]
    return [*_toward(seat, shapes, context), *skip_hint(context)]


def tally(board: Board, winners: tuple[int, ...], context: ViewContext) -> Scene:
    last_one = len(board.still_in) == 1
    shapes: list[Drawable] = [
        Text(context.say(f"epleslang:end.{'alone' if last_one else 'bare'}"), MID_X, 17, LARGE, GOLD)
    ]
    most = max(1, *(player.safe for player in board.players.values()))
    each = math.ceil(most / 36)  # apples to a picture, so that a huge crop still fits
    step = min(20, (context.width - 164) * each / most)
    for (seat, player), y in zip(board.players.items(), spread(len(board.players), 136, 41), strict=True):
        shapes += [
            Rect(MID_X, y, context.width - 16, 38, DUSK, 12),
            *mark(seat, context.left + 26, y, LARGE_TOKEN, context),
            Text(str(player.safe), context.left + 76, y, LARGE, MIST if player.out else WHITE, 48),
            *(
                art("apple", context.left + 110 + number * step, y, 20)
                for number in range(math.ceil(player.safe / each))
            ),
        ]
        if seat in winners or player.out:
            shapes.append(art("trousers" if player.out else "/crown", context.right - 27, y, 28))
    return Scene(NIGHT, tuple(context.page(winners[0], wide=True).turn(shapes)))


def _plate(seat: int, radius: float) -> list[Drawable]:
    """Round, so that it looks the same whichever way it is turned."""
    return [Disc(MID_X, MID_Y, radius, SEAT_COLOURS[seat]), Disc(MID_X, MID_Y, radius - 4, NIGHT)]


def _strip(pictures: tuple[str, ...], middle: float, y: float, size: float, tint: str) -> list[Drawable]:
    widths = [size * (0.45 if name == ">" else 0.65 if name == "swap" else 1) for name in pictures]
    x = middle - sum(widths) / 2
    shapes: list[Drawable] = []
    for name, width in zip(pictures, widths, strict=True):
        at = x + width / 2, y, width * 0.92
        shapes.append(art("/arrow", *at, GOLD, -90) if name == ">" else art(name, *at, tint))
        x += width
    return shapes


def _toward(seat: int, shapes: list[Drawable], context: ViewContext) -> list[Drawable]:
    """A robot can't read, so what is shown of its turn is for the onlooker who slapped last."""
    return context.toward(context.reader if seat in context.robots else seat, shapes)
