// The table's texts and the page's own, which begin with "page:".

import { change, state } from "./state.js";

const LOCALES = { en: "en-GB", nb: "nb-NO" };
const LANGUAGES = Object.keys(LOCALES);
const catalogues = {};
let chosen = stored((storage) => storage.getItem("language"));

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;  // a browser may be set to keep nothing
  }
}

/** All of them, so that the switch works without the network. */
export function loadWords(fetchJson) {
  const missing = LANGUAGES.filter((name) => !catalogues[name]);
  return Promise.all(missing.map(async (name) => (catalogues[name] = await fetchJson(`/words/${name}.json`))));
}

export const hasWords = () => LANGUAGES.every((name) => catalogues[name]);

export function language() {
  const phones = /^n[bno]\b/.test(navigator.language) ? "nb" : "en";
  return LANGUAGES.includes(chosen) ? chosen : (state.table?.language ?? phones);
}

export function otherLanguage() {
  const code = LANGUAGES.find((name) => name !== language());
  return { code, name: catalogues[code].language };
}

export function switchLanguage() {
  chosen = otherLanguage().code;
  stored((storage) => storage.setItem("language", chosen));
  change();
}

export const knows = (key) => key in catalogues[language()];

/** A text in pieces, so that a value may be an element. Nothing in a value is interpreted. */
export function phrase(key, values = {}) {
  const pieces = (catalogues[language()][key] ?? key).split(/\{(\w+)\}/);
  return pieces.map((piece, at) => (at % 2 ? values[piece] : piece));
}

export const say = (key, values) => phrase(key, values).join("");

export const sayOr = (key, fallback) => (knows(key) ? say(key) : fallback);

export const count = (key, n, values) => phrase(`${key}.${n === 1 ? "one" : "many"}`, { n, ...values });

export function listed(items) {
  if (items.length < 2) return items;
  const first = items.slice(0, -1).map((item, at) => [at > 0 && ", ", item]);
  return phrase("and", { first, last: items.at(-1) });
}

export const decimal = (number, places) => number.toFixed(places).replace(".", say("decimal_mark")).replace("-", "−");

/** As `Texts.span`: as finely as it takes to tell it from nothing, but no more finely than it was measured. */
export function span(us, resolution = 0) {
  if (resolution) {
    const places = Math.max(0, Math.min(3, 6 - String(resolution - 1).length));
    const step = 10 ** (6 - places);
    const time = Math.max(step, us);
    const shown = places === 3 ? `${Math.round(time / 1000)} ms` : `${decimal(time / 1e6, places)} s`;
    return us < step ? `< ${shown}` : shown;
  }
  if (us < 1000) return `${us} µs`;
  return us >= 1e6 ? `${decimal(us / 1e6, 2)} s` : `${decimal(us / 1000, us < 10_000 ? 3 : 0)} ms`;
}

export function duration(us) {
  const seconds = Math.round(us / 1e6);
  return seconds < 60 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

export function day(date) {
  const style = { weekday: "long", day: "numeric", month: "long", year: "numeric", timeZone: "UTC" };
  const text = new Date(date).toLocaleDateString(LOCALES[language()], style);
  return text[0].toUpperCase() + text.slice(1);
}
