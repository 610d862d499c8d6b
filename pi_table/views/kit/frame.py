"""What a view returns: everything that the table shows at one instant."""

import math
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from pi_table.games.inputs import SEATS, Button, Span, soonest
from pi_table.table.equipment import FPS
from pi_table.table.people.players import Somebody
from pi_table.table.people.roster import Portrait
from pi_table.views.kit.scene import HEIGHT, MID_X, MID_Y, WIDTH, Colour, Drawable, Page, Point, Scene, facing, rotated
from pi_table.views.kit.texts import Texts
from pi_table.views.kit.tunes import Tune

OFF = "#000000"


class Glow(Struct, frozen=True):
    """A run of LEDs, lit from its start for `fill` of its length."""

    colour: Colour = OFF
    fill: float = 1


class Lights(Struct, frozen=True):
    """What the spider's LEDs and the buttons' lamps show."""

    sides: tuple[Glow, ...] = (Glow(),) * len(SEATS)
    legs: Glow = Glow()
    eyes: Colour = OFF
    lamps: frozenset[Button] = frozenset()
    kicks: tuple[float, ...] = (1,)  # the share of the legs' fill that each has in turn, from the head round


class Cue(Struct, frozen=True):
    """A tune, played once when a frame first carries it. `at` tells one occasion from the next."""

    tune: Tune
    at: int


class Speech(Struct, frozen=True):
    """Lines of the script, by their keys, said once from `at`. A press, or the next speech, cuts them off."""

    at: int
    lines: tuple[str, ...] = ()  # the essentials
    extras: tuple[str, ...] = ()  # said after them, unless the voice is turned down
    deaf_until: int = 0  # a press before then is left over from what came before, and doesn't cut it off
    repeats: bool = False  # a lesson: if a press has cut it off and nothing has come of that, it is said again
    language: str = ""  # the table's; views leave it out
    replay: Span | None = None  # what the microphone heard then is played before the lines, whatever the voice

    def later(self, us: int) -> "Speech":
        replay = self.replay and (self.replay[0] + us, self.replay[1] + us)
        return replace(self, at=self.at + us, deaf_until=self.deaf_until + us, replay=replay)


class Frame(Struct, frozen=True):
    """The picture, the lights and the sound."""

    scene: Scene
    lights: Lights = Lights()
    cue: Cue | None = None
    again_at: int | None = None  # when it changes by itself, on the clock of `ViewContext.now`
    reveal: int = 0  # the reveal that it shows, if the game wants to hear that it was shown
    speech: Speech | None = None  # with none, what has been begun is finished
    tunes_ahead: tuple[Tune, ...] = ()  # all that a reveal may bring, so that none has to be made ready then
    music: Tune | None = None  # goes round and round for as long as frames carry it
    moving_since: int | None = None  # the same in all the frames of one motion
    mid_round: bool = False  # so an output puts off whatever is slow

    def saying(self, speech: Speech | None) -> "Frame":
        return replace(self, speech=speech)

    def overlaid(self, shapes: Iterable[Drawable], again_at: int | None) -> "Frame":
        """With `shapes` on top, which next change at `again_at`."""
        return replace(self, scene=self.scene.plus(shapes), again_at=soonest(self.again_at, again_at))

    def with_lamps(self, lit: frozenset[Button]) -> "Frame":
        return replace(self, lights=replace(self.lights, lamps=self.lights.lamps | lit))


class ViewContext(Struct, frozen=True):
    """The circumstances of a frame."""

    now: int
    say: Texts
    calm: bool = False  # nothing may blink, pulse or shake
    robots: frozenset[int] = frozenset()
    width: float = WIDTH
    upright: bool = False  # everybody faces the display, so nothing is turned
    reader: int = 1  # the seat that slapped last
    slapped_at: int | None = None  # the latest slap on this screen, which asks for details where it means nothing else
    fps: int = FPS
    pictures: dict[int, Portrait] = {}  # the players', by seat
    draws_spider: bool = True  # on an upright screen: there is no real one to look at
    records: tuple[str, ...] = ()  # the all-time bests that the game's latest event has beaten

    @property
    def left(self) -> float:
        return MID_X - self.width / 2

    @property
    def right(self) -> float:
        return MID_X + self.width / 2

    def somebody(self, seat: int) -> Somebody:
        return Somebody(seat, picture=self.pictures.get(seat), robot=seat in self.robots)

    def counted_from(self, origin: int) -> "ViewContext":
        slapped_at = None if self.slapped_at is None else self.slapped_at - origin
        return replace(self, now=self.now - origin, slapped_at=slapped_at)

    def facing(self, seat: int) -> int:
        return 0 if self.upright else facing(seat)

    def toward(self, seat: int, shapes: Iterable[Drawable], about: Point = (MID_X, MID_Y)) -> list[Drawable]:
        """Within 120 of the middle, shapes stay on the display."""
        return rotated(shapes, self.facing(seat), about)

    def page(self, seat: int | None = None, wide: bool = False) -> Page:
        """From the edge that is nearest to a seat, or to the reader. If it must be `wide`, from a long edge."""
        step = 180 if wide else 90
        angle = round(self.facing(seat or self.reader) / step) * step % 360
        return Page(HEIGHT, self.width, angle) if angle % 180 else Page(self.width, HEIGHT, angle)

    def periods(self, since: int, period: int) -> tuple[int, int]:
        """How many periods have passed since `since`, and when the next one begins."""
        count = max(0, self.now - since) // period
        return count, since + (count + 1) * period

    def periods_left(self, ends_at: int, period: int, at_most: int) -> tuple[int, int | None]:
        """How many periods remain, counting one that has begun, and when that next changes."""
        left = max(0, min(at_most, math.ceil((ends_at - self.now) / period)))
        return left, ends_at - (left - 1) * period if left else None


def sides(glows: dict[int, Glow]) -> tuple[Glow, ...]:
    return tuple(glows.get(seat, Glow()) for seat in SEATS)


def lamps(seats: Iterable[int] = (), centre: bool = False) -> frozenset[Button]:
    return frozenset(map(Button.of, seats)) | ({Button.CENTRE} if centre else frozenset())
