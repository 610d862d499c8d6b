"""Records the pictures beside this file from the simulator, on a fake clock: `make pictures`."""

from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from pi_table.app.simulator.arrangement import Arrangement
from pi_table.app.simulator.devices import SimulatedDevices
from pi_table.devices.strip import SpiStrip
from pi_table.games.epleslang.rules import Need
from pi_table.games.inputs import MS, SECOND
from pi_table.games.tango.phases import Race
from pi_table.table.equipment import FPS, FPS_OF_LIGHTS, DisplaySize, Mounting
from pi_table.table.settings.preferences import LANGUAGES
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
PANEL = (400, 300)
CAPTIONS = {
    "start.en": ("1. Slap to join", "2. Pick a game", "3. The youngest slaps"),
    "start.nb": ("1. Klask for å bli med", "2. Velg spill", "3. Den yngste klasker"),
    "stop.en": ("1. Hold your button", "2. See the right calls", "3. Whoever was wrong slaps"),
    "stop.nb": ("1. Hold knappen inne", "2. Se hva som var riktig", "3. Den som gjorde feil, klasker"),
    "raid.en": ("1. Find your way", "2. Pick, or run?", "3. Flee from the dog"),
    "raid.nb": ("1. Finn veien", "2. Plukke eller løpe?", "3. Løp fra hunden"),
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


def start(table):
    table.press(1, 2, 3, 5)
    table.wait(2 * SECOND)
    scenes = [table.frame.scene]
    table.press(CENTRE)
    table.wait(SECOND)
    scenes.append(table.frame.scene)
    table.press(CENTRE, CENTRE)
    table.wait(SECOND)
    return [*scenes, table.frame.scene]


def stop(table):
    """Orange stops the round, the table asks, and Blue slaps."""
    table.start(seats=(1, 2, 3, 5))
    table.press(CENTRE, CENTRE)
    table.edge(1, True, 400 * MS)
    table.wait(700 * MS)
    held = table.frame.scene
    table.edge(1, False, 1200 * MS)
    question = table.frame.scene
    table.press(2)
    table.wait(300 * MS)
    return held, question, table.frame.scene


def raid(table):
    """Epleslang: which way home, the dilemma, and a chase."""
    table.press(*PLAYERS)
    party.begin(table, "epleslang")
    scenes, rules = {}, table.game.rules
    while not rules.winners:
        if table.game.animations:
            table.wait(100 * MS)
            continue
        if rules.player.carried > 4:
            scenes.setdefault(rules.ask.need, table.frame.scene)
        runs = rules.ask.need is Need.PICK_OR_LEAVE and rules.player.carried > 6
        table.press(rules.ask.actor if runs else CENTRE, after_us=SECOND)
    return scenes[Need.WAY], scenes[Need.PICK_OR_LEAVE], scenes[Need.DOG_ROLL]


def strip(folder, story, seed, language):
    """Three of the table's own pictures, with captions."""
    name, table = f"{story.__name__}.{language}", Driver(folder, seed=seed)
    table.table.settings.choose(language=language)
    table.post(Mounting(PANEL, upright=True, spider=False))
    across, down = PANEL[0] + GAP, PANEL[1]
    picture = Image.new("RGB", (3 * across - GAP, down + 50), CREAM)
    for place, (scene, caption) in enumerate(zip(story(table), CAPTIONS[name], strict=True)):
        under = render(Scene(NIGHT, (Text(caption, MID_X, 18, 21, CREAM, 310),)), PANEL)
        picture.paste(image(render(scene, PANEL)), (place * across, 0))
        picture.paste(image(under), (place * across, down))
    picture.quantize(256).save(HERE / f"{name}.png", optimize=True)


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
    for draw in animation, moments:
        with TemporaryDirectory() as folder:
            draw(Path(folder))
    for (story, seed), language in product({start: 1, stop: 260, raid: 1}.items(), LANGUAGES):
        with TemporaryDirectory() as folder:
            strip(Path(folder), story, seed, language)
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
