// Questions and requests to the table. What it tells unasked is in link.js.

import { change, dropDraft, state } from "./state.js";

const PATIENCE_MS = 20_000;
const ECHO_MS = 500;  // the topic follows the answer, and the old value must not show in between
const answers = new Map();  // by address
let toasts = 0;

export class Refusal extends Error {
  constructor({ reason = "unexpected" }) {
    super(reason);
    this.reason = reason;
  }
}

/** Throws a `Refusal`, unless the answer is a good one. */
export async function request(address, options) {
  const response = await fetch(address, options).catch(unreachable);
  if (response.ok) return response;
  throw refusalOf(response.status, await response.text().catch(() => ""));
}

export function refusalOf(status, body) {
  if (status === 401) change({ link: "key", sheet: null });
  try {
    return new Refusal(JSON.parse(body));
  } catch {
    return new Refusal({});
  }
}

export async function fetchJson(address, options = {}) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await request(address, { ...options, signal: patience.signal });
  return response.json().catch(unreachable);
}

function unreachable() {
  throw new Refusal({ reason: "network" });
}

/** Asks for a `Change`, and gives its `Done`. Or else gives nothing, and leaves the refusal beside `field`. */
export async function ask(field, wanted) {
  const sent = state.drafts.get(field);
  if (state.refusals.delete(field)) change();  // so that the same refusal is announced again
  try {
    const headers = { "Content-Type": "application/json" };
    const done = await fetchJson("/api/do", { method: "POST", headers, body: JSON.stringify(wanted) }).catch(ifMade);
    state.seen.delete(field);
    setTimeout(dropIfSent, ECHO_MS, field, sent);
    // Who sits where before a game isn't stored: after a restart, everybody slaps in again.
    const isOnlySeating = wanted.do.startsWith("seat_") && done.when === "now" && !state.table.game;
    tell(isOnlySeating ? null : done.when);
    return done;
  } catch (refusal) {
    if (refusal.reason === "changed_meanwhile") dropDraft(field);  // which shows the other phone's change
    state.refusals.set(field, refusal);
    tell(null);
    return null;
  }
}

/** A key under page:done, or null. */
export function tell(what) {
  change({ toast: what && { what, number: ++toasts } });
}

function ifMade(refusal) {
  if (refusal.reason !== "not_saved") throw refusal;
  return { when: "not_saved" };
}

function dropIfSent(field, sent) {
  if (state.drafts.get(field) === sent) dropDraft(field);  // unless the typing has gone on
  change();
}

/** `{value}` or `{refusal}`, and `waiting` while the table is being asked. */
export function answer(address) {
  const known = answers.get(address);
  if (known && !known.stale) return known;
  const asked = { value: known?.value, waiting: true };
  answers.set(address, asked);
  fetchJson(address)
    .then((value) => ({ value }), (refusal) => ({ value: null, refusal }))
    .then((result) => {
      Object.assign(asked, result, { waiting: false });
      change();
    });
  return asked;
}

/** Those answers are asked for anew when they are next shown, and stay up meanwhile. */
export function askAgain(beginning = "") {
  for (const [address, known] of answers) known.stale ||= address.startsWith(beginning);
}

/** Without asking. */
export const lastAnswer = (address) => answers.get(address);
