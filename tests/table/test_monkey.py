"""Whatever is done to the table: nothing raises, nothing is lost, and all that it holds follows from its records."""

import os

import pytest

from pi_table.games.epleslang.game import EpleslangGame
from pi_table.games.tango.referee import Referee
from pi_table.storage.files import read_lines
from pi_table.storage.recount import recount
from pi_table.storage.store import Store
from pi_table.table.record import Replay
from pi_table.table.scoring.scores import Scores
from pi_table.table.scoring.totals import add_up
from tests.monkey import Monkey

SEEDS = range(int(os.environ["MONKEYS"])) if "MONKEYS" in os.environ else (1, 3, 4, 10, 12)
STEPS = 400


def recorded_events(table):
    """A `start` is in any replay, but live it comes only with the first line."""
    records = Store(table.folder).records(since=0).values()
    events = (event for path in records for event in Replay(read_lines(path)).events())
    return [event for event in events if event.__struct_config__.tag != "start"]


def cards_by_seat(referee):
    """The pile is under 0."""
    hands = referee._hands
    return {seat: len(hands[seat]) + len(hands._set_aside.get(seat, ())) for seat in referee.seats} | {
        0: len(referee.pile)
    }


class Watcher:
    def __init__(self):
        self._game, self._cards, self._owed = None, {}, {}

    def on_boot(self, table):
        table.save()
        self._events_before = recorded_events(table)
        self.check_scores(table)

    def on_frame(self, table):
        session, people = table.table.dealer.session, table.table.people
        game = session and session.game
        if isinstance(game, Referee):
            self._check_cards(game)
        if isinstance(game, EpleslangGame):
            board = game.rules.board
            held = sum(player.carried + player.safe for player in board.players.values())
            assert board.tree + held + board.taken_home == game.rules.garden.apples + board.given
        if game:
            recorded = {seat: player.id for seat, player in table.table.dealer.tally.lineup.seated.items()}
            assert recorded == {seat: people[seat].id for seat in game.seats}
        assert len({player.who for player in people.values()}) == len(people), "somebody has two seats"
        pictures = [people.somebody(seat).picture for seat in people.humans]
        guests = [people.somebody(seat).picture for seat in people.humans if not people[seat].person]
        assert all(picture and pictures.count(picture) == 1 for picture in guests)

    def check_all(self, table):
        table.save()
        live = [event for event in table.events if event.__struct_config__.tag != "start"]
        assert recorded_events(table) == self._events_before + live
        self.check_scores(table)

    def check_scores(self, table):
        """Against a count of every record, from nothing."""
        store, scoreboard = Store(table.folder), table.table.scoreboard
        again, latest = recount(Scores(counted=0), store, scoreboard.boxes, bool(store.unfinished()))
        if latest and not scoreboard.unfinished:  # its winner has been shown, which no record says
            again = again.with_result(latest[1].result(is_over=True))
        live, totals = scoreboard.totals, add_up(again, table.table.people.names, scoreboard.boxes)
        assert (live.careers, live.places) == (totals.careers, totals.places)
        assert self._holders(scoreboard, live) == self._holders(scoreboard, totals)
        tonight = [(result.record, result.parts) for result in scoreboard.scores.tonight if result.is_over]
        assert set(dict(tonight)) <= {result.record for result in again.tonight}
        for result in again.tonight:
            assert not result.is_over or dict(tonight).get(result.record, result.parts) == result.parts

    def _holders(self, scoreboard, totals):
        bests = (((game, name), best) for game, bests in totals.bests.items() for name, best in bests.items())
        return {key: (best.value, scoreboard.holders(best)) for key, best in bests}

    def _check_cards(self, game):
        """Only somebody who leaves takes any away: their own, and any that a verdict has just given them."""
        cards = cards_by_seat(game)
        if game is self._game:
            leavers = self._cards.keys() - cards.keys() if len(cards) < len(self._cards) else ()
            taken = sum(self._cards[seat] + self._owed[seat] for seat in leavers)
            assert sum(cards.values()) == sum(self._cards.values()) - taken
        self._game, self._cards = game, cards
        self._owed = {seat: count - len(game._hands[seat]) for seat, count in game.counts.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_monkey_breaks_nothing(tmp_path, mocker, seed):
    mocker.patch("os.fsync")
    watcher = Watcher()
    monkey = Monkey(tmp_path / "table", seed, watcher.on_boot, watcher.on_frame, watcher.check_all)
    for _ in range(STEPS):
        monkey.step()
    watcher.check_all(monkey.table)
    assert monkey.table.store.latest, "it never got as far as a game"
