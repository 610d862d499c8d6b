from pi_table.phone import assets
from pi_table.table.people.roster import PORTRAITS
from pi_table.table.settings.preferences import LANGUAGES
from pi_table.views.kit.style import SEAT_COLOURS
from pi_table.views.kit.texts import Texts


def test_every_file_of_the_page_is_served_with_its_type(phone):
    files = [file for file in assets.PAGE.rglob("*.*") if file.parent.name != "words"]
    assert files
    for file in files:
        answer = phone.get(f"/page/{file.relative_to(assets.PAGE).as_posix()}")
        assert (answer.body, answer.headers["Content-Type"]) == (file.read_bytes(), assets.TYPES[file.suffix])
    assert phone.get("/font.ttf").body.startswith(b"\0\1\0\0")


def test_pictures_go_by_the_displays_names_and_take_a_seats_colour(phone):
    for name in "crown", "tango/cow", *(f"people/{portrait}" for portrait in PORTRAITS):
        answer = phone.get(f"/art/{name}.svg")
        assert (answer.headers.get_content_type(), b"<svg" in answer.body) == ("image/svg+xml", True)
    tinted, white = phone.get("/art/robot.svg?seat=2").body.decode(), phone.get("/art/robot.svg").body.decode()
    assert tinted != white == tinted.replace(SEAT_COLOURS[2], "#FFFFFF")
    assert phone.get("/art/robot.svg?seat=%22%3E%3Cscript%3E").body.decode() == white


def test_the_words_are_the_tables_the_games_and_the_pages(phone):
    for language in LANGUAGES:
        words, say = phone.get(f"/words/{language}.json").json, Texts(language)
        assert (words["row.volume"], words["tango:name"]) == (say("row.volume"), say("tango:name"))
        assert any(key.startswith("page:") for key in words)


def test_no_path_leads_out(phone, folder):
    (folder / "secret.svg").write_text("<svg/>")
    outside = ["../wire.py", "..%2fwire.py", "%2e%2e/%2e%2e/views/art/crown.svg", "..\\wire.py", "index.html%00"]
    outside += [f"{folder}/secret.svg", f"{'../' * 20}{folder}/secret.svg", "words", ".", "%ff", "x" * 300]
    for start in "/page/", "/art/", "/art/tango/", "/words/", "/api/history/":
        for path in outside:
            assert phone.get(start + path).refusal == (404, "not_found"), start + path
    assert phone.get("/words/..%2f..%2fwords%2fen.json").status == phone.get("/words/de.json").status == 404
