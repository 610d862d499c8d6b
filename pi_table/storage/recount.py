"""The scores at power-on. The records are the truth: whatever scores.json may have missed is counted from them."""

from contextlib import suppress

from msgspec.structs import replace

from pi_table.games.protocol import Boxes
from pi_table.storage.files import FileError, read_lines
from pi_table.storage.store import Store
from pi_table.table.people.players import Names
from pi_table.table.record import RecordError, Replay
from pi_table.table.scoring.scores import Scores
from pi_table.table.scoring.tally import Tally
from pi_table.table.scoring.totals import add_up


def recount(scores: Scores, store: Store, boxes: Boxes, unfinished: bool) -> tuple[Scores, tuple[Replay, Tally] | None]:
    """Also gives the latest game, if it is `unfinished` or its winner was never shown."""
    latest, last = store.latest, scores.tonight[-1] if scores.tonight else None
    counted = latest if scores.counted is None else min(scores.counted, latest)  # a file may have been deleted
    if unfinished and last and last.record == scores.counted == latest:  # its last lines were lost
        scores = replace(scores, tonight=(*scores.tonight[:-1], replace(last, is_over=False)))

    waiting = None
    for number, path in store.records(since=min(counted + 1, latest) if unfinished else counted + 1).items():
        with suppress(RecordError, FileError):  # what was counted of a damaged record stands
            replay, before = Replay(read_lines(path), number), scores.before(number)
            to_beat = add_up(before, Names(), boxes).bests.get(replay.name, {})
            tally = Tally(replay.name, boxes[replay.name], replay.lineup, to_beat)
            for event in replay.events():
                tally.count(event)
            if number == latest and (unfinished or replay.game.winners):
                waiting = replay, tally
            scores = before.with_result(tally.result(is_over=not waiting))
    if waiting:
        return scores, waiting
    return replace(scores.before(latest + 1), counted=latest), None
