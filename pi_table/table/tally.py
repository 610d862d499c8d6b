"""The scores as a function of the games' events, live or from their records."""

from collections.abc import Set

from pi_table.games.protocol import Boxes, Event, Provisional, Undone, Vacated, Win
from pi_table.table.scores import PERSON, ROBOT, Scores


class Tally:
    """Counts one game after another."""

    def __init__(self, boxes: Boxes, scores: Scores) -> None:
        self._boxes = boxes
        self.scores = self._settled = scores  # less what an undone round would take back

    def new_bests(self, game: str) -> set[str]:
        """Those that were set in the latest game."""
        before = self.scores.rewound().bests.get(game, {})
        return {name for name, best in self.scores.bests.get(game, {}).items() if best != before.get(name)}

    def begin(self, record: int | None = None) -> None:
        """Records are numbered one after another."""
        following = self.scores.before.record + 1 if self.scores.before else 1
        self.scores = self._settled = self.scores.opening(following if record is None else record)

    def count(self, game: str, event: Event, people: Set[int], robots: Set[int]) -> None:
        scores, box = self.scores, self._boxes[game]
        match event:
            case Undone():
                scores = self._settled
            case Win(seats=seats):
                scores = scores.with_win(seats)
            case Vacated(seat=seat, to=int(to)):
                scores = scores.with_seats_swapped(seat, to)
        for feat in box.feats(event):
            if robots.isdisjoint(feat.seats):
                scores = scores.with_feat(game, feat)
        for seat in people | robots:
            scores = scores.with_deed(seat, PERSON if seat in people else ROBOT, 1, keep_least=True)
        least = {award.name for award in box.awards if award.lower_is_better}
        for deed in box.deeds(event):
            if deed.value:
                # A robot's are kept apart from those of a person who has the seat at another time.
                key = f"{ROBOT}.{game}.{deed.name}" if deed.seat in robots else f"{game}.{deed.name}"
                scores = scores.with_deed(deed.seat, key, deed.value, deed.name in least)
        self.scores = scores
        if not isinstance(event, Provisional):
            self._settled = scores

    def end(self) -> None:
        self.scores = self._settled = self.scores.closed()

    def forget_tonight(self) -> None:
        self.scores, self._settled = self.scores.without_tonight(), self._settled.without_tonight()
