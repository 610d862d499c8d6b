"""What a record of Tango holds, beside the lines that any game's may."""

from msgspec import field

from pi_table.games.inputs import Line
from pi_table.games.tango.cards import Call


class Miscall(Line, frozen=True):
    """The robot whose turn has just begun makes these calls in place of those that it owes."""

    said: Call = field(name="miscall")
