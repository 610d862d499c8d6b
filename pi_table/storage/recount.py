"""The scores at power-on. The records are the truth: whatever scores.json may have missed is counted from them."""

from collections.abc import Collection
from contextlib import suppress

from pi_table.games.protocol import Boxes
from pi_table.storage.files import FileError, read_lines
from pi_table.storage.store import Store
from pi_table.table.record import RecordError, Replay
from pi_table.table.scoring.scores import Scores
from pi_table.table.scoring.tally import Tally


def recount(store: Store, boxes: Boxes, deleted: Collection[int] = ()) -> tuple[Tally, Replay | None]:
    """Also gives the latest game, if it was cut short or its winner was never shown."""
    stored, unfinished = store.load("scores", Scores) or Scores(), store.unfinished()
    tally, latest, counted = Tally(boxes, stored), store.latest, stored.before
    if counted is None or counted.record > latest:  # from an earlier release, or a file has been deleted
        first = latest if unfinished else latest + 1
    elif not counted.over or (unfinished and counted.record == latest):
        first = counted.record
    else:
        first = counted.record + 1

    unshown = None
    for number, path in store.records(since=first).items():
        again = Tally(boxes, tally.scores.rewound() if counted and number == counted.record else tally.scores)
        again.begin(number)
        with suppress(RecordError, FileError):  # what was counted of a damaged record stands
            replay = Replay(read_lines(path))
            for event in replay.events():
                people = set(replay.game.seats) - replay.robots
                named = _named(replay, again.scores).items()
                still_known = {seat: who for seat, who in named if seat in people and who not in deleted}
                again.count(replay.name, event, people, replay.robots, still_known)
            if number != latest:
                again.end()
            tally, unshown = again, replay if number == latest and replay.game.winners else None

    if not (tally.scores.before and tally.scores.before.record == latest):
        tally.begin(latest)
    if not (unfinished or unshown):
        tally.end()
    for person in deleted:
        tally.forget(person)
    if tally.scores != stored:
        store.keep("scores", tally.scores, before_records=True)
    return tally, unfinished or unshown


def _named(replay: Replay, scores: Scores) -> dict[int, int]:
    """A guest who was given a name has had it from the start."""
    heirs = scores.before.heirs if scores.before else {}
    return {seat: who for seat, who in heirs.items() if who not in replay.named.values()} | replay.named
