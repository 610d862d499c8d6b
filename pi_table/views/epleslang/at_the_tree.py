"""The close-up of the dilemma: the basket that is at stake, between the neighbour's window and the dog."""

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.rules import EpleslangRules
from pi_table.views.epleslang import dangers, panels
from pi_table.views.epleslang.parts import BOTTOM, TORCH, art, sky, thief
from pi_table.views.epleslang.scenery import crop
from pi_table.views.kit.cast import DanceStep, host
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.scene import MID_X, Drawable, Rect, Scene, Text, between
from pi_table.views.kit.style import HUGE, LARGE, MIST, WHITE

GROUND = 164
CROWN, BASKET = (MID_X, 76), (MID_X + 2, GROUND - 25)
# Where each apple lies in the basket, from its middle.
HEAP = tuple(
    (15 * (place - (count - 1) / 2), -5 - 10 * row) for row, count in enumerate((4, 3, 3, 2)) for place in range(count)
)


def show(rules: EpleslangRules, board: Board, context: ViewContext, falling: float | None = None) -> Scene:
    """`falling` is how far the next apple has come."""
    seat, carried = board.turn, board.players[board.turn].carried
    aside = min(context.width / 2 - 40, 140)
    heap = [(BASKET[0] + right, BASKET[1] + down) for right, down in HEAP]
    shapes: list[Drawable] = [
        sky(124),
        art("full-moon", MID_X + aside - 14, 60, 44),
        art("stars", MID_X - aside + 14, 54, 36),
        *dangers.house(board, (MID_X - aside, 116), 76),
        *dangers.kennel(board, (MID_X + aside, 122), 72),
        art("tree", MID_X, 96, 122),
        *crop(CROWN, board.tree, rules.garden.apples, 2),
        Rect(MID_X + 56, 92, 0.8, 20, MIST),
        host((MID_X + 56, 106), 26, DanceStep("ole")),
        art("shadow", MID_X - 16, GROUND - 2, 110),
        art("glow", *BASKET, 84, TORCH),
        *thief(seat, "thief", MID_X - 54, GROUND, context),
        *([art("bone", MID_X - 76, GROUND - 40, 26)] if board.players[seat].bone else []),
        *(art("apple", *at, 19) for at in reversed(heap[:carried])),
        *([] if falling is None else [art("apple", *between(CROWN, heap[carried], falling**2), 19)]),
        art("basket-open", *BASKET, 68),
        art("counter", MID_X - 72, 60, 42),
        Text(str(board.tree), MID_X - 72, 64, LARGE, WHITE, 48),
        Text(str(carried), MID_X + 58, GROUND - 18, HUGE, WHITE, 48),
        *dangers.cards_left(board, BOTTOM - 17, context.width - 4),
    ]
    return panels.close_up(board, shapes, context)
