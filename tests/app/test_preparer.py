"""The process that makes clips of recordings, beside the table's."""

import errno
import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from pi_table.app.recordings import preparer
from pi_table.app.recordings.clip import LONGEST_S, clip_of
from pi_table.app.recordings.preparer import Preparer
from pi_table.hearing import RATE
from pi_table.storage.files import FileError
from tests.hearing.recorded import write, write_as
from tests.hearing.sounds import ANIMALS, said

# Its clip of a file is its own id and how many it has made before.
COUNTING = """
import itertools, os, pickle, sys
for count in itertools.count():
    if not sys.stdin.buffer.peek() or pickle.load(sys.stdin.buffer).stem == "crash":
        break
    pickle.dump(b"%d %d" % (os.getpid(), count), sys.stdout.buffer)
    sys.stdout.flush()
"""


@pytest.fixture
def files(tmp_path):
    return [write(tmp_path / f"{animal}.wav", said(animal)) for animal in ANIMALS]


@pytest.fixture
def counting(mocker):
    mocker.patch.object(preparer, "CHILD", [sys.executable, "-c", COUNTING])


def finish():
    for thread in threading.enumerate():
        if thread.name == "recordings":
            thread.join()


def test_one_child_makes_them_all_unasked_and_then_ends(files, mocker):
    started, clips = mocker.spy(subprocess, "Popen"), Preparer()
    clips.prepare(files)
    finish()
    assert list(map(clips.clip, files)) == list(map(clip_of, files))
    assert (started.call_count, started.spy_return.returncode) == (1, 0)


def test_one_that_is_wanted_now_goes_first(files, counting):
    clips = Preparer()
    with clips._changed:  # so that none is begun before it is asked for
        clips.prepare(files)
        assert clips.clip(files[-1]).endswith(b" 0")


def test_a_file_that_is_recorded_anew_is_read_anew(files):
    clips = Preparer()
    clips.clip(files[0])
    assert clips.clip(files[1].replace(files[0])) == clip_of(files[0])


def test_a_file_that_crashes_the_decoder_is_named_and_the_others_are_made(files, counting):
    clips, crash = Preparer(), files[0].rename(files[0].with_stem("crash"))
    clips.prepare([files[1], crash, files[2]])
    finish()
    with pytest.raises(FileError, match=r"crash\.wav: can't be prepared: the decoder crashed"):
        clips.clip(crash)
    assert clips.clip(files[1]) != clips.clip(files[2])


def test_the_childs_memory_is_enough_for_the_longest_recording_and_not_for_an_index_that_lies(tmp_path):
    whole = bytearray((liar := write_as("iPhone", tmp_path / "liar", said("cow"))).read_bytes())
    sizes, lengths = whole.index(b"stsz") + 8, whole.index(b"stts") + 12
    whole[sizes : sizes + 8] = (1).to_bytes(4) + (50_000_000).to_bytes(4)  # packets, of a byte each
    whole[lengths : lengths + 4] = (49_999_999).to_bytes(4)
    liar.write_bytes(whole)
    clips = Preparer()
    assert clips.clip(write(tmp_path / "long.wav", np.resize(said("cow"), LONGEST_S * RATE - 77)))
    with pytest.raises(FileError, match="holds no sound"):  # with room for its index, it is found to be damaged
        clips.clip(liar)


def test_a_full_disk_and_a_file_that_has_gone_are_named(files, counting, mocker):
    mocker.patch.object(preparer, "TemporaryFile", side_effect=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)))
    files[0].unlink()
    (clips := Preparer()).prepare(files)
    with pytest.raises(FileError, match=r"dog\.wav: can't be read"):
        clips.clip(files[0])
    with pytest.raises(FileError, match=r"cow\.wav: can't be prepared: No space left"):
        clips.clip(files[1])
    finish()
