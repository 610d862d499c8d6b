import pytest

from pi_table.games.inputs import MS
from pi_table.games.protocol import Win
from pi_table.games.tango.box import TangoBox
from pi_table.games.tango.events import Verdict
from pi_table.table.people.lineup import Lineup
from pi_table.table.scoring.tally import Tally


@pytest.mark.parametrize(("times", "typical"), [((400, 300), 350), ((900, 200, 300), 300), ((900, 200, 400, 300), 350)])
def test_a_typical_slap_is_the_median(times, typical):
    tally = Tally("tango", TangoBox, Lineup(1, {}, (1, 2)), to_beat={})
    for ms in times:
        tally.count(Verdict(0, "too_slow", (2,), 1, {}, slaps_us={1: ms * MS}))
    tally.count(Win(0, (1,)))
    assert tally.result(is_over=True).parts[0].played.typical_us == typical * MS
