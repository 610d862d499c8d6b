"""The scores as they are stored. Tonight's games are kept one by one, so a name can still be given or put right."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId, Seat
from pi_table.table.people.players import Player
from pi_table.table.scoring.careers import Career, Played
from pi_table.table.stored import Count, Stored


class Best(Struct, frozen=True, omit_defaults=True):
    """An all-time best, and the seats that set it."""

    value: Count
    seats: tuple[Seat, ...]
    named: dict[Seat, PersonId] = {}  # who sat there: in a `Result` the players, and later only those with names


Bests = dict[str, dict[str, Best]]  # by game and name


class Part(Struct, frozen=True, omit_defaults=True):
    """What one player got out of a game, or out of several."""

    player: Player
    wins: Count = 0
    counts: dict[str, Count] = {}  # for the awards, by GAME.AWARD
    played: Played | None = None  # for their career


class Result(Struct, frozen=True, omit_defaults=True):
    """What a game's record comes to."""

    record: Count
    parts: tuple[Part, ...] = ()
    bests: Bests = {}  # those that it has beaten
    is_over: bool = True  # it has ended, and any winner has been shown
    is_past: bool = False  # it is of an earlier evening, but one of its players is still here


class Scores(Stored, frozen=True):
    """Tonight's games, and what all earlier evenings came to."""

    file: ClassVar[str] = "scores"

    format: Literal[2] = 2
    counted: Count | None = None  # the number of the latest record that is wholly in here
    tonight: tuple[Result, ...] = ()
    bests: Bests = {}
    careers: dict[PersonId, Career] = {}
    places: dict[PersonId, Seat] = {}  # where each last played
    uncounted: Count = 0  # the file was damaged, and the records up to this one are still to be counted again

    def before(self, record: int) -> "Scores":
        """With what was counted of that game left out, if it wasn't over. Any other is over now."""
        results = (result for result in self.tonight if result.is_over or result.record != record)
        return replace(self, tonight=tuple(each if each.is_over else replace(each, is_over=True) for each in results))

    def with_result(self, result: Result) -> "Scores":
        counted = result.record if result.is_over else result.record - 1
        return replace(self, counted=counted, tonight=(*self.before(result.record).tonight, result))

    def without(self, person: PersonId) -> "Scores":
        careers = {who: career for who, career in self.careers.items() if who != person}
        return replace(self, careers=careers, places={who: at for who, at in self.places.items() if who != person})


class Past(Struct, frozen=True):
    """What the records that were `uncounted` come to."""

    scores: Scores
    lower_is_better: frozenset[tuple[str, str]]  # of its bests, by game and name

    def followed_by(self, later: Scores) -> Scores:
        past = self.scores
        careers = {who: past.careers.get(who, Career()).followed_by(each) for who, each in later.careers.items()}
        tonight = tuple(replace(result, bests=self._still_best(result.bests)) for result in later.tonight)
        bests = with_bests(past.bests, self._still_best(later.bests))
        return Scores(2, later.counted, tonight, bests, past.careers | careers, past.places | later.places)

    def _still_best(self, bests: Bests) -> Bests:
        def beats(game: str, name: str, value: int) -> bool:
            old = self.scores.bests.get(game, {}).get(name)
            return not old or (value < old.value if (game, name) in self.lower_is_better else value > old.value)

        return {
            game: {name: best for name, best in of_game.items() if beats(game, name, best.value)}
            for game, of_game in bests.items()
        }


def with_bests(bests: Bests, better: Bests) -> Bests:
    return bests | {game: bests.get(game, {}) | of_game for game, of_game in better.items()}
