"""Gardens, and a game on its buttons with a fake clock and a loaded die."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random

import msgspec

from pi_table.games.epleslang import robot
from pi_table.games.epleslang.box import EpleslangBox, EpleslangConfig
from pi_table.games.epleslang.garden import COLUMNS, ROWS, Garden
from pi_table.games.epleslang.lessons import LESSONS
from pi_table.games.epleslang.rules import DILEMMAS
from pi_table.games.inputs import MS, SECOND, Line, Press, soonest
from pi_table.games.protocol import Setup
from pi_table.games.robots import Robots
from pi_table.table.record import encode
from tests.driver import BUTTONS

STANDARD_TOML = files("pi_table.games.epleslang").joinpath("garden.toml").read_text(encoding="utf-8")
SAMPLE_TOML = (Path(__file__).parents[2] / "samples" / "garden-1.toml").read_text(encoding="utf-8")


def garden(fields=None, **changes) -> Garden:
    """The sample garden, with some keys or fields changed."""
    values = tomllib.loads(SAMPLE_TOML) | changes
    for name, field in (fields or {}).items():
        values["fields"][name] = values["fields"].get(name, {}) | field
    return msgspec.convert(values, Garden)


SAMPLE = garden()  # the rules are tested here, so that the standard one can be tuned
STANDARD = msgspec.convert(tomllib.loads(STANDARD_TOML), Garden)


def wild_garden(seed: int) -> Garden:
    """A valid garden of any size, with its pavement along any side, and with loops and dead ends."""
    rng = Random(seed)
    width, height = rng.randint(2, COLUMNS), rng.randint(3, ROWS)
    axis, edge = rng.choice([(1, 0), (1, height - 1), *([(0, 0), (0, width - 1)] if width > 2 else [])])
    cells = [(x, y) for x in range(width) for y in range(height)]
    street = [cell for cell in cells if cell[axis] == edge]
    kinds = dict.fromkeys(street, "pavement")
    lawn = [cell for cell in cells if cell not in kinds]
    grown, links = [rng.choice([cell for cell in lawn if abs(cell[axis] - edge) == 1])], []
    size = rng.randint(2, len(lawn))
    while len(grown) < size:
        x, y = here = rng.choice(grown)
        there = rng.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        if there in lawn and (there not in grown or rng.random() < 0.03):
            links.append((here, there))
            grown += [there] * (there not in grown)
    kinds |= {cell: "yellow" if rng.random() < 0.15 else "grass" for cell in grown}
    kinds |= dict(zip(rng.sample(grown, 2), ("tree", "red"), strict=True))
    for inside in [cell for cell in grown if abs(cell[axis] - edge) == 1][: rng.randint(1, 3)]:
        entrance = (edge, inside[1]) if axis == 0 else (inside[0], edge)
        kinds[entrance] = "entrance"
        links.append((entrance, inside))
    values = {
        "apples": rng.randint(1, 40),
        "start": str(rng.choice(street)),
        "chance": {"moon": rng.randint(4, 8)} | {card: rng.randint(0, 3) for card in ("bone", "neighbour", "dog")},
        "paths": [list(map(str, path)) for path in (street, *links)],
        "fields": {str(cell): {"kind": kind, "at": cell} for cell, kind in kinds.items()},
    }
    return msgspec.convert(values, Garden)


def box(chosen: Garden = STANDARD) -> EpleslangBox:
    """Any but the standard garden is one that the config names."""
    return EpleslangBox(EpleslangConfig("" if chosen is STANDARD else "own.toml"), lambda path, shape, standard: chosen)


class Loaded(Random):
    """Gives the dice and cards in `script`, and then plays fair."""

    def __init__(self, seed):
        super().__init__(seed)
        self.script = []

    def choice(self, options):
        return self.script.pop(0) if self.script else super().choice(options)


def written(sitting):
    header = {"format": 2, "game": "epleslang"} | sitting.header
    return [encode(entry).decode() for entry in (header, *sitting.lines)]


class Sitting:
    def __init__(
        self, seats=(1, 2), robots=(), teach=False, chosen=SAMPLE, seed=0, length="full", extra=None, strength=None
    ):
        self.rng = Loaded(seed)
        setup = Setup(
            seats, seats[0], frozenset(robots), {"length": length}, {"extra_apples": extra or {}}, LESSONS * teach
        )
        self.header = box(chosen).deal(setup, self.rng) | {"bots": list(robots)}
        self.header |= {"bot_strength": strength} if strength else {}
        self.game = EpleslangBox.open(self.header)
        self.robots = Robots(self.game, self.rng)
        self.now, self.lines, self.events = 0, [], []
        self.feed(Line(0))

    def feed(self, happened):
        self.now = happened.us
        for line in self.game.interpret(happened, self.rng):
            self.lines.append(line)
            self.events += self.game.apply(line)
        self.robots.think(self.game.robots, self.now)

    @property
    def due(self):
        return soonest(self.game.deadline, self.robots.next_us)

    def time_out(self):
        for happened in self.robots.tap() if self.due == self.robots.next_us else [Line(self.due + 1)]:
            self.feed(happened)

    def wait(self, us):
        until = self.now + us
        while self.due is not None and self.due < until:
            self.time_out()
        self.now = until

    def watch(self):
        while self.game.animations:
            self.time_out()

    def press(self, seat=0, after=SECOND, held=50 * MS):
        """Seat 0 is the centre."""
        for down, wait in ((True, after), (False, held)):
            self.wait(wait)
            self.feed(Press(self.now, BUTTONS[seat], down))

    def go(self, *script, steps=0):
        """The actor steps through the choices and presses the centre, and chance falls as scripted."""
        self.rng.script += script
        for _ in range(steps):
            self.press(self.game.rules.ask.actor)
        self.press()
        self.watch()

    def play_on(self) -> Iterator[None]:
        """To the end, pausing at each screen. People mostly do as a robot would, and now and then anything."""
        game, whim = self.game, Random(self.rng.random())
        while not game.winners:
            yield
            if self.due is not None:
                self.time_out()
                continue
            ask = game.rules.ask
            if game.lesson:
                self.press()
            elif ask.need in DILEMMAS:
                runs = (robot.ranked(game.rules)[0] == ask.options[1]) != (whim.random() < 0.1)
                self.press(ask.actor if runs else 0)
            else:
                self.press(ask.actor if whim.random() < 0.1 else 0)
        yield

    def finish(self):
        for _ in self.play_on():
            pass
        return self
