"""The tour's walks through stops, and through teaching the table one's calls."""

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.phases import Stopped, Turn
from pi_table.table.messages import CallLearned
from tests.driver import CENTRE
from tests.listening import PretendEars


def two_turns(table):
    """Leads, and lays until two turns can be challenged."""
    for _ in range(200):
        if table.screen == "help":
            table.press(CENTRE, after_us=SECOND)
        if isinstance(table.game.phase, Turn) and len(table.game.witness.turns) == 2:
            return
        table.press(CENTRE, after_us=600 * MS)
    raise AssertionError("no round lasts")


def until_settled(table):
    table.wait_until(lambda: not isinstance(table.game.phase, Stopped))


def challenges(table, rng):
    table.start(seats=(1, 2, 3, 4, 5))
    for slaps in (), (CENTRE,), (2, 2), (4,):  # the third is one stop too many
        two_turns(table)
        table.press(table.game.phase.owed.seat, after_us=0)
        table.hold(1)
        table.press(*slaps, after_us=SECOND)
        until_settled(table)
        table.wait(SECOND)
    table.press(2, after_us=2 * SECOND)
    two_turns(table)
    table.wait(3 * SECOND)
    table.hold(5)
    until_settled(table)
    table.wait(4 * SECOND)


def ears(table, rng):
    ears = PretendEars(table, "strict")
    table.start(seats=(1, 3), bots=(4,))
    table.hold(CENTRE)
    table.choose("row.calls")
    table.press(3, 3, after_us=SECOND)
    alike = CallLearned(True, (("goat", "parrot"),))
    ears.answers = [CallLearned(False), *[alike] * 16]
    ears.call(3, 17)
    table.press(1, after_us=SECOND)
    ears.call(1, 12)
    table.press(CENTRE, after_us=SECOND)
    for appeals in False, True:
        ears.opinions = ["wrong"] * 100
        while not isinstance(table.game.phase, Stopped):
            table.press(CENTRE, after_us=SECOND)
        table.press(*[table.game.stage.wrong.seat] * appeals, after_us=2 * SECOND)
        until_settled(table)
        table.wait(3 * SECOND)
    ears.opinions = ["right"] * 100
    two_turns(table)
    table.hold(1, 0)
    until_settled(table)
    table.wait(8 * SECOND)
    table.hold(CENTRE)
    table.choose("row.calls")
    table.press(CENTRE, after_us=SECOND)
    table.hold(CENTRE)
    table.choose("row.settings")
    for _ in range(3):
        table.choose("row.ears")
