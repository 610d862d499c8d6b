"""A game of Tango that is over in five cards, with the fixture `stacked_deck`."""

from pi_table.games.inputs import MS
from pi_table.games.protocol import Win
from tests import tour
from tests.driver import CENTRE, Driver


def lead(table):
    table.press(CENTRE, after_us=tour.REST, for_us=10 * MS)
    if table.screen == "help":
        tour.decline_help(table)
        table.press(CENTRE, for_us=10 * MS)


def race(table, **ms):
    """As in race(table, s1=300, s2=400), which are the times from the card."""
    lead(table)
    revealed_at = table.table.screen.session.origin + table.game.phase.revealed_at
    times = {int(seat[1]): (each * MS, each * MS + 20 * MS) for seat, each in ms.items()}
    table.waveforms(times, since=revealed_at)


def win(table, winner, loser, times=(300, 200, 250)):
    for ms in times:
        race(table, **{f"s{winner}": ms, f"s{loser}": 900})
    lead(table)
    table.press(CENTRE)
    table.press(CENTRE, after_us=tour.REST)
    assert (table.screen, table.last(Win).seats) == ("over", (winner,))


def restarted(table):
    table.save()
    return Driver(table.folder)


def totals(table):
    return table.table.scoreboard.totals
