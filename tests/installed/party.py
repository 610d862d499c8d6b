"""What the installed Python is given to do. `python -m tests.installed.party PART` prints how it went, as JSON."""

import json
import os
import sys
from itertools import product
from pathlib import Path
from queue import SimpleQueue
from random import Random
from tempfile import mkdtemp

import numpy as np
import pygame

import pi_table
from pi_table import games
from pi_table.app.ears import Ears
from pi_table.app.outputs.voice import Voice
from pi_table.devices.speaker import Mixer, decode, silent_mixer
from pi_table.devices.wiring import SoundConfig
from pi_table.games.inputs import MS, SECOND, Heard
from pi_table.games.tango.events import Settled
from pi_table.table.equipment import Microphone
from pi_table.table.messages import CallLearned
from pi_table.table.requests import AddPlayer, SetRules
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit import tunes
from pi_table.views.kit.scene import Text
from pi_table.views.render.paint import Painter
from tests import tour
from tests.app.room import Room, hiss
from tests.browser.live_table import PATIENCE_S, LiveTable
from tests.browser.party import RACES, begin, change_players, race_to_the_end
from tests.challenge_tour import until_settled
from tests.driver import CENTRE, Driver
from tests.hearing.sounds import ANIMALS, call, turn
from tests.phone import stand


def _folder():
    return Path(mkdtemp(dir=".")).resolve()


def play():
    """For each game, with every picture painted: the words shown, and the peak of every line and sound."""
    told, painter = {}, Painter(pygame.Surface((320, 240)))
    for game in games.NAMES:
        frames = [frame for _, frame in tour.frames(game, _folder(), Random(1), language="nb")]
        scenes = dict.fromkeys(frame.scene for frame in frames)
        for scene in scenes:
            painter.paint(scene)
        keys = {key for frame in frames if frame.speech for key in frame.speech.lines + frame.speech.extras}
        sounds = {tune for frame in frames for tune in (frame.music, frame.cue and frame.cue.tune) if tune}
        with silent_mixer():
            sound_peaks = {tune.name: int(np.frombuffer(decode(tunes.file_of(tune)), "<i2").max()) for tune in sounds}
        told[game] = {
            "sounds": sound_peaks,
            "words": list({shape.text for scene in scenes for shape in scene.shapes if isinstance(shape, Text)}),
            "peaks": {language: _peaks(Voice(language), keys) for language in LANGUAGES},
        }
    return told


def _peaks(voice, keys):
    with silent_mixer():
        return {key: int(np.frombuffer(b"".join(voice.samples([key])), "<i2").max(initial=0)) for key in keys}


class _Listening(Driver):
    """With the real ears, on a microphone that hears a made-up player."""

    def __init__(self):
        super().__init__(_folder(), toml="[tango]\ndeck = { cow-1 = 40 }")
        self._room, self._answers = Room(), SimpleQueue()
        ears = Ears(self._room, self._answers.put, clock=lambda: 0)  # or a busy machine would seem a stall
        self.subscribers.append(ears.on_effect)
        self.table.settings.choose(ears="on")
        ears.look()
        self._await(Microphone)

    def teach(self, seat):
        """From the game's menu."""
        self._await(Microphone)  # it opens
        self.hold(CENTRE)
        self._await(Microphone)  # it is shut for the menu
        self.choose("row.calls")
        self._await(Microphone)
        self.press(seat)
        for take, animal in product(range(2), ANIMALS):
            self.press(seat, after_us=0, for_us=self._say(call(animal, take)))
            self._await(CallLearned)
        self.press(CENTRE)

    def take_turn(self, animal):
        self.press(CENTRE, after_us=self._say(turn([animal])))
        self._await(Heard)

    def _say(self, sound):
        self._fill_the_silence()
        since, until = self._room.sound(sound)
        return until - since

    def _fill_the_silence(self):
        self.wait(max(0, self._room.now + 10 * MS - self.now))
        self._room.sound(hiss((self.now - self._room.now) / SECOND))

    def _await(self, kind):
        self.wait(400 * MS)
        self._fill_the_silence()
        answer = None
        while not isinstance(answer, kind):
            self.post(answer := self._answers.get(timeout=PATIENCE_S))


def hear():
    """Blue owes a moo twice: one is made, and one is a meow. Orange challenges both. Who settles it? Who pays?"""
    table, told = _Listening(), {}
    table.start()
    table.teach(2)
    for animal in "cow", "cat":
        table.press(CENTRE, after_us=tour.REST)
        table.take_turn(animal)
        table.hold(1, after_us=0)
        until_settled(table)
        told[animal] = [table.last(Settled).judge, table.last(Settled).pays]
        table.wait_until(lambda: not table.game.mid_round)  # a turn that goes on runs out
    return told


class _Speaker(Mixer):
    """The real one, on SDL's dummy card. It notes the music that is asked for, and the peak of each speech."""

    music, peaks = set(), []

    def say(self, clips, loudness):
        clips = list(clips)
        super().say(iter(clips), loudness)
        if clips and loudness:
            self.peaks.append(int(np.frombuffer(b"".join(clips), "<i2").max(initial=0)))

    def loop(self, track, loudness):
        super().loop(track, loudness)
        if track and loudness:
            self.music.add(track.file.stem)


def serve():
    """A phone names a player at the running daemon, and both games are played to a winner. What is heard and kept?"""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with LiveTable(_folder(), RACES, lambda card: _Speaker(SoundConfig(), desktop=True)) as table:
        phone, voices = stand.Phone(table.url), {}

        def hear_out(game):
            stand.until(lambda: phone.get("/api/table").json["doing"] == "over")
            voices[game] = stand.until(lambda: max(_Speaker.peaks, default=0))
            change_players(table)

        def start(game):
            begin(table, game)
            _Speaker.peaks.clear()

        table.press(1, 2)
        table.ask(AddPlayer("Åse", "fox", seat=1))
        table.ask(SetRules("epleslang", {"length": "short"}))
        _await_music("tango")
        start("tango")
        race_to_the_end(table, lambda: {1: 300 * MS, 2: 400 * MS})
        hear_out("tango")
        start("epleslang")
        _await_music("sneak")
        tour.play_out(table, Random(1))
        hear_out("epleslang")
        return {"voices": voices, "history": phone.get("/api/history").json["games"]}


def _await_music(name):
    """The speaker has a thread of its own, which skips what the test's clock hurries past."""
    stand.until(lambda: name in _Speaker.music and pygame.mixer.music.get_busy())


if __name__ == "__main__":
    assert Path(pi_table.__file__).is_relative_to(sys.prefix), pi_table.__file__
    print(json.dumps({"play": play, "hear": hear, "serve": serve}[sys.argv[1]]()))
