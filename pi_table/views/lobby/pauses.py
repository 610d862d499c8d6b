"""Sleep, and a fault in the config."""

from pi_table.table.flow.pauses import AsleepScreen, NoticeScreen
from pi_table.views.kit.frame import OFF, Frame, ViewContext
from pi_table.views.kit.scene import Scene
from pi_table.views.stage import overlays


def show_asleep(screen: AsleepScreen, context: ViewContext) -> Frame:
    return Frame(Scene(OFF))


def show_notice(screen: NoticeScreen, context: ViewContext) -> Frame:
    return Frame(overlays.trouble(context.say("trouble.config"), screen.message, context.say("trouble.last_good")))
