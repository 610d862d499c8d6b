"""Records the pictures beside this file from the simulator, on a fake clock: `make pictures`."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from pi_table.app.simulator.arrangement import Arrangement
from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.devices.strip import SpiStrip
from pi_table.games.epleslang.events import Caught
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.phases import Race
from pi_table.table.equipment import FPS, FPS_OF_LIGHTS, DisplaySize, Mounting
from pi_table.views.kit.names import with_names
from pi_table.views.kit.scene import MID_X, Scene, Text
from pi_table.views.kit.style import CREAM, NIGHT
from pi_table.views.kit.texts import Texts
from pi_table.views.render import leds
from pi_table.views.render.paint import render
from tests import tour
from tests.browser import party
from tests.driver import CENTRE, Driver

HERE = Path(__file__).parent
WINDOW, GAP = (900, 350), 8
PLAYERS = {1: ("Ada", "fox"), 2: ("Bjørn", "bear"), 3: ("Mia", "rabbit"), 5: ("Åse", "owl")}
SEED, PILE = 39, 30  # a deal whose first tarantula makes a pile of this many
TV, SHOT_US = (1280, 720), 60 * MS
CAPTIONS = {
    "en": ("1. Hold your button", "2. See what was owed", "3. Whoever was wrong slaps"),
    "nb": ("1. Hold knappen inne", "2. Se hva som var riktig", "3. Den som gjorde feil, klasker"),
}


def image(surface):
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def seated(folder, seed, toml=""):
    table = Driver(folder, seed=seed, toml=toml)
    table.post(Mounting(TV, upright=True, fps=FPS))
    return table


def join(table):
    table.press(*PLAYERS)
    for seat, player in PLAYERS.items():
        table.enrol(*player, seat)
    table.wait(5 * SECOND)


def slap(table):
    for seat, after_us in ((3, 362_000), (5, 61_300), (2, 48_410), (1, 180)):
        table.edge(seat, True, after_us)
    table.wait(60 * MS)
    for seat in table.game.seats:
        table.edge(seat, False)


def animation(folder):
    """The lobby, and then the end of a long round."""
    table, shots = seated(folder, SEED), []
    config = table.settings.config
    devices = SimulatedDevices(config, table.pins)
    devices.size = TV
    window = Arrangement(WINDOW, "beside", devices, Texts("en"), captioned=False)

    def film(us):
        for _ in range(us // SHOT_US):
            devices.show(render(table.frame.scene, devices.size), None)
            SpiStrip(config.leds, devices).show(leds.pixels(table.frame.lights, config.leds))
            window.draw()
            shots.append(image(window.surface))
            table.wait(SHOT_US)

    film(2 * SECOND)
    join(table)
    party.begin(table)
    table.press(*[CENTRE] * (PILE - 4))
    for _ in range(3):
        film(900 * MS)
        table.press(CENTRE, after_us=0)
    film(900 * MS)
    table.press(CENTRE, after_us=0)
    assert isinstance(table.game.phase, Race)
    film(600 * MS)
    slap(table)
    film(3600 * MS)
    sample = Image.new("RGB", (WINDOW[0], WINDOW[1] * len(shots[::12])))
    for place, shot in enumerate(shots[::12]):
        sample.paste(shot, (0, place * WINDOW[1]))
    palette = sample.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(HERE / "show.gif", save_all=True, append_images=rest, duration=SHOT_US // MS, loop=0, optimize=True)


def moments(folder):
    table, scenes = seated(folder, SEED), []

    def take(after_us):
        table.wait(after_us)
        scenes.append(table.frame.scene)

    take(2900 * MS)
    join(table)
    party.begin(table)
    table.press(*[CENTRE] * (PILE - 1))
    take(600 * MS)
    table.press(CENTRE)
    slap(table)
    take(500 * MS)
    take(1750 * MS)
    table.post(DisplaySize(TV, fps=FPS_OF_LIGHTS))
    tour.play_out(table, Random(1))
    take(3500 * MS)
    table.hold(CENTRE)
    table.choose("row.off")
    table.choose("row.really_off")
    table.wait_until(lambda: not table.table.screen.has_more)
    take(1750 * MS)
    sheet("show.png", (608, 342), *scenes)


def raid(folder):
    """Epleslang: which way home, the dilemma, a chase and a catch."""
    table, scenes = seated(folder, 1), {}
    join(table)
    party.begin(table, "epleslang")
    for _ in range(4000):
        game = table.game
        rules, shown = game.rules, game.animations and game.animations[0]
        if shown and isinstance(shown.event, Caught):
            table.wait(900 * MS)
            scenes.setdefault("caught", table.frame.scene)
        elif not shown and rules.player.carried > 4:
            scenes.setdefault(rules.ask.need.name + "!" * bool(rules.board.dog), table.frame.scene)
        if rules.winners:
            break
        runs = rules.ask.need is Need.PICK_OR_LEAVE and rules.player.carried > 6
        if shown:
            table.wait(100 * MS)
        else:
            table.press(rules.ask.actor if runs else CENTRE, after_us=SECOND)
    sheet("epleslang.png", (608, 342), *map(scenes.get, ("WAY", "PICK_OR_LEAVE", "DOG_ROLL!", "caught")))


def the_rule(folder, language):
    """Orange stops the round, the table asks, and Blue slaps: three of the table's own pictures, with captions."""
    table, size = Driver(folder, seed=260), (400, 300)
    table.table.settings.choose(language=language)
    table.post(Mounting(size, upright=True, spider=False))
    table.start(seats=(1, 2, 3, 5))
    table.press(CENTRE, CENTRE)
    table.edge(1, True, 400 * MS)
    table.wait(700 * MS)
    stop = table.frame.scene
    table.edge(1, False, 1200 * MS)
    question = table.frame.scene
    table.press(2)
    table.wait(300 * MS)
    scenes = stop, question, table.frame.scene
    picture = Image.new("RGB", (3 * (size[0] + GAP) - GAP, size[1] + 50), NIGHT)
    for place, (scene, caption) in enumerate(zip(scenes, CAPTIONS[language], strict=True)):
        under = render(Scene(NIGHT, (Text(caption, MID_X, 18, 21, CREAM, 310),)), size)
        picture.paste(image(render(scene, size)), (place * (size[0] + GAP), 0))
        picture.paste(image(under), (place * (size[0] + GAP), size[1]))
    picture.quantize(256).save(HERE / f"stop.{language}.png", optimize=True)


def words(scene):
    return " ".join(with_names(shape.text) for shape in scene.shapes if isinstance(shape, Text))


def find(walk, *wanted, nth=-1, upright=True):
    """Among the pictures of a walk that have all these words."""
    scenes = tour.scenes(walk, (1920, 1080) if upright else (800, 480), "en", upright)
    return [scene for scene in scenes if all(each in words(scene) for each in wanted)][nth]


def sheet(name, size, *scenes):
    """Two in each row."""
    across, down = size[0] + GAP, size[1] + GAP
    picture = Image.new("RGBA", (2 * across - GAP, len(scenes) // 2 * down - GAP))
    for place, scene in enumerate(scenes):
        picture.paste(image(render(scene, size)), (place % 2 * across, place // 2 * down))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / name, optimize=True)


if __name__ == "__main__":
    for draw in animation, moments, raid:
        with TemporaryDirectory() as folder:
            draw(Path(folder))
    for language in CAPTIONS:
        with TemporaryDirectory() as folder:
            the_rule(Path(folder), language)
    sheet(
        "screens.png",
        (608, 342),
        find("epleslang", "Pick a game", "mind the dog"),
        find("epleslang", "Roll for the dog!"),
        find("challenges", "Who was wrong?", "maa, maa", "Slap!"),
        find("verdicts", "180 µs", "Wrong call? Hold", "starts"),
    )
    sheet(
        "flat-and-upright.png",
        (600, 360),
        find("verdicts", "by 180 µs", "Go on", upright=False),
        find("verdicts", "by 180 µs", "Go on"),
    )
