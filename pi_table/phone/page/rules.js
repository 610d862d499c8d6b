// All that the table's menus offer. #rules/GAME is a game's rules, and #rules/table the settings.

import { explained, oneOf, toggle } from "./controls.js";
import { h } from "./dom.js";
import { houseRules } from "./house.js";
import { art, card, gameName, unseen } from "./parts.js";
import { draftOr, state, waiting } from "./state.js";
import { say } from "./words.js";

export function rules(part) {
  const { games, settings } = state.rules;
  const named = (name) => games.find(({ game }) => game === name);
  const shown = part === "table" ? null : (named(part) ?? games[0]);
  const link = (name, picture, label, isShown) =>
    h("a", { href: `#rules/${name}`, "aria-current": isShown && "true" }, art(picture), label);
  return [
    h("nav.parts", { "aria-label": say("page:rules.parts") },
      games.map((rules) => link(rules.game, rules.emblem, gameName(rules.game), rules === shown)),
      link("table", "gear", say("page:rules.table"), !shown),
    ),
    shown ? oneGame(shown) : card(null, say("title.settings"), settings.map(setting)),
  ];
}

function setting(row) {
  const held = waiting("set_setting", { key: row.key });
  const changeFor = (value) => ({ do: "set_setting", key: row.key, value });
  return choice("setting", { ...row, value: held?.value ?? row.value }, changeFor, Boolean(held));
}

const ruleWaits = (label) => state.table.waiting.rules.includes(label);

function oneGame({ game, rules, house, on_the_ladder: onTheLadder }) {
  const changeFor = (row) => (value) => ({ do: "set_rules", game, values: { [row.key]: value } });
  const rule = (row) => choice(game, row, changeFor(row), ruleWaits(row.label));
  const singles = rules.filter((row) => onTheLadder.includes(row.key));
  const level = singles.length > 0 && rules[0];
  return h("div.columns", { key: game },
    card(null, say("page:rules.of", { game: gameName(game) }),
      level && [
        ladder(game, level, changeFor(level)),
        h("details.field", h("summary.label", art("star"), say("row.single_rules")), singles.map(rule)),
      ],
      rules.filter((row) => row !== level && !singles.includes(row)).map(rule),
    ),
    houseRules(game, house, rules),
  );
}

/** Each rung has the rules of those before it, so they are lit too. */
function ladder(game, { key, label, value, options }, changeFor) {
  const field = `${game}-${key}`;
  const isMixed = draftOr(field, value) === "own";
  const rung = ({ value, label, icon, help }) =>
    ({ value, label: explained(art(icon), say(label), help && say(help)) });
  return oneOf({
    field,
    label: h("span", say(label), " ", h("small", say("page:rules.ladder"))),
    value,
    changeFor,
    isWaiting: ruleWaits(label),
    options: options.map(rung),
    kind: isMixed ? "list" : "list.ladder",
  });
}

function choice(section, { key, label, help, icon, value, options, stars }, changeFor, isWaiting) {
  const hardness = stars > 0 &&
    [h("span.stars", Array(stars).fill(art("star"))), unseen(` ${say("page:rules.stars", { n: stars })}`)];
  const common = {
    field: `${section}-${key}`,
    label: [icon && art(icon), h("span", say(label), " ", hardness)],
    help: help && say(help),
    value,
    changeFor,
    isWaiting,
  };
  const isLabelled = options.some((option) => option.label);
  if (!isLabelled && typeof value === "boolean") return toggle(common);
  const worded = (option) => ({
    value: option.value,
    label: [option.label ? say(option.label) : String(option.value), option.detail && h("small", option.detail)],
  });
  return oneOf({ ...common, kind: isLabelled ? undefined : "levels", options: options.map(worded) });
}
