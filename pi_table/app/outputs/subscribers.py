"""What is done with the table's effects: they are stored, and logged."""

import logging
from collections.abc import Callable
from typing import assert_never

from pi_table.games.inputs import Line
from pi_table.games.protocol import Event, Undone
from pi_table.storage.store import Store
from pi_table.table import record
from pi_table.table.buttons.keymap import Keymap
from pi_table.table.buttons.signals import ButtonTrouble
from pi_table.table.messages import (
    Effect,
    ForEars,
    ForPhones,
    ForTheDaemon,
    NameDeleted,
    PageSwitched,
    RecordBegun,
    ScreenChanged,
)
from pi_table.table.stored import Stored

TROUBLES = {
    "stuck": "is stuck, and is ignored meanwhile. Check its switch and lead.",
    "chattering": "is chattering, and is ignored meanwhile. Check its switch and lead.",
    "worn": "is worn: it keeps opening while it is held. Replace its switch, or check its connectors.",
    "noisy": "has noise on its line. Check its input filter, and keep its lead away from other leads.",
    "overflowed": "lost edges, because its queue overflowed. Check its switch and lead.",
}

log = logging.getLogger(__name__)


def store_effect(store: Store, flush_soon: Callable[[], None], effect: Effect) -> None:
    match effect:
        case RecordBegun(header):
            store.begin(header)
        case Line():
            store.append(effect)
        case Stored():
            store.keep(effect)
        case NameDeleted(person, name):
            store.forget(person, name)
        case _ if isinstance(effect, Event | ForTheDaemon | ForEars | ForPhones):
            return
        case _:
            assert_never(effect)
    flush_soon()


def log_effect(effect: Effect) -> None:
    match effect:
        case Event():
            if isinstance(effect, Undone) and effect.line:
                log.warning("The round is void, because the line of the button %s could not be read.", effect.line)
            if log.isEnabledFor(logging.DEBUG):
                log.debug("event: %s", record.encode(effect).decode().strip())
        case ScreenChanged(name):
            log.info("screen: %s", name)
        case ButtonTrouble(button, trouble):
            log.warning("The button %s %s", button, TROUBLES[trouble])
        case Keymap(learned=learned):
            log.info("Remembering the keys of %d controllers.", len(learned))
        case PageSwitched(on):
            log.info("The page for phones is switched %s.", "on" if on else "off")
        case _ if isinstance(effect, RecordBegun | Line | Stored | NameDeleted | ForTheDaemon | ForEars | ForPhones):
            pass
        case _:
            assert_never(effect)
