"""The tour's walks through challenges, and through teaching the table one's calls."""

from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.challenge import Challenge
from pi_table.games.tango.phases import Turn
from pi_table.table.messages import CallLearned
from tests.driver import CENTRE
from tests.listening import PretendEars


def two_turns(table):
    """Leads, and lays until two turns can be challenged."""
    for _ in range(200):
        if table.screen == "help":
            table.choose("row.decline")
        if isinstance(table.game.phase, Turn) and len(table.game.witness.turns) == 2:
            return
        table.press(CENTRE, after_us=600 * MS)
    raise AssertionError("no round lasts")


def until(table, stage):
    table.wait_until(lambda: not isinstance(table.game.phase, Challenge) or table.game.phase.stage == stage)
    table.wait(SECOND)


def challenges(table, rng):
    table.start(seats=(1, 2, 3, 4, 5))
    for by, taps, vote in (1, 0, table.hold), (2, 0, table.press), (3, 3, table.hold), (4, 0, None):
        two_turns(table)
        table.press(by)
        table.hold(by, SECOND)
        table.press(*[by] * taps, after_us=SECOND)
        until(table, "voting")
        for seat in table.game.phase.voters[:2] if vote else ():
            vote(seat)
        until(table, "over")
        table.wait(3 * SECOND)
        table.press(by)
    two_turns(table)
    table.hold(5)
    table.hold(table.game.phase.charge.seat, SECOND)
    table.wait(4 * SECOND)


def ears(table, rng):
    ears = PretendEars(table, "strict")
    table.start(seats=(1, 3), bots=(4,))
    table.press(3, 3, after_us=SECOND)
    alike = CallLearned(True, (("goat", "parrot"),))
    ears.answers = [CallLearned(False), *[alike] * 16]
    ears.call(3, 17)
    table.press(1, after_us=SECOND)
    ears.call(1, 12)
    table.press(CENTRE, CENTRE, 1, after_us=SECOND)
    for appeals in False, True:
        ears.opinions = ["wrong"] * 100
        while not isinstance(table.game.phase, Challenge):
            table.press(CENTRE, after_us=SECOND)
        table.press(*[table.game.phase.charge.seat] * appeals, after_us=2 * SECOND)
        table.press(*table.game.phase.voters * appeals, after_us=SECOND)
        until(table, "over")
        table.wait(3 * SECOND)
    table.hold(CENTRE)
    table.choose("row.calls")
    table.press(CENTRE, after_us=SECOND)
    table.hold(CENTRE)
    table.choose("row.settings")
    for _ in range(3):
        table.choose("row.ears")
