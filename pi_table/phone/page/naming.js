// The dialogs that give somebody a name and a picture.

import { askAndClose, button, chips, form, openSheet, refusalAt, tiedTo } from "./controls.js";
import { h } from "./dom.js";
import { art, face, nameOf, token, unseen } from "./parts.js";
import { draft, draftOr, seated, seatOf, state } from "./state.js";
import { language, say, sayOr } from "./words.js";

export const byName = (players) => [...players].sort((one, other) => one.name.localeCompare(other.name, language()));

export function addPlayer() {
  const blank = newcomer();
  const save = (person) => askAndClose({ do: "add_player", ...person });
  openSheet(() => ({ title: say("page:players.add"), content: personForm(blank, save, true) }));
}

export function editPlayer({ player, name, picture }) {
  const save = (person) => askAndClose({ do: "edit_player", player, ...person });
  openSheet(() => ({ title: say("page:players.edit"), content: personForm({ name, picture }, save, false) }));
}

/** `then` is given the number of whoever was put there. */
export function nameSeat(seat, then = () => {}) {
  const blank = newcomer();
  async function put(wanted) {
    const done = await askAndClose({ ...wanted, seat });
    if (done) then(done.player ?? wanted.player);
  }
  openSheet(() => {
    const sitter = seated(seat)?.player;
    const others = byName(state.players.players).filter(({ player }) => player !== sitter);
    const offer = (who) => h("li", { key: who.player },
      button("person", () => put({ do: "seat_player", player: who.player }), face(who), nameOf(who)));
    const known = others.map((profile) => ({ ...profile, seat: seatOf(profile.player) }));
    const offered = [...known.filter((who) => !who.seat), ...known.filter((who) => who.seat)];
    if (sitter) offered.push({ seat, player: null, name: say("page:seat.a_guest") });
    return {
      title: [token(seat), say("page:seat.who", { colour: say(`seat.${seat}`) })],
      content: [
        offered.length > 0 && [h("ul.people", offered.map(offer)), h("h3", say("page:seat.somebody_new"))],
        personForm(blank, (person) => put({ do: "add_player", ...person }), !offered.length),
      ],
    };
  });
}

function newcomer() {
  const { pictures, players } = state.players;
  const uses = (picture) => players.filter((profile) => profile.picture === picture).length;
  return { name: "", picture: [...pictures].sort((one, other) => uses(one) - uses(other))[0] };
}

function personForm(before, save, autofocus) {
  const person = draftOr("sheet", before);
  const pictures = state.players.pictures.map((value) => ({
    value,
    label: [art(`people/${value}`), unseen(sayOr(`player.picture.${value}`, value))],
  }));
  const oninput = (event) => draft("sheet", { ...person, name: event.target.value });
  const typing = { autofocus, autocapitalize: "words", spellcheck: "false", enterkeyhint: "done", dir: "auto" };
  return form(() => save(person),
    h("label.label", { for: "name" }, say("page:players.name")),
    h("div.entry",
      h("input", { id: "name", type: "text", value: person.name, oninput, ...typing, ...tiedTo("sheet") }),
      h("button.main", say("page:save")),
    ),
    refusalAt("sheet"),
    h("fieldset",
      h("legend.label", say("page:players.picture")),
      chips("pictures", "picture", pictures, person.picture, (picture) => draft("sheet", { ...person, picture })),
    ),
  );
}
