// The doctor's findings.

import { answer, askAgain, lastAnswer } from "./api.js";
import { backup } from "./backup.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { art, awaited, card, hero, line } from "./parts.js";
import { change, state } from "./state.js";
import { count, say, sayOr } from "./words.js";

const ADDRESS = "/api/health";
const PICTURES = { fail: "cross", warn: "warning", ok: "tick" };  // the worst first

export function health() {
  const inRound = state.table.mid_round;  // the table won't be examined then
  const asked = inRound ? lastAnswer(ADDRESS) : answer(ADDRESS);
  if (inRound && !asked?.value) {
    askAgain(ADDRESS);
    return hero(art("lens"), say("page:doing.playing"), say("page:health.soon"));
  }
  function again() {
    if (!asked.waiting) askAgain(ADDRESS);
    change();
  }
  return [
    awaited(asked, findings),
    !inRound && (asked.value || asked.refusal) &&
      button("plain.wide", again, say(asked.waiting ? "page:waiting" : "page:health.again")),
  ];
}

function findings({ checks, pi_table: version, python }) {
  const groups = Object.keys(PICTURES)
    .map((status) => ({ status, found: checks.filter((check) => check.status === status) }))
    .filter(({ found }) => found.length);
  const [{ status: worst, found: troubles }] = groups;
  const title = worst === "ok" ? say("test.passed") : count(`page:health.total.${worst}`, troubles.length);
  return [
    hero(art(PICTURES[worst]), title, `pi-table ${version} · Python ${python}`),
    groups.filter(({ status }) => status !== "ok").map(group),
    h("section.card",
      h("p", say("page:health.report")),
      state.table.mid_round
        ? h("p.help", say("page:health.after_round"))
        : h("a.button.main.wide", { href: `${ADDRESS}?download=1`, download: "" }, say("page:health.download")),
    ),
    backup(),
    groups.filter(({ status }) => status === "ok").map(group),
  ];
}

const group = ({ status, found }) =>
  card(null, say(`page:health.${status}`), h("ul.lines.findings", found.map(finding)));

function finding({ name, status, detail }) {
  const withCommands = detail.split("`").map((piece, at) => (at % 2 ? h("code", piece) : piece));
  const title = sayOr(`page:check.${name}`, name);
  return h("li.line", line(art(PICTURES[status]), title, h("span", { lang: "en" }, withCommands)));
}
