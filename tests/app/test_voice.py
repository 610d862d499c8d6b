"""The clips, the family's recordings, and `pi-table voice`."""

import json
from pathlib import Path

import numpy as np
import pygame
import pytest

from pi_table.app.outputs.voice import BREATH, Voice
from pi_table.app.recordings.clip import VOICE_PEAK
from pi_table.devices.speaker import RATE, Mixer, decode, silent_mixer
from pi_table.devices.wiring import SoundConfig
from pi_table.games.inputs import SECOND
from pi_table.games.tango import robot
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.script import CLIPS, clip_texts
from tests.hearing.recorded import KINDS, write
from tests.hearing.sounds import in_room, pause, said


@pytest.fixture
def mixer():
    with silent_mixer():
        yield


def faults(texts, folder):
    rendered = json.loads((folder / "rendered.json").read_text(encoding="utf-8"))["texts"]
    clips = {file.name.removesuffix(".opus") for file in folder.glob("*.opus")}
    outdated = {name: "is older than its text" for name in texts if rendered.get(name) != texts[name]}
    return (
        outdated | dict.fromkeys(texts.keys() - clips, "has no clip") | dict.fromkeys(clips - set(texts), "has no line")
    )


def record(file, times=1):
    """A moo of 0.45 s, between two seconds of silence."""
    return write(file, in_room(pause(1), *[said("cow")] * times, pause(1)), *KINDS["iPhone"][1:])


@pytest.fixture
def listed(cli, tmp_path):
    def run(*arguments):
        (tmp_path / "my.toml").write_text('[sound]\nrecordings = "våre stemmer"', encoding="utf-8")
        printed = cli("voice", "--json", "--config", tmp_path / "my.toml", *arguments).stdout
        return {line["key"]: Path(line["file"]) for line in map(json.loads, printed.splitlines())}

    return run


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_has_a_clip_of_its_present_text(language):
    assert faults(clip_texts(language), CLIPS / language) == {}, "run `make voice`"


def test_a_new_line_and_a_changed_one_would_be_found():
    texts = clip_texts("en") | {"table.new": "Hello", "table.youngest": "Who is the oldest?"}
    assert faults(texts, CLIPS / "en") == {"table.new": "has no clip", "table.youngest": "is older than its text"}


def test_the_clips_take_at_most_5_mb():
    assert sum(file.stat().st_size for file in CLIPS.rglob("*") if file.is_file()) <= 5_000_000


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_clip_can_be_played_and_none_is_silent_or_leaves_no_room_for_the_music(mixer, language):
    for name in clip_texts(language):
        samples = np.frombuffer(decode(Voice(language).file(name)), "<i2") / 32768
        assert 0.1 < np.abs(samples).max() <= VOICE_PEAK, name


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_robots_call_fits_the_time_that_it_takes_for_one(mixer, language):
    calls = [name.replace(".", ":", 1) for name in clip_texts(language) if name.startswith("tango.robot.")]
    lengths = [len(samples) * SECOND // (2 * RATE) for samples in Voice(language).samples(calls)]
    assert len(lengths) == 6 and max(lengths) <= robot.ALOUD_US


def test_a_line_that_repeats_has_each_of_its_takes_in_turn(mixer):
    first, second, third = Voice("en").samples(["tango:reason.too_slow"] * 3)
    assert first != second and third == first


def test_cutting_off_a_speech_drops_the_lines_that_were_to_follow_and_spares_the_tunes():
    speaker, minute = Mixer(SoundConfig(), desktop=True), bytes(120 * RATE)
    try:
        speaker.say(iter([minute, minute, minute]), 0.5)
        speaker.play(minute, 1)
        voice = pygame.mixer.Channel(7)
        assert (voice.get_sound().get_volume(), voice.get_queue().get_length()) == (0.5, 120)
        speaker.say(iter([]), 1)
        assert (voice.get_busy(), pygame.mixer.get_busy()) == (False, True)
    finally:
        speaker.close()


@pytest.mark.parametrize(
    ("typed", "language"), [([], "en"), (["--language", "nb"], "nb"), (["--language", "Norsk"], "nb")]
)
def test_the_command_lists_every_line_with_its_file(cli, typed, language):
    lines = [json.loads(line) for line in cli("voice", "--json", *typed).stdout.splitlines()]
    assert {line["key"]: line["text"] for line in lines} == clip_texts(language)
    assert all(set(line) == {"key", "text", "file"} and Path(line["file"]).is_file() for line in lines)
    assert clip_texts(language)["table.youngest"] in cli("voice", *typed).stdout


@pytest.mark.parametrize("norwegian", ["nb", "NB"])
def test_folders_that_were_not_checked_are_named(listed, tmp_path, caplog, norwegian):
    for folder in norwegian, "no":
        record(tmp_path / "våre stemmer" / folder / "tango.call.cow.m4a")
    listed()
    assert "Add --language nb" in caplog.text and "no is not used: a language's folder is named en or nb" in caplog.text


def test_an_unknown_language_is_refused(cli):
    result = cli("voice", "--language", "sv")
    assert result.exit_code == 2 and "en, nb" in result.stderr


@pytest.mark.parametrize("name", ["nb/tango.call.cow.m4a", "NB/Tango.Call.Cow.M4A", "tango.call.cow.wav.m4a"])
def test_a_recording_takes_the_place_of_its_clip(listed, tmp_path, caplog, name):
    file = record(tmp_path / "våre stemmer" / name)
    file.with_name(f"._{file.name}").write_text("as macOS leaves it")
    files = listed("--language", "nb")
    assert [key for key in files if not files[key].is_relative_to(CLIPS)] == ["tango.call.cow"]
    assert (files["tango.call.cow"], caplog.text) == (file, "")
    assert (listed()["tango.call.cow"] == file) == ("/" not in name)
    with silent_mixer():
        (samples,) = Voice("nb", tmp_path / "våre stemmer").samples(["tango:call.cow"])
    assert (len(samples) - len(BREATH)) / (2 * RATE) == pytest.approx(0.46, abs=0.02)


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("tango.call.cow.wav", b"", "is empty"),
        ("tango.call.cow.m4a", b"moo" * 99, "is no recording"),
        ("tango.call.cow.wav", pause(1), "is silent"),
        ("tango.call.cow.wav", pause(61), "is longer than 60 s"),
        ("tango.call.cow.aup3", b"", "Save it as .m4a"),
        ("tango.call.kow.wav", b"", "no line has that key"),
    ],
    ids=["empty", "no sound", "silent", "long", "an editor's project", "misspelt"],
)
def test_a_recording_that_cannot_be_used_is_named_and_the_clip_is_played(listed, tmp_path, caplog, name, content, why):
    (folder := tmp_path / "våre stemmer").mkdir()
    if isinstance(content, bytes):
        (folder / name).write_bytes(content)
    else:
        write(folder / name, content)
    assert listed()["tango.call.cow"].is_relative_to(CLIPS)
    assert name in caplog.text and why in caplog.text
    with silent_mixer():
        assert list(Voice("en", folder).samples(["tango:call.cow"])) == list(Voice("en").samples(["tango:call.cow"]))


def test_of_two_recordings_of_a_line_the_one_that_is_not_used_is_named(listed, tmp_path, caplog):
    folder = tmp_path / "våre stemmer"
    _, wav, own = (record(folder / name) for name in ("table.seat.1.m4a", "table.seat.1.wav", "nb/table.seat.1.m4a"))
    assert listed()["table.seat.1"] == wav
    assert "table.seat.1.m4a is not used: table.seat.1.wav is for the same line" in caplog.text
    assert listed("--language", "nb")["table.seat.1"] == own


def test_a_robots_call_that_will_be_cut_off_is_named(listed, tmp_path, caplog):
    for name, times in ("tango.robot.dog", 2), ("tango.robot.cow", 1), ("tango.call.dog", 2):
        record(tmp_path / f"våre stemmer/{name}.m4a", times)
    assert listed()["tango.robot.dog"].suffix == ".m4a"
    (warning,) = caplog.messages
    assert "tango.robot.dog.m4a lasts 0.9" in warning and "cuts its call off after 0.66 s" in warning


def test_a_missing_folder_is_one_warning(listed, caplog):
    assert all(file.is_relative_to(CLIPS) for file in listed().values())
    assert caplog.text.count("Check `recordings` under [sound]") == 1
