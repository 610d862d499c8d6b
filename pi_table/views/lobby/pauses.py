"""Sleep, a damaged file, and a fault in the config."""

from pi_table.table.flow.pauses import AsleepScreen, DamageScreen, NoticeScreen
from pi_table.views.kit.frame import OFF, Frame, ViewContext
from pi_table.views.kit.scene import Scene
from pi_table.views.stage import overlays


def show_asleep(screen: AsleepScreen, context: ViewContext) -> Frame:
    return Frame(Scene(OFF))


def show_damage(screen: DamageScreen, context: ViewContext) -> Frame:
    say = context.say
    told = [say(f"damaged.{name}") for name in ("scores", "players") if f"{name}.json" in screen.names]
    message = "\n".join([", ".join(screen.names), say("damaged.kept"), *told])
    return Frame(overlays.trouble(say("damaged.title"), message, say("damaged.go_on")))


def show_notice(screen: NoticeScreen, context: ViewContext) -> Frame:
    return Frame(overlays.trouble(context.say("trouble.config"), screen.message, context.say("trouble.last_good")))
