// The people and things that Jacky knows, as entries and as a picture of their links.

import { curate } from "../api.js";
import { h, svg } from "../dom.js";
import { editor } from "../editor.js";
import { forgetById } from "../forgetting.js";
import { action, badge, button, card, changes, empty, field, hint, panel, row, toast } from "../widgets.js";
import { count, moment, person } from "../words.js";
import { arranged } from "./layout.js";

const PICTURED = 40;

/** It is kept out of the address, which the browser's history would remember. */
let chosen = "user";

async function outline() {
  const { facts, links } = await curate("list");
  const names = [...new Set(["user", ...facts.map(({ subject }) => subject), ...links.flat()])];
  if (!names.includes(chosen)) chosen = "user";
  return { names, links };
}

const evidence = ({ text, category, quote, time }) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", {}, text, " ", category && badge(category)),
      hint(quote && [h("q", {}, quote), " · "], moment(time)),
    ),
  );

/** The forms of one entry. They are made once, so that a background update does not disturb typing. */
function forms(name, refresh) {
  const text = editor({
    key: `entry ${name}`,
    label: `Facts about ${person(name)}`,
    help: "One fact a line. A line that you delete is forgotten.",
    erases: async (text, base) => (await curate("preview", { name, text, base })).erases,
    load: async () => (await curate("show", { name })).text,
    save: async (text, base) => (await curate("edit", { name, text, base }), refresh(), "Saved."),
  });
  const [summary, triggers] = [0, 1].map(() => h("input", { autocomplete: "off", spellcheck: "false" }));
  const edited = (input) => input.value !== input.defaultValue;
  async function describe() {
    const words = triggers.value
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean);
    await curate("edit", {
      name,
      ...(edited(summary) && { summary: summary.value }),
      ...(edited(triggers) && { triggers: words }),
    });
    await refresh();
    about.reset();
    toast("Saved.");
  }
  const about = h(
    "form",
    { class: "stack", onsubmit: action(describe) },
    field("Summary (empty: made from the facts)", summary),
    field("Other words that call it up, with commas", triggers),
    row(h("button", {}, "Save summary and words")),
  );
  const element = h("details", { class: "card" }, h("summary", {}, "Edit"), h("div", { class: "stack" }, text, about));
  function show(entry) {
    text.show(entry.text);
    summary.defaultValue = entry.summary; // an input that was typed in keeps its value
    triggers.defaultValue = entry.triggers.slice(1).join(", ");
  }
  return { name, element, show };
}

export function wiki(signal) {
  let editing;
  const open = (name) => () => ((chosen = name), element.refresh());
  const restore = (name, revision) => async () => {
    await curate("restore", { name, revision });
    toast(`Revision ${revision} is back.`);
    await element.refresh();
  };
  const forget =
    ({ id, name }) =>
    () =>
      forgetById(id, `Forget ${name}?`);

  function draw({ names, entry }) {
    const { name, summary, facts, links, revisions } = entry;
    if (editing?.name !== name) editing = forms(name, element.refresh);
    editing.show(entry);
    const revision = ({ number, time, summary, facts }, place, all) =>
      h(
        "li",
        {},
        h(
          "div",
          {},
          changes([all[place + 1]?.summary, all[place + 1]?.facts].flat(), [summary, ...facts]),
          hint(`${number} · ${moment(time)}`),
        ),
        place
          ? button("Restore", restore(name, number), { "aria-label": `Restore revision ${number}` })
          : badge("current"),
      );
    const entryButton = (other) =>
      button(person(other), open(other), { class: "plain", "aria-current": other === name && "true" });
    return h(
      "div",
      { class: "wiki" },
      h("nav", { "aria-label": "Entries" }, names.map(entryButton)),
      h(
        "div",
        { class: "stack" },
        card(
          person(name),
          summary && h("p", {}, summary),
          links.length > 0 &&
            row(
              hint("Linked to"),
              links.map((other) => button(person(other), open(other), { class: "chip" })),
            ),
          facts.length
            ? [h("h3", {}, "Facts, and the words that they came from"), h("ul", { class: "rows" }, facts.map(evidence))]
            : hint("No facts yet."),
        ),
        editing.element,
        revisions.length > 0 && card("Revisions", h("ul", { class: "rows" }, revisions.toReversed().map(revision))),
        name !== "user" && row(button(`Forget ${name}`, forget(entry), { class: "danger" })),
      ),
    );
  }
  const load = async () => ({ names: (await outline()).names, entry: await curate("show", { name: chosen }) });
  const element = panel({ load, draw, signal, seconds: 4 });
  return element;
}

function picture(names, links, width) {
  const height = Math.min(620, 240 + names.length * 16);
  const places = arranged(names, links, width - 110, height - 80);
  const at = (name) => [places.get(name).x + 55, places.get(name).y + 30];
  function node(name) {
    const [x, y] = at(name);
    const others = links
      .filter((link) => link.includes(name))
      .map((link) => person(link.find((end) => end !== name) ?? name));
    const label = person(name);
    return svg(
      "a",
      {
        href: "#memory/wiki",
        class: name === "user" && "you",
        "aria-label": `${label}, linked to ${others.join(", ") || "nothing"}`,
        onclick: () => (chosen = name),
      },
      svg("rect", { x: x - 24, y: y - 18, width: 48, height: 56, fill: "transparent" }), // for a finger
      svg("circle", { cx: x, cy: y, r: Math.min(16, 8 + others.length * 1.5) }),
      svg("text", { x, y: y + 32 }, label.length > 14 ? `${label.slice(0, 13)}…` : label),
    );
  }
  const line = ([from, to]) => svg("path", { d: `M${at(from)} L${at(to)}` });
  return svg(
    "svg",
    { class: "links", viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Links between entries" },
    links.map(line),
    names.map(node),
  );
}

export function links(signal) {
  function draw({ names, links, width }) {
    if (names.length < 2)
      return card("", empty("memory", "No links yet", "Tell Jacky about someone, and they appear here."));
    const degrees = Map.groupBy(links.flat(), (name) => name);
    const shown = names
      .toSorted((a, b) => (degrees.get(b)?.length ?? 0) - (degrees.get(a)?.length ?? 0))
      .slice(0, PICTURED);
    const left = names.length - shown.length;
    return card(
      "",
      picture(
        shown,
        links.filter((link) => link.every((name) => shown.includes(name))),
        Math.max(300, width - 40),
      ),
      hint(
        "A line joins two entries that share a fact. Choose one to open it.",
        left > 0 && ` ${count(left, "entry", "entries")} with fewer links are left out.`,
      ),
    );
  }
  const load = async () => ({ ...(await outline()), width: element.clientWidth });
  const element = panel({ load, draw, signal, seconds: 5 });
  matchMedia("(width < 46rem)").addEventListener("change", element.refresh, { signal });
  return element;
}
