from playwright.sync_api import expect

from pi_table.games.inputs import MS
from tests.browser import party


def house(table):
    return table.table.settings.boxes["tango"].config


def test_a_house_rule_is_refused_as_in_the_config_then_accepted_then_put_back(table, phones):
    phone = phones(table, refused=[422])
    phone.follow("Rules")
    limit = phone.page.get_by_role("textbox", name="Usual time for a turn")
    for typed in "2 seconds", "100":
        limit.fill(typed)
        limit.press("Enter")
        expect(phone.page.locator(".field", has=limit).get_by_role("alert")).to_contain_text("whole numbers from")
        expect(limit).to_have_attribute("aria-invalid", "true")
        expect(limit).to_have_value(typed)
        assert house(table).limit_ms == 2000

    limit.fill("3 000")
    limit.press("Enter")
    expect(phone.toast).to_have_text("Saved.")
    expect(limit).to_have_value("3000")
    expect(phone.page.locator(".refusal")).to_have_count(0)
    assert house(table).limit_ms == 3000

    phone.tap("Back to 2000 ms")
    expect(limit).to_have_value("2000")
    assert house(table).limit_ms == 2000


def test_the_deck_is_counts_of_each_card(table, phones):
    phone = phones(table, refused=[422])
    phone.follow("Rules")
    phone.main.locator("summary", has_text="The deck").tap()
    phone.page.get_by_role("textbox", name="Tarantula").fill("2")
    phone.page.get_by_label("Cat, No spider").fill("0")
    phone.tap("Save , The deck")
    expect(phone.main.locator(".refusal")).to_contain_text("needs five cards or more")
    phone.page.get_by_label("Cow, Two spiders").fill("8")
    phone.tap("Save , The deck")
    expect(phone.main.locator(".house-rule summary")).to_contain_text("10 cards")
    assert {name: copies for name, copies in house(table).deck.items() if copies} == {"cow-2": 8, "tarantula": 2}
    phone.tap("Back to 15 cards")
    expect(phone.main.locator(".house-rule summary")).to_contain_text("15 cards")


def test_rules_and_settings_reach_the_table_and_the_other_phones(table, phones):
    phone, other = phones(table), phones(table)
    for each in phone, other:
        each.follow("Rules")
    phone.page.get_by_role("radio", name="Add the parrot").check()
    expect(other.page.get_by_role("switch", name="Dog rule")).to_be_hidden()
    other.main.get_by_text("Single rules").tap()
    for rule in "Donkey", "Dog", "Cow", "Parrot":
        expect(other.page.get_by_role("switch", name=f"{rule} rule")).to_be_checked()
    expect(other.page.get_by_label("I do")).to_be_checked()
    other.page.get_by_role("switch", name="Dog rule").uncheck()
    expect(phone.page.get_by_role("radio", name="Our own mix")).to_be_checked()

    phone.follow("The table")
    phone.page.get_by_role("group", name="Volume").get_by_label("1").check()
    phone.page.get_by_role("radio", name="Norsk").check()
    expect(other.page.get_by_role("heading", level=1)).to_have_text("Regler")
    assert (table.table.settings.language, table.table.settings.preferences.volume) == ("nb", 1)


def test_a_change_in_mid_round_says_when_it_counts(table, phone):
    table.press(1, 2)
    party.begin(table)
    party.lay(table)
    phone.follow("Rules")
    phone.page.get_by_label("Short", exact=True).check()
    expect(phone.toast).to_have_text("Saved. It counts from the next game.")
    phone.page.get_by_label("6 seconds").check()
    expect(phone.toast).to_have_text("Saved. It counts from the next round.")
    assert table.game.options.limit_ms == 2000
    party.slap(table, {1: 300 * MS, 2: 400 * MS})
    party.lay(table)
    assert table.game.options.limit_ms == 6000


def test_live_updates_leave_the_typing_and_the_caret_alone(table, phones):
    phone, other, limit = phones(table), phones(table), "Usual time for a turn"
    table.press(2)
    phone.seat(2).get_by_role("button", name="Tap to add a name").tap()
    phone.page.keyboard.type("Km")
    phone.page.keyboard.press("ArrowLeft")
    table.press(1)
    other.name_seat(1, "Ada")
    expect(phone.sheet.get_by_role("button", name="Ada")).to_be_visible()
    phone.page.keyboard.type("i\n")
    expect(phone.seat(2)).to_contain_text("Kim")

    for each in phone, other:
        each.follow("Rules")
    phone.page.get_by_role("textbox", name=limit).fill("45")
    other.page.get_by_role("textbox", name=limit).fill("3000")
    other.page.keyboard.press("Enter")
    expect(phone.page.get_by_role("button", name="Back to 2000 ms")).to_be_visible()
    phone.page.keyboard.type("00")
    expect(phone.page.get_by_role("textbox", name=limit)).to_have_value("4500")
