// All that the table's menus offer. #rules/GAME is a game's rules, and #rules/table the settings.

import { oneOf, toggle } from "./controls.js";
import { h } from "./dom.js";
import { houseRules } from "./house.js";
import { art, card, gameName, unseen } from "./parts.js";
import { state } from "./state.js";
import { say } from "./words.js";

export function rules(part) {
  const { games, settings } = state.rules;
  const named = (name) => games.find(({ game }) => game === name);
  const shown = part === "table" ? null : (named(part) ?? games[0]);
  const link = (name, picture, label, isShown) =>
    h("a", { href: `#rules/${name}`, "aria-current": isShown && "true" }, art(picture), label);
  const setting = (row) => choice("setting", row, (value) => ({ do: "set_setting", key: row.key, value }));
  return [
    h("nav.parts", { "aria-label": say("page:rules.parts") },
      games.map((rules) => link(rules.game, rules.emblem, gameName(rules.game), rules === shown)),
      link("table", "gear", say("page:rules.table"), !shown),
    ),
    shown ? oneGame(shown) : card(null, say("title.settings"), settings.map(setting)),
  ];
}

function oneGame({ game, rules, house }) {
  const rule = (row) => choice(game, row, (value) => ({ do: "set_rules", game, values: { [row.key]: value } }));
  return h("div.columns", { key: game },
    card(null, say("page:rules.of", { game: gameName(game) }), rules.map(rule)),
    houseRules(game, house),
  );
}

function choice(section, { key, label, help, icon, value, options, stars }, changeFor) {
  const hardness = stars > 0 &&
    [h("span.stars", Array(stars).fill(art("star"))), unseen(` ${say("page:rules.stars", { n: stars })}`)];
  const common = {
    field: `${section}-${key}`,
    label: [icon && art(icon), h("span", say(label), " ", hardness)],
    help: help && say(help),
    value,
    changeFor,
  };
  const isLabelled = options.some((option) => option.label);
  if (!isLabelled && typeof value === "boolean") return toggle(common);
  const worded = (option) => ({
    value: option.value,
    label: [option.label ? say(option.label) : String(option.value), option.detail && h("small", option.detail)],
  });
  return oneOf({ ...common, areLevels: !isLabelled, options: options.map(worded) });
}
