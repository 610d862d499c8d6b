"""A microphone and a recogniser that hear what a test tells them to, in place of pi_table.app.ears."""

from pi_table.games.inputs import MS, Heard
from pi_table.table.equipment import Microphone
from pi_table.table.messages import CallLearned, JudgeTurn, LearnCall, Listen
from tests.driver import CENTRE


class PretendEars:
    """Plugged into a Driver. Each turn gets the next of `opinions`, or "unsure"; each take the next of `answers`."""

    def __init__(self, table, mode="on"):
        self.table, self.asked, self.opinions, self.answers = table, [], [], []
        self.is_there = True
        table.subscribers.append(self._answer)
        table.table.settings.choose(ears=mode)
        table.post(Microphone(is_there=True))

    def _answer(self, effect):
        table = self.table
        match effect:
            case Listen(on=on):
                table.deliver(Microphone(self.is_there, on and self.is_there))
            case LearnCall():
                table.deliver(self.answers.pop(0) if self.answers else CallLearned(is_usable=True))
            case JudgeTurn(turn=turn, span=(_, until)):
                table.deliver(Heard(max(table.now, until), turn, self.opinions.pop(0) if self.opinions else "unsure"))
            case _:
                return
        self.asked.append(effect)

    def of(self, kind):
        return [effect for effect in self.asked if isinstance(effect, kind)]

    def pull(self):
        self.is_there = False
        self.table.post(Microphone(is_there=False))

    def call(self, seat, times=1):
        self.table.press(*[seat] * times, after_us=200 * MS, for_us=700 * MS)

    def start(self, seats=(1, 2), taught=None, **options):
        """To the first card. All of `seats` teach the table their calls, unless `taught` says which."""
        self.table.start(seats=seats, **options)
        if self.table.table.plan.calls and (teaching := seats if taught is None else taught):
            self.open_the_lesson()
            for seat in teaching:
                self.table.press(seat)
                self.call(seat, 12)
            self.table.press(CENTRE)
        self.table.press(CENTRE)

    def open_the_lesson(self):
        """From a game's menu."""
        self.table.hold(CENTRE)
        self.table.choose("row.calls")
