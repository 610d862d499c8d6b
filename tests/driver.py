"""The whole table on mock pins and a fake clock, for tests that read like play."""

import atexit
import json
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

from pi_table.app import config
from pi_table.app.assemble import build_table
from pi_table.app.inbox import Inbox
from pi_table.app.loop import Loop
from pi_table.app.outputs.presenters import Lamps
from pi_table.app.outputs.subscribers import log_effect, store_effect
from pi_table.devices.mock_pins import MockPins
from pi_table.devices.pins import Panel
from pi_table.games.inputs import MS, SECOND, Button, Shown, soonest
from pi_table.games.protocol import Event
from pi_table.storage.store import Store
from pi_table.table.buttons.debounce import PRESS_US, RELEASE_US
from pi_table.table.equipment import Alert
from pi_table.table.messages import Answered, Asked, PowerOff
from pi_table.table.requests import AddPlayer
from pi_table.table.table import TRAIL_US
from pi_table.views.kit.names import with_names
from pi_table.views.kit.scene import Text
from pi_table.views.kit.script import script

CENTRE = 0
BUTTONS = tuple(Button)  # by their numbers here
DEFAULTS = config.load(None)

opened = ExitStack()  # every Driver's pins and inbox, until the test or else the process ends
atexit.register(opened.close)


def unwatched(driver):
    pass


class Driver:
    """Buttons are numbers: 1 to 5 for the seats, and CENTRE. Another Driver on the same folder is a reboot."""

    def __init__(self, folder: Path, seed=0, toml="", closed=(), on_frame=unwatched, subscribers=()):
        self.now = 10 * SECOND
        self.folder = folder
        self.events = []
        self.speeches = []
        self.power_off = False
        self.frame = None
        self.on_frame = on_frame
        if toml:
            (folder / "config.toml").write_text(toml)
        self.settings = config.load(folder / "config.toml") if toml else DEFAULTS
        self.wiring = self.settings.config.pins
        self.pins = MockPins(lambda: self.now)
        self.pins.reset()
        for button in closed:
            self.drive(button, True)
        self.panel = opened.enter_context(closing(Panel(self.wiring, self.pins)))
        self.inbox = opened.enter_context(closing(Inbox()))
        self.inbox.watch(self.panel)
        self.store = Store(folder)
        self.table = build_table(self.settings, self.store, self.panel.levels(), self.now, Random(seed))
        self.presenters = [Lamps(self.panel), self]
        self.subscribers = [partial(store_effect, self.store, lambda: None), log_effect, self._on_effect, *subscribers]
        self.loop = Loop(self.table, self.inbox, self.presenters, self.subscribers, lambda: self.now)
        self._turn()

    def present(self, frame, preferences, awake):
        if frame.reveal and (self.frame is None or frame.reveal != self.frame.reveal):
            self.deliver(Shown(self.now, frame.reveal))
        if frame.speech and (self.frame is None or frame.speech != self.frame.speech):
            self.speeches.append(frame.speech)
        self.frame = frame
        self.on_frame(self)

    def deliver(self, answer):
        """From within the loop's turn."""
        self.inbox.post(answer)
        self._woken = True

    def _on_effect(self, effect):
        self.power_off |= isinstance(effect, PowerOff)
        if isinstance(effect, Answered):
            self._answer = effect
        if isinstance(effect, Event):
            self.events.append(effect)

    def _turn(self):
        self._woken = True
        while self._woken:
            self._woken = False
            self.wake_at = self.loop.turn()
        assert self.wake_at is None or self.wake_at > self.now, "the loop would spin"

    # Time and fingers

    def wait(self, us):
        """Wakes the loop only when it asked to be woken."""
        until = self.now + us
        while self.wake_at is not None and self.wake_at <= until:
            self.now = self.wake_at
            self._turn()
        self.now = until

    def wait_until(self, condition, at_most=3600 * SECOND):
        give_up_at = self.now + at_most
        while not condition():
            assert self.wake_at is not None and self.wake_at <= give_up_at, f"still on {self.screen}"
            self.wait(self.wake_at - self.now)

    def drive(self, button, closed, us=None):
        """An edge that the loop isn't told of, as when the process is stalled."""
        self.pins.drive(self.wiring.buttons[BUTTONS[button]], closed, us)

    def edge(self, button, closed, after_us=0):
        self.wait(after_us)
        self.drive(button, closed)
        self._turn()

    def _unseen_edge(self, button, closed, after_us):
        """The loop wakes only when the edge can be decided. The turn that this saves would just light a lamp."""
        self.wait(after_us)
        self.drive(button, closed)
        self.wake_at = soonest(self.wake_at, self.now + (PRESS_US if closed else RELEASE_US) + TRAIL_US)

    def press(self, *buttons, after_us=400 * MS, for_us=40 * MS):
        edge = self._unseen_edge if self.on_frame is unwatched else self.edge
        for button in buttons:
            edge(button, True, after_us)
            edge(button, False, for_us)
            self.wait(30 * MS)

    def hold(self, button, after_us=400 * MS):
        self.press(button, after_us=after_us, for_us=1200 * MS)

    def leave(self, *seats):
        """On the join screen."""
        for seat in seats:
            self.hold(seat)
            assert seat not in self.table.people

    def waveforms(self, lines, since=None):
        """Each button's line changes over at these times from `since`, or from now, beginning open."""
        since = self.now if since is None else since
        edges = [(us, button, at % 2 == 0) for button, times in lines.items() for at, us in enumerate(times)]
        for us, button, closed in sorted(edges):
            self.edge(button, closed, since + us - self.now)
        self.wait(30 * MS)

    def post(self, *inputs):
        for arrived in inputs:
            self.inbox.post(arrived)
        self._turn()

    def ask(self, change):
        """As a phone would. Gives the answer."""
        self.post(Asked(-1, change))
        return self._answer

    def enrol(self, name, picture="fox", seat=None):
        return self.ask(AddPlayer(name, picture, seat)).player

    def give_handicap(self, seat, game="tango", **parts):
        """Part by part, which the menus don't offer."""
        self.table.help.adopt(game, self.table.people.keep(seat).who, parts)

    def alert(self, text, raised=True):
        self.post(Alert(text, raised))

    def choose(self, label, seat=None):
        """Slaps down to a menu's row, and hits the centre. A row with a dial is turned up one step."""
        menu = self.table.screen
        place = next(at for at, row in enumerate(menu.rows()) if row.label == label and seat in (None, row.seat))
        while menu.cursor != place:
            self.press(1)
        self.press(CENTRE)
        if self.screen == "dial":
            self.press(1, CENTRE)

    def start(self, game="tango", seats=(1, 2), bots=(), rules=(), teach=False, named=()):
        """From power-on to the game's opening. Each of `named` is a slap for a known player."""
        self.press(*seats)
        if len(seats) == 1:
            self.press(CENTRE)
        self.press(CENTRE)
        if self.screen == "sameevening":
            self.choose("row.same_evening")
        if self.screen == "who":
            self.press(*named, CENTRE)
        if bots:
            self.choose("row.robots")
            for seat in bots:
                self.choose(f"seat.{seat}")
            self.choose("row.back")
        self.choose(f"{game}:name")
        for key in rules:
            self.choose_rule(game, key)
        self.play(*seats[:1], teach=teach)

    def choose_rule(self, game, key):
        """From the rules, and back to them."""
        is_deeper = key in self.table.settings.on_the_ladder(game)
        if is_deeper:
            self.choose("row.single_rules")
        self.choose(f"{game}:setting.{key}.name")
        if is_deeper:
            self.choose("row.back")

    def play(self, youngest=None, teach=False):
        """From the rules, any screen after them or the winner's, to the game's opening. Nobody asks for help."""
        if not teach:
            self.know_the_game()
        if self.screen == "rules":
            self.choose("row.play")
        if self.screen == "over":
            self.press(CENTRE, after_us=3 * SECOND)
        if self.screen == "rung":
            self.press(CENTRE, after_us=SECOND)
        if self.screen == "youngest":
            self.press(youngest or min(self.table.people.humans))
        if self.screen == "whowantshelp":
            self.press(CENTRE, after_us=600 * MS)

    def know_the_game(self):
        """As if everybody here had had all its lessons tonight."""
        plan = self.table.plan
        plan.note_told(plan.box.topics(plan.setup()))

    # What can be seen

    @property
    def screen(self):
        return self.table.screen.name

    @property
    def game(self):
        return self.table.screen.session.game

    @property
    def names(self):
        people = self.table.people
        return people.names.by_seat(people.values())

    @property
    def wins(self):
        """Tonight's, by a person's number, or by the seats of guests and robots."""
        wins = Counter()
        for part in self.table.scoreboard.totals.tonight.values():
            wins[part.player.person or part.player.seat] += part.wins
        return dict(+wins)

    @property
    def players(self):
        """Who has played tonight, named as in `wins`, by their seats."""
        players = sorted(
            (part.player for part in self.table.scoreboard.totals.tonight.values()), key=lambda each: each.seat
        )
        return tuple(player.person or player.seat for player in players)

    def help_level(self, seat, game="tango"):
        return self.table.help.level(game, self.table.people[seat].who)

    @property
    def words(self):
        return " | ".join(with_names(shape.text) for shape in self.frame.scene.shapes if isinstance(shape, Text))

    @property
    def said(self):
        """What the voice has begun and nothing has cut off, by each line's first take."""
        speech = self.frame.speech
        keys = speech.lines + speech.extras if speech else ()
        return " ".join(next(iter(script(speech.language)[key].values())) for key in keys)

    @property
    def lamps(self):
        return {BUTTONS.index(button) for button, pin in self.wiring.lamps.items() if self.pins.lit(pin)}

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def save(self):
        self.store.flush(self.settings.config.table.records_mb)

    def record(self):
        """The latest record's path, with everything written."""
        self.save()
        return max((self.folder / "records").glob("*.jsonl"))

    def recorded(self):
        return [json.loads(line) for line in self.record().read_text().splitlines()]
