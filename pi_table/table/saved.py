"""What the table starts from."""

from typing import ClassVar, Literal

from msgspec import Struct

from pi_table.table.buttons.keymap import Keymap
from pi_table.table.people.help import HelpGiven
from pi_table.table.people.players import Guests
from pi_table.table.people.roster import Roster
from pi_table.table.record import Replay
from pi_table.table.requests import HeldBack
from pi_table.table.scoring.scores import Scores
from pi_table.table.scoring.tally import Tally
from pi_table.table.settings.preferences import Preferences
from pi_table.table.stored import Count, Stored, Written


class Waiting(Stored, frozen=True):
    """What a phone has changed, and waits for the round's end."""

    file: ClassVar[str] = "waiting"
    written: ClassVar[Written] = Written.LAST  # a change leaves this file only once it is in the others

    format: Literal[1] = 1
    record: Count = 0  # of the game that it waits in
    changes: tuple[HeldBack, ...] = ()  # that aren't made yet
    rules: tuple[str, ...] = ()  # that are chosen, but which the game hasn't had: by their labels
    amendments: tuple[str, ...] = ()  # what those come to, by the game's own keys


class Saved(Struct, frozen=True):
    """The files of the state folder."""

    preferences: Preferences = Preferences()
    roster: Roster = Roster()
    guests: Guests = Guests()
    help: HelpGiven = HelpGiven()
    scores: Scores = Scores()
    keymap: Keymap = Keymap()
    game: tuple[Replay, Tally] | None = None  # one that was cut short, or whose winner was never shown
    waiting: Waiting = Waiting()
