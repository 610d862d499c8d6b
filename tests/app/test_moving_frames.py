"""While the picture moves, the next card stays ready."""

from msgspec.structs import replace

from pi_table.app.loop import Loop
from pi_table.games.inputs import MS
from pi_table.views import compose
from tests.driver import CENTRE


def test_a_turn_that_only_moves_the_picture_offers_the_same_card_without_composing_it(table, mocker):
    table.start()
    table.press(CENTRE)
    frame, offered = compose.frame, []
    mocker.patch.object(compose, "frame", lambda table: replace(frame(table), again_at=table.now + 33 * MS))
    composed = mocker.spy(compose, "next_reveal")
    table.loop = Loop(table.table, table.inbox, [table], [], lambda: table.now, offered.append)
    table.post()
    table.wait(700 * MS)
    composed.reset_mock()
    offered.clear()
    table.wait(400 * MS)
    assert (composed.call_count, len(offered) > 9) == (0, True)
    [card] = set(offered)
    table.press(CENTRE, after_us=0)
    assert table.frame.scene == card != offered[-1]
