"""Several people on one keyboard, which may report only two keys at once."""

from random import Random

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_table.app.simulator import keyboard as simulator
from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.events import Verdict, Voided
from pi_table.games.tango.phases import Race, Turn
from pi_table.table.buttons.signals import Focus, KeyChange, Wiring
from pi_table.table.record import Replay
from tests import tour
from tests.driver import CENTRE, Driver, opened
from tests.pads import CTRL, LETTER, SHIFT, SPACE, SPARE, Keyboard, KeyboardTable, PadTable

RACES = "[tango]\ndeck = {tarantula = 30}"
ORANGE, BLUE, GREEN, YELLOW = 2, 3, 4, 5  # keys


def started(folder, most=2, seats=(1, 2, 3), toml=RACES, **choices):
    table = KeyboardTable(folder, toml=toml).plug(most).learn()
    table.start(seats=seats, **choices)
    return table


def skipped(folder, **choices):
    table = started(folder, **choices)
    table.press(CENTRE, after_us=SECOND)
    return table


def race(table, **spans_ms):
    """Each seat's key is down for its span. Gives how the round ended."""
    tour.lay_until(table, Race)
    table.waveforms({int(seat[-1]): [ms * MS for ms in span] for seat, span in spans_ms.items()})
    table.wait_until(lambda: isinstance(table.events[-1], Verdict | Voided), 3 * SECOND)
    return table.events[-1]


def play_again(table):
    table.hold(CENTRE, after_us=3 * SECOND)
    table.choose("row.quit")
    table.choose("row.really_quit")
    table.press(CENTRE)
    table.choose("tango:name")
    table.play()


@pytest.mark.parametrize(
    "choices",
    [{"seats": (1,)}, {"seats": (1, 2), "bots": (3, 4)}, {"game": "epleslang"}],
    ids=["alone", "two", "no race"],
)
def test_there_is_no_step_for_fewer_than_three_or_a_game_with_no_clock(tmp_path, choices):
    assert started(tmp_path, **choices).screen == "play"


def test_nor_for_three_on_pads(tmp_path):
    table = PadTable(tmp_path).plug(1, 2, 3).learn()
    table.start(seats=(1, 2, 3))
    assert table.screen == "play"


def test_keys_that_work_together_are_tried_once_and_not_again_after_a_restart(tmp_path):
    table = started(tmp_path, most=6)
    assert "hold your key down" in table.words and table.lamps >= {1, 2, 3}
    table.keyboard.hold(ORANGE, BLUE, GREEN)
    assert "They work together" in table.words
    table.keyboard.let_go()
    assert race(table, s1=(300, 400), s2=(330, 420), s3=(600, 700)).takers == (3,)
    play_again(table)
    assert table.screen == "play"
    table.save()
    table = KeyboardTable(tmp_path, toml=RACES).plug(6)
    table.press(CENTRE)
    table.wait(5 * SECOND)
    assert table.screen == "play"


def test_whoever_is_blocked_gets_a_key_that_works_with_the_others(tmp_path):
    table = started(tmp_path, seats=(1, 2, 3, 4))
    table.keyboard.hold(ORANGE, BLUE, GREEN)
    table.wait(3 * SECOND)
    table.keyboard.change(GREEN, False)
    table.keyboard.press(LETTER)
    assert "Green: no tick?" in table.words and "Ctrl" in table.words
    table.keyboard.hold(CTRL)
    table.wait(3 * SECOND)
    assert "Yellow: no tick?" in table.words
    table.keyboard.hold(SHIFT)
    table.keyboard.let_go()
    table.keys |= {3: CTRL, 4: SHIFT}
    verdict = race(table, s1=(300, 900), s2=(330, 900), s4=(360, 900), s3=(400, 900))
    assert (verdict.takers, verdict.gap_us) == ((3,), 40 * MS)


@pytest.mark.parametrize(
    "order", [(ORANGE, BLUE, GREEN, CTRL), (BLUE, GREEN, CTRL, ORANGE), (CTRL, ORANGE, BLUE, GREEN)]
)
def test_they_may_keep_the_blocked_key_down_and_let_go_in_any_order(tmp_path, order):
    table = started(tmp_path)
    table.keyboard.hold(ORANGE, BLUE, GREEN)
    table.wait(3 * SECOND)
    table.keyboard.hold(CTRL)
    for key in order:
        table.keyboard.change(key, False, 40 * MS)
    table.wait(SECOND)
    assert (table.screen, table.table.controllers.keymap.learned[0].keys[CTRL]) == ("play", "seat3")


def test_a_long_wait_for_the_third_is_no_stuck_key(tmp_path):
    table = started(tmp_path, most=6)
    table.keyboard.hold(ORANGE, BLUE)
    table.wait(13 * SECOND)
    table.keyboard.press(GREEN)
    table.wait(SECOND)
    assert table.screen == "keys"
    table.keyboard.let_go()
    assert table.screen == "play"


def test_whoever_has_lost_already_gets_no_void_by_hitting_other_keys(tmp_path):
    table = started(tmp_path, most=6, seats=(1, 2))
    tour.lay_until(table, Race)
    table.press(1, after_us=300 * MS)
    table.keyboard.change(LETTER, True, 300 * MS)
    table.keyboard.change(LETTER + 1, True, 5 * MS)
    table.wait(3 * SECOND)
    assert table.events[-1].takers == (2,)


@pytest.mark.parametrize("overlap_ms", [8, 60])
def test_the_centre_may_still_be_down_at_the_first_slap(tmp_path, overlap_ms):
    table = started(tmp_path, most=6, seats=(1, 2), toml="[tango]\ndeck = {dog-1 = 10, tarantula = 10}")
    tour.lay_until(table, Turn)
    while not isinstance(table.game.phase, Race):
        table.keyboard.change(SPACE, False)
        table.keyboard.change(SPACE, True, 500 * MS)
        table.wait(20 * MS)
    table.keyboard.change(ORANGE, True, 280 * MS)
    table.keyboard.change(SPACE, False, overlap_ms * MS)
    table.keyboard.change(ORANGE, False, 80 * MS)
    table.press(2, after_us=300 * MS)
    assert table.events[-1].takers == (2,)


def test_somebody_who_is_only_slow_keeps_their_key_whatever_else_was_hit(tmp_path):
    table = started(tmp_path, most=6)
    before = table.table.controllers.keymap.learned[0].keys
    table.keyboard.hold(ORANGE, BLUE)
    table.wait(3 * SECOND)
    table.keyboard.change(LETTER, True)
    table.keyboard.change(ORANGE, False, 10 * MS)
    table.keyboard.let_go()
    table.keyboard.hold(GREEN, BLUE, ORANGE)
    table.keyboard.let_go()
    assert (table.screen, table.table.controllers.keymap.learned[0].keys) == ("play", before)


def test_a_third_who_comes_late_brings_the_step(tmp_path):
    table = started(tmp_path, seats=(1, 2))
    table.press(3)
    table.press(3, after_us=SECOND)
    table.wait_until(lambda: table.screen == "keys", 3 * SECOND)


def test_pulling_the_keyboard_ends_the_step(tmp_path):
    table = started(tmp_path)
    table.keyboard.hold(ORANGE, BLUE)
    table.wait(3 * SECOND)
    table.keyboard.pull()
    assert table.screen == "unplugged"


@pytest.mark.parametrize("rules", [(), ("printed",)])
@pytest.mark.parametrize(
    "spans",
    [
        {"s1": (300, 2900), "s2": (330, 2900), "s3": (360, 2800)},
        {"s1": (300, 600), "s2": (330, 600), "s3": (360, 450)},
        {"s1": (300, 600), "s2": (330, 700), "s3": (332, 700)},
    ],
    ids=["held until the time is up", "never reported", "reported late"],
)
def test_if_the_step_is_skipped_a_blocked_key_voids_the_round_and_it_comes_again(tmp_path, spans, rules):
    table = skipped(tmp_path, rules=rules)
    table.press(CENTRE, after_us=SECOND)
    table.waveforms({int(seat[-1]): [ms * MS for ms in span] for seat, span in spans.items()})
    table.wait(4 * SECOND)
    assert (table.last(Voided).line, table.screen) == ("seat3", "keys")
    assert list(Replay(table.record().read_text().splitlines()).events()) == table.events


def test_a_skipped_step_stays_away_while_no_key_can_have_been_blocked(tmp_path):
    table = skipped(tmp_path)
    assert race(table, s1=(300, 350), s2=(380, 450), s3=(400, 500)).takers == (3,)
    assert race(table, s1=(300, 350), s2=(380, 450)).reason == "too_slow"
    play_again(table)
    assert table.screen == "play"


def test_a_race_in_which_all_were_down_at_once_is_proof_enough(tmp_path):
    table = skipped(tmp_path, most=6)
    assert race(table, s1=(300, 500), s2=(330, 500), s3=(360, 500)).takers == (3,)
    assert race(table, s1=(300, 500), s2=(330, 500)).reason == "too_slow"


def test_two_keys_that_a_bystander_leans_on_make_nobody_too_slow_to_lay(tmp_path):
    table = started(tmp_path, seats=(1, 2), toml="[tango]\ndeck = {dog-1 = 30}")
    tour.lay_until(table, Turn)
    table.keyboard.hold(LETTER, LETTER + 1)
    table.press(CENTRE)
    table.wait(3 * SECOND)
    assert table.last(Voided).line == "centre"


def test_a_key_that_is_still_down_as_the_card_is_laid_voids_nothing(tmp_path):
    table = started(tmp_path, seats=(1, 2), toml="[tango]\ndeck = {dog-1 = 10, tarantula = 10}")
    tour.lay_until(table, Turn)
    while not isinstance(table.game.phase, Race):
        table.keyboard.change(LETTER, True, 400 * MS)
        table.press(CENTRE, after_us=0, for_us=80 * MS)
        table.keyboard.change(LETTER, False)
    table.waveforms({1: (300 * MS, 400 * MS), 2: (350 * MS, 450 * MS)})
    assert table.events[-1].takers == (2,)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(30, 60), st.integers(5, 40)), min_size=3, max_size=4, unique_by=lambda each: each[0])
)
def test_whoever_is_named_was_truly_the_slowest(tmp_path_factory, slaps):
    spans = {f"s{seat}": (10 * at, 10 * (at + lasts)) for seat, (at, lasts) in enumerate(slaps, 1)}
    with opened:
        ended = race(skipped(tmp_path_factory.mktemp("table"), seats=range(1, len(slaps) + 1)), **spans)
    assert isinstance(ended, Voided) or ended.takers == (slaps.index(max(slaps)) + 1,)


@pytest.mark.parametrize("seed", range(4))
def test_a_child_at_the_keys_and_the_plugs_breaks_nothing(tmp_path, seed):
    rng, table, pads = Random(seed), started(tmp_path, seats=(1, 2, 3, 4)), []
    for _ in range(400):
        luck = rng.random()
        if luck < 0.15:  # somebody else tries to play
            table.keyboard.let_go()
            table.press(CENTRE, after_us=2 * SECOND)
        elif luck < 0.93:
            key = rng.choice([*table.keys.values(), SPACE, LETTER, CTRL, SHIFT])
            table.keyboard.change(key, rng.random() < 0.45, rng.choice([0, 5, 60, 400, 2600]) * MS)
        elif luck < 0.96:
            table.post(Focus(table.keyboard.device, table.now, rng.random() < 0.5))
        elif luck < 0.98:
            pads.append(Keyboard(table))  # a twin
        else:
            table.keyboard.pull()
            table.keyboard = pads.pop() if pads else Keyboard(table)
    assert table.events and list(Replay(table.record().read_text().splitlines()).events()) == table.events


def at_a_laptop(folder, **options):
    table = PadTable(folder, **options)
    simulator.Keyboard(table.inbox.post)
    table.post(Wiring(in_use=True, resolution_us=10 * MS))
    return table.plug(1, 2)


def test_a_stray_key_on_the_laptop_is_not_learned(tmp_path):
    table = at_a_laptop(tmp_path)
    table.pads[1].press(SPARE)
    table.wait(SECOND)
    table.post(KeyChange(simulator.DEVICE, table.now, pygame.KSCAN_LALT, True))
    table.wait(SECOND)
    assert (table.screen, table.table.screen.step) == ("learn", 0)


def test_players_on_pads_lose_nothing_with_the_focus_though_the_host_has_tapped_the_centre(tmp_path):
    table = at_a_laptop(tmp_path, toml="[tango]\ndeck = {dog-1 = 30}").learn()
    table.start()
    for down in True, False:
        table.wait(SECOND if down else 60 * MS)
        table.inbox.post(KeyChange(simulator.DEVICE, table.now, pygame.KSCAN_SPACE, down))
        Driver.drive(table, CENTRE, down)
        table.post()
    table.wait(5 * SECOND)
    table.post(Focus(simulator.DEVICE, table.now, False))
    before = len(table.events)
    tour.lay_until(table, Turn)
    table.wait(5 * SECOND)
    assert len(table.events) > before and table.events[-1].reason == "too_slow"
