// Follows the table's events while the page can be seen, and finds the table again when it is lost.
// It reads the stream itself, as EventSource tells neither why it was refused nor that the keep-alives have ceased.
// Nor does it use fetch, as Safari may then hold a piece back until the next one comes: webkit.org/b/322545

import { askAgain, fetchJson, refusalOf } from "./api.js";
import { change, isUnderWay, state } from "./state.js";
import { loadWords } from "./words.js";

const RETRY_MS = [500, 1000, 2000, 4000];
const FIRST_WORD_MS = 6000;
const LONGEST_SILENCE_MS = 25_000;  // the server speaks every 10 s
const SAVED_WITHIN_MS = 2000;  // history is read from the records, which the table writes a moment later
const MOST_LETTERS = 2_000_000;  // a request keeps all that it has been sent, so it is then made anew
const TOPICS = ["table", "players", "rules"];

let stream = null;
let timer = null;
let failures = 0;

export function keepInTouch() {
  document.addEventListener("visibilitychange", reopen);
  for (const event of ["online", "offline"]) addEventListener(event, reopen);
  reopen();
}

async function reopen() {
  clearTimeout(timer);
  stream?.abort();
  stream = null;
  if (document.hidden) return;
  const mine = (stream = new AbortController());
  const refusal = await follow(mine).catch((error) => error);
  if (stream !== mine) return;
  clearTimeout(timer);
  if (refusal?.reason === "key") return;  // until the page is next looked at, perhaps after a new scan
  change({ link: ["too_many", "no_table"].includes(refusal?.reason) ? refusal.reason : "lost" });
  timer = setTimeout(reopen, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

async function follow(mine) {
  const watch = (patience) => {
    if (stream !== mine) return;
    clearTimeout(timer);
    timer = setTimeout(() => mine.abort(), patience);
  };
  await loadWords(fetchJson);
  if (stream !== mine) return null;
  watch(FIRST_WORD_MS);
  const request = new XMLHttpRequest();
  let taken = 0;
  request.onprogress = () => {
    if (request.status !== 200) return;
    watch(LONGEST_SILENCE_MS);
    const events = request.responseText.slice(taken).split(/\r?\n\r?\n/);
    taken = request.responseText.length - events.pop().length;
    events.forEach(take);
    change();
    if (taken > MOST_LETTERS) reopen();
  };
  mine.signal.onabort = () => request.abort();
  request.open("GET", "/api/events");
  request.send();
  await new Promise((ended) => (request.onloadend = ended));
  return refusalOf(request.status, request.status === 200 ? "" : request.responseText);
}

function take(event) {
  const lines = event.split(/\r?\n/);
  const field = (name) => lines.find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1).trim();
  const name = field("event");
  if (name === "link") linked(JSON.parse(field("data")).up);
  if (!TOPICS.includes(name)) return;
  const topic = JSON.parse(field("data"));
  const gameHasEnded = name === "table" && isUnderWay(state.table) && !isUnderWay(topic);
  if (gameHasEnded) setTimeout(renewHistory, SAVED_WITHIN_MS);
  if (name === "players") askAgain("/api/history");  // it has their names
  state[name] = topic;
}

function renewHistory() {
  askAgain("/api/history");
  change();
}

function linked(up) {
  failures = 0;
  if (up && state.link !== "up") {
    askAgain();
    for (const image of document.images) if (image.complete && !image.naturalWidth) image.src += "";
  }
  state.link = up ? "up" : "no_table";
}
