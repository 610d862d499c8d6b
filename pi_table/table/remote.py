"""What a phone asks for: it is checked and answered at once, and nothing that a player would notice touches a round."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import assert_never

from msgspec.structs import asdict, replace

from pi_table.games.inputs import FIRST_PERSON, SEATS
from pi_table.games.protocol import HELP_LEVELS, Value
from pi_table.table import changes, choices
from pi_table.table.changes import Refused, When, checked_name
from pi_table.table.choices import Choice
from pi_table.table.evening import Evening
from pi_table.table.flow.navigator import Navigator
from pi_table.table.messages import Answered, Asked, NewBox
from pi_table.table.news import Item, figure
from pi_table.table.players import ROBOT
from pi_table.table.roster import MOST_PEOPLE, Person, Portrait

MOST_WAITING = 50


class _NameGuest(changes.SeatPlayer, frozen=True):
    """A new player is the guest who has been sitting there, and what the guest has had becomes theirs."""


class Remote:
    """Makes a phone's changes to the evening. A game under way gets those that concern it as `News`."""

    def __init__(self, evening: Evening, navigator: Navigator, rng: Random) -> None:
        self._evening, self._navigator, self._rng = evening, navigator, rng
        self._asked = deque[Asked]()
        self._waiting = deque[changes.TableChange]()  # for the end of the round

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

    def _make(self, change: changes.TableChange | NewBox) -> tuple[When, int | None]:
        evening, added = self._evening, None
        when: When = "now"
        match change:
            case changes.AddPlayer(name, picture, seat):
                added = self._add(name, picture, seat)
                if seat:
                    when, _ = self._make(_NameGuest(seat, added))
            case changes.EditPlayer(player, name, picture):
                self._require_person(player)
                evening.enrol(player, Person(checked_name(name, evening.roster.without(player)), picture))
            case changes.DeletePlayer(player):
                self._require_person(player)
                when = self._after_round(change) or self._delete(player)
            case changes.SeatPlayer(seat, player):
                self._require_seated(seat)
                if player:
                    self._require_person(player)
                when = self._after_round(change) or self._seat(change)
            case changes.SeatRobot(seat, there):
                self._seat_robot(seat, there)
            case changes.SetHelp(game, who, level):
                when = self._set_help(game, who, level)
            case changes.SetSetting(key, value):
                _require_offered(choices.offered_settings(evening), {key: value})
                when = self._after_round(change) or self._set_setting(key, value)
            case changes.SetRules(game, values):
                when = self._set_rules(game, values)
            case NewBox():
                when = self._set_house_rules(change)
            case _:
                assert_never(change)
        self._navigator.renew_setup()
        return when, added

    def _after_round(self, change: changes.TableChange) -> When | None:
        if not self._mid_round:
            return None
        if len(self._waiting) >= MOST_WAITING:
            raise Refused("busy")
        self._waiting.append(change)
        return "after_round"

    # Players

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
        if seat and self._mid_round and len(self._waiting) >= MOST_WAITING:
            raise Refused("busy")
        while (number := self._rng.randrange(FIRST_PERSON, 2**31)) in roster.people:
            pass
        self._evening.enrol(number, person)
        return number

    def _delete(self, player: int) -> When:
        if seat := self._evening.players.seat_of(player):
            self._navigator.identify(seat, None)
        self._evening.forget(player)
        return "now"

    def _seat(self, change: changes.SeatPlayer) -> When:
        evening, seat, player = self._evening, change.seat, change.player
        if player and isinstance(change, _NameGuest) and evening.players.who(seat) == seat:
            evening.bequeath(seat, player)
            self._navigator.identify(seat, player, keeps_handicap=True)
        else:
            self._navigator.identify(seat, player)
        return "now"

    def _seat_robot(self, seat: int, there: bool) -> None:
        players = self._evening.players
        if not self._navigator.is_in_lobby:
            raise Refused("game_under_way")
        if seat in players.people:
            raise Refused("seat_taken")
        if there != (seat in players):
            players.sit_or_leave(seat, ROBOT)
            self._navigator.count_heads()

    # Rules and settings

    def _set_help(self, game: str, who: int, level: int) -> When:
        evening = self._evening
        if who not in SEATS:
            self._require_person(who)
        if not (game in evening.boxes and evening.has_help(game) and 0 <= level < HELP_LEVELS):
            raise Refused("not_offered")
        before = evening.preferences
        evening.remember(before.with_help(game, evening.boxes[game].settings, who, level))
        if evening.preferences == before or not evening.players.seat_of(who):
            return "now"
        if game == self._navigator.game_under_way:
            evening.news.amend([evening.help_item(game, who)])
            return "after_round"
        return self._post_for_a_game(evening.help_item(game, who))

    def _set_setting(self, key: str, value: Value) -> When:
        self._evening.choose(**{key: value})
        item = _item(choices.settings(self._evening)[key])
        if key == "robots":
            return self._post_for_a_game(item)
        self._evening.news.post(item)
        return "now"

    def _set_rules(self, game: str, values: Mapping[str, Value]) -> When:
        evening = self._evening
        if game not in evening.boxes:
            raise Refused("not_offered")
        _require_offered(choices.rules(evening, game), values)
        whens = set[When]()
        for key, value in values.items():  # one by one, since some can't be had until the next game
            before, terms = choices.rules(evening, game), evening.terms(game)
            evening.remember(evening.preferences.with_rules(game, evening.boxes[game].settings, {key: value}))
            after = choices.rules(evening, game)
            changed = sorted(
                (each for each in after.values() if each != before[each.key]), key=lambda each: each.key != key
            )
            whens.add(self._tell(game, terms, list(map(_item, changed))))
        return _latest(whens)

    def _set_house_rules(self, change: NewBox) -> When:
        evening, game = self._evening, change.game
        before, terms = asdict(evening.boxes[game].config), evening.terms(game)
        evening.boxes = {**evening.boxes, game: change.box}
        changed = {key: value for key, value in asdict(change.box.config).items() if value != before[key]}
        items = {key: _house_item(game, key, value) for key, value in changed.items()}
        whens = {self._tell(game, terms, [item for key, item in items.items() if key in terms])}
        return _latest(whens | {self._post_for_a_game(item) for key, item in items.items() if key not in terms})

    def _tell(self, game: str, terms_before: Mapping[str, object], items: list[Item]) -> When:
        amendments = {key: value for key, value in self._evening.terms(game).items() if value != terms_before[key]}
        if amendments and game == self._navigator.game_under_way:
            self._evening.news.amend(items, amendments)
            return "after_round"
        return self._post_for_a_game(items[0]) if items else "now"

    def _post_for_a_game(self, item: Item) -> When:
        """For one that hasn't begun."""
        later = bool(self._navigator.game_under_way)
        self._evening.news.post(replace(item, later=later))
        return "next_game" if later else "now"


def _latest(whens: set[When]) -> When:
    return "next_game" if "next_game" in whens else "after_round" if "after_round" in whens else "now"


def _require_offered(offered: Mapping[str, Choice], values: Mapping[str, Value]) -> None:
    if not all(key in offered and offered[key].option(value) for key, value in values.items()):
        raise Refused("not_offered")


def _item(choice: Choice) -> Item:
    help = "" if choice.value is False else choice.help  # it tells what a rule does when it is on
    return Item(choice.label, choice.icon, choice.chosen.label or choice.value, help)


def _house_item(game: str, key: str, value: object) -> Item:
    label = f"{game}:house.{key}"
    if isinstance(value, bool):
        return Item(label, "book", value)
    return Item(label, "book", figure=figure(key, value) if isinstance(value, int) else "")
