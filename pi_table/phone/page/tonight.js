// Who sits where, the score, the last verdict, the standings and the table's records.

import { ask } from "./api.js";
import { button, refusalAt } from "./controls.js";
import { h } from "./dom.js";
import { outcome } from "./finish.js";
import { nameSeat } from "./naming.js";
import { art, card, emblem, face, gameName, hero, line, nameOf, token, unseen, waits, whoWins } from "./parts.js";
import { seated, state, waiting } from "./state.js";
import { count, language, listed, phrase, say, sayOr } from "./words.js";

const SEATS = [1, 2, 3, 4, 5];
const DOUBLE_TAP_MS = 700;
const FINGER = 30;  // pixels
let lastTap = null;

export function tonight() {
  const { table } = state;
  return [
    h("div", { role: "status" }, headline(table)),
    h("div.columns",
      h("div", seats(table)),
      h("div",
        h("div", { "aria-live": "polite", "aria-atomic": "true" }, table.verdict && verdict(table)),
        standings(table),
        table.bests.length > 0 && card("star", say("over.bests"), h("ul.lines", table.bests.map(best))),
      ),
    ),
  ];
}

function headline({ doing, game, seats, winners }) {
  if (doing === "asleep") return hero(art("calm"), say("page:doing.asleep"), say("page:doing.wake"));
  if (doing === "resume") {
    return hero(emblem(game), say("title.resume"), gameName(game), say("page:doing.resume", { row: say("row.resume") }));
  }
  if (winners.length) return hero(art("crown"), whoWins("over.wins", winners, seats), gameName(game));
  if (game) return hero(emblem(game), gameName(game), say(`page:doing.${doing}`));
  if (seats.length) return hero(art("centre"), say("page:doing.lobby"), say("page:doing.at_the_table"));
  return hero(art("slap"), say("attract.slap"), say("page:doing.no_button"));
}

function seats(table) {
  const inLobby = table.doing === "lobby";
  const counted = Object.keys(table.score).length > 0 && sayOr(`${table.game}:score`, "");
  const shown = SEATS.filter((seat) => inLobby || seated(seat));
  const hasRoom = ["playing", "paused"].includes(table.doing) && shown.length < SEATS.length;
  if (!shown.length) return null;
  return card("people", say("title.seats"),
    counted && h("p.counted", { "aria-hidden": "true" }, counted),
    h("ul.lines.seats", shown.map((seat) =>
      h(`li.seat-${seat}`, { key: seat }, seatLine(seat, inLobby, counted), refusalAt(`seat-${seat}`)))),
    hasRoom && h("p.help", say("page:seat.join_later")),
  );
}

function seatLine(seat, inLobby, counted) {
  const who = seated(seat);
  const colour = say(`seat.${seat}`);
  function robotButton(there, label) {
    const onclick = (tap) => isRepeated(tap) || ask(`seat-${seat}`, { do: "seat_robot", seat, there });
    return button("small", onclick, label, unseen(`, ${colour}`));
  }
  if (!who) {
    const add = robotButton(true, say("page:seat.add_robot"));
    return h("div.line.empty", line(h("span.face", token(seat)), say("player.empty"), say("page:seat.slap"), add));
  }
  const title = [nameOf(who), state.table.winners.includes(seat) && [art("crown"), unseen(say("page:winner"))]];
  const points = state.table.score[seat];
  const score = points !== undefined && [unseen(`${counted}: `), h("span.number", { key: points }, points)];
  if (who.robot || state.table.doing === "resume") {
    const end = inLobby ? robotButton(false, say("page:seat.remove")) : score;
    return h("div.line", line(face(who), title, comingTo(seat), end));
  }
  const remark = who.name ? say("page:seat.change", { colour }) : h("span.invite", say("page:seat.name"));
  return button("line", () => nameSeat(seat), line(face(who), title, comingTo(seat) ?? remark, score));
}

/** The first tap changes the list, so the second would land on another button. */
function isRepeated(tap) {
  const last = lastTap;
  lastTap = tap;
  if (!last || tap.detail === 0) return false;  // by a key
  return tap.timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.abs(tap.clientY - last.clientY) < FINGER;
}

function comingTo(seat) {
  const held = waiting("seat_player", { seat });
  const name = held && (state.players.players.find(({ player }) => player === held.player)?.name ?? say("who.guest"));
  return held && waits(phrase("page:waits.seat", { who: h("bdi", name) }));
}

const verdict = (table) => card("lens", say("page:verdict"), outcome(table.verdict[language()], table.seats));

function standings(table) {
  const most = table.standings[0]?.wins;
  const standing = ({ who, wins, left }) => h("li.line",
    line(face(who.name ? { picture: who.picture } : who), [nameOf(who), wins > 0 && wins === most && art("crown")],
      left && !who.name && !who.robot && say("page:has_left"),  // the next guest in that seat has the same colour
      h("span.number", { "aria-hidden": "true" }, wins), unseen(count("page:wins", wins))));
  return card("trophy", say("over.tonight"),
    most ? h("ol.lines", table.standings.map(standing)) : h("p.help", say("page:no_wins")));
}

function best({ label, value, holders }) {
  return h("li.line", line(null, say(label), listed(holders.map(nameOf)), h("span.figure", value[language()])));
}
