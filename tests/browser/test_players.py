import pytest
from playwright.sync_api import expect

from pi_table.games.inputs import MS
from pi_table.games.protocol import Win
from tests.browser import party

HOSTILE = ("<img src=x onerror=alert(1)>", "{who} $& $1 {n} ${x}", "W" * 30, "مريم 7", "小明 👩‍🚀")


def test_a_guest_is_named_from_their_seat_and_the_name_follows_them_to_another(table, phone):
    expect(phone.seat(1)).to_contain_text("Slap its button to join")
    table.press(1)
    phone.seat(1).get_by_role("button", name="Tap to add a name").tap()
    expect(phone.sheet.get_by_label("Name")).to_be_focused()
    phone.page.keyboard.type("Åse")
    phone.sheet.get_by_label("The frog").check()
    phone.tap("Save")
    expect(phone.seat(1)).to_contain_text("Åse")
    assert [(each.name, each.picture) for each in table.table.people.roster.people.values()] == [("Åse", "frog")]

    table.leave(1)
    table.press(4)
    phone.seat(4).get_by_role("button", name="Tap to add a name").tap()
    phone.sheet.get_by_role("button", name="Åse").tap()
    expect(phone.seat(4)).to_contain_text("Åse")
    assert table.names == {4: "Åse"}

    phone.seat(4).get_by_role("button").tap()
    phone.tap("A guest")
    expect(phone.seat(4)).to_contain_text("Tap to add a name")


def test_robots_come_and_go_in_the_lobby(table, phone):
    table.press(1)
    phone.tap("+ Robot , Green")
    expect(phone.seat(3)).to_contain_text("Green robot")
    assert table.table.people.robots == {3}
    phone.page.get_by_role("button", name="Remove , Green").press("Enter")  # a tap so soon would be a double tap
    expect(phone.seat(3)).to_contain_text("Empty")


def test_a_player_is_added_refused_renamed_and_deleted(old_table, phones):
    phone = phones(old_table, refused=[422])
    phone.follow("Players")
    phone.tap("Add a player")
    name = phone.sheet.get_by_label("Name")
    for typed, refusal in {" ": "Type a name first", "ada": "has that name already", "x" * 31: "too long"}.items():
        name.fill(typed)
        phone.tap("Save")
        expect(phone.sheet.get_by_role("alert")).to_contain_text(refusal)
        expect(name).to_have_value(typed)
    name.fill("Kim")
    phone.tap("Save")
    phone.follow("Kim")
    phone.tap("Change name or picture")
    name.fill("Kimberley")
    phone.tap("Save")
    expect(phone.main.get_by_role("heading", name="Kimberley")).to_be_visible()

    phone.tap("Delete")
    phone.tap("No, keep")
    assert len(old_table.table.people.roster.people) == 5
    phone.tap("Delete")
    phone.tap("Yes, delete")
    expect(phone.main.get_by_role("link", name="Ada")).to_be_visible()
    expect(phone.main).not_to_contain_text("Kim")
    assert len(old_table.table.people.roster.people) == 4


@pytest.mark.parametrize("name", ["Kim", None], ids=["player", "guest"])
def test_a_handicap_says_what_it_means_and_is_played_with(table, phone, name):
    table.press(1, 2)
    if name:
        phone.name_seat(2, name)
    phone.follow("Players", name or "Blue")
    tango = phone.page.get_by_role("group", name="Tarantel Tango")
    tango.get_by_label("More help").check()
    expect(phone.toast).to_have_text("Saved.")
    chosen = tango.get_by_role("radio", checked=True)
    expect(chosen).to_have_accessible_name("More help More time, a head start, fewer cards, and a hint of the call.")

    party.begin(table)
    party.race(table, {1: 400 * MS, 2: 550 * MS})
    phone.follow("Tonight")
    expect(phone.main).to_contain_text("Slowest! Orange takes")
    expect(phone.main).to_contain_text("Slapped at 550 ms, less a head start of 200 ms")
    expect(phone.main.locator(".runner")).to_have_text([f"{name or 'Blue'} 350 ms", "Orange 400 ms"])


def test_progress_is_a_chart_with_its_wins_and_its_numbers(old_table, phones):
    phone, people, totals = phones(old_table), old_table.table.people, old_table.table.scoreboard.totals
    careers = {person.name: totals.careers[number] for number, person in people.roster.people.items()}
    for name, summary in {"Ada": "A typical slap went from", "Noor": "of the last 3"}.items():
        phone.follow("Players", name)
        chart = phone.main.get_by_role("img", name=summary)
        expect(chart.locator(".typical circle")).to_have_count(len(careers[name].latest))
        expect(chart.locator("image")).to_have_count(sum(careers[name].wins.values()))
        phone.main.get_by_text("Show the numbers").tap()
        expect(phone.main.get_by_role("rowheader")).to_have_count(len(careers[name].latest))


def test_any_name_stays_text_on_every_tab(table, phones):
    phone = phones(table, viewport={"width": 320, "height": 600})
    table.press(1, 2, 3, 4, 5)
    for seat, name in enumerate(HOSTILE, 1):
        phone.name_seat(seat, name)

    def check():
        for name in HOSTILE:
            expect(phone.main.locator("bdi").get_by_text(name, exact=True).first).to_be_visible()
        assert (phone.page.locator("img[onerror]").count(), phone.sideways_scroll()) == (0, 0)

    party.begin(table)
    times = {1: 300 * MS, 2: 200 * MS, 3: 400 * MS, 4: 600 * MS, 5: 500 * MS}
    party.race(table, times)
    expect(phone.main.locator(".told bdi")).to_have_text(HOSTILE[3])
    check()
    party.race_to_the_end(table, lambda: times)
    expect(phone.main.get_by_role("heading").first).to_have_text(f"{HOSTILE[table.last(Win).seats[0] - 1]} wins!")
    check()
    for tab in "Players", "History":
        phone.follow(tab)
        expect(phone.page.get_by_role("heading", level=1)).to_have_text(tab)
        check()
    phone.main.get_by_role("link").tap()
    expect(phone.main).to_contain_text("Round 1")
    check()
    phone.follow("Players", HOSTILE[1])
    phone.tap("Delete")
    expect(phone.sheet.get_by_role("heading")).to_have_text(f"Delete {HOSTILE[1]}?")
