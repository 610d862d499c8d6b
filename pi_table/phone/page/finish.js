// How a round came out, and its race as a photo finish.

import { axis } from "./axis.js";
import { h } from "./dom.js";
import { among, art, face, nameOf, sentence, token } from "./parts.js";
import { decimal, say, span } from "./words.js";

const FINE_US = 10_000;  // closer than this, times are given to the microsecond, as on the display
const TOO_CLOSE_TO_SEE = 0.05;  // of the axis

export function outcome({ text, seats: befell, finish, picture, undone }, seats, id) {
  const told = sentence(text, seats);
  return h("div.outcome", { id, tabindex: id && -1, class: undone && "undone" },
    h("p.told",
      befell.length === 1 && face(among(seats, befell[0])),
      h("span.words", undone ? [h("s", told), " ", h("small", say("page:history.undone"))] : told),
      picture && art(picture, befell[0]),
    ),
    finish && photoFinish(finish, befell, seats),
  );
}

function photoFinish(finish, befell, seats) {
  const resolution = finish.resolution_us;
  const slaps = Object.entries(finish.slaps_us)
    .map(([seat, us]) => ({ who: among(seats, Number(seat)), us, counts: us - (finish.head_starts_us[seat] ?? 0) }))
    .sort((one, other) => one.counts - other.counts);
  const scale = axis(Math.min(0, slaps[0].counts), Math.max(1000, ...slaps.map((slap) => slap.us)), 4);
  const isFine = slaps.some((slap, at) => at > 0 && slap.counts - slaps[at - 1].counts < FINE_US);
  const time = (us) => {
    if (resolution && us) return `${us < 0 ? "−" : ""}${span(Math.abs(us), resolution)}`;
    return `${decimal(us / 1000, isFine && us ? 3 : 0)} ms`;
  };
  const lane = ({ who, us, counts }) => h(`li.seat-${who.seat}`, { class: befell.includes(who.seat) && "last" },
    h("p.runner", nameOf(who), " ", h("span.time", time(counts))),
    counts !== us && h("p.help", say("page:finish.head_start", { slap: time(us), start: span(us - counts) })),
    track(scale, who.seat, counts,
      stretch("run", scale, scale.ticks[0], counts),
      counts !== us && stretch("head-start", scale, counts, us),
      resolution > 0 && stretch("unsure", scale, Math.max(scale.ticks[0], counts - resolution), counts),
    ),
  );
  const absent = (seat) => h("li.last",
    h("p.runner", nameOf(among(seats, seat)), " ", h("span.time", say("page:finish.no_slap"))));
  return h("figure.finish",
    h("ol", slaps.map(lane), befell.filter((seat) => !(seat in finish.slaps_us)).map(absent)),
    ruler(scale, (us) => decimal(us / 1000, scale.step < 1000 ? 1 : 0)),
    h("p.help.unit", say(finish.from_reveal ? "page:finish.from_reveal" : "page:finish.from_first")),
    finish.gap_us !== null && slaps.length > 1 && margin(finish, slaps.slice(-2), scale),
    resolution > 0 && h("p.help", say("page:finish.polled", { time: span(resolution).replace(/[.,]000/, "") })),
  );
}

/** The gap between the last two. If the axis can't show it, and the buttons could measure it, it is magnified. */
function margin({ gap_us: gap, resolution_us: resolution }, lastTwo, whole) {
  const words = resolution && gap <= resolution
    ? say("page:finish.too_close")
    : say(gap ? "page:finish.gap" : "page:finish.no_gap", { gap: span(gap, resolution) });
  if (resolution || !gap || whole.share(gap) - whole.share(0) > TOO_CLOSE_TO_SEE) return h("p.gap", words);
  const scale = axis(0, gap * 1.1, 3);
  const mark = (us) => (scale.step < 1000 ? `${us} µs` : `${us / 1000} ms`);
  const lane = ({ who }, at) =>
    h(`div.seat-${who.seat}`, track(scale, who.seat, at * gap, stretch("run", scale, 0, at * gap)));
  return h("div.close-up",
    h("p.gap", art("lens"), h("span", say("page:finish.close_up", { gap: words }))),
    lastTwo.map(lane),
    ruler(scale, (us) => (us ? `+${mark(us)}` : "0")),
  );
}

const percent = (share) => `${(share * 100).toFixed(2)}%`;

function stretch(kind, scale, from, to) {
  const style = { left: percent(scale.share(from)), width: percent(scale.share(to) - scale.share(from)) };
  return h(`span.${kind}`, { style });
}

function track(scale, seat, us, ...stretches) {
  return h("div.track", { "aria-hidden": "true" },
    scale.ticks.map((tick) => h("span.tick", { style: { left: percent(scale.share(tick)) } })),
    stretches,
    h("span.slap", { style: { left: percent(scale.share(us)) } }, token(seat)),
  );
}

function ruler(scale, label) {
  const mark = (tick) => h("span", { style: { left: percent(scale.share(tick)) } }, label(tick));
  return h("div.ruler", { "aria-hidden": "true" }, scale.ticks.map(mark));
}
