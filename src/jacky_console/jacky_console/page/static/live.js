// What the graph says unasked, over a socket that reconnects by itself. Nothing is stored in the browser.

import { call, socket } from "./api.js";
import { demandProof, distrust } from "./tickets.js";

const RETRY_MS = 1000;
const SILENT_MS = 25000; // the node sends something every 10 s
const news = new EventTarget();

export const state = { owner: false, workspace: "", online: false, nodes: {}, epoch: null, exchanges: [] };

/** Types: link, online, offline, revoked, forgotten, chat, exchange, health, settings, bags and voice. */
export function on(types, listener, signal) {
  for (const type of types.split(" ")) news.addEventListener(type, (event) => listener(event.detail), { signal });
}

export const emit = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

let run;
let earlier = [];

/** What this tab showed when the node ended, and a line that says what has happened. */
function beforeRestart({ page, launcher }) {
  const cut = state.exchanges.findLast(({ done, request }) => !done && request);
  const what =
    launcher === run.launcher
      ? "The page was restarted, and has missed what was said meanwhile."
      : "Jacky was restarted, and may not remember the conversation above.";
  const restart = `${what}${cut ? ` The reply to “${cut.request.slice(0, 60)}” was cut off.` : ""}`;
  const kept = state.exchanges.slice(-99).map((exchange) => ({ ...exchange, done: true, stale: true }));
  return [...kept, { key: `restart ${page}`, time: page, done: true, restart }];
}

function take(message) {
  if (message.type === "chat") {
    const forgotten = state.epoch !== null && state.epoch !== message.epoch;
    if (forgotten) earlier = [];
    else if (run && message.run && message.run.page !== run.page) earlier = beforeRestart(message.run);
    run = message.run ?? run;
    const isNew = ({ turn_id }) => !turn_id || earlier.every((old) => old.turn_id !== turn_id);
    Object.assign(state, { epoch: message.epoch, exchanges: [...earlier, ...message.exchanges.filter(isNew)] });
    if (forgotten) emit("forgotten");
  } else if (message.type === "exchange") {
    if (earlier.some(({ turn_id }) => turn_id && turn_id === message.exchange.turn_id)) return;
    const place = state.exchanges.findIndex(({ key }) => key === message.exchange.key);
    if (place < 0) state.exchanges = [...state.exchanges.slice(-99), message.exchange];
    else state.exchanges[place] = message.exchange;
  } else if (message.type === "health") {
    state.nodes = message.nodes;
  }
  emit(message.type, message);
}

export async function connect() {
  const retry = (refusal) => {
    distrust();
    state.online = false;
    emit("offline", refusal);
    setTimeout(connect, RETRY_MS);
  };
  if ((await demandProof()) === "revoked") {
    distrust();
    state.exchanges = [];
    return emit("revoked");
  }
  try {
    const first = !state.workspace;
    Object.assign(state, await call("GET", "link"));
    if (first) emit("link");
  } catch (refusal) {
    return retry(refusal);
  }
  const live = socket("live");
  const drop = () => {
    clearTimeout(silence);
    live.onclose = live.onmessage = null;
    live.close();
    retry();
  };
  let silence = setTimeout(drop, SILENT_MS);
  live.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(drop, SILENT_MS);
    take(JSON.parse(data));
  };
  live.onclose = drop;
  live.onopen = () => {
    state.online = true;
    emit("online");
  };
}

/**
 * Keeps something on show: `draw` gets what `load` returns whenever that differs, and `fail` a refusal.
 * It loads again after a forgetting, a reconnection, a change of health, each of `events`, and every few `seconds`.
 * Returns a function that loads now.
 */
export function follow({ load, draw, fail, signal, events = "", seconds = 0 }) {
  let asked = 0;
  let answered = 0;
  let last;
  async function refresh() {
    const mine = ++asked;
    const result = await load().catch((error) => error);
    if (mine < answered || signal.aborted) return;
    answered = mine;
    const text = result instanceof Error ? result.message : JSON.stringify(result);
    if (text !== last) (result instanceof Error ? fail : draw)(result);
    last = text;
  }
  on(`forgotten online health ${events}`.trim(), refresh, signal);
  if (seconds) {
    const timer = setInterval(
      () => state.online && !document.hidden && asked === answered && refresh(),
      seconds * 1000,
    );
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  refresh();
  return refresh;
}
