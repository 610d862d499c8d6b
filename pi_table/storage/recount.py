"""The records are the truth: whatever scores.json has missed or lost is counted from them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from pi_table.games.inputs import PersonId
from pi_table.games.protocol import Boxes
from pi_table.storage.files import FileError, read_lines
from pi_table.storage.records import record_number
from pi_table.storage.store import Store
from pi_table.table.people.players import Guests, Names
from pi_table.table.people.roster import Roster
from pi_table.table.record import RecordError, Replay
from pi_table.table.scoring.scores import Bests, Past, Scores
from pi_table.table.scoring.tally import Tally
from pi_table.table.scoring.totals import add_up

MOST_AT_A_START = 30  # games that are counted again before the table comes up


def recount(scores: Scores, store: Store, boxes: Boxes, unfinished: bool) -> tuple[Scores, tuple[Replay, Tally] | None]:
    """At power-on. Also gives the latest game, if it is `unfinished` or its winner was never shown."""
    latest, last = store.latest, scores.tonight[-1] if scores.tonight else None
    counted = latest if scores.counted is None else min(scores.counted, latest)  # a file may have been deleted
    if unfinished and last and last.record == scores.counted == latest:  # its last lines were lost
        scores = replace(scores, tonight=(*scores.tonight[:-1], replace(last, is_over=False)))

    waiting = None
    for number, path in store.records(since=min(counted + 1, latest) if unfinished else counted + 1).items():
        before = scores.before(number)
        if game := _count(path, add_up(before, Names(), boxes).bests, boxes):
            replay, tally = game
            if number == latest and (unfinished or replay.game.winners):
                waiting = game
            scores = before.with_result(tally.result(is_over=not waiting))
    if waiting:
        return scores, waiting
    return replace(scores.before(latest + 1), counted=latest), None


def in_place_of_damaged(guests: Guests, store: Store, boxes: Boxes, unfinished: bool) -> Scores:
    """Tonight's games. The earlier ones may be thousands, so they are left to `count_past`."""
    last_ended = store.latest - unfinished
    tonight = (record for player in guests.players.values() for record in player.records)
    past = max(0, last_ended - MOST_AT_A_START, min([last_ended + 1, *tonight]) - 1)
    scores, waiting = recount(Scores(counted=past, uncounted=past), store, boxes, unfinished)
    return scores.with_result(waiting[1].result(is_over=True)) if waiting and not unfinished else scores


def count_past(records: Iterable[Path], renamed: Mapping[PersonId, PersonId | None], boxes: Boxes) -> Past:
    """For everybody who has had a name, since the players may have been lost too."""
    scores, lowest = Scores(), set[tuple[str, str]]()
    for path in records:
        if game := _count(path, scores.bests, boxes):
            _, tally = game
            result = tally.result(is_over=True)
            lowest.update((tally.game, name) for name in tally.lower_is_better)
            people = (renamed.get(part.player.id, part.player.person) for part in result.parts)
            names = Names(Roster().with_stand_ins(filter(None, people)).people, renamed)
            totals = add_up(replace(scores, tonight=(result,)), names, boxes)
            scores = Scores(bests=totals.bests, careers=totals.careers, places=totals.places)
    return Past(scores, frozenset(lowest))


def _count(path: Path, bests: Bests, boxes: Boxes) -> tuple[Replay, Tally] | None:
    """None for a damaged record."""
    try:
        replay = Replay(read_lines(path), record_number(path))
        tally = Tally(replay.name, boxes[replay.name], replay.lineup, bests.get(replay.name, {}))
        for event in replay.events():
            tally.count(event)
    except (RecordError, FileError):
        return None
    return replay, tally
