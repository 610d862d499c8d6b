"""Tonight's wins and deeds, the all-time bests and people's careers, as they are stored in scores.json.

What is a player's is kept under who they are: a person's number, or for a guest or a robot their seat.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import SEATS, PersonId, Seat, Who
from pi_table.games.protocol import Attempt, T
from pi_table.table.scoring.careers import Career, Count

Deeds = dict[Who, dict[str, Count]]  # by GAME.AWARD or robot.GAME.AWARD, and a 1 for whichever of these played
PERSON, ROBOT = "person", "robot"


class Best(Struct, frozen=True, omit_defaults=True):
    """An all-time best, the seats that set it, and those in them who have names."""

    value: Count
    seats: tuple[Seat, ...]
    named: dict[Seat, PersonId] = {}


class Counted(Struct, frozen=True):
    """The latest game in the scores, and how they stood before it, so that it can be counted again from its record."""

    record: Count  # its number
    over: bool  # it has ended, and any winner has been shown
    wins: dict[Who, Count]
    bests: dict[str, dict[str, Best]]
    deeds: Deeds = {}
    careers: dict[PersonId, Career] = {}  # only those that it has changed
    heirs: dict[Seat, PersonId] = {}  # its guests who have since been given names


class Scores(Struct, frozen=True):
    """The wins and the bests."""

    format: Literal[1] = 1
    wins: dict[Who, Count] = {}  # tonight's
    bests: dict[str, dict[str, Best]] = {}  # of all time, by game and feat
    before: Counted | None = None
    deeds: Deeds = {}  # tonight's
    places: dict[PersonId, Seat] = {}  # where each last played
    careers: dict[PersonId, Career] = {}

    @property
    def players(self) -> tuple[int, ...]:
        """All who have played tonight. A guest who did nothing before somebody said who they were is nobody."""
        taken = {self.places.get(who) for who in self.deeds}
        did_something = (who for who, deeds in self.deeds.items() if who not in taken or deeds.keys() != {PERSON})
        return tuple(sorted({*self.wins, *did_something}, key=lambda who: (self.place(who), who)))

    @property
    def robots(self) -> frozenset[int]:
        """The seats that only robots have played in."""
        return frozenset(seat for seat, deeds in self.deeds.items() if ROBOT in deeds and PERSON not in deeds)

    @property
    def leaders(self) -> tuple[int, ...]:
        most = max(self.wins.values(), default=0)
        return tuple(who for who in self.players if self.wins.get(who) == most > 0)

    def place(self, who: int) -> int:
        return who if who in SEATS else self.places.get(who, SEATS[0])

    def with_places(self, named: Mapping[int, int]) -> "Scores":
        places = self.places | {person: seat for seat, person in named.items()}
        return self if places == self.places else replace(self, places=places)

    def with_deed(self, who: int, key: str, value: int, keep_least: bool) -> "Scores":
        deeds = self.deeds.get(who, {})
        total = min(deeds.get(key, value), value) if keep_least else min(deeds.get(key, 0) + value, 2**62)
        return self if total == deeds.get(key) else replace(self, deeds=self.deeds | {who: deeds | {key: total}})

    def with_win(self, winners: tuple[int, ...]) -> "Scores":
        return replace(self, wins=self.wins | {who: self.wins.get(who, 0) + 1 for who in winners})

    def with_swapped(self, one: int, other: int) -> "Scores":
        return replace(self, wins=swapped(self.wins, one, other), deeds=swapped(self.deeds, one, other))

    def bequeathed(self, seat: int, person: int) -> "Scores":
        """The guest in this seat has been given a name. No record tells of that, so `before` must."""
        if not (before := self.before):
            return self.with_swapped(seat, person).with_places({seat: person})

        def signed(game: str, name: str, best: Best) -> Best:
            is_theirs = seat in best.seats and seat not in best.named and best != before.bests.get(game, {}).get(name)
            return replace(best, named=best.named | {seat: person}) if is_theirs else best

        rewound = self.rewound().with_swapped(seat, person)
        return replace(
            self.with_swapped(seat, person).with_places({seat: person}),
            bests={
                game: {name: signed(game, name, best) for name, best in bests.items()}
                for game, bests in self.bests.items()
            },
            before=replace(before, wins=rewound.wins, deeds=rewound.deeds, heirs=before.heirs | {seat: person}),
        )

    def without(self, person: int) -> "Scores":
        """An all-time best of theirs becomes a guest's."""

        def rest(of: Scores | Counted, *fields: str) -> dict[str, object]:
            return {name: {who: each for who, each in getattr(of, name).items() if who != person} for name in fields}

        before = self.before and replace(self.before, **rest(self.before, "wins", "deeds", "careers"))
        return replace(self, before=before, **rest(self, "wins", "deeds", "careers", "places"))

    def with_feat(self, game: str, feat: Attempt, named: Mapping[int, int]) -> "Scores":
        bests = self.bests.get(game, {})
        best = bests.get(feat.name)
        if best and (best.value <= feat.value if feat.lower_is_better else best.value >= feat.value):
            return self
        best = Best(feat.value, feat.seats, {seat: named[seat] for seat in feat.seats if seat in named})
        return replace(self, bests=self.bests | {game: bests | {feat.name: best}})

    def with_careers(self, changed: dict[int, Career]) -> "Scores":
        were = {person: self.careers.get(person, Career()) for person in changed}
        before = self.before and replace(self.before, careers=were | self.before.careers)
        return replace(self, before=before, careers=self.careers | changed)

    def without_tonight(self) -> "Scores":
        return replace(self, wins={}, deeds={}, before=self.before and replace(self.before, wins={}, deeds={}))

    def opening(self, record: int) -> "Scores":
        heirs = self.before.heirs if self.before and self.before.record == record else {}
        return replace(self, before=Counted(record, False, self.wins, self.bests, self.deeds, heirs=heirs))

    def closed(self) -> "Scores":
        return replace(self, before=self.before and replace(self.before, over=True))

    def rewound(self) -> "Scores":
        """To the start of the latest game."""
        if not (before := self.before):
            return self
        careers = self.careers | before.careers
        return replace(self, wins=before.wins, bests=before.bests, deeds=before.deeds, careers=careers)

    def must_replace(self, stored: "Scores") -> bool:
        """Not for deeds alone in mid-game: that would be a write for every card, and the record has them."""
        in_mid_game = self.before and not self.before.over
        return (replace(self, deeds=stored.deeds) if in_mid_game else self) != stored


def swapped(by_who: dict[int, T], one: int, other: int) -> dict[int, T]:
    return {{one: other, other: one}.get(who, who): each for who, each in by_who.items()}
