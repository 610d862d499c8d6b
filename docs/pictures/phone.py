"""Takes phone.png of the real page in Chromium: `make phone-picture`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser import pages, party
from tests.browser.live_table import LiveTable
from tests.browser.phone import Phone, chromium

WIDTH, HEIGHT, GAP = 340, 680, 12
SHOTS = {"lobby": "header", "playing": ".card:has(.finish)", "player": ".card:has(.chart)"}  # what is at the top
SCROLL_TO = """async top => {
    document.activeElement.blur();
    await Promise.all([document.fonts.ready, ...[...document.images].map(image => image.decode())]);
    top.scrollIntoView();
}"""


def main():
    picture = Image.new("RGB", ((WIDTH + GAP) * len(SHOTS) - GAP, HEIGHT), "white")
    with (
        TemporaryDirectory() as folder,
        LiveTable(party.play_many_games(Path(folder)), party.RACES) as table,
        chromium() as browser,
    ):
        phone = Phone(browser, viewport={"width": WIDTH, "height": HEIGHT}).scan(table.url)
        for at, name in enumerate(name for name in pages.walk(table, phone, "en") if name in SHOTS):
            phone.page.locator(SHOTS[name]).evaluate(SCROLL_TO)
            picture.paste(Image.open(BytesIO(phone.page.screenshot())), (at * (WIDTH + GAP), 0))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
