// What must be seen on every view: the nodes that do not work, and what has rung.

import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { explained } from "./explained.js";
import { icon } from "./icons.js";
import { on, state } from "./live.js";
import { button } from "./widgets.js";
import { clock, listed } from "./words.js";

const [banner, rings] = ["banner", "rings"].map((id) => document.getElementById(id));
const wasUp = new Set();
const dismissed = new Set();
let shown;

/** The same words are left alone, so that a screen reader does not say them again. */
function announce(key, ...content) {
  if (key !== shown) fill(banner, content);
  shown = key;
}

function showHealth() {
  const nodes = Object.entries(state.nodes);
  const starting = (again) =>
    nodes.filter(([name, node]) => node.state === "starting" && wasUp.has(name) === again).map(([name]) => name);
  const these = (names, words) =>
    names.length > 0 && `The ${names.length > 1 ? `nodes ${listed(names)} are` : `node ${names[0]} is`} ${words}.`;
  const broken = nodes
    .filter(([, node]) => ["down", "failed"].includes(node.state))
    .map(([name, node]) => [these([name], node.state === "down" ? "down" : "not working"), ...Object.values(node.troubles)]);
  const lines = [...broken.map((line) => line.join(" ")), these(starting(true), "restarting"), these(starting(false), "starting")];
  for (const [name, node] of nodes) if (node.state !== "starting") wasUp.add(name);
  announce(
    lines.join(),
    lines.filter(Boolean).map((line) => h("p", {}, explained(line))),
  );
}

function showRings() {
  const ringing = state.exchanges.filter(({ rings, turn_id }) => rings && !dismissed.has(turn_id));
  const ring = ([said, same]) => {
    async function dismiss() {
      for (const { turn_id } of same) dismissed.add(turn_id);
      showRings();
      if (same[0].source === "alarm") await call("POST", "stop");
      await call("POST", "noticed", { turn_ids: same.map(({ turn_id }) => turn_id) });
    }
    const when = h("span", {}, clock(same[0].time * 1000));
    return h("p", {}, icon("bell"), h("strong", {}, said), when, button("Dismiss", dismiss, { "data-key": said }));
  };
  const outline = ringing.map(({ turn_id }) => turn_id).join();
  if (outline !== rings.outline) fill(rings, [...Map.groupBy(ringing, ({ said }) => said)].map(ring));
  rings.outline = outline;
  document.title = `${ringing.length ? "🔔 " : ""}${document.title.replace("🔔 ", "")}`;
}

on("health", showHealth);
on("chat exchange", showRings);
on("offline", (refusal) => {
  const line = `${refusal?.status ? refusal.message : "Jacky has stopped, or its node page is down."} Reconnecting…`;
  announce(line, h("p", {}, explained(line)));
});
on("revoked", () => (announce(""), showRings()));
