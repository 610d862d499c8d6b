// Past games. #history/before-N is a page of older ones, and #history/N one game, round by round.

import { answer } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { outcome } from "./finish.js";
import {
  among, art, awaited, backTo, card, emblem, face, gameName, hero, line, nameOf, sentence, token, unseen, whoWins,
} from "./parts.js";
import { day, duration, language, listed, say, sayOr, span } from "./words.js";

let listAt = "#history";  // the page that a game was opened from

export function history(part = "") {
  if (/^\d+$/.test(part)) {
    return [
      backTo(listAt, say("page:history.all")),
      awaited(answer(`/api/history/${part}?language=${language()}`), oneGame),
    ];
  }
  const before = part.match(/^before-(\d+)$/)?.[1];
  listAt = before ? `#history/${part}` : "#history";
  return [
    before && backTo("#history", say("page:history.newest")),
    awaited(answer(`/api/history${before ? `?before=${before}` : ""}`), manyGames),
  ];
}

const dated = (date) => (date && !Number.isNaN(Date.parse(date)) ? day(date) : say("page:history.no_date"));

function result({ state, winners, seats }) {
  return state === "won" ? whoWins("page:history.won", winners, seats) : say(`page:history.${state}`);
}

function manyGames({ games, more }) {
  if (!games.length) return hero(art("book"), say("page:history.none"), say("page:history.play_one"));
  const days = [];
  for (const game of games) {
    if (days.at(-1)?.[0].date === game.date) days.at(-1).push(game);
    else days.push([game]);
  }
  return [
    days.map((played) => card(null, dated(played[0].date), h("ul.lines", played.map(link)))),
    more && h("a.button.plain.wide", { href: `#history/before-${games.at(-1).number}` }, say("page:history.older")),
  ];
}

function link(summary) {
  const { number, game, seats, us } = summary;
  const remark = [gameName(game), ` · ${duration(us)}`, h("br"), listed(seats.map(nameOf))];
  return h("li", { key: number },
    h("a.line.onward", { href: `#history/${number}` }, line(emblem(game), result(summary), remark)));
}

function oneGame({ summary, rounds, damage, participants }) {
  const { number, game, date, us } = summary;
  const counted = sayOr(`${game}:score`, "");
  const closest = closestRace(rounds);
  return [
    hero(emblem(game), result(summary), `${gameName(game)} · ${duration(us)}`, dated(date)),
    participants.length > 0 && h("ul.card.lines.party", participants.map(participant)),
    closest && toClosestRace(closest.finish),
    h("a.button.plain.wide", { href: `/api/history/${number}/record`, download: "" }, say("page:history.download")),
    damage && h("p.refusal", art("warning"),
      h("span", say("page:history.damage"), " ", h("small", { lang: "en" }, damage))),
    rounds.length ? rounds.map((played, at) => round(played, at + 1, counted, closest))
      : h("p.card", say("page:history.no_rounds")),
  ];
}

function participant({ who, place, left }) {
  return h("li.line", line(face(who), [nameOf(who), place === 1 && art("crown")], left && say("page:history.left"),
    place && [unseen(say("page:history.place"), " "), h("span.number", `${place}.`)]));
}

/** As for the table's record, a tie doesn't count. */
function closestRace(rounds) {
  return rounds.flatMap((played) => played.outcomes)
    .filter(({ finish, seats, undone }) => finish && finish.gap_us !== null && seats.length === 1 && !undone)
    .sort((one, other) => one.finish.gap_us - other.finish.gap_us)[0];
}

function toClosestRace({ gap_us: gap, resolution_us: resolution }) {
  function show() {
    const race = document.getElementById("closest");
    race.closest(".round").scrollIntoView();
    race.focus({ preventScroll: true });
  }
  return button("plain.wide", show, art("lens"), say("page:history.closest", { gap: span(gap, resolution) }));
}

function round({ us, outcomes, changes, seats, score }, number, counted, closest) {
  const seconds = Math.floor(us / 1e6);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const points = ([seat, points]) => h("li", token(seat), unseen(nameOf(among(seats, Number(seat))), " "), points);
  return [
    changes.map((text) => h("p.change", art("gear"), h("span", sentence(text, seats)))),
    outcomes.length > 0 && h("section.card.round",
      h("h3", say("page:history.round", { n: number }), " ", h("small", clock)),
      outcomes.map((each) => outcome(each, seats, each === closest && "closest")),
      Object.keys(score).length > 0 && h("div.after", h("small", counted), h("ul", Object.entries(score).map(points))),
    ),
  ];
}
