"""The rules on six buttons.

At any time the game is doing one thing: showing an animation, waiting for a lesson to be read, or asking somebody.
Animations and the marker belong to `interpret` alone, so a resumed game replays none of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random

from pi_table.games.abilities import (
    ChangesHandicaps,
    LetsPlayersGo,
    PlaysRobots,
    RanksPlayers,
    SeatsNewcomers,
    Tap,
    Teaches,
)
from pi_table.games.epleslang import animations, lessons, robot, settings
from pi_table.games.epleslang.board import Board
from pi_table.games.epleslang.events import EpleslangStart, TurnEvent, actor
from pi_table.games.epleslang.lines import Chosen, Drawn, Opening, Rolled, Taught
from pi_table.games.epleslang.rules import ROLLS, EpleslangRules, Need
from pi_table.games.inputs import (
    MS,
    SECOND,
    Button,
    Helping,
    Line,
    Pause,
    Press,
    Quit,
    Seating,
    Skipping,
    Vacating,
    Void,
)
from pi_table.games.protocol import Event, RuleError, Value

HOLD = SECOND
DOUBLE_HIT = 500 * MS  # a centre press this soon after one that counted is the same hand again
GLANCE = 800 * MS  # a lesson stays this long, or an eager hand would dismiss it unseen
ROBOT_ROLLS_AFTER, ROBOT_CHOOSES_AFTER = 600 * MS, 1000 * MS  # long enough to see what it is about to do
DILEMMAS = (Need.PICK_OR_LEAVE, Need.BONE_OR_RUN)  # these have no default


class EpleslangGame(PlaysRobots, SeatsNewcomers, LetsPlayersGo, ChangesHandicaps, Teaches, RanksPlayers):
    """A game of Epleslang at the table: it turns presses into the rolls and choices that `EpleslangRules` asks for."""

    def __init__(self, opening: Opening) -> None:
        garden = opening.garden
        self.rules = EpleslangRules(garden, garden.ways(), Board.set_out(garden, opening.seats, opening.first))
        self.robots = opening.robots
        self.strength = opening.strength
        self.animations: list[animations.Animation] = []
        self.since = 0  # when the question or lesson came up, or the marker last moved
        self.steps = 0  # how often the actor has pressed their own button at this question
        self.is_nudged = False  # the centre was hit at a dilemma, with nothing marked
        self._unsaid: list[Event] = [EpleslangStart(0, "epleslang", self.seats, opening.first, garden)]
        self._latest: list[Event] = []
        self.untaught = frozenset(lessons.LESSONS if opening.teach else ()) - opening.known
        self._answered = defaultdict[int, Counter[tuple[Need, bool]]](Counter)  # by seat, and by `_question`
        self._familiar_after = 2 if "enter" in self.untaught else 1
        self._quit = False
        self._centre_down: int | None = None
        self._deaf_until = 0
        self._extra_apples = dict(opening.extra_apples)
        self._grant_handicaps()

    @property
    def seats(self) -> tuple[int, ...]:
        return self.rules.seats

    @property
    def open_seats(self) -> tuple[int, ...]:
        return self.rules.open_seats

    @property
    def free_seats(self) -> tuple[int, ...]:
        return self.rules.free_seats

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.animations else self.rules.winners

    def merit(self, seat: int) -> int:
        """Whoever is out comes last, whatever they have brought home."""
        player = self.rules.board.players[seat]
        return -1 if player.out else player.safe

    @property
    def deadline(self) -> int | None:
        return self.animations[0].end if self.animations else None

    @property
    def menu_at(self) -> int | None:
        return None if self._centre_down is None else self._centre_down + HOLD

    @property
    def lesson(self) -> str | None:
        ask = self.rules.ask
        if not self.untaught or self.animations or self._over or self.robots.issuperset(self.seats):
            return None
        due = [*lessons.after(self._latest, self.rules.board.tree)]
        if ask.actor not in self.robots and (lesson := lessons.before(ask)):
            due.append(lesson)
        return next((lesson for lesson in due if lesson in self.untaught), None)

    @property
    def offers_to_skip(self) -> bool:
        return self.lesson is not None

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
            return robot.ranked(self.rules, self.strength)[0]
        if ask.need in DILEMMAS:
            return ask.options[(self.steps - 1) % 2] if self.steps else None
        return robot.ranked(self.rules)[self.steps % len(ask.options)]

    @property
    def is_familiar(self) -> bool:
        """Whether the person who is asked has met this question often enough to know what to press."""
        return self._answered[self.rules.ask.actor][self._question] >= self._familiar_after

    @property
    def _question(self) -> tuple[Need, bool]:
        """In a chase, it feels like another."""
        return self.rules.ask.need, bool(self.rules.board.dog)

    @property
    def _over(self) -> bool:
        return self._quit or self.rules.ask.need is Need.NOTHING

    @property
    def _free(self) -> bool:
        """Whether the question that the rules ask is the thing on show."""
        return not (self.animations or self.lesson or self._over)

    def handicap(self, seat: int) -> dict[str, Value]:
        return {settings.EXTRA_APPLES.key: self._extra_apples.get(seat, 0)}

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
            case Seating(seat=seat) if seat in self.seats + self.open_seats:
                yield happened
            case Helping(seat=seat) if seat in self.seats:
                yield happened
            case Vacating(seat=seat, to=to) if self.rules.may_vacate(seat, to):
                yield happened
                # What was on show had the old seats. Only an ending that the leaver has caused is shown.
                self._animate(self._latest if self.rules.winners else [], now, self.rules.board.snapshot())
            case Quit() | Skipping():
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
        elif self._free and ask.actor not in self.robots:
            self.is_nudged, self.since = True, now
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
        ask, marked, before = self.rules.ask, self.marked, self.rules.board.snapshot()
        if marked is not None:
            yield Chosen(now, marked)
        else:
            yield (Drawn if ask.need is Need.CARD else Rolled)(now, rng.choice(ask.options))
        self._animate(self._latest, now, before)

    def _animate(self, happened: list[Event], now: int, before: Board) -> None:
        self.animations = list(animations.in_turn(happened, now, before, self.rules.board.snapshot()))

    def _move_on(self, now: int) -> None:
        self.moment += 1
        self.steps, self.is_nudged = 0, False
        self.since = now
        self._deaf_until = max(self._deaf_until, now)

    def apply(self, line: Line) -> list[Event]:
        happened: list[Event] = []
        match line:
            case Rolled(die=value) | Drawn(card=value) | Chosen(choice=value):
                self._expect(line)
                ask, question = self.rules.ask, self._question
                happened = self._latest = self.rules.answer(value, line.us)
                if len(ask.options) > 1 and ask.actor not in self.robots:
                    self._answered[ask.actor][question] += 1
            case Taught(taught=lesson):
                self.untaught -= {lesson}
            case Skipping():
                self.untaught, self._familiar_after = frozenset(), 0
            case Seating(seat=seat) if seat in self.seats and line.robot == (seat in self.robots) and not self._unsaid:
                return []  # only the name has changed, so the marker stays where it is
            case Seating(seat=seat):
                if seat not in self.seats:
                    happened = self.rules.join(seat, line.us)
                self.robots = line.robots_after(self.robots)
            case Vacating(seat=seat, to=to):
                happened = self._vacate(seat, to, line.us)
            case Helping(seat=seat, rules=rules):
                if seat not in self.seats:
                    raise RuleError(f"seat {seat} is not in this game, so it can't be helped")
                self._extra_apples[seat] = settings.extra_apples(rules)
            case Quit():
                self._quit = True
        self._grant_handicaps()
        self._move_on(line.us)
        opening, self._unsaid = self._unsaid, []
        return opening + happened

    def _vacate(self, seat: int, to: int | None, us: int) -> list[Event]:
        happened = self.rules.vacate(seat, to, us)
        self._answered.pop(seat, None)
        extra = self._extra_apples.pop(seat, 0)
        if to:
            self._extra_apples[to] = extra
        self.robots = frozenset(filter(None, (to if other == seat else other for other in self.robots)))
        # A lesson about the one who has gone waits for its next occasion.
        still_due: list[Event] = [each for each in self._latest if isinstance(each, TurnEvent) and each.seat != seat]
        self._latest = happened if self.rules.winners else still_due
        return happened

    def _grant_handicaps(self) -> None:
        """A robot has none, but a person who takes the seat back has theirs again."""
        for seat, player in self.rules.board.players.items():
            player.extra = 0 if seat in self.robots else self._extra_apples.get(seat, 0)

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
