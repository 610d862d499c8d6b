"""One game's result as a function of its events, live or from its record."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Attempt, Box, Event, Game, Provisional, Undone, Vacated, Win
from pi_table.table.people.lineup import Lineup
from pi_table.table.people.players import Player
from pi_table.table.scoring.careers import Played
from pi_table.table.scoring.scores import Best, Part, Result

MOST = 2**62


class _Undoable(Struct, frozen=True):
    bests: dict[str, Best] = {}
    counts: dict[tuple[PersonId, str], int] = {}
    reactions: dict[PersonId, tuple[int, ...]] = {}


class Tally:
    """Counts the events of one game, each to whoever the lineup has in its seat just then."""

    def __init__(self, game: str, box: Box[Game], lineup: Lineup, to_beat: Mapping[str, Best]) -> None:
        self.game = game
        self.lineup = lineup
        self.winners: dict[int, PersonId] = {}  # by seat, as soon as the game is decided
        self.just_beaten: tuple[str, ...] = ()  # the all-time bests, by the latest event
        self.lower_is_better: set[str] = set()  # of the bests that have been tried for
        self._box = box
        self._to_beat = to_beat
        self._so_far = self._certain = _Undoable()
        self._moves = defaultdict[int, Counter[PersonId]](Counter)  # by seat: how much of the game each had it for
        self._moved_last: dict[int, Player] = {}

    def count(self, event: Event) -> None:
        match event:
            case Undone():
                self._so_far = self._certain
            case Vacated(seat=seat, to=to):
                moves, last = self._moves.pop(seat, Counter()), self._moved_last.pop(seat, None)
                if to and last:
                    self._moves[to], self._moved_last[to] = moves, last
            case Win(seats=seats):
                self.winners = {seat: self._winner(seat) for seat in seats}
        stood = {**self._to_beat, **self._so_far.bests}
        for attempt in self._box.attempts(event):
            self._try(attempt)
        self.just_beaten = tuple(name for name, best in self._so_far.bests.items() if stood.get(name, best) != best)
        self._count_for_awards(event)
        for seat, us in self._box.reactions(event).items():
            reactions, id = self._so_far.reactions, self.lineup.seated[seat].id
            self._so_far = replace(self._so_far, reactions=reactions | {id: (*reactions.get(id, ()), us)})
        if not isinstance(event, Provisional):
            self._certain = self._so_far

    def result(self, is_over: bool) -> Result:
        """Counts and times are left out until it is over, or the scores would be written again for every card."""
        took_part = {id for moves in self._moves.values() for id in moves} | {id for id, _ in self._so_far.counts}
        took_part |= {player.id for player in self.lineup.seated.values()}
        took_part |= {id for best in self._so_far.bests.values() for id in best.named.values()}
        parts = tuple(self._part(player, is_over) for id, player in self.lineup.everybody.items() if id in took_part)
        return Result(self.lineup.record, parts, {self.game: self._so_far.bests} if self._so_far.bests else {}, is_over)

    def _winner(self, seat: int) -> PersonId:
        """A robot that played the game out, or else the person who played most of it in that seat."""
        last = self._moved_last.get(seat, self.lineup.seated[seat])
        people = [id for id in self._moves[seat] if not self.lineup.everybody[id].robot]
        return last.id if last.robot else max(people, key=self._moves[seat].__getitem__, default=last.id)

    def _try(self, attempt: Attempt) -> None:
        if attempt.lower_is_better:
            self.lower_is_better.add(attempt.name)
        named = {seat: self.winners.get(seat, self.lineup.seated[seat].id) for seat in attempt.seats}
        if any(self.lineup.everybody[id].robot for id in named.values()):
            return
        best = self._so_far.bests.get(attempt.name) or self._to_beat.get(attempt.name)
        if not best or (attempt.value < best.value if attempt.lower_is_better else attempt.value > best.value):
            bests = self._so_far.bests | {attempt.name: Best(attempt.value, attempt.seats, named)}
            self._so_far = replace(self._so_far, bests=bests)

    def _count_for_awards(self, event: Event) -> None:
        if not (counted := [each for each in self._box.award_counts(event) if each.value]):
            return
        counts = dict(self._so_far.counts)
        for each in counted:
            key = self.lineup.seated[each.seat].id, each.name
            counts[key] = added(self._box, each.name, counts.get(key), each.value)
        self._so_far = replace(self._so_far, counts=counts)
        for seat, player in self.lineup.seated.items():
            self._moves[seat][player.id] += 1
            self._moved_last[seat] = player

    def _part(self, player: Player, is_over: bool) -> Part:
        won = player.id in self.winners.values()
        if not is_over:
            return Part(player, int(won))
        counts = {f"{self.game}.{name}": value for (id, name), value in self._so_far.counts.items() if id == player.id}
        times = self._so_far.reactions.get(player.id, ())
        typical_us, fastest_us = (round(median(times)), min(times)) if times else (None, None)
        played = Played(self.lineup.record, self.game, won, typical_us, fastest_us)
        return Part(player, int(won), counts, played if self.winners and not player.robot else None)


def added(box: Box[Game] | None, award: str, so_far: int | None, value: int) -> int:
    """Where less is better the least counts, and otherwise the sum."""
    if so_far is None:
        return value
    keeps_least = box and any(each.name == award and each.lower_is_better for each in box.awards)
    return min(so_far, value) if keeps_least else min(so_far + value, MOST)
