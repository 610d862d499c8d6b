// Everybody with a name, and the guests who are seated. #players/N is one of them, by their number or their seat.

import { askAndClose, button, closeSheet, explained, oneOf, openSheet, refusalAt } from "./controls.js";
import { h } from "./dom.js";
import { addPlayer, byName, editPlayer, nameSeat } from "./naming.js";
import { art, backTo, card, emblem, face, gameName, hero, line, nameOf, waits } from "./parts.js";
import { progress } from "./progress.js";
import { seated, seatOf, state, waiting } from "./state.js";
import { count, phrase, say, span } from "./words.js";

const SAID_BY_THE_PAGE = { 0: "page:players.no_help", 4: "page:players.fitted_help" };  // by level of help

export function players(who) {
  if (!who) return everybody();
  const profile = state.players.players.find(({ player }) => player === Number(who));
  const help = state.players.guests[who];
  const missing = () => h("p.card", say("page:players.gone"));
  return [
    backTo("#players", say("page:players.all")),
    profile ? onePlayer(profile) : help ? oneGuest(Number(who), help) : missing(),
  ];
}

const total = (byGame) => Object.values(byGame).reduce((sum, number) => sum + number, 0);

const tally = (games, wins) => [count("page:games", games), " · ", count("page:wins", wins)];

function remarkOn(player, career) {
  if (waiting("delete_player", { player })) return waits(say("page:waits.deleted"));
  return tally(total(career.games), total(career.wins));
}

const guestIn = (seat) => ({ seat, picture: seated(seat)?.picture });

function everybody() {
  const { players, guests } = state.players;
  const link = (number, who, remark, help) => h("li", { key: number },
    h("a.line.onward", { href: `#players/${number}` },
      line(face(who), nameOf(who), [remark, total(help) > 0 && ` · ${say("page:players.helped")}`])));
  const player = ({ player, name, picture, career, help }) =>
    link(player, { name, picture, seat: seatOf(player) }, remarkOn(player, career), help);
  const guest = ([seat, help]) => link(seat, guestIn(Number(seat)), say("who.guest"), help);
  return [
    card("people", say("page:players.known"),
      players.length ? h("ul.lines", byName(players).map(player)) : h("p", say("page:players.none")),
      button("main.wide", addPlayer, say("page:players.add")),
    ),
    Object.keys(guests).length > 0 &&
      card("slap", say("page:players.guests"), h("ul.lines", Object.entries(guests).map(guest))),
  ];
}

function onePlayer(profile) {
  const { player, picture, career, help } = profile;
  const game = ([name, games]) =>
    h("li.line", line(emblem(name), gameName(name), tally(games, career.wins[name] ?? 0)));
  return [
    hero(face({ picture, seat: seatOf(player) }), nameOf(profile), remarkOn(player, career)),
    h("div.actions",
      button("plain", () => editPlayer(profile), say("page:players.edit")),
      button("plain", () => confirmDeleting(profile), say("page:players.delete")),
    ),
    h("div.columns",
      handicaps(player, help),
      card("trophy", say("page:progress.title"),
        progress(career.latest),
        h("ul.lines",
          Object.entries(career.games).map(game),
          career.fastest_us !== null && h("li.line",
            line(art("slap"), say("page:progress.best"), null, h("span.figure", span(career.fastest_us)))),
        ),
      ),
    ),
  ];
}

function oneGuest(seat, help) {
  const name = () => nameSeat(seat, (player) => location.replace(`#players/${player}`));
  return [
    hero(face(guestIn(seat)), nameOf({ seat }), say("page:players.guest_help")),
    h("div.actions", button("main", name, say("page:players.give_name"))),
    handicaps(seat, help),
  ];
}

function handicaps(who, help) {
  function handicap({ game, help_levels: levels }) {
    const meaning = (level) => say(SAID_BY_THE_PAGE[level] ?? `${game}:handicap.${level}`);
    return oneOf({
      field: `help-${who}-${game}`,
      label: [emblem(game), gameName(game)],
      kind: "list",
      value: help[game] ?? 0,
      isWaiting: game === state.table.game && state.table.waiting.help.includes(seatOf(who) ?? who),
      options: levels.map((value) => ({ value, label: explained(null, say(`player.help.${value}`), meaning(value)) })),
      changeFor: (level) => ({ do: "set_help", game, who, level }),
    });
  }
  return card("child", say("row.handicaps"),
    h("p.help", say("help.handicaps")),
    state.rules.games.filter((rules) => rules.help_levels.length).map(handicap),
  );
}

function confirmDeleting(profile) {
  async function remove() {
    if (await askAndClose({ do: "delete_player", player: profile.player })) location.replace("#players");
  }
  openSheet(() => ({
    title: h("span", phrase("page:players.really_delete", { who: nameOf(profile) })),
    content: [
      h("p", say("page:players.what_goes")),
      refusalAt("sheet"),
      h("div.actions",
        button("plain", closeSheet, say("page:players.keep")),
        button("danger", remove, say("page:players.yes_delete")),
      ),
    ],
  }));
}
