"""What a phone asks for: it is checked and answered at once, and nothing that a player would notice touches a round."""

from collections import deque
from contextlib import suppress
from random import Random
from typing import assert_never

from pi_table.games.inputs import FIRST_PERSON, SEATS
from pi_table.table import choices, requests
from pi_table.table.evening import Evening
from pi_table.table.flow.lobby import GamesScreen, ResumeScreen, RobotsScreen, RulesScreen
from pi_table.table.flow.navigator import Navigator
from pi_table.table.flow.people import identify
from pi_table.table.flow.play import PlayScreen, PracticeScreen
from pi_table.table.flow.screens import AttractScreen, BriefingScreen, JoinScreen, YoungestScreen
from pi_table.table.flow.standings import SameEveningScreen
from pi_table.table.messages import Answered, Asked, NewBox
from pi_table.table.people.players import ROBOT
from pi_table.table.people.roster import MOST_PEOPLE, Person, Portrait
from pi_table.table.remote.rules import Rules, require_offered
from pi_table.table.requests import Refused, When, checked_name
from pi_table.table.session import Session

MOST_WAITING = 50
LOBBY = (AttractScreen, JoinScreen, SameEveningScreen, GamesScreen, RobotsScreen, RulesScreen)


class _NameGuest(requests.SeatPlayer, frozen=True):
    """A new player is the guest who has been sitting there, and what the guest has had becomes theirs."""


class Remote:
    """Makes a phone's changes to the evening. A game under way gets those that concern it as `News`."""

    def __init__(self, evening: Evening, navigator: Navigator, rng: Random) -> None:
        self._evening, self._navigator, self._rng = evening, navigator, rng
        self._asked = deque[Asked]()
        self._waiting = deque[requests.TableChange]()  # for the end of the round

    def ask(self, asked: Asked) -> None:
        self._asked.append(asked)

    def follow(self, now: int) -> None:
        """Once the table has taken all else that has happened."""
        while self._waiting and not self._mid_round:
            with suppress(Refused):  # it has been overtaken
                self._make(self._waiting.popleft())
        while self._asked:
            asked = self._asked.popleft()
            try:
                when, player = self._make(asked.change)
                self._evening.announce(Answered(asked.ticket, when, player))
            except Refused as refused:
                self._evening.announce(Answered(asked.ticket, refusal=refused.reason))
        if not self._mid_round:
            self._evening.news.publish(now)

    @property
    def _mid_round(self) -> bool:
        return self._navigator.screen.mid_round

    @property
    def _game_under_way(self) -> str | None:
        match self._navigator.screen.root:
            case PlayScreen(session):
                return session.name
            case ResumeScreen(replay):
                return replay.name
        return None

    def _make(self, change: requests.TableChange | NewBox) -> tuple[When, int | None]:
        evening, rules, added = self._evening, Rules(self._evening, self._game_under_way), None
        when: When = "now"
        match change:
            case requests.AddPlayer(name, picture, seat):
                added = self._add(name, picture, seat)
                if seat:
                    when, _ = self._make(_NameGuest(seat, added))
            case requests.EditPlayer(player, name, picture):
                self._require_person(player)
                evening.enrol(player, Person(checked_name(name, evening.roster.without(player)), picture))
            case requests.DeletePlayer(player):
                self._require_person(player)
                when = self._after_round(change) or self._delete(player)
            case requests.SeatPlayer(seat, player):
                self._require_seated(seat)
                if player:
                    self._require_person(player)
                when = self._after_round(change) or self._seat(change)
            case requests.SeatRobot(seat, there):
                self._seat_robot(seat, there)
            case requests.SetHelp(game, who, level):
                if who not in SEATS:
                    self._require_person(who)
                when = rules.set_help(game, who, level)
            case requests.SetSetting(key, value):
                require_offered(choices.offered_settings(evening), {key: value})
                when = self._after_round(change) or rules.set_setting(key, value)
            case requests.SetRules(game, values):
                when = rules.set_rules(game, values)
            case NewBox():
                when = rules.set_house_rules(change)
            case _:
                assert_never(change)
        self._renew_setup()
        return when, added

    def _after_round(self, change: requests.TableChange) -> When | None:
        if not self._mid_round:
            return None
        self._require_room()
        self._waiting.append(change)
        return "after_round"

    def _renew_setup(self) -> None:
        """A game that is about to begin must do so under the rules as they are now."""
        match self._navigator.screen.root:
            case BriefingScreen(game) | YoungestScreen(game) | PracticeScreen(Session(name=game)) as screen:
                screen.setup = self._evening.setup(game, screen.setup.teach)

    def _require_room(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("busy")

    def _require_person(self, player: int) -> None:
        if player not in self._evening.roster.people:
            raise Refused("no_such_player")

    def _require_seated(self, seat: int) -> None:
        if seat not in self._evening.players.people:
            raise Refused("nobody_there")

    def _add(self, name: str, picture: Portrait, seat: int | None) -> int:
        roster = self._evening.roster
        person = Person(checked_name(name, roster), picture)
        if len(roster.people) >= MOST_PEOPLE:
            raise Refused("too_many_players")
        if seat:
            self._require_seated(seat)
            self._require_room()
        while (number := self._rng.randrange(FIRST_PERSON, 2**31)) in roster.people:
            pass
        self._evening.enrol(number, person)
        if seat and seat not in self._evening.players.named:
            self._evening.remember(self._evening.preferences.with_copied(seat, number))
        return number

    def _delete(self, player: int) -> When:
        if seat := self._evening.players.seat_of(player):
            self._seat(requests.SeatPlayer(seat, None))
        self._evening.forget(player)
        return "now"

    def _seat(self, change: requests.SeatPlayer) -> When:
        evening, seat, player = self._evening, change.seat, change.player
        were = evening.players.named
        identify(evening, self._navigator.screen, seat, player)
        if player and seat not in were and isinstance(change, _NameGuest):
            evening.remember(evening.preferences.without(seat))
            evening.tally.bequeath(seat, player)
        if self._game_under_way and evening.players.named != were:  # a win goes to whoever has the seat
            evening.news.reseated |= {each for each, person in were.items() if evening.players.who(each) != person}
            evening.news.post(evening.seat_item(seat))
        return "now"

    def _seat_robot(self, seat: int, there: bool) -> None:
        players, screen = self._evening.players, self._navigator.screen
        if not isinstance(screen.root, LOBBY):
            raise Refused("game_under_way")
        if seat in players.people:
            raise Refused("seat_taken")
        if there == (seat in players):
            return
        is_too_few = len(players) + (1 if there else -1) < 2
        must_join = not isinstance(screen.root, JoinScreen) and (is_too_few or isinstance(screen.root, AttractScreen))
        if must_join and screen is not screen.root:  # somebody is in a menu, or the table sleeps
            raise Refused("busy")
        players.sit_or_leave(seat, ROBOT)
        if must_join:
            self._navigator.show(JoinScreen(players))
