"""What the speaker's thread does: it plays each tune once, and says each speech once, after any replay."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path

from pi_table.app.device_thread import outdated, where_of
from pi_table.app.ears.levels import is_flat, levelled
from pi_table.app.ears.tape import Tape
from pi_table.app.outputs.to_play import Sound, Utterance
from pi_table.app.outputs.voice import BREATH, Voice
from pi_table.devices import microphone, now_us
from pi_table.devices.music import FADE_OUT_US, Track
from pi_table.devices.speaker import RATE, Speaker, decode, resampled
from pi_table.games.inputs import SECOND
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit import tunes
from pi_table.views.kit.tunes import Tune

STALE_US = 500_000  # a tune that is later than this would only confuse
log = logging.getLogger(__name__)


class SoundPlayer:
    """The sound card that is in use."""

    def __init__(self, connect: Callable[[str], Speaker], recordings: Path | None, tape: Tape) -> None:
        self._connect = connect
        self._tape = tape
        self._voices: dict[str, Voice] = {language: Voice(language, recordings) for language in LANGUAGES}
        self._speaker: Speaker | None = None
        self._latest: Sound | None = None
        self._decoded: dict[Tune, bytes] = {}

    @property
    def where(self) -> str:
        return where_of(self._speaker)

    def outdated(self) -> bool:
        return outdated(self._speaker)

    def show(self, sound: Sound) -> None:
        before, jingle = self._latest or Sound(sound.card, 0, None, None), sound.jingle
        is_fresh = jingle is not before.jingle and jingle and now_us() - jingle.sent_at < STALE_US
        if before.card != sound.card:
            self.close()
        self._latest, self._speaker = sound, self._speaker or self._connect(sound.card)
        if jingle and is_fresh and (samples := self._samples(jingle.tune)):
            self._tape.own_sounds.note_tune(now_us(), length_us(samples))
            self._speaker.play(samples, sound.loudness)
        self._speaker.loop(_track(sound.music) if sound.music else None, sound.music_loudness)
        if sound.music:
            self._tape.own_sounds.begin_music(now_us())
        else:
            self._tape.own_sounds.end_music(now_us() + FADE_OUT_US)
        if sound.utterance is not before.utterance:
            self._tape.own_sounds.cut_off_clips(now_us())
            self._speaker.say(map(self._noted, self._clips(sound.utterance)), sound.loudness)
        for ahead in sound.tunes_ahead:
            self._samples(ahead)

    def close(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            self._tape.own_sounds.cut_off_clips(now_us())
            self._tape.own_sounds.end_music(now_us())
            speaker.close()

    def _samples(self, tune: Tune) -> bytes:
        if tune not in self._decoded:
            try:
                self._decoded[tune] = decode(tunes.file_of(tune))
            except ValueError as error:
                log.warning("%s can't be played, and is left out: %s", tunes.file_of(tune), error)
                self._decoded[tune] = b""
        return self._decoded[tune]

    def _clips(self, utterance: Utterance | None) -> Iterator[bytes]:
        if not utterance:
            return
        if utterance.replay and not is_flat(heard := self._tape.remains(utterance.replay)):
            yield for_replay(heard) + BREATH
        yield from self._voices[utterance.language].samples(key for key in utterance.keys if not utterance.is_cut_off)

    def _noted(self, clip: bytes) -> bytes:
        self._tape.own_sounds.note_clip(now_us(), length_us(clip))
        return clip


def _track(music: Tune) -> Track:
    return Track(tunes.file_of(music), tunes.length_us(music) / SECOND, tunes.BEAT_US / SECOND)


def for_replay(heard: bytes) -> bytes:
    """A microphone's samples as the speaker takes them, once a mixer is open."""
    return resampled(levelled(heard), microphone.RATE)


def length_us(samples: bytes) -> int:
    return len(samples) // 2 * SECOND // RATE
