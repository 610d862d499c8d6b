// A player's latest games as a chart: their reaction times, or if they have had no races, their wins.

import { axis } from "./axis.js";
import { h } from "./dom.js";
import { art, gameName } from "./parts.js";
import { say, span } from "./words.js";

const WIDTH = 320;
const HEIGHT = 200;
const PLOT = { left: 50, right: 300, top: 28, bottom: 170 };

export function progress(latest) {
  if (!latest.length) return h("p.help", say("page:progress.none"));
  const timed = latest.filter((played) => played.typical_us !== undefined);
  return [timed.length ? reactions(timed) : wins(latest), asTable(latest, timed.length > 0)];
}

function reactions(games) {
  const typical = games.map((played) => played.typical_us / 1000);
  const fastest = games.map((played) => played.fastest_us / 1000);
  const scale = axis(Math.max(0, Math.min(...fastest) - 10), Math.max(...typical) + 10, 4);
  const [first, last] = [games[0], games.at(-1)].map((played) => span(played.typical_us));
  const summary = say(`page:progress.${games.length > 1 ? "times" : "time"}`, { first, last, n: games.length });
  return figure(say("page:progress.reactions"), summary, chart(games, scale, { fastest, typical }, summary),
    key("typical"), key("fastest"));
}

function wins(games) {
  let total = 0;
  const totals = games.map((played) => (total += played.won));
  const summary = say("page:progress.won_of", { wins: total, n: games.length });
  const scale = axis(0, Math.max(total, 2), 4);
  return figure(say("page:progress.wins"), summary, chart(games, scale, { typical: totals }, summary));
}

const key = (series) => h("li", h(`span.key.${series}`), say(`page:progress.${series}`));

function figure(title, summary, drawing, ...keys) {
  return h("figure.chart",
    h("figcaption", h("strong", title), h("p.help", summary)),
    drawing,
    h("ul.keys", { "aria-hidden": "true" }, keys, h("li", art("crown"), say("page:progress.won"))),
  );
}

/** `series` has a value for each game, by its line's class. A win is a crown on the typical one. */
function chart(games, scale, series, summary) {
  const along = (at) => (games.length > 1 ? at / (games.length - 1) : 0.5);
  const x = (at) => PLOT.left + along(at) * (PLOT.right - PLOT.left);
  const y = (value) => PLOT.bottom - scale.share(value) * (PLOT.bottom - PLOT.top);
  const crown = Math.max(11, Math.min(20, 400 / games.length));
  const grid = (tick) => [
    h("line", { x1: PLOT.left - 8, x2: PLOT.right + 8, y1: y(tick), y2: y(tick) }),
    h("text", { x: PLOT.left - 13, y: y(tick) + 4, "text-anchor": "end" }, tick),
  ];
  const curve = ([name, values]) => h(`g.${name}`,
    h("polyline", { points: values.map((value, at) => `${x(at)},${y(value)}`).join(" ") }),
    games.length <= 30 && values.map((value, at) => h("circle", { cx: x(at), cy: y(value), r: 3.5 })),
  );
  const win = (played, at) => played.won && h("image", {
    href: "/art/crown.svg",
    x: x(at) - crown / 2,
    y: y(series.typical[at]) - crown - 2,
    width: crown,
    height: crown,
  });
  return h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    scale.ticks.map(grid),
    Object.entries(series).map(curve),
    games.map(win),
    games.length > 1 && [
      h("text", { x: PLOT.left - 8, y: HEIGHT - 10 }, say("page:progress.earlier")),
      h("text", { x: PLOT.right + 8, y: HEIGHT - 10, "text-anchor": "end" }, say("page:progress.latest")),
    ],
  );
}

function asTable(games, isTimed) {
  const columns = ["game", ...(isTimed ? ["typical", "fastest"] : []), "won"];
  const time = (us) => h("td", us === undefined ? "–" : span(us));
  const row = (played) => h("tr",
    h("th", { scope: "row" }, gameName(played.game)),
    isTimed && [time(played.typical_us), time(played.fastest_us)],
    h("td", say(played.won ? "hint.yes" : "hint.no")),
  );
  return h("details",
    h("summary", say("page:progress.as_table")),
    h("table.figures",
      h("thead", h("tr", columns.map((column) => h("th", { scope: "col" }, say(`page:progress.${column}`))))),
      h("tbody", [...games].reverse().map(row)),
    ),
  );
}
