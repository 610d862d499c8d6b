"""What may come, from the cards that are left and never from the next one."""

from collections import Counter

from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.garden import Card
from pi_table.views.epleslang.parts import CARD_COLOURS, TORCH, art
from pi_table.views.kit.scene import MID_X, Drawable, Point, Rect, spread

LIKELY = 0.25  # of the cards that are left
MOST_SHOWN = 20
ORDER: tuple[Card, ...] = ("neighbour", "moon", "bone", "dog")  # each danger lies under its own home


def alertness(board: Board, card: Card) -> int:
    """0 if there is no such card left, 2 if it is likely, and else 1."""
    share = board.cards_left.count(card) / len(board.cards_left)
    return (share > 0) + (share >= LIKELY)


def house(board: Board, at: Point, size: float) -> list[Drawable]:
    level = alertness(board, "neighbour")
    light = [art("glow", at[0] - size * 0.1, at[1] + size * 0.17, size * 1.2, TORCH)] if level == 2 else []
    return [*light, art(f"house-{level}", *at, size)]


def kennel(board: Board, at: Point, size: float) -> list[Drawable]:
    return [art("kennel" if board.dog else f"kennel-{alertness(board, 'dog')}", *at, size)]


def cards_left(board: Board, y: float, width: float) -> list[Drawable]:
    """Face up, in a row. The dangers stand out of it."""
    cards = _in_proportion(board.cards_left)
    step = 26 if 26 * len(cards) <= width else width / MOST_SHOWN
    grounds: list[Drawable] = []
    faces: list[Drawable] = []
    for card, x in zip(cards, spread(len(cards), MID_X, step), strict=True):
        height, size = (30, min(26, step + 2)) if card in ("neighbour", "dog") else (20, min(17, step - 3))
        grounds.append(Rect(x, y + 15 - height / 2, step - 1.5, height, CARD_COLOURS[card], 3))
        faces.append(art(card, x, y + 15 - height / 2, size))
    return grounds + faces


def _in_proportion(cards: list[Card]) -> list[Card]:
    """A deck that is too large for the row is scaled down, and keeps at least one of each kind."""
    counts, scale = Counter(cards), 1 if len(cards) <= MOST_SHOWN else (MOST_SHOWN - 3) / len(cards)
    return [card for card in ORDER if counts[card] for _ in range(max(1, int(counts[card] * scale)))]
