"""What the kernel doesn't announce, and must be looked at now and then: the supply, and the sound cards."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pi_table.devices import now_us, sound_cards, supply
from pi_table.games.inputs import SECOND
from pi_table.table.equipment import Alert, SpeakerChoice, Speakers
from pi_table.table.messages import Input

LOOK_EVERY_S = 0.75 * supply.HOLDS_S
WARN_FOR_US = 300 * SECOND  # after a sag, so that the warning is still up when the round ends
log = logging.getLogger(__name__)


class Lookout:
    """A `Device`, so that a `DeviceThread` can run it: each value that it is shown is a reason to look."""

    def __init__(self, looks: Sequence[Callable[[], None]]) -> None:
        self._looks = looks

    def show(self, now: bool) -> None:
        for look in self._looks:
            look()

    def close(self) -> None:
        pass


class Surroundings:
    """A Pi's supply and speakers."""

    def __init__(
        self, post: Callable[[Input], None], on_sag: Callable[[], None], clock: Callable[[], int] = now_us
    ) -> None:
        self._post = post
        self._on_sag = on_sag
        self._clock = clock
        self._alarm: Path | None = None
        self._warn_until: int | None = None
        self._speakers = Speakers(())

    def look(self) -> None:
        self._look_at_supply()
        speakers = Speakers(tuple(SpeakerChoice(card.id, card.kind, card.name) for card in sound_cards.cards()))
        if speakers != self._speakers:
            self._speakers = speakers
            self._post(speakers)

    def _look_at_supply(self) -> None:
        alarm, self._alarm, sagging = self._alarm or supply.find_alarm(), None, False
        with suppress(OSError):
            sagging, self._alarm = bool(alarm and supply.is_raised(alarm)), alarm
        if sagging:
            if self._warn_until is None:
                log.warning("The supply is sagging. %s", supply.MEND)
                self._post(Alert("warning.under_voltage", raised=True))
                self._on_sag()
            self._warn_until = self._clock() + WARN_FOR_US
        elif self._warn_until is not None and self._clock() > self._warn_until:
            self._warn_until = None
            self._post(Alert("warning.under_voltage", raised=False))
