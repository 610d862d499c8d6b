"""The scores as a function of the games' events, live or from their records."""

from collections.abc import Iterable, Mapping, Set

from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Boxes, Event, Provisional, Undone, Vacated, Win
from pi_table.table.scoring.careers import Career
from pi_table.table.scoring.scores import PERSON, ROBOT, Scores, swapped


class Tally:
    """Counts one game after another."""

    def __init__(self, boxes: Boxes, scores: Scores) -> None:
        self._boxes = boxes
        self.scores = self._settled = scores  # less what an undone round would take back
        self._game = ""
        self.winners: tuple[int, ...] = ()  # of the latest game, by who they are, as soon as it is decided
        self._reactions: dict[int, tuple[int, ...]] = {}  # in it, of each person who has taken part, guests too
        self._settled_reactions = self._reactions
        self._has_ended = True

    def new_bests(self, game: str) -> set[str]:
        """Those that were set in the latest game."""
        before = self.scores.rewound().bests.get(game, {})
        return {name for name, best in self.scores.bests.get(game, {}).items() if best != before.get(name)}

    def begin(self, record: int | None = None) -> None:
        """Records are numbered one after another."""
        following = self.scores.before.record + 1 if self.scores.before else 1
        self.scores = self.scores.opening(following if record is None else record)
        self.winners, self._reactions, self._has_ended = (), {}, False
        self._settle()

    def count(self, game: str, event: Event, people: Set[int], robots: Set[int], named: Mapping[int, int]) -> None:
        """`named` is the number of the person in each seat, but for guests."""
        scores, box, self._game = self.scores, self._boxes[game], game
        match event:
            case Undone():
                scores, self._reactions = self._settled, self._settled_reactions
            case Win(seats=seats):
                self.winners = tuple(named.get(seat, seat) for seat in seats)
                scores = scores.with_win(self.winners)
            case Vacated(seat=seat, to=int(to)) if to not in named:
                scores, self._reactions = scores.with_swapped(seat, to), swapped(self._reactions, seat, to)
        for feat in box.feats(event):
            if robots.isdisjoint(feat.seats):
                scores = scores.with_feat(game, feat, named)
        for seat in people | robots:
            scores = scores.with_deed(named.get(seat, seat), PERSON if seat in people else ROBOT, 1, keep_least=True)
        least = {award.name for award in box.awards if award.lower_is_better}
        for deed in box.deeds(event):
            if deed.value:
                # A robot's are kept apart from those of a guest who has the seat at another time.
                key = f"{ROBOT}.{game}.{deed.name}" if deed.seat in robots else f"{game}.{deed.name}"
                scores = scores.with_deed(named.get(deed.seat, deed.seat), key, deed.value, deed.name in least)
        self.scores = scores.with_places(named)
        self._time(box.reactions(event), {seat: named.get(seat, seat) for seat in people})
        if not isinstance(event, Provisional):
            self._settle()

    def end(self) -> None:
        if not self._has_ended:
            self._add_to_careers(who for who in self._reactions if who not in SEATS)
        self.scores, self._has_ended = self.scores.closed(), True
        self._settle()

    def forget_tonight(self) -> None:
        self.scores, self._settled = self.scores.without_tonight(), self._settled.without_tonight()
        if self._has_ended:
            self._reactions = {}

    def bequeath(self, seat: int, person: int) -> None:
        """The guest in this seat has been given a name, and has their wins tonight and all of the latest game."""
        if seat not in self.scores.players or seat in self.scores.robots:
            return
        self.scores, self._settled = self.scores.bequeathed(seat, person), self._settled.bequeathed(seat, person)
        self._rename(seat, person)
        if self._has_ended and person in self._reactions:
            self._add_to_careers([person])
            self._settle()

    def forget(self, person: int) -> None:
        place = self.scores.place(person)
        self.scores, self._settled = self.scores.without(person), self._settled.without(person)
        self.winners = tuple(place if who == person else who for who in self.winners)
        self._reactions.pop(person, None)
        self._settled_reactions.pop(person, None)

    def _rename(self, seat: int, person: int) -> None:
        self.winners = tuple(person if who == seat else who for who in self.winners)
        self._reactions = swapped(self._reactions, seat, person)
        self._settled_reactions = swapped(self._settled_reactions, seat, person)

    def _add_to_careers(self, people: Iterable[int]) -> None:
        """A game that was given up counts for those whom it timed."""
        careers, record = self.scores.careers, self.scores.before.record if self.scores.before else 0
        self.scores = self.scores.with_careers(
            {
                who: careers.get(who, Career()).with_game(record, self._game, who in self.winners, self._reactions[who])
                for who in people
                if self.winners or self._reactions[who]
            }
        )

    def _time(self, reactions: Mapping[int, int], who_by_seat: Mapping[int, int]) -> None:
        self._reactions = self._reactions | {
            who: self._reactions.get(who, ()) + ((reactions[seat],) if seat in reactions else ())
            for seat, who in who_by_seat.items()
        }

    def _settle(self) -> None:
        self._settled, self._settled_reactions = self.scores, self._reactions
