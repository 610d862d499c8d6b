"""The rules on six buttons.

At any time the game is doing one thing: showing an animation, waiting for a lesson to be read, or asking somebody.
Animations and the marker belong to `interpret` alone, so a resumed game replays none of them.
"""

from collections.abc import Iterator
from random import Random

from pi_table.games.abilities import PlaysRobots, Tap
from pi_table.games.epleslang import animations, lessons, robot
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.events import Start, TurnEvent, actor
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.rules import ROLLS, Need, Rules
from pi_table.games.inputs import MS, SECOND, Button, Line, Pause, Press, Quit, Seating, Void
from pi_table.games.protocol import Event, RuleError

HOLD = SECOND
DOUBLE_HIT = 500 * MS  # a centre press this soon after one that counted is the same hand again
GLANCE = 800 * MS  # a lesson stays this long, or an eager hand would dismiss it unseen
ROBOT_ROLLS_AFTER, ROBOT_CHOOSES_AFTER = 600 * MS, 1000 * MS  # long enough to see what it is about to do
DILEMMAS = (Need.PICK_OR_LEAVE, Need.BONE_OR_RUN)  # these have no default


class EpleslangGame(PlaysRobots):
    """A game of Epleslang at the table: it turns presses into the rolls and choices that `Rules` asks for."""

    def __init__(self, opening: Opening) -> None:
        garden = opening.garden
        self.rules = Rules(garden, garden.ways(), Board.set_out(garden, opening.seats, opening.first))
        self.seats = self.rules.seats
        self.robots = opening.robots
        self.animations: list[animations.Animation] = []
        self.since = 0  # when the question or lesson came up, or the marker last moved
        self.steps = 0  # how often the actor has pressed their own button at this question
        self._unsaid: list[Event] = [Start(0, "epleslang", self.seats, opening.first, garden)]
        self._latest: list[Event] = []
        self._untaught = set(lessons.LESSONS if opening.teach else ())
        self._quit = False
        self._centre_down: int | None = None
        self._deaf_until = 0

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.animations else self.rules.winners

    @property
    def deadline(self) -> int | None:
        return self.animations[0].end if self.animations else None

    @property
    def menu_at(self) -> int | None:
        return None if self._centre_down is None else self._centre_down + HOLD

    @property
    def lesson(self) -> str | None:
        ask = self.rules.ask
        if not self._untaught or self.animations or self._over or self.robots.issuperset(self.seats):
            return None
        due = [*lessons.after(self._latest, self.rules.board.tree)]
        if ask.actor not in self.robots and (lesson := lessons.before(ask)):
            due.append(lesson)
        return next((lesson for lesson in due if lesson in self._untaught), None)

    @property
    def pupil(self) -> int:
        """The seat that the lesson is turned toward: whoever is asked, or whoever it just happened to."""
        if self.lesson == lessons.before(self.rules.ask):
            return self.rules.ask.actor
        return next(event.seat for event in self._latest if isinstance(event, TurnEvent))

    @property
    def marked(self) -> str | None:
        """The option that the centre would confirm, or that a robot is about to take."""
        ask = self.rules.ask
        if ask.need in ROLLS or ask.need in (Need.CARD, Need.NOTHING):
            return None
        if ask.actor in self.robots:
            return robot.ranked(self.rules)[0]
        if ask.need in DILEMMAS:
            return ask.options[(self.steps - 1) % 2] if self.steps else None
        return robot.ranked(self.rules)[self.steps % len(ask.options)]

    @property
    def _over(self) -> bool:
        return self._quit or self.rules.ask.need is Need.NOTHING

    @property
    def _free(self) -> bool:
        """Whether the question that the rules ask is the thing on show."""
        return not (self.animations or self.lesson or self._over)

    def interpret(self, happened: Line, rng: Random) -> Iterator[Line]:
        now = happened.us
        yield from self._catch_up(now, rng)
        match happened:
            case Press(button=Button.CENTRE, down=True):
                self._centre_down = now
            case Press(button=Button.CENTRE):
                yield from self._centre_released(now, rng)
            case Press(button=Button(seat=int(seat)), down=True) if seat in self.seats:
                yield from self._slapped(seat, now, rng)
            case Pause() | Void():
                self._centre_down = None
                self.moment += 1
            case Seating(seat=seat) if seat in self.seats:
                yield happened
            case Quit():
                yield happened
        yield from self._catch_up(now, rng)

    def _catch_up(self, now: int, rng: Random) -> Iterator[Line]:
        """Ends the animations that have run their time, and does what needs nobody."""
        while self.animations and self.animations[0].end <= now:
            self._move_on(self.animations.pop(0).end)
        while self._free:
            ask = self.rules.ask
            if not (ask.need is Need.CARD or ask.implied or len(ask.options) == 1):
                break
            yield from self._answer(now, rng)

    def _centre_released(self, now: int, rng: Random) -> Iterator[Line]:
        down, self._centre_down = self._centre_down, None
        # A press that began before the question came up was meant for something else.
        if down is None or down < self._deaf_until or now - down >= HOLD:
            return
        ask = self.rules.ask
        if (lesson := self.lesson) and down >= self.since + GLANCE:
            yield Taught(now, lesson)
        elif self._free and ask.actor not in self.robots and (ask.need in ROLLS or self.marked is not None):
            yield from self._answer(now, rng)
        else:
            return
        self._deaf_until = now + DOUBLE_HIT

    def _slapped(self, seat: int, now: int, rng: Random) -> Iterator[Line]:
        ask = self.rules.ask
        if self.animations:
            if self._may_skip(seat, self.animations[0].event):
                self.animations = animations.cut_short(self.animations, now)
        elif self._free and seat == ask.actor:
            # A robot has only its own button, which means "go on": so nobody else can choose for it.
            if seat in self.robots:
                yield from self._answer(now, rng)
            elif ask.need not in ROLLS:
                self.steps += 1
                self.since = now

    def _may_skip(self, seat: int, event: Event) -> bool:
        """A person's moment is their own to skip, and a robot's is anybody's."""
        return not isinstance(event, TurnEvent) or actor(event) in {seat, *self.robots}

    def _answer(self, now: int, rng: Random) -> Iterator[Line]:
        ask, board, marked = self.rules.ask, self.rules.board, self.marked
        before = board.snapshot()
        if marked is not None:
            yield Chosen(now, marked)
        else:
            yield (Drawn if ask.need is Need.CARD else Rolled)(now, rng.choice(ask.options))
        self.animations = list(animations.in_turn(self._latest, now, before, board.snapshot()))

    def _move_on(self, now: int) -> None:
        self.moment += 1
        self.steps = 0
        self.since = now
        self._deaf_until = max(self._deaf_until, now)

    def apply(self, line: Line) -> list[Event]:
        happened: list[Event] = []
        match line:
            case Rolled(die=value) | Drawn(card=value) | Chosen(choice=value):
                self._expect(line)
                happened = self._latest = self.rules.answer(value, line.us)
            case Taught(taught=lesson):
                self._untaught.discard(lesson)
            case Seating(seat=seat):
                if seat not in self.seats:
                    raise RuleError(f"seat {seat} is not in this game, and nobody can join one under way")
                self.robots = line.robots_after(self.robots)
            case Quit():
                self._quit = True
        self._move_on(line.us)
        opening, self._unsaid = self._unsaid, []
        return opening + happened

    def _expect(self, line: Line) -> None:
        if self._over:
            raise RuleError("the game is already over")
        need = self.rules.ask.need
        kind, name = (
            (Rolled, "a die") if need in ROLLS else (Drawn, "a card") if need is Need.CARD else (Chosen, "a choice")
        )
        if not isinstance(line, kind):
            raise RuleError(f"{name} is due here")

    def plan(self, seat: int, now: int, rng: Random) -> list[Tap]:
        ask = self.rules.ask
        if seat != ask.actor or not self._free:
            return []
        return [Tap(now + (ROBOT_ROLLS_AFTER if ask.need in ROLLS else ROBOT_CHOOSES_AFTER), Button.of(seat))]
