"""What the scores come to, under the names that the players have now."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Boxes
from pi_table.table.people.players import Names
from pi_table.table.scoring.careers import Career
from pi_table.table.scoring.scores import Best, Bests, Part, Scores, with_bests
from pi_table.table.scoring.tally import added


class Totals(Struct, frozen=True):
    """All is by who: a person's number, or a guest's or a robot's own."""

    tonight: dict[PersonId, Part]
    bests: Bests
    careers: dict[PersonId, Career]
    places: dict[PersonId, int]

    @property
    def wins(self) -> dict[PersonId, int]:
        return {who: part.wins for who, part in self.tonight.items() if part.wins}

    @property
    def leaders(self) -> tuple[PersonId, ...]:
        most = max(self.wins.values(), default=0)
        leaders = (who for who, wins in self.wins.items() if wins == most)
        return tuple(sorted(leaders, key=lambda who: self.tonight[who].player.seat))


def add_up(scores: Scores, names: Names, boxes: Boxes) -> Totals:
    bests, careers, places = scores.bests, dict(scores.careers), dict(scores.places)
    for result in scores.tonight:
        people = {part.player.id: person for part in result.parts if (person := names.person(part.player))}
        for game, beaten in result.bests.items():
            bests = with_bests(bests, {game: {name: _signed(best, people) for name, best in beaten.items()}})
        for who, part in _by_who(result.parts, names, boxes).items():
            if part.player.person:
                places[who] = part.player.seat
            if part.player.person and part.played:
                careers[who] = careers.get(who, Career()).with_game(part.played)
    tonight = _by_who((part for result in scores.tonight if not result.is_past for part in result.parts), names, boxes)
    return Totals(tonight, bests, careers, places)


def _signed(best: Best, people: dict[PersonId, PersonId]) -> Best:
    return replace(best, named={seat: people[id] for seat, id in best.named.items() if id in people})


def _by_who(parts: Iterable[Part], names: Names, boxes: Boxes) -> dict[PersonId, Part]:
    totals: dict[PersonId, Part] = {}
    for part in parts:
        player = replace(part.player, person=names.person(part.player))
        so_far = totals.get(player.who, Part(player))
        counts = dict(so_far.counts)
        for key, value in part.counts.items():
            game, _, award = key.partition(".")
            counts[key] = added(boxes.get(game), award, counts.get(key), value)
        played = so_far.played if so_far.played and so_far.played.won else part.played
        totals[player.who] = Part(player, so_far.wins + part.wins, counts, played)
    return totals
