"""Who comes where when a game ends."""

from random import Random

from pi_table.games.epleslang.board import TROUSERS
from pi_table.games.inputs import SEATS
from pi_table.games.protocol import Win
from pi_table.games.tango.box import TangoBox
from tests import tour
from tests.driver import CENTRE, Driver


def places(table):
    return [(place, player.seat) for place, player in table.table.screen.places]


def test_in_tango_fewer_cards_come_first_and_equals_share_a_place(table, monkeypatch):
    stacks = {seat: ["dog-1"] * cards for seat, cards in zip(SEATS, (2, 9, 1, 6, 6), strict=True)}
    monkeypatch.setattr(TangoBox, "_stacks", lambda *_: stacks)
    table.start(seats=SEATS)
    tour.play_out(table, Random(1))
    assert places(table) == [(1, 3), (2, 1), (3, 4), (3, 5), (4, 2)]


def test_in_epleslang_more_apples_come_first_also_those_of_a_player_who_is_out(table):
    table.start("epleslang", SEATS, rules=["length"])
    players = table.game.rules.board.players
    for seat, apples in zip(SEATS, (100, 500, 400, 200, 300), strict=True):
        players[seat].safe = apples
    players[2].torn = TROUSERS
    tour.play_out(table, Random(1))
    assert places(table) == [(1, 2), (2, 3), (3, 5), (4, 4), (5, 1)]


def test_with_the_printed_deck_all_who_did_not_win_come_second(table):
    table.start(seats=(1, 2, 3, 5), rules=["printed"])
    table.hold(CENTRE)
    table.choose("row.crown")
    table.press(5, 2, CENTRE)
    assert places(table) == [(1, 2), (1, 5), (2, 1), (2, 3)]


def test_the_places_of_a_game_whose_end_was_never_shown_are_given_after_a_restart(table):
    table.start(seats=(1, 2, 3), rules=["length"])
    table.subscribers.append(lambda effect: isinstance(effect, Win) and table.save())
    tour.play_out(table, Random(1))
    assert places(Driver(table.folder)) == places(table)
