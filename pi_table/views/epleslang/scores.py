"""The strip over the garden. An upright screen has all that everybody holds, and a flat one only apples and bones."""

from pi_table.games.epleslang.board import Board
from pi_table.views.epleslang.parts import TOP, art, mark
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Point, Rect, Text, rotated, spread
from pi_table.views.kit.style import CREAM, DUSK, INK, LARGE, NIGHT, SEAT_COLOURS, WHITE

Y = TOP / 2
BASKET_WIDTH = 50  # beside the apples of the player whose turn it is
GROUND = Rect(MID_X, TOP - 500, 2000, 1000, NIGHT)  # out to the edges of any screen


def everybody(board: Board, context: ViewContext) -> list[Drawable]:
    lay_out = _in_full if context.upright else _in_brief
    places = _places(board, context).items()
    return [GROUND, *(shape for seat, (x, width) in places for shape in lay_out(board, seat, x, width, context))]


def home(board: Board, seat: int, context: ViewContext) -> Point:
    """Where a seat's safe apples are shown."""
    return _places(board, context)[seat][0], 11


def _places(board: Board, context: ViewContext) -> dict[int, tuple[float, float]]:
    """Each seat's middle and width."""
    count, extra = len(board.players), 0 if context.upright else BASKET_WIDTH
    width, turn = min(84, (context.width - extra) // count), list(board.players).index(board.turn)
    return {
        seat: (x + extra / 2 * ((place > turn) - (place < turn)), width + extra if place == turn else width)
        for place, (seat, x) in enumerate(zip(board.players, spread(count, MID_X, width), strict=True))
    }


def _in_brief(board: Board, seat: int, x: float, width: float, context: ViewContext) -> list[Drawable]:
    """Each number faces the player whose it is."""
    player, left, right = board.players[seat], x - width / 2, x + width / 2

    def number(apples: int, at: float, colour: str) -> list[Drawable]:
        digits, underline = Text(str(apples), at, Y - 1, LARGE, colour, 48), Rect(at, Y + 12, 16, 2, colour, 1)
        return rotated([digits, underline], context.facing(seat), (at, Y))

    shapes = [
        Rect(x, Y, width - 2, TOP - 2, SEAT_COLOURS[seat], 7),
        *mark(seat, left + 10, 10, 8, context),
        art("/cross" if player.out else "bone" if player.bone else "home", left + 10, 27, 16),
    ]
    if seat == board.turn:
        right -= BASKET_WIDTH
        shapes += [
            Rect(right + 23, Y, BASKET_WIDTH - 2, TOP - 6, INK, 6),
            art("basket-full" if player.carried else "basket", right + 9, Y, 18),
            *number(player.carried, right + 32, WHITE),
        ]
    return shapes + number(player.safe, (left + 16 + right) / 2, INK)


def _in_full(board: Board, seat: int, x: float, width: float, context: ViewContext) -> list[Drawable]:
    player, active, unit = board.players[seat], seat == board.turn, width / 64
    shapes: list[Drawable] = [
        *([Rect(x, Y, width - 1, TOP - 1, SEAT_COLOURS[seat], 7)] if active else []),
        Rect(x, Y, width - 5, TOP - 5, INK if active else DUSK, 5),
        *mark(seat, x - 19 * unit, 11, 8, context),
        art("home", x - unit, 11, 16),
        Text(str(player.safe), x + 18 * unit, 11, 15, WHITE, 24),
        art("/cross" if player.out else "basket-full" if player.carried else "basket", x - 21 * unit, 27, 15),
        *([] if player.out else [Text(str(player.carried), x - 7 * unit, 27, 12, CREAM, 14)]),
        *([art("bone", x + 6 * unit, 28, 13)] if player.bone else []),
    ]
    return shapes + [art("trousers", x + (23 - 8 * pair) * unit, 27, 13) for pair in range(player.torn)]
