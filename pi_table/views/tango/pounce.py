"""A verdict: the tarantula pounces, the pile flies to whoever takes it, and she sweeps them off to dance."""

from collections import Counter
from itertools import cycle

from pi_table.games.inputs import MS
from pi_table.games.tango.cards import ANIMALS
from pi_table.games.tango.events import Verdict
from pi_table.games.tango.referee import Referee
from pi_table.views.kit import cast
from pi_table.views.kit.cast import SPOTLIGHT, DanceStep
from pi_table.views.kit.frame import ViewContext
from pi_table.views.kit.motion import Clock, ease_out, hop, scattered
from pi_table.views.kit.scene import MID_X, Disc, Drawable, Picture, Point, Scene, Text, between
from pi_table.views.kit.style import (
    ALARM,
    CREAM,
    GOLD,
    HUGE,
    LARGE_TOKEN,
    NIGHT,
    WEB,
    WHITE,
    WIDE,
    beside_plate,
    plate,
)
from pi_table.views.kit.tunes import BEAT_US
from pi_table.views.tango import stakes, wording

LEAP_US, FLIGHT_US, DANCE_BEATS = 300 * MS, 500 * MS, 4
LENGTH_US = LEAP_US + DANCE_BEATS * BEAT_US
MOST_FLYING = 24


class Pounce:
    """One moment of it, for either kind of display."""

    def __init__(self, game: Referee, verdict: Verdict, clock: Clock, context: ViewContext) -> None:
        self._game, self._verdict, self._context = game, verdict, context
        self._takers = [*map(context.somebody, verdict.takers)]
        self._leap = clock.share(LEAP_US)
        self.step = DanceStep.at(clock.beats(DANCE_BEATS, LEAP_US)) if self._leap == 1 else DanceStep("pounce")
        pouring_us = min(900 * MS, 40 * MS * verdict.cards)
        self._flown = [clock.share(FLIGHT_US, pouring_us * card // verdict.cards) for card in range(verdict.cards)]

    def on_a_plate(self, reader: int, below: list[Drawable]) -> Scene:
        context, takers = self._context, self._takers
        radius = 24 if len(takers) == 1 else LARGE_TOKEN
        has_room = len(takers) < 3
        hers = MID_X - len(takers) * radius - 4, 44 - 40 * (1 - ease_out(self._leap))
        middle = [
            *([cast.host(hers, 66, self.step, 8)] if has_room else []),
            *cast.dancers(takers, (MID_X + 28, 38) if has_room else (MID_X, 52), radius, self.step, context, 8),
            Text(self._headline, MID_X, 94, HUGE, GOLD, 226),
            Picture("tango/cards", MID_X - 34, 130, 38),
            Text(f"+{self._verdict.cards}", MID_X + 36, 130, HUGE, WHITE, 96, align="left"),
            *below,
        ]
        shapes = [*WEB, *plate(takers[0].seat), *context.toward(reader, middle)]
        ends = {seat: beside_plate(seat, context) for seat in self._game.seats}
        if context.width >= WIDE:
            for seat, count in self._counts.items():
                shapes += stakes.stack(self._game, seat, count, ends[seat], context)
        else:
            ends = stakes.places(self._game, context)
        (start,) = context.toward(reader, [Disc(MID_X - 34, 130, 1, WHITE)])
        return Scene(NIGHT, (*shapes, *self._flying((start.x, start.y), ends)))

    def on_the_stage(self, remark: str, hints: list[Drawable]) -> Scene:
        context, verdict, game, leap = self._context, self._verdict, self._game, self._leap
        places, (x, y) = stakes.places(game, context), stakes.pile_place(context)
        radius = 26 if len(self._takers) == 1 else 15
        others = (len(self._takers) - 1) * radius
        hers = between((x - 18, y - 50), (MID_X - 26 - others, 122), leap, 30)
        seated = sum(places[seat][0] for seat in verdict.takers) / len(verdict.takers), stakes.ROW_Y - 20
        theirs = between(seated, (MID_X + 18 + radius, 124), ease_out(leap))
        animals = [
            *dict.fromkeys((*(laid.card.animal for laid in game.pile[::-1] if laid.card.animal in ANIMALS), *ANIMALS))
        ]
        onlookers = zip(animals, ((context.left + 26, 84), (context.left + 62, 122)), strict=False)
        left = self._flown.count(0)
        taken = [
            *([Picture("burst", x - 12, 100, 92, ALARM)] if verdict.cards >= stakes.BIG_PILE else []),
            Text(f"+{verdict.cards}", x - 12, 100, 30, WHITE, 76),
        ]
        shapes = [
            *cast.stage(context),
            Disc(MID_X, 128, 58, SPOTLIGHT),
            Text(self._headline, MID_X, 19, 32, GOLD, 230),
            Text(wording.takes(verdict, context.say), MID_X, 46, 18, CREAM, 230),
            *([Text(remark, MID_X, 64, 14, GOLD, 200)] if remark else []),
            *cast.cowering(onlookers, 50, max(hop(leap), self.step.lift)),
            *(stakes.pile(left, context, is_watched=False) if left else taken),
            *stakes.players(game, context, counts=self._counts, away=verdict.takers),
            *hints,
            *cast.dancers(self._takers, theirs, radius, self.step, context, 16),
            cast.host(hers, 100, self.step, 16),
            *self._flying((x, y - 20), {seat: (at[0] + 17, at[1]) for seat, at in places.items()}),
        ]
        return Scene(NIGHT, tuple(shapes))

    @property
    def _headline(self) -> str:
        return self._context.say(f"tango:{wording.reason(self._verdict, self._game)}")

    @property
    def _counts(self) -> dict[int, int]:
        """With the cards that have landed."""
        to_come = Counter(
            seat for seat, share in zip(cycle(self._verdict.takers), self._flown, strict=False) if share < 1
        )
        return {seat: count - to_come[seat] for seat, count in self._game.counts.items()}

    def _flying(self, start: Point, ends: dict[int, Point]) -> list[Drawable]:
        """A big pile bursts all over the display, and its animals are flung out of it."""
        takers, cards = self._verdict.takers, self._verdict.cards
        reach = min(70, 20 + 2 * cards)
        shapes: list[Drawable] = []
        for number, (share, laid) in enumerate(zip(self._flown, self._game.pile, strict=True)):
            if 0 < share < 1 and number * MOST_FLYING % cards < MOST_FLYING:
                at = scattered(
                    start, ends[takers[number % len(takers)]], share, number, reach, reach * self._context.upright
                )
                is_flung = cards >= stakes.BIG_PILE and number % 4 == 0 and laid.card.animal in ANIMALS
                card = Picture("tango/card", *at, 36, angle=(number + int(share * 4)) % 3 * 60)
                shapes.append(Picture(f"tango/{laid.card.animal}-scared", *at, 36) if is_flung else card)
        return shapes
