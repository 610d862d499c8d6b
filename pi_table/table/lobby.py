"""The way from screen to screen.

attract → join → games → rules → offer → (practice) → briefing → youngest → play → over → youngest or join
"""

from collections.abc import Mapping
from functools import partial
from random import Random

from pi_table.games.inputs import SEATS, SECOND, Button, Quit
from pi_table.games.protocol import Game
from pi_table.table import record, rows
from pi_table.table.debounce import Contact
from pi_table.table.evening import Began, Evening
from pi_table.table.host import Host
from pi_table.table.menu import TableMenu
from pi_table.table.screens import Asleep, Attract, Briefing, Join, Over, Play, Row, Youngest
from pi_table.table.session import Session

NIGHT_US = 6 * 3600 * SECOND  # a sleep this long ends the evening


class Lobby:
    def __init__(self, host: Host, evening: Evening, contacts: Mapping[Button, Contact], rng: Random) -> None:
        self.menu = TableMenu(host, evening, contacts, self._join)
        self._host = host
        self._evening = evening
        self._contacts = contacts
        self._rng = rng
        self._game_waits = False
        self._attract()

    def offer_to_resume(self, replay: record.Replay) -> None:
        def resume() -> None:
            play = self._play(replay.name, replay.game, replay.robots, replay.us)
            self._host.show(play)
            play.session.distrust(self._host.now, self._host.now)

        def decline() -> None:
            self._evening.effects.append(Quit(replay.us))
            self._evening.begin_anew()
            self._join()

        choices = [Row("row.resume", "play", resume, game=replay.name), Row("row.new_game", "people", decline)]
        self._game_waits = True
        self._host.menu("resume", lambda: choices)

    def sleep(self) -> None:
        before, fell_asleep = self._host.screen, self._host.now

        def wake(seat: int = 0) -> None:
            if self._host.now - fell_asleep >= NIGHT_US and not self._game_waits:
                self._evening.begin_anew()
                self._attract()
            else:
                self._host.show(before)

        self._host.show(Asleep(wake, wake))

    def _attract(self) -> None:
        self._host.show(Attract(self._sit_or_leave, self._join))

    def _join(self) -> None:
        self._game_waits = False
        self._host.show(Join(self._sit_or_leave, self._all_seated, self._attract, self._evening.players))

    def _sit_or_leave(self, seat: int) -> None:
        if seat in self._evening.people:
            del self._evening.players[seat]
        else:
            self._evening.players[seat] = False
        self._join()

    def _all_seated(self) -> None:
        players = self._evening.players
        for button, contact in self._contacts.items():
            if contact.fault and button.seat in self._evening.people:
                del players[button.seat]
        if len(players) == 1:  # a robot sits down across the table
            players[(min(players) + 1) % len(SEATS) + 1] = True
        elif players:
            self._games()

    def _games(self) -> None:
        names = list(self._evening.boxes)
        choices = [
            *(Row(f"{name}:name", "", partial(self._chosen, name), help=f"{name}:blurb", game=name) for name in names),
            Row("row.robots", "robot", self._robots, help="help.robots"),
            Row("row.settings", "gear", self.menu.settings, help="help.settings"),
            Row("row.back", "back", self._join, help="help.back_to_join"),
        ]
        last = self._evening.preferences.game
        self._host.menu("games", lambda: choices, names.index(last) if last in names else 0)

    def _robots(self) -> None:
        def done() -> None:
            (self._games if len(self._evening.players) > 1 else self._join)()

        back = Row("row.back", "back", done, help="help.full" if len(self._evening.people) == len(SEATS) else "")
        self._host.menu("robots", lambda: [back, *rows.robots(self._evening)])

    def _chosen(self, game: str) -> None:
        self._evening.choose(game=game)

        def choices() -> list[Row]:
            helped = "row.helped" if rows.anybody_helped(self._evening, game) else "row.unhelped"
            handicaps = Row("row.handicaps", "child", partial(self._handicaps, game), helped, "help.handicaps")
            return [
                Row("row.play", "play", partial(self._offer, game), help="help.play"),
                *([handicaps] if rows.handicaps(self._evening, game) else []),
                *rows.rules(self._evening, game),
                rows.back(self._games),
            ]

        if self._evening.boxes[game].settings:
            self._host.menu("rules", choices)
        else:
            self._offer(game)

    def _handicaps(self, game: str) -> None:
        self._host.menu(
            "handicaps", lambda: [rows.back(partial(self._chosen, game)), *rows.handicaps(self._evening, game)]
        )

    def _offer(self, game: str) -> None:
        topics = self._evening.untaught(game)

        def answer(teach: tuple[str, ...]) -> None:
            self._evening.offered(game, topics)
            setup = self._evening.setup(game, teach=teach)
            begin = partial(self._youngest, game, teach)
            brief = partial(self._host.show, Briefing(lambda seat: None, begin, game, setup))
            if teach and (practice := self._evening.boxes[game].practice(setup)):
                self._host.show(Play(Session(game, practice, frozenset(), self._rng), brief, name="practice"))
            else:
                brief()

        choices = [Row("row.known", "play", partial(answer, ())), Row("row.teach", "book", partial(answer, topics))]
        if topics:
            self._host.menu("offer", lambda: choices)
        else:
            answer(())

    def _youngest(self, game: str, teach: tuple[str, ...] = ()) -> None:
        starters = self._evening.people or {min(self._evening.robots)}

        def begin(first: int) -> None:
            if first in starters:
                self.begin(game, first, teach)

        if len(starters) > 1:
            self._host.show(Youngest(begin, lambda: None))
        else:
            begin(min(starters))

    def begin(self, name: str, first: int, teach: tuple[str, ...] = ()) -> None:
        box, setup = self._evening.boxes[name], self._evening.setup(name, first, teach)
        header = {"format": record.FORMAT, "game": name, **box.deal(setup, self._rng), "bots": sorted(setup.robots)}
        self._evening.effects.append(Began(header))
        self._evening.new_bests.clear()
        self._host.show(self._play(name, box.open(header), setup.robots))

    def _play(self, name: str, game: Game, robots: frozenset[int], us: int = 0) -> Play:
        self._game_waits = True
        session = Session(name, game, robots, self._rng, self._evening.witness, us)
        return Play(session, partial(self._over, session))

    def _over(self, session: Session) -> None:
        self._game_waits = False
        self._evening.keep_players(session)
        again = partial(self._youngest, session.name)
        self._host.show(Over(lambda seat: self._join(), again, session.name, session.game.winners))
