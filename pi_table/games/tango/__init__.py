"""Tarantel Tango. docs/reference/tango.md has the rules as the table referees them."""

from pi_table.games.tango.box import TangoBox

BOX = TangoBox
