import json

import numpy as np
import pytest
import soundfile
import soxr

from pi_table.hearing import RATE
from tests.hearing.sounds import call, noisy, pause, turn

TURNS = '{"file": "1.wav", "owed": ["dog", "dog"]}\n{"file": "1.wav", "owed": []}\n{"file": "1.wav", "owed": ["cat"]}\n'
OPINIONS = ["right", "wrong", "unsure"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "calls").mkdir()
    for animal, take in [("dog", 1), ("dog", 2), ("cow", 1)]:
        soundfile.write(tmp_path / f"calls/{animal}-{take}.wav", call(animal, take - 1), RATE)
    soundfile.write(tmp_path / "1.wav", turn(["dog", "dog"]), RATE)
    (tmp_path / "turns.jsonl").write_text(TURNS)
    return tmp_path


@pytest.fixture
def opinions(cli, folder):
    def told(*options):
        return [json.loads(line)["opinion"] for line in cli("hear", folder, "--json", *options).stdout.splitlines()]

    return told


def test_each_turn_gets_a_line(cli, folder):
    result = cli("hear", folder)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines()[:2] == ["right   1.wav, which owed dog dog", "wrong   1.wav, which owed silence"]
    first = cli("hear", folder, "--json").stdout.splitlines()[0]
    assert json.loads(first) == {"file": "1.wav", "owed": ["dog", "dog"], "opinion": "right"}


def test_a_suspect_turn_is_wrong_unless_the_ears_are_strict(cli, folder, opinions):
    soundfile.write(folder / "2.wav", noisy(turn(["dog", "dog"])), RATE)
    (folder / "turns.jsonl").write_text(TURNS + '{"file": "2.wav", "owed": ["dog"]}')
    assert opinions() == [*OPINIONS, "wrong"]
    assert opinions("--strict") == [*OPINIONS, "unsure"]
    assert cli("hear", folder).stdout.endswith("wrong   2.wav, which owed dog\n")
    assert cli("hear", folder, "--strict").stdout.endswith("unsure  2.wav, which owed dog\n")


@pytest.mark.parametrize(
    ("rate", "channels", "kind", "subtype"),
    [
        (8000, 1, "WAV", "PCM_16"),
        (22050, 1, "WAV", "PCM_U8"),
        (44100, 2, "WAV", "PCM_24"),
        (48000, 2, "WAVEX", "PCM_32"),
        (96000, 1, "WAV", "FLOAT"),
    ],
)
def test_any_usual_wav_is_read(folder, opinions, rate, channels, kind, subtype):
    for path in folder.rglob("*.wav"):
        samples = soxr.resample(soundfile.read(path)[0], RATE, rate)
        soundfile.write(path, np.stack([samples] * channels, 1), rate, subtype, format=kind)
    assert opinions() == OPINIONS


def test_a_wav_from_a_pipe_does_not_know_its_length(folder, opinions):
    whole = (folder / "1.wav").read_bytes()
    (folder / "1.wav").write_bytes(whole[:40] + b"\xff" * 4 + whole[44:])
    assert opinions() == OPINIONS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_folder_from_another_computer_is_read(folder, opinions, encoding):
    (folder / "turns.jsonl").write_bytes(TURNS.replace("\n", "\r\n \r\n").replace("dog", "Dog").encode(encoding))
    (folder / "calls/dog-1.wav").rename(folder / "calls/Dog 1.WAV")
    for litter in ("._dog-2.wav", "Thumbs.db"):
        (folder / "calls" / litter).write_text("litter")
    assert opinions() == OPINIONS


def test_a_silent_take_and_calls_that_are_alike_are_warned_of(cli, folder):
    soundfile.write(folder / "calls/cat-1.wav", pause(1), RATE)
    soundfile.write(folder / "calls/goat-1.wav", call("cow", 1), RATE)
    result = cli("hear", folder)
    assert result.exit_code == 0
    assert "cat-1.wav: warning: it is silent" in result.stderr
    assert "cow and goat sound alike" in result.stderr


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("1.wav", lambda path: path.unlink(), "no such file"),
        ("1.wav", lambda path: path.write_bytes(b""), "not a WAV file"),
        ("1.wav", lambda path: path.write_bytes(path.read_bytes()[:9000]), "cut off"),
        ("1.wav", lambda path: soundfile.write(path, pause(0), RATE), "holds no sound"),
        ("1.wav", lambda path: soundfile.write(path, pause(31), RATE), "longer than 30 s"),
        ("1.wav", lambda path: soundfile.write(path, pause(1), 1000), "1000 samples a second"),
        ("1.wav", lambda path: soundfile.write(path, pause(1) + np.nan, RATE, "FLOAT"), "not numbers"),
        ("calls/cow-1.wav", lambda path: path.write_text("moo" * 50), "not a WAV file"),
        ("calls/horse-1.wav", lambda path: soundfile.write(path, call("cow"), RATE), "name it like dog-1.wav"),
        ("calls", lambda path: path.rename(path.with_name("takes")), "no such folder"),
        ("turns.jsonl", lambda path: path.unlink(), "no such file"),
        ("turns.jsonl", lambda path: path.write_text(""), "lists no turns"),
        ("turns.jsonl", lambda path: path.write_text(TURNS + "{"), "line 4"),
        ("turns.jsonl", lambda path: path.write_text('{"file": "1.wav"}'), "`owed`"),
        ("turns.jsonl", lambda path: path.write_text(TURNS.replace("cat", "kat")), "line 3: 'kat' is not one of"),
    ],
)
def test_a_bad_file_is_refused_by_name(cli, folder, name, spoil, cause):
    spoil(folder / name)
    result = cli("hear", folder)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{folder / name}: " in result.stderr
    assert cause in result.stderr
