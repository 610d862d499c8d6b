"""All that the table starts from, read from its state folder."""

from typing import TypeVar

from msgspec import Struct

from pi_table.games.protocol import Boxes
from pi_table.storage import migrations, salvage
from pi_table.storage.recount import in_place_of_damaged, recount
from pi_table.storage.store import Store
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.people.help import HelpGiven
from pi_table.table.people.players import Guests
from pi_table.table.people.roster import Roster
from pi_table.table.saved import Saved, Waiting
from pi_table.table.scoring.scores import Scores
from pi_table.table.settings.preferences import Preferences
from pi_table.table.stored import Stored, Written

S = TypeVar("S", bound=Stored)


class _Format(Struct):
    format: int = 1


def load(store: Store, shape: type[S]) -> S:
    return store.load(shape.file, shape) or shape()


def load_saved(store: Store, boxes: Boxes) -> Saved:
    """Whatever is migrated, counted again or deleted on the way is stored as it then is."""
    roster, found = load(store, Roster), (load(store, Guests), load(store, HelpGiven), load(store, Preferences))
    guests, help, chosen = found
    unfinished = bool(store.unfinished())

    version, stored = store.load(Scores.file, _Format), None
    if version and version.format == 1:
        old = store.load(Scores.file, migrations.Scores1) or migrations.Scores1()
        before = old.before
        has_record = before and before.record in store.records(since=before.record)
        recounts = before and has_record and (not before.over or (unfinished and before.record == store.latest))
        scores, guests = migrations.from_scores_1(old, guests, store.latest, bool(recounts))
    else:
        scores = stored = load(store, Scores) if version else Scores()
    if store.path(Scores.file) in store.damaged:
        scores, stored = in_place_of_damaged(guests, store, boxes, unfinished), None
    chosen, help, guests = migrations.from_seat_help(chosen, help, guests, store.latest)
    scores, game = recount(scores, store, boxes, unfinished)
    if (path := store.path(Roster.file)) in store.damaged:
        tonight = (player.person for player in guests.players.values() if player.person)
        store.keep(roster := Roster(people=salvage.whole_entries(path)).with_stand_ins((*tonight, *scores.careers)))
    for person in roster.deleted:
        scores, help = scores.without(person), help.without({person})

    for was, now in zip((*found, stored), (guests, help, chosen, scores), strict=True):
        if now != was:
            store.keep(now, Written.BEFORE_RECORDS)
    return Saved(chosen, roster, guests, help, scores, load(store, Keymap), game, load(store, Waiting))
