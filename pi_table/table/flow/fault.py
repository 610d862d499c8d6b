"""The screen that stops a game between rounds, because one of its buttons can't be played."""

from pi_table.games.inputs import SECOND
from pi_table.table.buttons import Buttons
from pi_table.table.flow.commands import Back, Command, HandOver, Leave, TellFault, UndoRound, Vacate
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.rows import ListScreen, Row
from pi_table.table.flow.screens import Detour


class FaultScreen(Detour, ListScreen):
    """Offers a free seat, a robot or leaving, and goes away by itself once the button is well."""

    deaf_us = SECOND

    def __init__(self, play: PlayScreen, told: TellFault) -> None:
        super().__init__(back_to=play)
        self.session, self.button, self.fault = play.session, told.button, told.fault

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        contact = buttons.contacts[self.button]
        return Back() if self.fault != "voiding" and not contact.fault and contact.held_from is None else None

    def rows(self) -> list[Row]:
        """The first is harmless, since somebody may only be leaning on their button."""
        session, seat = self.session, self.button.seat
        mend = self.fault if seat or self.fault == "voiding" else "centre"
        rows = [Row("row.try_again", "play", Back(), help=f"help.fault.{mend}")]
        if seat:
            rows += [
                Row(f"row.move.{to}", "", Vacate(seat, to), help="help.move", seat=to) for to in session.free_seats
            ]
            rows.append(Row("row.hand_over", "robot", HandOver(seat), help="help.seat.person"))
            if session.may_leave:
                rows.append(Row("row.leave", "people", Vacate(seat), help="help.leave"))
        if session.voidable:
            rows.append(Row("row.void", "back", UndoRound(), help="help.void_fault"))
        return [*rows, Row("row.quit", "cross", Leave())]
