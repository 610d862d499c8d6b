import os
from contextlib import closing

import pygame
import pytest

from pi_table.devices import Absent, DeviceError, speaker
from pi_table.devices.wiring import SoundConfig

HDMI = " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n                      vc4-hdmi-0\n"
AMPLIFIER = " 1 [MAX98357A      ]: simple-card - MAX98357A\n                      MAX98357A\n"


@pytest.fixture
def cards(mocker, tmp_path):
    mocker.patch.dict(os.environ, SDL_AUDIODRIVER="dummy")
    return mocker.patch.object(speaker, "CARDS", tmp_path / "cards")


@pytest.mark.parametrize(
    ("listed", "name", "card"),
    [(HDMI + AMPLIFIER, "", "MAX98357A"), (HDMI + AMPLIFIER, "Vc4-HDMI", "vc4hdmi0"), (HDMI, "", None)],
)
def test_the_card_is_the_named_one_or_the_amplifier_or_the_default(cards, listed, name, card):
    cards.write_text(listed)
    assert speaker.find_card(name) == card


def test_a_new_sound_plays_even_when_every_channel_is_busy(cards):
    with closing(speaker.Mixer(SoundConfig())) as mixer:
        assert pygame.mixer.get_init() == (speaker.RATE, -16, 1)
        channels = range(pygame.mixer.get_num_channels())
        for _ in channels:
            mixer.play(bytes(120 * speaker.RATE))
        mixer.play(bytes(140 * speaker.RATE))
        assert 70 in [round(pygame.mixer.Channel(channel).get_sound().get_length()) for channel in channels]
    assert pygame.mixer.get_init() is None


def test_a_card_that_is_pulled_out_is_noticed(cards):
    cards.write_text(AMPLIFIER)
    with closing(speaker.Mixer(SoundConfig())) as mixer:
        cards.write_text(HDMI)
        with pytest.raises(Absent, match="MAX98357A has gone"):
            mixer.play(bytes(2))


def test_no_sound_at_all_is_a_device_error(cards):
    os.environ["SDL_AUDIODRIVER"] = "no such driver"
    with pytest.raises(DeviceError, match="group audio"):
        speaker.Mixer(SoundConfig())
