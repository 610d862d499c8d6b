"""A game with stacked cards, played by hand."""

from random import Random

from pi_table.games.inputs import MS, SECOND, Line, Press
from pi_table.games.tango.box import TangoBox
from pi_table.table.record import Replay, encode
from tests.driver import BUTTONS, CENTRE

PAUSE = 1500 * MS
REST = 3 * SECOND
HOLD = 1001 * MS


class NoLuck(Random):
    """Robots call rightly, unless a test says what they say."""

    def random(self):
        return 0.5


class Playing:
    def __init__(self, stacks, printed=False, bots=(), **options):
        """Stacks are card names with spaces between; a final + pads one with three plain goats."""
        stacks = {str(seat): names.replace("+", "goat-0 " * 3).split() for seat, names in stacks.items()}
        seats = [int(seat) for seat in stacks]
        self.header = {"format": 2, "game": "tango", "seats": seats, "first": seats[0], "options": options}
        self.header |= {"printed": True} if printed else {"stacks": stacks, "bots": list(bots)}
        self.game = TangoBox.open(self.header)
        self.rng = NoLuck()
        self.us = 0
        self.lines, self.events = [], []

    def feed(self, kind=Line, after_us=0, **fields):
        self.us += after_us
        for line in self.game.interpret(kind(self.us, **fields), self.rng):
            self.events += self.game.apply(line)
            self.lines.append(line)

    def wait(self, us):
        self.feed(after_us=us)

    def down(self, seat, after_us=0):
        self.feed(Press, after_us, button=BUTTONS[seat], down=True)

    def up(self, seat, after_us=0):
        self.feed(Press, after_us, button=BUTTONS[seat], down=False)

    def press(self, seat, after_us=400 * MS, for_us=0):
        self.down(seat, after_us)
        self.up(seat, for_us)

    def hold(self, seat, after_us=400 * MS):
        self.press(seat, after_us, HOLD)

    def lead(self):
        self.press(CENTRE, after_us=REST)

    def lay(self, cards=1):
        for _ in range(cards):
            self.press(CENTRE)

    def own_up(self, seat):
        """Stops, and answers their own question."""
        self.hold(seat, PAUSE)
        self.press(seat, after_us=SECOND)
        self.wait(2 * SECOND)

    @property
    def last(self):
        return self.events[-1]

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def stack(self, seat):
        return " ".join(card.name for card in self.game.stacks[seat])

    @property
    def record(self):
        return b"".join(map(encode, [self.header, *self.lines])).decode()

    def replayed(self):
        return list(Replay(self.record.splitlines()).events())
