import logging
import queue
import threading
from array import array

import pytest

from pi_table.app.config.sections import Config
from pi_table.app.device_thread import DeviceThread, Reconnecting
from pi_table.app.ears.own_sounds import AFTER_US
from pi_table.app.ears.tape import Tape
from pi_table.app.outputs.presenters import Outputs, Parts
from pi_table.app.outputs.sounds import SoundPlayer, length_us
from pi_table.app.outputs.to_play import LOUDEST, Jingle, Sound
from pi_table.app.outputs.voice import BREATH
from pi_table.devices import Absent
from pi_table.devices.display import RGB565
from pi_table.devices.microphone import Chunk
from pi_table.devices.speaker import decode, silent_mixer
from pi_table.games.inputs import SECOND
from pi_table.games.tango.phases import Race
from pi_table.hearing.caller import LONGEST_BEEP
from pi_table.table.settings.preferences import Preferences
from pi_table.views.kit import tunes
from pi_table.views.kit.frame import Cue, Frame, Glow, Lights, Speech
from pi_table.views.kit.scene import Scene
from pi_table.views.tango.sounds import TARANTULA
from tests import tour
from tests.app.room import pcm
from tests.hearing.sounds import turn

PATIENCE_S = 30  # reached only by a failing test


class Part:
    """Any device: it reports what it is asked to do."""

    size, pixel_format, rotate = (320, 240), RGB565, 0
    music = None

    def __init__(self):
        self.calls = queue.Queue()

    def show(self, *what):
        self.calls.put(what[-1])

    def play(self, samples, loudness):
        self.calls.put((samples, loudness))

    def loop(self, track, loudness):
        if self.music != (track and track.file.stem):
            self.music = track and track.file.stem
            self.calls.put((self.music, loudness))

    def say(self, clips, loudness):
        self.calls.put(("say", list(clips), loudness))

    def close(self):
        self.calls.put("closed")

    def next(self):
        return self.calls.get(timeout=PATIENCE_S)


@pytest.fixture(autouse=True)
def mixer():
    with silent_mixer():
        yield


def played(tune):
    """At full volume."""
    return decode(tunes.file_of(tune)), LOUDEST


def outputs_to(parts, tape=None):
    return Outputs(parts, Config(), lambda shown: None, lambda part, use: None, None, tape or Tape())


def test_a_missing_or_failing_device_is_one_warning_and_is_tried_again(mocker, caplog):
    part = mocker.Mock(**{"show.side_effect": [None, OSError("unplugged"), None]})
    connect = mocker.Mock(side_effect=[Absent("no display"), Absent("no display"), part, part])
    states, told = [], []
    device = Reconnecting("display", connect, on_use=lambda use: told.append(not use.works))
    for value in range(5):
        device.show(value)
        states.append(device.failing)
    assert states == [True, True, False, True, False]
    assert told == [True, True, False, True, False]
    assert [record.args[1].args[0] for record in caplog.records if record.levelno == logging.WARNING] == [
        "no display",
        "unplugged",
    ]
    assert part.close.call_count == 1


def test_a_device_thread_shows_the_last_value_once_its_device_is_back(mocker):
    part = Part()
    thread = DeviceThread(Reconnecting("LEDs", mocker.Mock(side_effect=[Absent(), Absent(), part])), retry_s=0)
    thread.send("red")
    assert part.next() == "red"
    thread.stop()


def test_a_slow_device_holds_nobody_up_and_skips_to_the_latest():
    part, connecting, connected = Part(), threading.Event(), threading.Event()
    thread = DeviceThread(Reconnecting("display", lambda: (connecting.set(), connected.wait(PATIENCE_S)) and part))
    thread.send(0)
    connecting.wait(PATIENCE_S)
    for value in range(1, 100):
        thread.send(value)
    connected.set()
    assert [part.next(), part.next()] == [0, 99]
    thread.stop()
    assert part.next() == "closed"


def test_what_was_gathered_for_the_disk_is_written_on_stopping():
    part = Part()
    thread = DeviceThread(Reconnecting("disk", lambda: part), gather_s=3600)
    thread.send("lines")
    thread.stop()
    assert part.next() == "lines"


@pytest.fixture
def wired():
    screen, strip, speaker = Part(), Part(), Part()
    outputs = outputs_to(Parts(lambda: screen, lambda: strip, lambda card: speaker))
    yield outputs, strip, speaker
    for thread in outputs.threads:
        thread.stop()


def test_brightness_dims_the_leds(wired):
    outputs, strip, _ = wired
    reds = []
    for brightness in (5, 1):
        outputs.present(Frame(Scene("#000000"), Lights(legs=Glow("#FF0000"))), Preferences(brightness=brightness))
        reds.append(max(strip.next())[0])
    assert reds == [255, 34]


def test_a_cue_plays_once_at_the_chosen_volume_and_the_speaker_rests_in_sleep(wired, mocker):
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0)
    outputs, _, speaker = wired
    frame = Frame(Scene("#000000"), cue=Cue(tunes.TICK, 1))
    outputs.present(frame, Preferences(volume=5))
    assert speaker.next() == played(tunes.TICK)
    outputs.present(frame, Preferences(volume=5))
    outputs.present(frame, Preferences(volume=5), awake=False)
    assert speaker.next() == "closed"


def test_the_tunes_of_a_card_and_of_a_tarantula_are_decoded_before_either_is_laid(table, mocker):
    """Or the first tarantula would share its time with decoding its tune."""
    mocker.patch(
        "pi_table.app.outputs.presenters.DeviceThread", side_effect=lambda device, **_: mocker.Mock(send=device.show)
    )
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0)
    speaker, made = mocker.Mock(where=""), {}
    table.start()
    decoder = mocker.patch("pi_table.app.outputs.sounds.decode", side_effect=decode)
    outputs = outputs_to(Parts(Part, Part, lambda card: speaker))

    def present(table):
        before = decoder.call_count
        outputs.present(table.frame, Preferences(volume=5, voice="off"))
        if table.frame.reveal:
            made.setdefault(table.frame.reveal, decoder.call_count - before)

    table.on_frame = present
    tour.lay_until(table, Race)
    assert len(made) > 1 and set(made.values()) == {0}
    speaker.play.assert_called_with(*played(TARANTULA))


def test_music_has_its_own_volume_within_the_tables_and_rests_in_sleep(wired):
    outputs, _, speaker = wired
    frame = Frame(Scene("#000000"), music=tunes.TANGO)
    outputs.present(frame, Preferences(volume=5, music=2))
    assert speaker.next() == ("tango", pytest.approx(0.4 * LOUDEST))
    outputs.present(frame, Preferences(volume=5, music=0))
    assert speaker.next() == (None, 0)
    outputs.present(frame, Preferences(volume=1, music=5))
    assert 0 < speaker.next()[1] < 0.1
    outputs.present(frame, Preferences(), awake=False)
    assert speaker.next() == "closed"


@pytest.mark.parametrize("content", [None, b"", b"OggS" * 99], ids=["missing", "empty", "damaged"])
def test_a_sound_that_cannot_be_played_is_one_warning(mocker, tmp_path, caplog, content):
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0)
    mocker.patch.object(tunes, "SOUNDS", tmp_path)
    if content is not None:
        tunes.file_of(tunes.TICK).write_bytes(content)
    speaker = mocker.Mock()
    player = SoundPlayer(lambda card: speaker, None, Tape())
    for at in range(2):
        player.show(Sound("", 1, Jingle(tunes.TICK, at), None))
    assert caplog.text.count("tick.ogg can't be played") == 1 and not speaker.play.called


class Placed(Part):
    def __init__(self, where):
        super().__init__()
        self.where, self.is_outdated = where, False

    def outdated(self):
        return self.is_outdated


def test_a_review_moves_to_a_better_device_and_says_where(mocker, caplog):
    caplog.set_level(logging.INFO)
    panel, tv, uses = Placed("the panel"), Placed("the TV"), []
    device = Reconnecting("display", mocker.Mock(side_effect=[panel, tv]), uses.append)
    device.show(1, review=True)
    panel.is_outdated = True
    device.show(2)
    device.show(3, review=True)
    assert (list(panel.calls.queue), list(tv.calls.queue)) == ([1, 2, "closed"], [3])
    assert caplog.messages == [f"The display is on {use.detail}." for use in uses]
    assert [use.detail for use in uses] == ["the panel", "the TV"]


def test_a_review_that_is_due_comes_after_a_card_and_not_before_it(mocker):
    clock = mocker.patch("pi_table.app.device_thread.time").monotonic
    clock.return_value, display = 0, Placed("the TV")
    display.outdated = lambda: display.calls.put("review")

    def connect():
        clock.return_value = 1500
        thread.send("card")
        return display

    thread = DeviceThread(Reconnecting("display", connect), review_s=1000)
    thread.send("before")
    assert [display.next() for _ in range(3)] == ["before", "card", "review"]
    thread.stop()


def test_the_leds_get_their_frame_again_and_again_but_a_tune_is_played_once(mocker):
    mocker.patch("pi_table.app.outputs.presenters.REVIEW_S", 0)
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0)
    strip, speakers = Part(), {"": Placed("auto"), "usb": Placed("usb")}
    reviews = threading.Semaphore(0)
    speakers[""].outdated = reviews.release
    outputs = outputs_to(Parts(Part, lambda: strip, speakers.get))
    outputs.present(Frame(Scene("#000000"), cue=Cue(tunes.TICK, 1)), Preferences())
    assert strip.next() == strip.next() == strip.next()
    assert all(reviews.acquire(timeout=PATIENCE_S) for _ in range(3))
    outputs.present(Frame(Scene("#000000"), cue=Cue(tunes.SCALE, 2)), Preferences(speaker="usb"))
    assert len(speakers["usb"].next()[0]) > len(speakers[""].next()[0])
    assert speakers[""].next() == "closed"
    for thread in outputs.threads:
        thread.stop()


@pytest.mark.parametrize(("voice", "said"), [("all", ["join.ready", "guide.next"]), ("essentials", ["join.ready"])])
def test_a_speech_is_said_once_as_fully_as_chosen_and_is_cut_off(wired, mocker, voice, said):
    mocker.patch("pi_table.app.outputs.voice.Voice.samples", lambda self, keys: keys)
    outputs, _, speaker = wired
    frame = Frame(Scene("#000000"), speech=Speech(1, ("join.ready",), ("guide.next",), language="en"))
    chosen = Preferences(volume=5, voice=voice)
    outputs.present(frame, chosen)
    assert speaker.next() == ("say", said, LOUDEST)
    outputs.present(frame, chosen)
    outputs.present(frame.saying(None), chosen)
    assert speaker.next() == ("say", [], LOUDEST)


def test_with_the_voice_off_only_tunes_are_played(wired, mocker):
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0)
    outputs, _, speaker = wired
    frame = Frame(Scene("#000000"), cue=Cue(tunes.TICK, 1), speech=Speech(1, ("join.ready",), language="en"))
    outputs.present(frame, Preferences(voice="off"))
    assert isinstance(speaker.next()[0], bytes)
    outputs.present(frame, Preferences(voice="off"), awake=False)
    assert speaker.next() == "closed"


@pytest.fixture
def replaying(mocker):
    """The tape has a call from 0 to 1 s."""
    mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=5 * SECOND)
    speaker, tape = Part(), Tape()
    tape.add(Chunk(pcm(turn(["cow", "cow"])[-16_000:]), SECOND))
    outputs = outputs_to(Parts(Part, Part, lambda card: speaker), tape=tape)
    yield outputs, speaker, tape
    for thread in outputs.threads:
        thread.stop()


@pytest.mark.parametrize(("voice", "lines"), [("all", 1), ("off", 0)])
def test_a_replay_comes_before_the_lines_whatever_the_voice_and_is_the_tables_own_sound(replaying, voice, lines):
    outputs, speaker, tape = replaying
    frame = Frame(Scene("#000000"), speech=Speech(1, ("youngest",), language="en", replay=(0, SECOND)))
    outputs.present(frame, Preferences(voice=voice))
    replay, *others = speaker.next()[1]
    assert (length_us(replay) - length_us(BREATH), len(others)) == (pytest.approx(SECOND, rel=0.01), lines)
    assert max(array("h", replay)) > 15_000
    assert tape.own_sounds.within((5 * SECOND, 6 * SECOND)) == [(0, 1)]
    outputs.present(frame.saying(None), Preferences(voice=voice))
    assert speaker.next()[1] == [] == tape.own_sounds.within((5 * SECOND, 6 * SECOND))


def test_a_replay_that_is_not_on_the_tape_is_left_out(replaying):
    outputs, speaker, _ = replaying
    speech = Speech(1, ("youngest",), language="en", replay=(2 * SECOND, 3 * SECOND))
    outputs.present(Frame(Scene("#000000"), speech=speech), Preferences())
    assert len(speaker.next()[1]) == 1


def test_a_tune_is_the_tables_own_sound(replaying):
    outputs, speaker, tape = replaying
    outputs.present(Frame(Scene("#000000"), cue=Cue(tunes.TICK, 1)), Preferences())
    speaker.next()
    [(since, until)] = tape.own_sounds.within((4 * SECOND, 6 * SECOND))
    assert since < 1 < until < 1.5


def test_music_is_the_tables_own_sound_and_its_fade_at_a_reveal_counts_for_no_more_than_a_beep(mocker):
    clock, tape = mocker.patch("pi_table.app.outputs.sounds.now_us", return_value=0), Tape()
    player, span = SoundPlayer(lambda card: Part(), None, tape), (5 * SECOND, 7 * SECOND)
    player.show(Sound("", 1, None, None, music=tunes.TANGO))
    assert tape.own_sounds.within(span) == [(0, 2)]
    for clock.return_value in span:
        player.show(Sound("", 1, None, None))
    [(since, until)] = tape.own_sounds.within(span)
    assert since == 0 and AFTER_US / SECOND < until < LONGEST_BEEP


@pytest.mark.parametrize("display", ["shows", "is missing", "hangs"])
def test_the_sound_card_is_opened_after_the_first_picture_but_does_not_depend_on_it(mocker, display):
    part, released = Part(), threading.Event()
    mocker.patch("pi_table.app.outputs.presenters.PICTURE_FIRST_S", 0.01 if display == "hangs" else 2 * PATIENCE_S)

    def connect_display():
        released.wait(2 * PATIENCE_S if display == "hangs" else 0.1)
        part.calls.put("display")
        if display == "is missing":
            raise Absent("no display")
        return Part()

    outputs = outputs_to(Parts(connect_display, Part, lambda card: part.calls.put("sound") or Part()))
    outputs.present(Frame(Scene("#000000", ())), Preferences())
    assert part.next() == ("sound" if display == "hangs" else "display")
    released.set()
    assert part.next() == ("display" if display == "hangs" else "sound")
    for thread in outputs.threads:
        thread.stop()
