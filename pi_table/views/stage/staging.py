"""Fits frames to the display: how wide the canvas is, whom it faces, and whether the spider is beside it."""

from msgspec.structs import replace

from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.names import DisplayTexts
from pi_table.views.kit.scene import HEIGHT, WIDTH
from pi_table.views.stage import overlays, spider

WIDEST = 432  # a little over 16:9
OVERSCAN = 6  # many TVs cut off a fortieth of the picture at each edge


def view_context(table: Table) -> ViewContext:
    settings, slapped_at = table.settings, table.facing.slapped_at
    across, down = table.equipment.display.size
    width = min(WIDEST, HEIGHT * across // down) - (spider.WIDTH if _shows_spider(table) else 0)
    return ViewContext(
        table.now,
        DisplayTexts(settings.language, table.people.names.by_seat(table.people.values())),
        settings.preferences.calm,
        table.people.robots,
        max(WIDTH, width),
        settings.upright,
        table.facing.seat,
        slapped_at if slapped_at is not None and slapped_at > table.screen.since else None,
    )


def staged(frame: Frame, table: Table, context: ViewContext) -> Frame:
    scene = replace(frame.scene, left=context.left, right=context.right)
    if table.equipment.microphone.is_open:
        scene = scene.plus(overlays.listening(context))
    if _shows_spider(table):
        scene = replace(scene.plus(spider.panel(scene.right, frame.lights)), right=scene.right + spider.WIDTH)
    if table.settings.upright and table.equipment.display.is_tv_sized:
        scene = replace(scene, top=-OVERSCAN, bottom=HEIGHT + OVERSCAN)
    return replace(frame, scene=scene, mid_round=table.screen.mid_round)


def _shows_spider(table: Table) -> bool:
    return table.settings.upright and table.equipment.display.spider
