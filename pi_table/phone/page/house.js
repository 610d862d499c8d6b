// A game's section of the config. What is typed goes to the table as it is, to be checked as the config is.

import { ask } from "./api.js";
import { button, form, helpAt, oneOf, refusalAt, tiedTo, toggle } from "./controls.js";
import { h } from "./dom.js";
import { art, card, unseen, waits } from "./parts.js";
import { draft, draftOr, dropDraft, state } from "./state.js";
import { count, knows, say, sayOr } from "./words.js";

export function houseRules(game, house, ofTheLobby) {
  const rules = house.map((rule) => described(game, rule, ofTheLobby.find(({ key }) => key === rule.key)));
  return rules.length > 0 &&
    card(null, say("page:house.title"), h("p.help", say("page:house.about")), rules.map(houseRule));
}

/** Its `twin` in the lobby overrides it, unless that has its first value. */
function described(game, rule, twin) {
  const words = `page:house.${game}.${rule.key}`;
  return {
    ...rule,
    game,
    words,
    field: `house-${game}-${rule.key}`,
    label: h("span", sayOr(`${game}:house.${rule.key}`, rule.key)),
    help: sayOr(`${words}.help`, ""),
    advice: sayOr(`${words}.advice`, ""),
    isWaiting: state.table.waiting.rules.includes(`${game}:house.${rule.key}`),
    overridden: twin && twin.value !== twin.options[0].value && say("page:house.overridden", {
      rule: say(twin.label),
      value: say(twin.options.find(({ value }) => value === twin.value).label),
    }),
    changeFor: (value, was) => ({ do: "set_house_rules", game, values: { [rule.key]: value }, was: { [rule.key]: was } }),
  };
}

function houseRule(rule) {
  return h("div.house-rule", { key: rule.key }, control(rule), isChanged(rule) && goBack(rule));
}

function control(rule) {
  if (typeof rule.value === "boolean") return toggle(rule);
  if (typeof rule.value === "object") return counts(rule);
  if (!rule.options.length) return typed(rule);
  return oneOf({ ...rule, options: rule.options.map((value) => ({ value, label: shown(rule, value) })) });
}

function isChanged({ value, configured, options }) {
  if (typeof value !== "object") return value !== configured;
  return options.some((name) => (value[name] ?? 0) !== (configured[name] ?? 0));
}

const unitOf = (key) => ({ ms: "ms", us: "µs" })[key.split("_").at(-1)] ?? "";

const total = (copies) => Object.values(copies).reduce((sum, number) => sum + Number(number), 0);

function shown({ key }, value) {
  if (typeof value === "boolean") return say(value ? "page:house.on" : "page:house.off");
  if (typeof value === "object") return count("page:house.cards", total(value)).join("");
  return value === "" ? say("page:house.standard") : `${value} ${unitOf(key)}`.trim();
}

function goBack(rule) {
  async function onclick(event) {
    const first = event.currentTarget.parentNode.querySelector("summary, input");
    if (event.detail === 0) first.focus();  // by a key, and the button is about to go
    dropDraft(rule.field);
    await ask(rule.field, rule.changeFor(null));
  }
  return button("small", onclick, say("page:house.back", { value: shown(rule, rule.configured) }),
    unseen(", ", rule.label));
}

function saveButton(rule) {
  return h("button", { class: state.drafts.has(rule.field) ? "main" : "plain" },
    say("page:save"), unseen(", ", rule.label));
}

function typed(rule) {
  const { field, key, label, least, most, changeFor } = rule;
  const value = draftOr(field, String(rule.value));
  const unit = unitOf(key);
  const limits = { least, most: `${most} ${unit}`.trim() };
  const range = least !== null && most !== null && say("page:house.range", limits);
  const oninput = (event) => draft(field, event.target.value, rule.value);
  const inputmode = typeof rule.value === "number" && "numeric";
  return h("div.field", form(() => ask(field, changeFor(value, state.seen.get(field))),
    h("label.label", { for: field }, label, unit && unseen(` (${unit})`)),
    h("div.entry",
      h("input", { id: field, type: "text", inputmode, value, oninput, ...tiedTo(field, true) }),
      unit && h("span", { "aria-hidden": "true" }, unit),
      saveButton(rule),
    ),
    rule.isWaiting && waits(),
    rule.overridden && waits(rule.overridden),
    refusalAt(field, [range && say("page:house.whole", limits), " ", rule.advice]),
    helpAt(field, [rule.help, " ", range && [h("br"), range]]),
  ));
}

/** So many of each. Names such as "dog-2" are set out by their two halves, and any other has a row to itself. */
function counts(rule) {
  const { field, game, words, label, options, changeFor } = rule;
  const copies = draftOr(field, Object.fromEntries(options.map((name) => [name, String(rule.value[name] ?? 0)])));
  const halves = (half) => [...new Set(options.map((name) => name.split("-")[half]).filter(Boolean))];
  const word = (half) => sayOr(`${words}.${half}`, half);
  const cell = (name) => h("td", name in copies && h("input", {
    type: "text",
    inputmode: "numeric",
    value: copies[name],
    "aria-label": name.split("-").map(word).join(", "),
    "aria-describedby": `${field}-refusal`,
    oninput: (event) => draft(field, { ...copies, [name]: event.target.value }, rule.value),
  }));
  const row = (first) => h("tr",
    h("th", { scope: "row" }, knows(`${words}.${first}`) && art(`${game}/${first}`), word(first)),
    first in copies ? cell(first) : halves(1).map((second) => cell(`${first}-${second}`)),
  );
  return h("div.field", h("details",
    h("summary.label", label, " ", h("small", shown(rule, rule.value))),
    form(() => ask(field, changeFor(copies, state.seen.get(field))),
      helpAt(field, rule.help),
      h("table.deck",
        h("thead", h("tr", h("td"), halves(1).map((second) => h("th", { scope: "col" }, word(second))))),
        h("tbody", halves(0).map(row)),
      ),
      h("div.entry", h("strong", total(copies) >= 0 && shown(rule, copies)), saveButton(rule)),
    ),
  ), refusalAt(field, [say("page:house.whole", rule), " ", rule.advice]));
}
