"""What the table's own font and the system's have in common."""

import pygame

RULER_PX = 100  # all text is measured at this one size, so it wraps alike on every display, and quickly


def has_letters(font: pygame.font.Font, text: str) -> bool:
    """SDL doesn't say. A letter that is missing has the measures of one that no font has."""
    return font.metrics("\uffff")[0] not in font.metrics(text)
