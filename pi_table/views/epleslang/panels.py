"""What is laid over the garden or takes its place: close-ups, cards, lessons and the tally."""

import math

from pi_table.games.epleslang.board import Board
from pi_table.views.epleslang import scores
from pi_table.views.epleslang.parts import BOTTOM, CARD_COLOURS, LAWN, TOP, art, mark, reader, reversed_for
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, MID_Y, Disc, Drawable, Rect, Scene, Text, spread
from pi_table.views.kit.style import (
    CREAM,
    DUSK,
    GOLD,
    LARGE,
    LARGE_TOKEN,
    NIGHT,
    SEAT_COLOURS,
    WHITE,
    hint,
    skip_hint,
)

# Each lesson as a picture strip, where ">" is an arrow.
STRIPS = {
    "enter": ("field-entrance", ">", "gate", ">", "emblem"),
    "way": ("quick", "field-yellow", "signpost", "safe"),
    "pick": ("die-2", ">", "basket-full", "field-yellow"),
    "pick_or_leave": ("neighbour", "moon", "moon", "dog"),
    "place": ("neighbour", ">", "field-pavement"),
    "bone_or_run": ("bone", "swap", "run"),
    "chase": ("dog", "run", ">", "gate"),
    "bone": ("bone", ">", "dog"),
    "neighbour": ("neighbour", ">", "die-2", "apple"),
    "dog": ("field-red", ">", "dog", "run"),
    "safe": ("basket-full", ">", "home"),
    "torn": ("trousers", "trousers", "trousers", ">", "/cross"),
    "bare": ("tree", "run", ">", "home"),
}


def close_up(board: Board, shapes: list[Drawable], context: ViewContext) -> Scene:
    """In the garden's place, for the player whose turn it is."""
    band = reversed_for(board.turn, shapes, (TOP + BOTTOM) / 2, context)
    return Scene(LAWN, (*band, *scores.everybody(board, context)))


def card(name: str | None, seat: int, context: ViewContext, risen: float = 1) -> list[Drawable]:
    """With no name it is face down. It stops short of hiding the basket."""
    y = 86 + 80 * (1 - risen)
    shapes: list[Drawable] = [
        Rect(MID_X, y, 76, 92, CREAM, 10),
        Rect(MID_X, y, 69, 85, CARD_COLOURS[name] if name else DUSK, 7),
        art(name or "field-yellow", MID_X, y, 66 if name else 48),
    ]
    return reversed_for(seat, shapes, MID_Y, context)


def lesson(name: str, seat: int, context: ViewContext) -> list[Drawable]:
    shapes = [
        Disc(MID_X, MID_Y, 119, DUSK),  # round, so that it looks the same whichever way it is turned
        Text(context.say(f"epleslang:lesson.{name}.title"), MID_X, 54, LARGE, GOLD, 196),
        *_strip(STRIPS[name], MID_X, 87, 38, SEAT_COLOURS[seat]),
        Text(context.say(f"epleslang:lesson.{name}.text"), MID_X, 145, 17, CREAM, 190, 4),
        *hint("centre", context.say("epleslang:ask.got_it"), MID_X, 202, 146),
    ]
    return [*context.toward(reader(seat, context), shapes), *skip_hint(context)]


def tally(board: Board, winners: tuple[int, ...], context: ViewContext) -> Scene:
    shapes: list[Drawable] = [
        Text(context.say(f"epleslang:end.{'settled' if board.tree else 'bare'}"), MID_X, 17, LARGE, GOLD)
    ]
    most = max(1, *(player.safe for player in board.players.values()))
    each = math.ceil(most / 36)  # apples to a picture, so that a huge crop still fits
    step = min(20, (context.width - 164) * each / most)
    for (seat, player), y in zip(board.players.items(), spread(len(board.players), 136, 41), strict=True):
        shapes += [
            Rect(MID_X, y, context.width - 16, 38, DUSK, 12),
            *mark(seat, context.left + 26, y, LARGE_TOKEN, context),
            Text(str(player.safe), context.left + 76, y, LARGE, WHITE, 48),
            *(
                art("apple", context.left + 110 + number * step, y, 20)
                for number in range(math.ceil(player.safe / each))
            ),
        ]
        if seat in winners or player.out:
            shapes.append(art("/crown" if seat in winners else "trousers", context.right - 27, y, 28))
    return Scene(NIGHT, tuple(context.page(winners[0], wide=True).turn(shapes)))


def _strip(pictures: tuple[str, ...], middle: float, y: float, size: float, tint: str) -> list[Drawable]:
    widths = [size * (0.45 if name == ">" else 0.65 if name == "swap" else 1) for name in pictures]
    x = middle - sum(widths) / 2
    shapes: list[Drawable] = []
    for name, width in zip(pictures, widths, strict=True):
        at = x + width / 2, y, width * 0.92
        shapes.append(art("/arrow", *at, GOLD, -90) if name == ">" else art(name, *at, tint))
        x += width
    return shapes
