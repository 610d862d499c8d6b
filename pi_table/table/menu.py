"""The table's menu, which opens when the centre is held."""

from collections.abc import Callable, Mapping
from functools import partial

from pi_table.games.inputs import Button, Quit, Seating, Void
from pi_table.table import rows
from pi_table.table.debounce import Contact
from pi_table.table.evening import Evening, PowerOff
from pi_table.table.host import Host
from pi_table.table.screens import (
    Action,
    Briefing,
    Play,
    Row,
    Youngest,
)
from pi_table.table.selftest import SelfTest


class TableMenu:
    def __init__(self, host: Host, evening: Evening, contacts: Mapping[Button, Contact], to_lobby: Action) -> None:
        self._host = host
        self._evening = evening
        self._contacts = contacts
        self._to_lobby = to_lobby

    def open(self) -> None:
        before = self._host.screen
        if isinstance(before, Play):
            self._game_menu(before)
        elif isinstance(before, SelfTest):
            self._pause_menu(lambda: [Row("row.stop_test", "cross", before.on_done)])
        elif isinstance(before, Briefing | Youngest):
            self._pause_menu(lambda: [Row("row.start_over", "people", self._to_lobby, help="help.back_to_join")])
        else:
            self.settings()

    def _game_menu(self, play: Play) -> None:
        session = play.session

        def void() -> None:
            self._host.show(play)
            session.feed(Void(self._host.now))

        def leave() -> None:
            session.feed(Quit(session.paused_at))
            self._evening.keep_players(session)
            self._to_lobby()

        end = partial(self._host.confirm, "quit", Row("row.really_quit", "cross", leave))

        def choices() -> list[Row]:
            return [
                *([Row("row.void", "back", void, help="help.void")] if session.game.voidable else []),
                Row("row.seats", "people", partial(self._seats, play), help="help.seats"),
                Row("row.quit", "cross", end),
            ]

        self._pause_menu(choices if play.name == "play" else lambda: [Row("row.skip_practice", "cross", play.on_over)])

    def _pause_menu(self, choices: Callable[[], list[Row]]) -> None:
        carry_on = Row("row.carry_on", "play", partial(self._host.show, self._host.screen))
        settings = Row("row.settings", "gear", self.settings)
        self._host.menu("menu", lambda: [carry_on, *choices(), settings], has_menu=False)

    def _seats(self, play: Play) -> None:
        """Nothing changes until the menu is left, since dealing somebody in can't be undone."""
        session, game = play.session, play.session.game
        seated = {seat: "robot" if seat in session.robots else "person" for seat in game.seats}
        wanted = seated | dict.fromkeys(game.open_seats, "empty")

        def done() -> None:
            for seat, player in wanted.items():
                if player != seated.get(seat, "empty") and seat in game.seats + game.open_seats:
                    session.feed(Seating(session.paused_at, seat, robot=player == "robot"))
            self._host.show(play)

        self._host.menu(
            "seats", lambda: [Row("row.done", "tick", done), *rows.seats(wanted, game.seats)], has_menu=False
        )

    def settings(self) -> None:
        off = Row("row.really_off", "power", lambda: self._evening.effects.append(PowerOff()), help="help.off")

        def test() -> None:
            self._host.show(SelfTest(self._contacts, partial(self._host.show, self._host.screen)))

        upkeep = [
            Row("row.test", "tick", test, help="help.test"),
            Row("row.off", "power", partial(self._host.confirm, "off", off)),
        ]
        done = rows.back(partial(self._host.show, self._host.screen))
        self._host.menu("settings", lambda: [done, *rows.comfort(self._evening), *upkeep], has_menu=False)
