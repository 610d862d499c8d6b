"""From the lobby, through the mock pins."""

import pytest

from pi_table.games.epleslang import events
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import SECOND
from pi_table.table.record import Replay
from tests.driver import CENTRE, Driver
from tests.games.epleslang.play import SAMPLE_TOML, STANDARD_TOML, Loaded

CONFIG = '[epleslang]\ngarden = "sample.toml"'
# Both reach the plank. Seat 1 finds a bone, seat 3 is thrown out, and seat 1 meets the dog twice.
OPENING = [1, 1, 2, "bone", 2, "neighbour", 1, "dog", 2, 2, "dog", 3]


@pytest.fixture
def table(tmp_path, monkeypatch):
    rng = Loaded(0)
    monkeypatch.setattr("tests.driver.Random", lambda seed: rng)
    (tmp_path / "sample.toml").write_text(SAMPLE_TOML)
    table = Driver(tmp_path, toml=CONFIG)
    table.start("epleslang", seats=(1, 3), teach=True)
    rng.script += OPENING
    return table


def follow_the_lamps(table, until):
    """Presses the centre, which picks until the basket is full."""
    for _ in range(3000):
        table.wait_until(lambda: table.screen != "play" or not table.game.animations)
        if until():
            return
        table.wait(SECOND)
        table.press(min(table.lamps), after_us=0)
    pytest.fail(f"still on {table.words}")


def test_a_whole_game_with_a_bone_a_throw_out_and_a_chase(table):
    assert "Sneak in" in table.words
    follow_the_lamps(table, until=lambda: table.screen != "play")
    dramas = (events.ThrownOut, events.BonePlayed, events.Dog, events.Caught)
    first = [(type(event), event.seat) for event in table.events if isinstance(event, dramas)][:4]
    assert first == list(zip(dramas, (3, 1, 1, 1), strict=True))
    win = table.last(events.EpleslangWin)
    assert table.screen == "over"
    assert table.table.screen.winners == win.seats
    table.wait_until(lambda: f"{max(win.apples.values())} apples" in table.words, at_most=20 * SECOND)
    assert list(Replay(table.record().read_text().splitlines()).events()) == table.events


def test_a_power_cut_in_a_chase_resumes_at_the_same_question(table):
    follow_the_lamps(table, until=lambda: table.game.rules.ask.need is Need.DOG_ROLL)
    table.save()
    rebooted = Driver(table.folder, toml=CONFIG)
    rebooted.choose("row.resume")
    assert (rebooted.game.rules.board, rebooted.frame.scene) == (table.game.rules.board, table.frame.scene)


def test_holding_the_centre_opens_the_menu_and_rolls_nothing(table):
    table.press(CENTRE, after_us=SECOND)
    assert "Roll the die" in table.words
    table.hold(CENTRE, after_us=SECOND)
    assert table.screen != "play"
    assert not any("die" in line for line in table.recorded())


def test_the_config_file_names_another_garden(tmp_path):
    (tmp_path / "mine.toml").write_text(STANDARD_TOML.replace("apples = 29", "apples = 17"))
    table = Driver(tmp_path, toml='[epleslang]\ngarden = "mine.toml"')
    table.start("epleslang", seats=(1, 2, 3))
    assert "17" in table.words.split(" | ")
