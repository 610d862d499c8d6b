"""What the speaker's thread does: it plays each tune once, and says each speech once, after any replay."""

from collections.abc import Callable, Iterator
from pathlib import Path

from pi_table.app.device_thread import outdated, where_of
from pi_table.app.ears.levels import is_flat, levelled
from pi_table.app.ears.tape import Tape
from pi_table.app.outputs.to_play import Sound, Utterance
from pi_table.app.outputs.voice import BREATH, Voice
from pi_table.devices import microphone, now_us
from pi_table.devices.speaker import RATE, Speaker, resampled
from pi_table.games.inputs import SECOND
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.render import synth

STALE_US = 500_000  # a tune that is later than this would only confuse


class SoundPlayer:
    """The sound card that is in use."""

    def __init__(self, connect: Callable[[str], Speaker], recordings: Path | None, tape: Tape) -> None:
        self._connect = connect
        self._tape = tape
        self._voices: dict[str, Voice] = {language: Voice(language, recordings) for language in LANGUAGES}
        self._speaker: Speaker | None = None
        self._latest: Sound | None = None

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
        if jingle and is_fresh:
            tune = synth.synthesise(jingle.tune, RATE, sound.loudness)
            self._tape.own_sounds.note_tune(now_us(), length_us(tune))
            self._speaker.play(tune)
        if sound.utterance is not before.utterance:
            self._tape.own_sounds.cut_off_clips(now_us())
            self._speaker.say(map(self._noted, self._clips(sound.utterance)), sound.loudness)
        for ahead in sound.tunes_ahead:
            synth.synthesise(ahead, RATE, sound.loudness)  # which keeps its notes

    def close(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            self._tape.own_sounds.cut_off_clips(now_us())
            speaker.close()

    def _clips(self, utterance: Utterance | None) -> Iterator[bytes]:
        if not utterance:
            return
        if utterance.replay and not is_flat(heard := self._tape.remains(utterance.replay)):
            yield for_replay(heard) + BREATH
        yield from self._voices[utterance.language].samples(key for key in utterance.keys if not utterance.is_cut_off)

    def _noted(self, clip: bytes) -> bytes:
        self._tape.own_sounds.note_clip(now_us(), length_us(clip))
        return clip


def for_replay(heard: bytes) -> bytes:
    """A microphone's samples as the speaker takes them, once a mixer is open."""
    return resampled(levelled(heard), microphone.RATE)


def length_us(samples: bytes) -> int:
    return len(samples) // 2 * SECOND // RATE
