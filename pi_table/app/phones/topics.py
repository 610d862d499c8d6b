"""The table as the page is told of it. No card, call or place is in it, and no stack."""

from collections.abc import Callable
from typing import Literal

from msgspec import inspect

from pi_table.app.config.house_rules import HouseRules
from pi_table.app.phones.connection import encode
from pi_table.games.protocol import Event, Value
from pi_table.phone import wire
from pi_table.table import choices
from pi_table.table.evening import Evening
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.screens import OverScreen
from pi_table.table.messages import Effect, RecordBegun
from pi_table.table.people.roster import PORTRAITS
from pi_table.table.scoring.careers import Career
from pi_table.table.session import Session
from pi_table.table.settings.preferences import LANGUAGES, Language
from pi_table.table.table import Table
from pi_table.views.kit.reports import Outcome, Reports
from pi_table.views.kit.texts import Texts
from pi_table.views.registry import VIEWS


class Topics:
    """Each is made again only when what it is made from has changed, since this is asked for at every turn."""

    def __init__(self, table: Table, house: HouseRules) -> None:
        self._table, self._house = table, house
        self._session: Session | None = None  # the latest game
        self._decided: tuple[Event, dict[int, int]] | None = None  # its latest outcome, and who sat where then
        self._made: dict[str, tuple[object, bytes]] = {}

    def note(self, effect: Effect) -> bool:
        """Says whether a topic has changed by it."""
        self._follow()
        if isinstance(effect, RecordBegun):
            self._decided = None
        elif isinstance(effect, Event) and self._outcome(effect, Texts(LANGUAGES[0])):
            self._decided = effect, self._table.evening.players.named
        else:
            return False
        return True

    def encoded(self) -> dict[str, bytes]:
        self._follow()
        evening, screen, session = self._table.evening, self._table.screen, self._session
        scores, seats, chosen = evening.scores, dict(evening.players), evening.preferences
        live = self._doing(), screen.mid_round, session, self._score(), self._decided, evening.language
        parts = evening.speakers, evening.microphone.is_there, evening.display
        return {
            "table": self._cached(
                self._tonight, live, seats, evening.roster, scores.wins, scores.bests, scores.players
            ),
            "players": self._cached(self._people, seats, evening.roster, chosen, scores.careers),
            "rules": self._cached(self._rules, chosen, evening.boxes, parts),
        }

    def _cached(self, make: Callable[[], wire.Topic], *made_from: object) -> bytes:
        if self._made.get(make.__name__, (None,))[0] != made_from:
            self._made[make.__name__] = made_from, encode(make())
        return self._made[make.__name__][1]

    def _follow(self) -> None:
        match self._table.screen.root:
            case PlayScreen(session):
                self._session = session
            case OverScreen():
                pass
            case _:
                self._session = self._decided = None

    def _doing(self) -> Literal["lobby", "playing", "paused", "over", "asleep"]:
        screen = self._table.screen
        if not screen.awake:
            return "asleep"
        if isinstance(screen.root, PlayScreen):
            return "playing" if screen is screen.root else "paused"
        return "over" if isinstance(screen.root, OverScreen) else "lobby"

    def _score(self) -> dict[int, int]:
        view = self._session and VIEWS[self._session.name]
        return view.score(self._session.game) if self._session and isinstance(view, Reports) else {}

    def _outcome(self, event: Event, say: Texts) -> Outcome | None:
        view = self._session and VIEWS[self._session.name]
        return view.outcome(event, self._session.game, say) if self._session and isinstance(view, Reports) else None

    def _verdict(self) -> dict[Language, Outcome] | None:
        if not self._decided:
            return None
        event, named = self._decided
        names = self._table.evening.roster.names(named)
        told = {language: self._outcome(event, Texts(language, names)) for language in LANGUAGES}
        return {language: outcome for language, outcome in told.items() if outcome}

    def _tonight(self) -> wire.Tonight:
        evening, screen = self._table.evening, self._table.screen
        over = screen.root if isinstance(screen.root, OverScreen) else None
        return wire.Tonight(
            language=evening.language,
            doing=self._doing(),
            mid_round=screen.mid_round,
            game=self._session.name if self._session else over.game if over else None,
            seats=tuple(evening.seated.values()),
            score=self._score(),
            verdict=self._verdict(),
            winners=over.winners if over else (),
            standings=tuple(
                wire.Standing(evening.somebody(who), evening.scores.wins.get(who, 0)) for who in evening.standings
            ),
            bests=_bests(evening),
        )

    def _people(self) -> wire.People:
        evening, players = self._table.evening, self._table.evening.players

        def help_for(who: int) -> dict[str, int]:
            games = filter(evening.has_help, evening.boxes)
            return {game: evening.preferences.help_level(game, evening.boxes[game].settings, who) for game in games}

        profiles = tuple(
            wire.Profile(who, person.name, person.picture, help_for(who), evening.scores.careers.get(who, Career()))
            for who, person in evening.roster.people.items()
        )
        guests = {seat: help_for(seat) for seat in sorted(players.people.difference(players.named))}
        return wire.People(profiles, guests, PORTRAITS)

    def _rules(self) -> wire.Offered:
        evening = self._table.evening
        games = tuple(
            wire.GameRules(
                game,
                VIEWS[game].EMBLEM,
                evening.has_help(game),
                tuple(choices.rules(evening, game).values()),
                self._house_rules(game),
            )
            for game in evening.boxes
        )
        return wire.Offered(tuple(choices.offered_settings(evening).values()), games)

    def _house_rules(self, game: str) -> tuple[wire.HouseRule, ...]:
        config, configured = self._table.evening.boxes[game].config, self._house.configured(game)
        section = inspect.type_info(type(config))
        assert isinstance(section, inspect.StructType)
        return tuple(
            _house_rule(field.name, field.type, getattr(config, field.name), configured[field.name])
            for field in section.fields
        )


def _house_rule(
    key: str, kind: inspect.Type, value: Value | dict[str, int], configured: Value | dict[str, int]
) -> wire.HouseRule:
    options: tuple[str, ...] = ()
    if isinstance(kind, inspect.DictType) and isinstance(kind.key_type, inspect.LiteralType):
        options, kind = tuple(map(str, kind.key_type.values)), kind.value_type
    elif isinstance(configured, str):
        options = tuple(dict.fromkeys(("", configured)))
    least, most = (kind.ge, kind.le) if isinstance(kind, inspect.IntType) else (None, None)
    return wire.HouseRule(key, value, configured, least, most, options)


def _bests(evening: Evening) -> tuple[wire.TableRecord, ...]:
    return tuple(
        wire.TableRecord(
            label,
            {language: VIEWS[game].feat(name, best.value, Texts(language)) for language in LANGUAGES},
            evening.holders(best),
        )
        for game in evening.boxes
        for name, best in evening.scores.bests.get(game, {}).items()
        if Texts(LANGUAGES[0]).knows(label := f"{game}:feat.{name}")
    )
