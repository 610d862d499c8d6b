// All that the page shows is drawn from here.

export const state = {
  table: null,  // the three topics of wire.py
  players: null,
  rules: null,
  link: "opening",  // "up", or else the key of what is wrong, under page:link
  sheet: null,  // describes the dialog that is open
  toast: null,
  drafts: new Map(),  // by field: what was typed or chosen, and isn't the table's yet
  seen: new Map(),  // by field: the table's value when the typing began, so that it can tell of another phone's change
  refusals: new Map(),  // by field
};

export const changes = new EventTarget();

export function change(values = {}) {
  Object.assign(state, values);
  changes.dispatchEvent(new Event("change"));
}

export const draftOr = (field, value) => state.drafts.get(field) ?? value;

export function draft(field, value, seen) {
  if (!state.seen.has(field)) state.seen.set(field, seen);
  state.drafts.set(field, value);
  change();
}

export function dropDraft(field) {
  state.drafts.delete(field);
  state.seen.delete(field);
}

export const isUnderWay = (table) => Boolean(table?.game) && table.doing !== "over" && !table.winners.length;

/** The last change that waits for the round's end, of this kind and with these fields. */
export function waiting(kind, fields) {
  const fits = (each) => each.do === kind && Object.entries(fields).every(([name, value]) => each[name] === value);
  return state.table.waiting.changes.filter(fits).at(-1);
}

/** Whoever sits in this seat now. */
export const seated = (seat) => state.table.seats.find((who) => who.seat === seat);

export const seatOf = (player) => state.table.seats.find((who) => who.player === player)?.seat;
