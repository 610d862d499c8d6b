"""Fits frames to the display: how wide the canvas is, whom it faces, and whether the spider is beside it."""

from msgspec.structs import replace

from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.names import DisplayTexts
from pi_table.views.kit.scene import HEIGHT, WIDTH
from pi_table.views.stage import overlays, spider

WIDEST = 432  # a little over 16:9
TV_LINES, OVERSCAN = 720, 6  # many TVs cut off a fortieth of the picture at each edge


def view_context(table: Table) -> ViewContext:
    evening, slapped_at = table.evening, table.reader.slapped_at
    across, down = evening.display.size
    width = min(WIDEST, HEIGHT * across // down) - spider.WIDTH * _shows_spider(table)
    return ViewContext(
        table.now,
        DisplayTexts(evening.language, evening.names),
        evening.preferences.calm,
        evening.players.robots,
        max(WIDTH, width),
        evening.upright,
        table.reader.seat,
        slapped_at if slapped_at is not None and slapped_at > table.screen.since else None,
    )


def staged(frame: Frame, table: Table, context: ViewContext) -> Frame:
    scene = replace(frame.scene, left=context.left, right=context.right)
    if table.evening.microphone.is_open:
        scene = scene.plus(overlays.listening(context))
    if _shows_spider(table):
        scene = replace(scene.plus(spider.panel(scene.right, frame.lights)), right=scene.right + spider.WIDTH)
    if table.evening.upright and table.evening.display.size[1] >= TV_LINES:
        scene = replace(scene, top=-OVERSCAN, bottom=HEIGHT + OVERSCAN)
    return replace(frame, scene=scene)


def _shows_spider(table: Table) -> bool:
    return table.evening.upright and table.evening.display.spider
