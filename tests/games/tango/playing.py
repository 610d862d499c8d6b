"""A referee with stacked cards, played by hand."""

from pi_table.games.inputs import MS, Line, Press
from pi_table.games.tango.box import TangoBox
from tests.driver import BUTTONS, CENTRE

PAUSE = 1500 * MS


class Playing:
    def __init__(self, stacks, printed=False, bots=(), **options):
        """Stacks are card names with spaces between; a final + pads one with three plain goats."""
        stacks = {str(seat): names.replace("+", "goat-0 " * 3).split() for seat, names in stacks.items()}
        seats = [int(seat) for seat in stacks]
        self.game = TangoBox.open(
            {"seats": seats, "first": seats[0], "stacks": stacks, "options": options, "printed": printed, "bots": bots}
        )
        self.us = 0
        self.events = []

    def feed(self, kind=Line, after_us=0, **fields):
        self.us += after_us
        self.events += self.game.apply(kind(self.us, **fields))

    def down(self, seat, after_us=0):
        self.feed(Press, after_us, button=BUTTONS[seat], down=True)

    def up(self, seat, after_us=0):
        self.feed(Press, after_us, button=BUTTONS[seat], down=False)

    def press(self, seat, after_us=400 * MS, for_us=0):
        self.down(seat, after_us)
        self.up(seat, for_us)

    def lead(self):
        self.press(CENTRE, after_us=PAUSE)

    def lay(self, cards=1):
        for _ in range(cards):
            self.press(CENTRE)

    def own_up(self, seat):
        self.press(seat, after_us=PAUSE, for_us=1001 * MS)

    @property
    def last(self):
        return self.events[-1]

    def stack(self, seat):
        return " ".join(card.name for card in self.game.stacks[seat])
