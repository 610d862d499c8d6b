import os
from contextlib import closing

import pygame
import pytest

from pi_table.devices import Absent, DeviceError, speaker
from pi_table.devices.sound_cards import cards_to_try
from pi_table.devices.wiring import SoundConfig

PI_4 = ("hdmi0", "hdmi1", "amplifier")


@pytest.fixture(autouse=True)
def _no_real_sound(mocker, machine):
    mocker.patch.dict(os.environ, SDL_AUDIODRIVER="dummy")
    machine.connector("HDMI-A-1", "disconnected")
    machine.connector("HDMI-A-2", "disconnected")


@pytest.mark.parametrize(
    ("listed", "screen", "card"),
    [
        (PI_4, None, "MAX98357A"),
        (PI_4, {}, "vc4hdmi1"),
        (PI_4, {"sound": False}, "MAX98357A"),
        (PI_4, {"mode": "800x480"}, "MAX98357A"),
        (PI_4[:2], {"mode": "800x480"}, "vc4hdmi1"),
        ((*PI_4, "usb"), {}, "Device"),
        (("jack", "microphone", "amplifier"), None, "MAX98357A"),
    ],
    ids=["nothing plugged in", "a TV", "a monitor", "the table's own screen", "only that", "USB", "a microphone"],
)
def test_the_sound_goes_to_what_is_likeliest_to_be_heard(machine, listed, screen, card):
    machine.cards(*listed)
    if screen is not None:
        machine.connector("HDMI-A-2", **screen)
    assert cards_to_try()[0].id == card


def test_the_tables_choice_comes_before_the_configs_while_it_is_there(machine):
    machine.connector("HDMI-A-2")
    machine.cards(*PI_4, "usb")
    assert [card.id for card in cards_to_try("HDMI", chosen="Device")] == ["Device", "vc4hdmi1"]
    machine.cards(*PI_4)
    assert [card.id for card in cards_to_try("HDMI", chosen="Device")] == ["vc4hdmi1"]
    with pytest.raises(Absent, match="found: vc4hdmi1, MAX98357A"):
        cards_to_try("trombone")


def test_a_card_that_refuses_is_passed_over_and_hdmi_is_opened_through_its_converter(machine, mocker):
    def init(*format, allowedchanges):
        tried.append(os.environ["AUDIODEV"])
        if "Device" in tried[-1]:
            raise pygame.error("busy")

    tried = []
    mocker.patch("pygame.mixer.init", init)
    machine.connector("HDMI-A-1")
    machine.cards(*PI_4, "usb")
    assert speaker.Mixer(SoundConfig()).where == "vc4hdmi0 (vc4-hdmi-0)"
    assert tried == ["plughw:CARD=Device", "sysdefault:CARD=Device", "sysdefault:CARD=vc4hdmi0"]
    assert "AUDIODEV" not in os.environ


def test_a_desktop_keeps_to_its_own_default(machine):
    machine.cards("usb")
    with closing(speaker.Mixer(SoundConfig(), desktop=True)) as mixer:
        assert mixer.card is None


def test_a_new_sound_plays_even_when_every_channel_is_busy():
    with closing(speaker.Mixer(SoundConfig())) as mixer:
        assert pygame.mixer.get_init() == (speaker.RATE, -16, 1)
        channels = range(pygame.mixer.get_num_channels())
        for _ in channels:
            mixer.play(bytes(120 * speaker.RATE), 1)
        mixer.play(bytes(140 * speaker.RATE), 1)
        assert 70 in [round(pygame.mixer.Channel(channel).get_sound().get_length()) for channel in channels[:-1]]
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize(("before", "after"), [(["jack"], ["jack", "amplifier"]), (["jack", "usb"], ["jack"])])
def test_a_card_that_comes_or_goes_is_noticed(machine, before, after):
    machine.cards(*before)
    with closing(speaker.Mixer(SoundConfig())) as mixer:
        assert not mixer.outdated()
        machine.cards(*after)
        assert mixer.outdated()


def test_a_card_that_will_not_play_is_named_and_the_group_is_not_blamed(machine):
    os.environ["SDL_AUDIODRIVER"] = "no such driver"
    machine.cards("amplifier")
    with pytest.raises(DeviceError, match=r"MAX98357A: .*no such driver") as refusal:
        speaker.Mixer(SoundConfig())
    assert "group" not in str(refusal.value)
