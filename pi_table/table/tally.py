"""The scores as a function of the games' events, live or from their records."""

from collections.abc import Mapping, Set

from pi_table.games.protocol import Boxes, Event, Provisional, Undone, Vacated, Win
from pi_table.table.careers import Career
from pi_table.table.scores import PERSON, ROBOT, Scores


class Tally:
    """Counts one game after another."""

    def __init__(self, boxes: Boxes, scores: Scores) -> None:
        self._boxes = boxes
        self.scores = self._settled = scores  # less what an undone round would take back
        self._game = ""
        self._winners: tuple[int, ...] = ()
        self._reactions: dict[int, tuple[int, ...]] = {}  # in this game, of each person who has taken part
        self._settled_reactions = self._reactions

    def new_bests(self, game: str) -> set[str]:
        """Those that were set in the latest game."""
        before = self.scores.rewound().bests.get(game, {})
        return {name for name, best in self.scores.bests.get(game, {}).items() if best != before.get(name)}

    def begin(self, record: int | None = None) -> None:
        """Records are numbered one after another."""
        following = self.scores.before.record + 1 if self.scores.before else 1
        self.scores = self.scores.opening(following if record is None else record)
        self._winners, self._reactions = (), {}
        self._settle()

    def count(self, game: str, event: Event, people: Set[int], robots: Set[int], named: Mapping[int, int]) -> None:
        """`named` is the number of the person in each seat, but for guests."""
        scores, box, self._game = self.scores, self._boxes[game], game
        match event:
            case Undone():
                scores, self._reactions = self._settled, self._settled_reactions
            case Win(seats=seats):
                self._winners = tuple(named.get(seat, seat) for seat in seats)
                scores = scores.with_win(self._winners)
            case Vacated(seat=seat, to=int(to)) if to not in named:
                scores = scores.with_swapped(seat, to)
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
        self._time(box.reactions(event), named)
        if not isinstance(event, Provisional):
            self._settle()

    def end(self) -> None:
        """A game that was given up counts for those whom it timed."""
        careers, record = self.scores.careers, self.scores.before.record if self.scores.before else 0
        changed = {
            person: careers.get(person, Career()).with_game(record, self._game, person in self._winners, reactions)
            for person, reactions in self._reactions.items()
            if self._winners or reactions
        }
        self.scores, self._reactions = self.scores.with_careers(changed).closed(), {}
        self._settle()

    def forget_tonight(self) -> None:
        self.scores, self._settled = self.scores.without_tonight(), self._settled.without_tonight()

    def bequeath(self, seat: int, person: int) -> None:
        self.scores, self._settled = self.scores.bequeathed(seat, person), self._settled.bequeathed(seat, person)

    def forget(self, person: int) -> None:
        self.scores, self._settled = self.scores.without(person), self._settled.without(person)
        self._reactions.pop(person, None)
        self._settled_reactions.pop(person, None)

    def _time(self, reactions: Mapping[int, int], named: Mapping[int, int]) -> None:
        self._reactions = self._reactions | {
            person: self._reactions.get(person, ()) + ((reactions[seat],) if seat in reactions else ())
            for seat, person in named.items()
        }

    def _settle(self) -> None:
        self._settled, self._settled_reactions = self.scores, self._reactions
