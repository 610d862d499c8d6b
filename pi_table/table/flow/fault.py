"""The screens that stop a game between rounds, because one of its buttons can't be played."""

from pi_table.games.inputs import SECOND, Button
from pi_table.table.buttons.buttons import Buttons
from pi_table.table.buttons.controllers import Controllers
from pi_table.table.flow.commands import Back, Command, HandOver, Learn, Leave, TellFault, UndoRound, Vacate
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.rows import ListScreen, Row
from pi_table.table.flow.screens import Detour


class HaltScreen(Detour, ListScreen):
    """Offers a free seat, a robot or leaving, and goes away by itself once the button is well."""

    deaf_us = SECOND

    def __init__(self, play: PlayScreen, button: Button, controllers: Controllers) -> None:
        super().__init__(back_to=play)
        self.session, self.button = play.session, button
        # Settled now, so that no row moves under the cursor.
        self._free_seats = [seat for seat in play.session.free_seats if controllers.can_press(Button.of(seat))]

    def _ways_out(self) -> list[Row]:
        session, rows = self.session, []
        if seat := self.button.seat:
            rows += [Row(f"row.move.{to}", "", Vacate(seat, to), help="help.move", seat=to) for to in self._free_seats]
            rows.append(Row("row.hand_over", "robot", HandOver(seat), help="help.seat.person"))
            if session.may_leave:
                rows.append(Row("row.leave", "people", Vacate(seat), help="help.leave"))
        if session.voidable:
            rows.append(Row("row.void", "back", UndoRound(), help="help.void_fault"))
        return [*rows, Row("row.quit", "cross", Leave())]


class FaultScreen(HaltScreen):
    """The button is stuck, chattering or unreliable."""

    def __init__(self, play: PlayScreen, told: TellFault, controllers: Controllers) -> None:
        super().__init__(play, told.button, controllers)
        self.fault = told.fault

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        is_well = self.button not in buttons.faults and buttons.held_from(self.button) is None
        return Back() if self.fault != "voiding" and is_well else None

    def rows(self) -> list[Row]:
        """The first is harmless, since somebody may only be leaning on their button."""
        mend = self.fault if self.button.seat or self.fault == "voiding" else "centre"
        return [Row("row.try_again", "play", Back(), help=f"help.fault.{mend}"), *self._ways_out()]


class UnpluggedScreen(HaltScreen):
    """The button's controller has been pulled. For the centre there is no choosing: a spare key takes its place."""

    def inspect(self, buttons: Buttons, now: int) -> Command | None:
        unplugged = buttons.controllers.unplugged
        is_overtaken = self.button is not Button.CENTRE and Button.CENTRE in unplugged
        return Back() if self.button not in unplugged or is_overtaken else None

    def rows(self) -> list[Row]:
        wait = Row("usb:row.plug_in", "usb/plug", Back())
        return [wait, *self._ways_out(), Row("usb:row.learn", "usb/pad", Learn())] if self.button.seat else [wait]
