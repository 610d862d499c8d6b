"""What has been won."""

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Boxes
from pi_table.table.people.people import People
from pi_table.table.people.players import Player, Somebody
from pi_table.table.scoring.scores import Best, Part, Past, Result, Scores
from pi_table.table.scoring.totals import Totals, add_up

MOST_RESULTS = 100  # more games than this in one evening are merged, oldest first


class Standing(Struct, frozen=True):
    """Somebody's wins tonight."""

    who: Somebody
    wins: int
    left: bool = False


class Scoreboard:
    """Holds the scores, and adds them up again whenever they or a name have changed."""

    def __init__(self, scores: Scores, people: People, boxes: Boxes) -> None:
        self.scores = scores
        self.boxes = boxes
        self._people = people
        self._past: Past | None = None
        self._added_up = scores, people.names, add_up(scores, people.names, boxes)

    @property
    def totals(self) -> Totals:
        names = self._people.names
        if self._added_up[:2] != (self.scores, names):
            self._added_up = self.scores, names, add_up(self.scores, names, self.boxes)
        return self._added_up[2]

    @property
    def ranking(self) -> list[PersonId]:
        """Who has played tonight or is about to, most wins first."""
        people, tonight, wins = self._people, self.totals.tonight, self.totals.wins
        seated = (people[seat].who for seat in sorted(people.humans))
        everybody = dict.fromkeys((*seated, *sorted(tonight, key=lambda who: tonight[who].player.seat)))
        return sorted(everybody, key=lambda who: -wins.get(who, 0))

    @property
    def unfinished(self) -> Result | None:
        return next((result for result in self.scores.tonight[-1:] if not result.is_over), None)

    @property
    def has_finale(self) -> bool:
        """Whether a game has ended tonight, and there is somebody to praise."""
        has_ended = any(result.is_over and not result.is_past for result in self.scores.tonight)
        return has_ended and any(part.wins or not part.player.robot for part in self.totals.tonight.values())

    def standing(self, who: PersonId) -> Standing:
        """In the seat that they have, or last had."""
        people, part = self._people, self.totals.tonight.get(who)
        seat = people.seat_of(who)
        player = (
            people[seat] if seat else people.tonight.get(who) or (part.player if part else Player(who, 1, person=who))
        )
        return Standing(people.names.somebody(player), part.wins if part else 0, left=not seat)

    def holders(self, best: Best) -> tuple[Somebody, ...]:
        """The totals keep no guest's number, but tonight's results do."""
        tonight = (each for result in self.scores.tonight for game in result.bests.values() for each in game.values())
        ids = next((each.named for each in tonight if (each.value, each.seats) == (best.value, best.seats)), best.named)
        names = self._people.names
        return tuple(
            names.somebody(Player(ids[seat], seat, person=best.named.get(seat))) if seat in ids else Somebody(seat)
            for seat in best.seats
        )

    def post(self, result: Result) -> None:
        if len(self.scores.tonight) > MOST_RESULTS and not self.unfinished:
            self._merge_oldest()
        if result != self.unfinished:
            self.scores = self.scores.with_result(result)
        if self._past:
            self.take_past(self._past)

    def take_past(self, past: Past) -> None:
        """Not before a game is over, since it goes by the bests that it began with."""
        self._past = past if self.unfinished else None
        if not self.unfinished and self.scores.uncounted:
            self.scores = past.followed_by(self.scores)
            self._people.roster = self._people.roster.with_stand_ins(past.scores.careers)
            for person in past.scores.careers.keys() - self._people.roster.people.keys():
                self.forget(person)

    def forget(self, person: PersonId) -> None:
        self.scores = self.scores.without(person)

    def end_evening(self) -> None:
        """Whoever plays on can still be named, so their earlier games can't be settled yet."""
        if unfinished := self.unfinished:
            past = (replace(result, is_past=True) for result in self.scores.tonight[:-1])
            self.scores = replace(self.scores, tonight=(*past, unfinished))
        else:
            self._settle(len(self.scores.tonight))

    def _merge_oldest(self) -> None:
        totals = self._settle(MOST_RESULTS // 2)
        merged = Result(0, tuple(Part(part.player, part.wins, part.counts) for part in totals.tonight.values()))
        self.scores = replace(self.scores, tonight=(merged, *self.scores.tonight))

    def _settle(self, games: int) -> Totals:
        """Moves tonight's first games into the bests and the careers, for good."""
        scores = self.scores
        totals = add_up(replace(scores, tonight=scores.tonight[:games]), self._people.names, self.boxes)
        tonight = scores.tonight[games:]
        self.scores = replace(scores, tonight=tonight, bests=totals.bests, careers=totals.careers, places=totals.places)
        return totals
