"""The screens that come of having phones: whose seat is whose, the page's code, and what has been changed."""

from dataclasses import dataclass

from pi_table.games.inputs import SECOND
from pi_table.table.evening import Evening
from pi_table.table.flow.commands import GoOn
from pi_table.table.flow.play import PlayScreen
from pi_table.table.flow.rows import BACK, ListScreen, Row
from pi_table.table.flow.screens import Detour, Screen
from pi_table.table.notices import Notice
from pi_table.table.people.players import Player


def identify(evening: Evening, screen: Screen, seat: int, person: int | None) -> None:
    """Between rounds: this is who sits here. A game under way records that, and gets their handicap as news."""
    players, play = evening.players, screen.root
    if not isinstance(play, PlayScreen) or seat not in play.session.game.seats:
        players.sit(seat, Player(person=person))
        return
    game, helped = play.session.name, evening.news.helped
    had = {each: (players.who(each) in helped, evening.handicap(game, each)) for each in players.people}
    play.session.change_player(seat, Player(person=person))
    for each, (was_untold, handicap) in had.items():
        if was_untold or evening.handicap(game, each) != handicap:
            helped.add(players.who(each))


@dataclass
class WhoScreen(Detour):
    """Each slap offers that seat the next of the known players, and after the last a guest again."""

    evening: Evening
    slapped: int | None = None

    def following(self, seat: int) -> int | None:
        """Whoever sat here last comes first, and then those who have played most lately."""
        evening, scores = self.evening, self.evening.scores

        def likelihood(person: int) -> tuple[bool, int]:
            career = scores.careers.get(person)
            return scores.places.get(person) == seat, career.latest[-1].record if career and career.latest else 0

        free = (person for person in evening.roster.people if evening.players.seat_of(person) in (None, seat))
        offers = [None, *sorted(free, key=likelihood, reverse=True)]
        return offers[(offers.index(evening.players[seat].person) + 1) % len(offers)]


@dataclass
class PhoneScreen(Detour):
    """The code that opens the page. A slap asks to switch the page off."""

    evening: Evening


class PhoneOffScreen(Detour, ListScreen):
    """Really switch the page off?"""

    def rows(self) -> list[Row]:
        return [BACK, Row("row.stop_page", "cross", GoOn())]


@dataclass
class NewsScreen(Detour):
    """The first of the changes that the game has just had. The centre goes through them."""

    items: list[Notice]
    deaf_us = SECOND // 2
