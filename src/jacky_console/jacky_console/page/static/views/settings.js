import { call, changeSetting } from "../api.js";
import { fill, h, newId } from "../dom.js";
import { explained } from "../explained.js";
import { follow, on, state } from "../live.js";
import { badge, button, card, heading, hint, sections } from "../widgets.js";
import { listed, titled } from "../words.js";
import { tools, voices } from "./connections.js";
import { models } from "./models.js";
import { phone } from "./phone.js";

const GROUPS = {
  "": "General",
  cortex: "Thinking",
  memory: "Memory and learning",
  audio: "Sound devices",
  listener: "Listening",
  speaker: "Voice",
  desktop: "This PC",
  kinect: "Camera",
  bodies: "People in view",
  recorder: "Failure bags",
  page: "This page",
};
const STATES = { ready: "good", warning: "warn", starting: "warn", failed: "bad", down: "bad" };

const isPermission = ({ name }) => name.startsWith("allow_");
const worded = (value) => (value === true ? "on" : value === false ? "off" : value === "" ? "empty" : String(value));

const movedTo = (port) => (Number(port) ? Object.assign(new URL(location), { port }).href : location.href);

function control({ value, choices, limits }, attributes) {
  if (typeof value === "boolean") return h("input", { type: "checkbox", role: "switch", ...attributes });
  if (choices.length)
    return h(
      "select",
      attributes,
      choices.map((choice) => h("option", { value: choice }, choice)),
    );
  if (typeof value === "number")
    return h("input", { type: "number", step: "any", min: limits?.[0], max: limits?.[1], ...attributes });
  return h("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...attributes });
}

/** One control for a setting, and for its namesakes in other nodes. `update` takes their values. */
function line(first, refresh) {
  const [id, about] = [newId(), newId()];
  const part = typeof first.value === "boolean" ? "checked" : "value";
  const [told, range] = [h("p", { role: "status" }), h("span")];
  let [same, typing, wanted, saving] = [[], false, [], false];

  async function save(value) {
    for (const { node, name } of same) await changeSetting(node, name, value);
    const moves = first.node === "page" && first.name === "port";
    fill(told, moves ? h("a", { href: movedTo(value) }, "The page moves. Follow it.") : badge("Saved", "good"));
    setTimeout(() => told.querySelector(".good")?.remove(), 3000);
  }
  /** One at a time, and of those that wait only the newest. The control is left alone until all are through. */
  async function change(value) {
    wanted = [value];
    typing = false;
    if (saving) return;
    saving = true;
    while (wanted.length) {
      await save(wanted.pop()).catch((refusal) => fill(told, h("span", { class: "error" }, explained(refusal.message))));
      if (!wanted.length) await refresh();
    }
    saving = false;
    input.ariaInvalid = told.querySelector(".error") && "true";
    typing ||= Boolean(input.ariaInvalid) && input.matches("input:not([role])"); // a refused text stays, to be mended
    update(same);
  }
  const input = control(first, {
    id,
    "aria-describedby": about,
    oninput: () => (typing = part === "value"),
    onchange: () => change(input[part]),
  });
  const title = titled(first.name);
  const reset = button("Reset", () => (input.focus(), change(first.default)), {
    class: "plain",
    "aria-label": `Reset ${title}`,
  });
  const element = h(
    "li",
    { class: `setting ${part}` },
    h(
      "div",
      {},
      h("label", { for: id }, title),
      h("div", { id: about }, h("p", {}, explained(first.description)), hint(h("code", {}, first.name), range)),
      told,
    ),
    h("div", { class: "row" }, reset, input),
  );

  function update(settings) {
    same = settings;
    const differ = same.some(({ value }) => value !== same[0].value);
    if (!typing && !saving) input[part] = part === "checked" ? same.some(({ value }) => value) : same[0].value;
    reset.hidden = first.default === null || part === "checked" || same.every(({ value }) => value === first.default);
    const where =
      same.length > 1 && listed(same.map(({ node, value }) => (differ ? `${node} (${worded(value)})` : node)));
    const facts = [first.limits && first.allowed, first.default !== null && `default ${worded(first.default)}`, where];
    fill(
      range,
      facts.filter(Boolean).map((fact) => ` · ${fact}`),
    );
  }
  return { element, update };
}

const list = (wanted) => (signal) => {
  const lines = new Map();
  const place = h("div", { class: "stack" }, hint("Loading…"));
  const filter = h("input", {
    type: "search",
    "aria-label": "Find a setting",
    placeholder: "Find a setting",
    oninput: () => draw(known),
  });
  let known = [];

  function draw(settings) {
    known = settings;
    const words = filter.value.trim().toLowerCase().replaceAll("_", " ");
    const matches = ({ name, description }) =>
      `${name} ${description}`.toLowerCase().replaceAll("_", " ").includes(words);
    const shared = Map.groupBy(settings.filter(words ? matches : wanted), ({ name, description }) => name + description);
    const groups = Map.groupBy(shared, ([, same]) =>
      same.length === 1 ? same[0].node : same[0].name === "allow_camera" ? "kinect" : "",
    );
    function shown([key, same]) {
      if (!lines.has(key)) lines.set(key, line(same[0], refresh));
      lines.get(key).update(same);
      return lines.get(key).element;
    }
    const order = [...new Set([...Object.keys(GROUPS), ...groups.keys()])].filter((node) => groups.has(node));
    const cards = order.map((node) => [node, groups.get(node).map(shown)]);
    // Moving an input would end the typing in it, so the cards are made again only if their lines differ.
    const outline = JSON.stringify(order.map((node) => [node, groups.get(node).map(([key]) => key)]));
    if (outline === place.outline) return;
    place.outline = outline;
    fill(
      place,
      cards.map(([node, items]) => card(GROUPS[node] ?? titled(node), h("ul", { class: "rows" }, items))),
      !cards.length && hint("No running node has such a setting."),
    );
  }
  const refresh = follow({
    load: async () => (await call("GET", "settings")).settings,
    draw,
    fail: (refusal) => known.length || fill(place, h("p", { class: "notice" }, refusal.message)),
    signal,
    events: "settings",
  });
  return [h("div", { class: "row between" }, hint("A change is saved, and in force at once."), filter), place];
};

function health(signal) {
  const rows = h("ul", { class: "rows" });
  const node = ([name, { state: condition, troubles, restarts }]) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, name),
        restarts > 0 && hint(`It was restarted ${restarts > 1 ? `${restarts} times` : "once"}.`),
        Object.values(troubles).map((text) => hint(explained(text))),
      ),
      badge(condition, STATES[condition]),
    );
  const draw = () =>
    fill(rows, Object.entries(state.online ? state.nodes : { page: { state: "down", troubles: {} } }).map(node));
  on("health offline", draw, signal);
  draw();
  return card("Nodes", rows);
}

export const permissions = list(isPermission);

const SECTIONS = {
  all: ["Settings", list((setting) => !isPermission(setting))],
  permissions: ["Permissions", permissions],
  models: ["Models", (signal) => card("", models(signal))],
  tools: ["Tools", tools],
  voices: ["Voices", voices],
  phone: ["Phone", phone],
  health: ["Health", health],
};

export const settings = (visit) => [heading("Settings"), sections("settings", SECTIONS, visit)];
