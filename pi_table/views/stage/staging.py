"""Fits frames to the display: how wide the canvas is, whom it faces, and how far it keeps from a TV's edges."""

from msgspec.structs import replace

from pi_table.table.table import Table
from pi_table.views.kit.frame import Frame, ViewContext
from pi_table.views.kit.names import DisplayTexts
from pi_table.views.kit.scene import HEIGHT, MID_X, MID_Y, WIDTH
from pi_table.views.stage import overlays

WIDEST = 432  # a little over 16:9
TV_SHOWS = 0.89  # a TV may cut a twentieth off each edge, and art may reach a little past the canvas


def view_context(table: Table) -> ViewContext:
    settings, display, slapped_at = table.settings, table.equipment.display, table.facing.slapped_at
    people, names = table.people, table.people.names
    across, down = display.size
    return ViewContext(
        table.now,
        DisplayTexts(settings.language, names.by_seat(people.values())),
        settings.preferences.calm,
        people.robots,
        max(WIDTH, min(WIDEST, HEIGHT * across // down)),
        settings.upright,
        table.facing.seat,
        slapped_at if slapped_at is not None and slapped_at > table.screen.since else None,
        display.fps,
        {seat: picture for seat, player in people.items() if (picture := names.somebody(player).picture)},
        display.spider,
    )


def staged(frame: Frame, table: Table, context: ViewContext) -> Frame:
    shown = TV_SHOWS if table.settings.upright and table.equipment.display.is_tv_sized else 1
    half_x, half_y = context.width / shown / 2, HEIGHT / shown / 2
    scene = replace(frame.scene, left=MID_X - half_x, right=MID_X + half_x, top=MID_Y - half_y, bottom=MID_Y + half_y)
    if table.equipment.microphone.is_open:
        scene = scene.plus(overlays.listening(context))
    return replace(frame, scene=scene, mid_round=table.screen.mid_round)
