"""Switching off shows the evening's awards first."""

import pytest

from pi_table.app.outputs.voice import Voice
from pi_table.devices.speaker import RATE, silent_mixer
from pi_table.games.inputs import MS, SEATS, SECOND
from pi_table.table.messages import PowerOff
from pi_table.table.settings.preferences import LANGUAGES
from tests import tour
from tests.driver import CENTRE, Driver
from tests.table.short_game import race, restarted, totals, win


@pytest.fixture
def played(table, stacked_deck):
    table.start()
    win(table, 1, 2)
    table.wait(4 * SECOND)
    return table


def switch_off(table):
    table.hold(CENTRE, after_us=tour.REST)
    if table.screen == "menu":
        table.choose("row.settings")
    table.choose("row.off")
    table.choose("row.really_off")


def test_the_awards_and_the_champion_go_by_with_no_press_and_the_table_goes_off_once(played):
    effects = []
    played.subscribers.append(effects.append)
    switch_off(played)
    assert played.table.screen.switches_off
    played.speeches.clear()
    played.wait_until(lambda: played.power_off, at_most=30 * SECOND)
    told = [speech.lines[0] for speech in played.speeches if speech.lines]
    assert told == ["evening.award.1", "evening.award.2", "evening.champion.one"]
    played.wait(60 * SECOND)
    assert effects.count(PowerOff()) == 1


def test_the_centre_hurries_it_and_slaps_do_not_hold_it_up(played):
    switch_off(played)
    played.press(CENTRE, CENTRE, after_us=1100 * MS)
    assert not played.power_off
    played.press(*[2] * 12, after_us=SECOND)
    assert played.power_off


def test_tonights_wins_and_a_game_under_way_are_there_afterwards(played):
    played.play(youngest=2)
    race(played, s1=900, s2=300)
    counts, before = played.game.counts, totals(played)
    switch_off(played)
    assert played.screen == "awards"
    played.wait_until(lambda: played.power_off)
    again = restarted(played)
    again.choose("row.resume")
    assert (totals(again), again.wins, again.game.counts) == (before, {1: 1}, counts)


def test_it_goes_off_at_once_before_any_game_has_ended(table):
    table.start()
    switch_off(table)
    assert table.power_off


def test_after_a_restart_there_is_a_finale_only_once_it_is_known_to_be_the_same_evening(played):
    unsure, sure = restarted(played), restarted(played)
    sure.press(1, 2, CENTRE)
    sure.choose("row.same_evening")
    switch_off(unsure)
    switch_off(sure)
    assert (unsure.power_off, sure.power_off, sure.screen) == (True, False, "awards")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_finale_is_heard_to_its_end_and_the_table_does_not_fall_asleep_in_it(tmp_path, language):
    table = Driver(tmp_path, toml="[table]\nsleep_minutes = 1")
    table.table.settings.choose(language=language)
    table.start(seats=SEATS, rules=["printed"])
    table.hold(CENTRE)
    table.choose("row.crown")
    table.press(*SEATS, CENTRE)
    switch_off(table)
    table.table.screen.awards *= 2  # as if as many had left
    while not table.power_off:
        table.wait_until(lambda: table.frame.speech)
        speech, since = table.frame.speech, table.table.screen.since
        table.wait_until(lambda since=since: table.table.screen.since != since)
        with silent_mixer():
            lasts_us = len(b"".join(Voice(language).samples(speech.lines))) // 2 * SECOND // RATE
        assert speech.at + lasts_us < table.now
        assert table.power_off or table.screen == "awards"
