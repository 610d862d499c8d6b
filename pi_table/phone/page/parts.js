// The small parts that every tab shares.

import { h } from "./dom.js";
import { state } from "./state.js";
import { count, knows, listed, say } from "./words.js";

const RIGHT_TO_LEFT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

export function art(name, seat) {
  const src = `/art/${name}.svg${seat ? `?seat=${seat}` : ""}`;
  return h("img.art", { src, alt: "", onload: showIfLoaded, onerror: showIfLoaded });
}

/** Without the network, a gap looks better than a broken picture. */
function showIfLoaded({ type, target }) {
  target.style.visibility = type === "error" ? "hidden" : "";
}

export const emblem = (game) => art(state.rules.games.find((rules) => rules.game === game)?.emblem ?? "play");

export const gameName = (game) => (knows(`${game}:name`) ? say(`${game}:name`) : game);

/** For screen readers only. */
export const unseen = (...text) => h("span.unseen", text);

export const card = (picture, title, ...content) =>
  h("section.card", h("h2", picture && art(picture), h("span", title)), content);

export const hero = (picture, title, ...lines) =>
  h("section.hero", picture, h("div", h("h2", title), lines.map((line) => line && h("p", line))));

export const backTo = (href, label) => h("a.back", { href }, label);

/** A seat's number on its colour. */
export const token = (seat) => h(`span.token.seat-${seat}`, { "aria-hidden": "true" }, seat);

/** As on the display: somebody's picture on their seat's colour, with its token. Without one, the token alone. */
export function face({ seat, picture, robot }) {
  const portrait = robot ? art("robot", seat) : picture && art(`people/${picture}`);
  return h("span.face", { class: picture && seat && `on-disc seat-${seat}` }, portrait, seat && token(seat));
}

export function nameOf({ seat, name, robot }) {
  return h("bdi", name ?? (robot ? say("page:robot", { colour: say(`seat.${seat}`) }) : say(`seat.${seat}`)));
}

export const among = (seats, seat) => seats.find((who) => who.seat === seat) ?? { seat };

export function whoWins(key, winners, seats) {
  return count(key, winners.length, { who: listed(winners.map((seat) => nameOf(among(seats, seat)))) });
}

/** One of the table's sentences, in which a name written from the right must not carry off its neighbours. */
export function sentence(text, seats) {
  const names = seats.map((who) => who.name ?? "").filter((name) => RIGHT_TO_LEFT.test(name) && text.includes(name));
  const [longest] = names.sort((one, other) => other.length - one.length);
  if (!longest) return text;
  return text.split(longest).map((piece, at) => [at > 0 && h("bdi", longest), sentence(piece, seats)]);
}

/** A line of a list: a picture, a title over a remark, and whatever ends it. */
export const line = (picture, title, remark, ...end) =>
  [picture, h("span.what", h("strong", title), " ", remark && h("small", remark)), " ", end];

/** `advice` is what a house rule may be. */
export function refusalText({ reason }, advice) {
  const words = say(`page:refusal.${knows(`page:refusal.${reason}`) ? reason : "unexpected"}`);
  return h("p.refusal", art("warning"), h("span", words, " ", reason === "house_rule" && h("small", advice)));
}

/** Marks a change that is saved, and waits for the round's end. */
export const waits = (text = say("page:waits.round")) => h("span.waits", text);

/** Shows an `answer` once it has come. */
export function awaited({ value, refusal }, show) {
  if (value) return show(value);
  return h("div", { role: "status" }, refusal ? refusalText(refusal) : h("p.waiting", say("page:waiting")));
}
