"""Epleslang: sneak into the neighbour's garden, pick apples, and get out before he or his dog gets you."""

from pi_table.games.epleslang.box import EpleslangBox

BOX = EpleslangBox
