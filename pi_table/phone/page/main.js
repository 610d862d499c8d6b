// The frame around the tabs. The address says what is shown, as #TAB or #TAB/PART.

import { askAgain } from "./api.js";
import { closeSheet } from "./controls.js";
import { h, patch } from "./dom.js";
import { health } from "./health.js";
import { history } from "./history.js";
import { keepInTouch } from "./link.js";
import { art, card } from "./parts.js";
import { players } from "./players.js";
import { rules } from "./rules.js";
import { change, changes, state } from "./state.js";
import { tonight } from "./tonight.js";
import { hasWords, language, otherLanguage, say, switchLanguage } from "./words.js";

const PINK = 5;  // the seat of that colour
const TABS = new Map([
  ["tonight", { picture: art("slap"), show: tonight }],
  ["players", { picture: art("people"), show: players }],
  ["rules", { picture: art("gear"), show: rules }],
  ["history", { picture: art("book"), show: history }],
  ["health", { picture: art("heart", PINK), show: health }],
]);
const scrolled = new Map();  // by address: how far down a list was when one of its lines was opened

function draw() {
  if (!hasWords()) {
    if (state.link === "key") location.reload();  // which says how to get in
    return;
  }
  if (state.link === "opening" && !state.table) return;  // the language isn't known yet
  const [named, part] = location.hash.slice(1).split("/");
  const tab = TABS.has(named) ? named : "tonight";
  const isLocked = state.link === "key";
  document.documentElement.lang = language();
  document.title = `${say(`page:tab.${tab}`)} · pi-table`;
  patch(document.getElementById("page"), [
    header(isLocked ? "pi-table" : say(`page:tab.${tab}`)),
    !isLocked && tabs(tab),
    h("div.news", { role: "status" }, !isLocked && [toast(), trouble()]),
    h("main", { key: isLocked || `${tab}/${tab === "rules" ? "" : part}` },
      isLocked ? howToGetIn() : state.table && state.players && state.rules && TABS.get(tab).show(part)),
    sheet(),
  ]);
  const dialog = document.querySelector("dialog");
  if (state.sheet && !dialog.open) dialog.showModal();
  if (!state.sheet && dialog.open) dialog.close();
}

function header(title) {
  const { code, name } = otherLanguage();
  return h("header",
    art("host/ole"),
    h("h1", { tabindex: -1 }, title),
    h("button.small", { type: "button", lang: code, onclick: switchLanguage }, art("globe"), name),
  );
}

function tabs(shown) {
  const link = ([name, { picture }]) =>
    h("a", { href: `#${name}`, "aria-current": name === shown && "page" }, picture, say(`page:tab.${name}`));
  return h("nav.tabs", { "aria-label": say("page:tab.all") }, [...TABS].map(link));
}

function trouble() {
  const key = ["up", "opening"].includes(state.link) ? state.table?.warnings[0] : `page:link.${state.link}`;
  return key && h("p.trouble", art("warning"), say(key));
}

function toast() {
  const { what, number } = state.toast ?? {};
  return what && h("p.toast", { key: number }, art(what === "not_saved" ? "warning" : "tick"), say(`page:done.${what}`));
}

function howToGetIn() {
  return h("div", { role: "alert" }, card(null, say("page:locked.title"),
    h("p", say("page:locked.why")),
    h("ol.steps", [1, 2, 3].map((step) => h("li", say(`page:locked.${step}`)))),
  ));
}

function sheet() {
  const { title, content } = state.sheet?.() ?? {};
  const onclose = (event) => event.target.open || closeSheet();
  function onclick(event) {
    const isBeside = event.target === event.currentTarget;
    if (isBeside && !state.drafts.has("sheet")) closeSheet();  // else the tap was to put the keyboard away
  }
  return h("dialog", { "aria-labelledby": "sheet-title", oncancel: closeSheet, onclose, onclick }, title && h("div",
    h("div.top",
      h("h2", { id: "sheet-title" }, title),
      h("button.close", { type: "button", onclick: closeSheet, "aria-label": say("page:close") }, "×"),
    ),
    content,
  ));
}

function arrive() {
  askAgain();
  state.refusals.clear();
  change({ sheet: null });
  scrollTo(0, scrolled.get(location.hash) ?? 0);
  scrolled.delete(location.hash);
  if (document.activeElement === document.body) document.querySelector("h1")?.focus();  // the link has gone
}

changes.addEventListener("change", draw);
addEventListener("hashchange", arrive);
addEventListener("click", ({ target }) => {
  if (target.closest(".onward")) scrolled.set(location.hash, scrollY);
});
keepInTouch();
