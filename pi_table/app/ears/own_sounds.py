"""When the table's own speaker has sounded, so that no player is blamed or credited for that."""

from collections import deque

from pi_table.games.inputs import MS, SECOND, Span

BEFORE_US = 30 * MS  # for the error in the tape's times
AFTER_US = 200 * MS  # for the way out through the card or a TV, and for the room's echo
REMEMBERED = 100  # of each kind, which is more than fit on the tape
FOR_EVER = 2**62


class OwnSounds:
    """The speaker's thread notes them, and any thread may ask."""

    def __init__(self) -> None:
        self._tunes = deque[Span](maxlen=REMEMBERED)
        self._clips = deque[Span](maxlen=REMEMBERED)
        self._music = deque[Span](maxlen=REMEMBERED)

    def note_tune(self, now: int, length_us: int) -> None:
        self._tunes.append((now, now + length_us))

    def note_clip(self, now: int, length_us: int) -> None:
        """It is said after any that is being said."""
        since = max(now, self._clips[-1][1]) if self._clips else now
        self._clips.append((since, since + length_us))

    def cut_off_clips(self, now: int) -> None:
        self._clips = deque(((since, min(until, now)) for since, until in self._clips if since < now), REMEMBERED)

    def begin_music(self, now: int) -> None:
        if not self._has_music:
            self._music.append((now, FOR_EVER))

    def end_music(self, silent_at: int) -> None:
        if self._has_music:
            self._music[-1] = self._music[-1][0], silent_at

    @property
    def _has_music(self) -> bool:
        return bool(self._music) and self._music[-1][1] == FOR_EVER

    def within(self, span: Span) -> list[tuple[float, float]]:
        """In seconds from its start, in order, and with none overlapping."""
        start, end = span
        joined: list[Span] = []
        for since, until in sorted([*self._tunes.copy(), *self._clips.copy(), *self._music.copy()]):
            since, until = max(start, since - BEFORE_US), min(end, until + AFTER_US)
            if since >= until:
                continue
            if joined and since <= joined[-1][1]:
                since, until = joined[-1][0], max(until, joined.pop()[1])
            joined.append((since, until))
        return [((since - start) / SECOND, (until - start) / SECOND) for since, until in joined]
