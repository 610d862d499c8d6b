"""A game as it is played, and afterwards."""

import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

from pi_table import __version__
from pi_table.games.inputs import MS
from pi_table.games.protocol import Win
from pi_table.games.tango.events import Verdict
from pi_table.table.record import Replay
from pi_table.views.kit.texts import Texts
from tests.browser import party


def middles(tokens):
    return [box["x"] + box["width"] / 2 for box in (each.bounding_box() for each in tokens.all())]


def test_a_game_is_followed_from_the_lobby_to_the_standings_and_into_history(table, phone):
    table.press(1, 2, 3)
    phone.name_seat(1, "Ada")
    party.begin(table)
    expect(phone.main).to_contain_text("Playing now")
    expect(phone.main.locator(".seats .number")).to_have_text(["5", "5", "5"])

    party.race(table, {1: 250 * MS, 2: 360_000, 3: 360_150})
    expect(phone.main.locator(".told")).to_contain_text("Slowest! Green takes")
    expect(phone.main.locator(".seats .number")).to_have_text([str(table.game.counts[seat]) for seat in (1, 2, 3)])
    expect(phone.main.locator(".runner")).to_have_text(["Ada 250.000 ms", "Blue 360.000 ms", "Green 360.150 ms"])
    expect(phone.main.locator(".close-up")).to_contain_text("150 µs between the last two")
    sooner, later = middles(phone.main.locator(".close-up .token"))
    assert later - sooner > 100

    party.race_to_the_end(table, lambda: {1: 250 * MS, 2: 500 * MS, 3: 600 * MS})
    winner = Texts("en", {1: "Ada"}).seats(table.last(Win).seats)
    expect(phone.main.get_by_role("heading").first).to_have_text(f"{winner} wins!")
    expect(phone.card("Wins tonight").get_by_role("listitem").first).to_contain_text(re.compile(f"{winner}.*1 win"))
    expect(phone.card("This table’s records")).to_contain_text("Fastest slap Ada 250 ms")
    phone.follow("History")
    expect(phone.main.get_by_role("link")).to_contain_text(f"{winner} won")


def test_history_is_paged_and_a_game_has_its_rounds_and_its_record(old_table, phones):
    phone = phones(old_table)
    phone.follow("History")
    expect(phone.main.get_by_role("listitem")).to_have_count(20)
    phone.follow("Older games")
    expect(phone.main.get_by_role("listitem")).to_have_count(party.GAMES - 20)
    phone.follow("Epleslang")
    expect(phone.main.locator(".round").first).to_contain_text("Safe apples")
    phone.follow("All games", "The newest games", "Tarantel Tango")

    record = old_table.record()
    races = sum(isinstance(event, Verdict) for event in Replay(record.read_text().splitlines()).events())
    expect(phone.main.get_by_role("figure")).to_have_count(races)
    first = phone.main.get_by_role("figure").first
    times = [float(text.split()[0]) for text in first.locator(".time").all_inner_texts()]
    places = middles(first.locator("ol .token"))
    assert abs(places[1] - places[0] - (places[2] - places[0]) * (times[1] - times[0]) / (times[2] - times[0])) < 2

    with phone.page.expect_download() as download:
        phone.follow("Download the record")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (record.name, record.read_bytes())


def test_a_story_has_its_tie_its_void_its_challenge_its_leaver_and_a_way_to_its_closest_race(table, phones):
    (table.folder / "records").mkdir(exist_ok=True)
    record = Path(__file__).parents[1] / "phone/eventful.record.jsonl"
    shutil.copy(record, table.folder / "records" / "000001-2026-12-27-tango.jsonl")
    phone = phones(table, f"{table.url}#history/1")
    tie, void, challenge, _, closest = (phone.card(f"Round {number}") for number in range(1, 6))
    expect(tie).to_contain_text("A tie: 40 µs apart")
    for undone in void, challenge:
        expect(undone.locator("s")).to_have_text("Slowest! Green takes 1 card.")
    expect(challenge).to_contain_text("Blue says stop.")
    expect(phone.main.locator(".party li").last).to_contain_text("Green Left before the end")
    expect(closest).not_to_be_in_viewport()
    phone.tap("See the closest race: 30 ms")
    expect(closest.get_by_role("figure")).to_be_in_viewport(ratio=1)


def test_a_race_on_polled_buttons_claims_no_more_than_was_measured(table, phones):
    header = {
        "format": 1,
        "game": "tango",
        "seats": [1, 2],
        "first": 1,
        "stacks": dict.fromkeys("12", ["tarantula"] * 2),
    }
    presses = [(1_000_000, "centre", True), (1_040_000, "centre", False)]
    presses += [(1_400_123, "seat1", True), (1_403_456, "seat2", True)]
    lines = [{"us": us, "button": button, "down": down, "resolution_us": 8000} for us, button, down in presses]
    (table.folder / "records").mkdir(exist_ok=True)
    text = "".join(f"{json.dumps(line)}\n" for line in (header, *lines, {"us": 9_000_000, "quit": True}))
    (table.folder / "records" / "000001-2026-12-27-tango.jsonl").write_text(text)
    phone = phones(table, f"{table.url}#history/1")
    race = phone.main.get_by_role("figure")
    expect(race.locator(".time")).to_have_text(["0.36 s", "0.36 s"])
    expect(race).to_contain_text("too close for these buttons to tell")
    expect(race).to_contain_text("read every 8 ms")
    expect(race.locator(".close-up")).to_have_count(0)


def test_whoever_did_not_slap_is_in_the_photo_finish(table, phone):
    table.press(1, 2)
    party.begin(table)
    party.race(table, {1: 250 * MS})
    expect(phone.main.locator(".runner")).to_have_text(["Orange 250 ms", "Blue no slap"])


def test_times_are_written_as_on_the_display(phone):
    times = [0, 999, 1000, 9999, 10_000, 360_184, 999_400, 1_234_567]
    cases = [(us, resolution) for us in times for resolution in (0, 125, 1000, 8000, 10_000, 32_000, 255_000)]
    written = "async cases => { const { span } = await import('/page/words.js'); return cases.map(c => span(...c)) }"
    assert phone.page.evaluate(written, cases) == [Texts("en").span(*case) for case in cases]


def test_health_waits_for_the_round_and_has_the_doctors_findings_and_a_file_of_them(table, phones):
    phone = phones(table, refused=[422])  # if it asks before it has heard of the round
    table.press(1, 2)
    party.begin(table)
    party.lay(table)
    expect(phone.main).to_contain_text("Playing now")
    phone.follow("Health")
    expect(phone.main).to_contain_text("checked once this round is over")
    party.slap(table, {1: 300 * MS, 2: 400 * MS})
    with phone.page.expect_download() as download:
        phone.follow("Download the findings")
    checks = json.loads(download.value.path().read_text())["checks"]
    assert len(checks) > 10
    shown = phone.main.locator(".findings small").all_text_contents()
    assert sorted(shown) == sorted(check["detail"].replace("`", "") for check in checks)


def test_health_names_the_version_in_both_languages(phone):
    phone.follow("Health")
    expect(phone.main).to_contain_text(f"pi-table {__version__} · Python")
    phone.tap("Norsk")
    expect(phone.main).to_contain_text("Last ned")
    expect(phone.main).to_contain_text(f"pi-table {__version__} · Python")
