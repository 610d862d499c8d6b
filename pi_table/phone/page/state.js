// All that the page shows is drawn from here.

export const state = {
  table: null,  // the three topics of wire.py
  players: null,
  rules: null,
  link: "opening",  // "up", or else the key of what is wrong, under page:link
  sheet: null,  // describes the dialog that is open
  toast: null,
  drafts: new Map(),  // by field: what was typed or chosen, and isn't the table's yet
  refusals: new Map(),  // by field
};

export const changes = new EventTarget();

export function change(values = {}) {
  Object.assign(state, values);
  changes.dispatchEvent(new Event("change"));
}

export const draftOr = (field, value) => state.drafts.get(field) ?? value;

export function draft(field, value) {
  state.drafts.set(field, value);
  change();
}

/** Whoever sits in this seat now. */
export const seated = (seat) => state.table.seats.find((who) => who.seat === seat);

export const seatOf = (player) => state.table.seats.find((who) => who.player === player)?.seat;
