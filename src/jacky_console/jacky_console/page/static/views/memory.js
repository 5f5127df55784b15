import { call, changeSetting, curate } from "../api.js";
import { fill, h } from "../dom.js";
import { editor } from "../editor.js";
import { forgetById } from "../forgetting.js";
import { follow, on, state } from "../live.js";
import {
  action,
  badge,
  button,
  card,
  changes,
  confirm,
  heading,
  hint,
  iconButton,
  panel,
  row,
  sections,
  toast,
} from "../widgets.js";
import { count, moment, person } from "../words.js";
import { files, robots } from "./memory-access.js";
import { links, wiki } from "./memory-wiki.js";

export const GATES = ["allow_knowledge_memory", "knowledge_enabled"];
export const WHAT_IS_KEPT =
  "Turned on, Jacky keeps what you say or type, its replies, and the facts that it finds in your words. " +
  "They stay on this machine, unencrypted, until you erase them here.";

/** It is drawn at once on the next visit, so that the sections below do not jump. */
let lastStatus;

function overview(signal) {
  const turn = (value) => async () => {
    for (const gate of GATES) await changeSetting("memory", gate, value);
    await element.refresh();
  };
  async function extract() {
    const { unextracted, language_model } = await curate("extract");
    const waiting = language_model ? "Extracting." : "Some turns must wait for the language model.";
    toast(unextracted ? waiting : "Nothing waits for extraction.");
    await element.refresh();
  }
  async function forgetAll() {
    const content =
      "Every turn, fact and entry is erased for good, with the chat and all that was learned or recorded from them.";
    if (!(await confirm({ title: "Forget everything?", content, yes: "Forget everything" }))) return;
    await call("POST", "forget", { all: true });
    toast("Everything is forgotten.");
    await element.refresh();
  }
  const forget = button("Forget all", forgetAll, { class: "danger" });

  function draw({ enabled, turns, facts, entries, unextracted, trouble }) {
    const held = [
      count(facts, "fact"),
      count(entries, "entry", "entries"),
      count(turns, "turn"),
      unextracted && `${unextracted} to extract`,
    ];
    const gate = button(enabled ? "Turn off" : "Turn on", turn(!enabled), {
      class: !enabled && "solid",
      "data-key": "gate",
    });
    return h(
      "section",
      { class: "card overview" },
      h(
        "div",
        {},
        h("h2", {}, `Long-term memory is ${enabled ? "on" : "off"}`),
        (enabled || turns + facts > 0) && hint(held.filter(Boolean).join(" · ")),
        !enabled &&
          hint(state.owner ? WHAT_IS_KEPT : "Nothing is stored or recalled. Only Jacky's owner can turn it on."),
        trouble && h("p", { class: "notice" }, trouble),
      ),
      row(state.owner && gate, enabled && button("Extract now", extract), forget),
    );
  }
  // A store that cannot be read can still be erased.
  const load = async () => (lastStatus = await curate("status"));
  const element = panel({ load, draw, beside: forget, signal, events: "settings", seconds: 2 });
  if (lastStatus) fill(element, draw(lastStatus));
  return element;
}

function facts(signal) {
  const load = async () => (await curate("show")).text;
  const text = editor({
    key: "entry user",
    label: "Facts about you",
    help: "One fact a line, with an optional [category] in front. A line that you delete is forgotten.",
    placeholder: "Nothing yet. For example: [work] I am a nurse.",
    erases: async (text, base) => (await curate("preview", { text, base })).erases,
    load,
    async save(text, base) {
      const { added, forgotten } = await curate("edit", { text, base });
      return `Saved: ${added} added, ${forgotten} forgotten.`;
    },
  });
  const place = card("", hint("Loading…"));
  const title = h("h2", {}, "What Jacky knows about you");
  follow({
    load,
    draw: (stored) => (text.show(stored), text.isConnected || fill(place, title, text)),
    fail: () => fill(place, title, hint("The facts cannot be read now. An edit that you began is kept.")),
    signal,
    seconds: 2,
  });
  return place;
}

function search(signal) {
  const query = h("input", {
    type: "search",
    "aria-label": "Search memory",
    placeholder: "A question, or a few words",
    autocomplete: "off",
    spellcheck: "false",
    required: true,
  });
  const kinds = [
    ["", "Facts and turns"],
    ["fact", "Facts"],
    ["turn", "Turns"],
    ["entry", "Entries"],
  ];
  const kind = h(
    "select",
    { "aria-label": "What to search" },
    kinds.map(([value, label]) => h("option", { value }, label)),
  );
  const [summary, results] = [h("p", { class: "hint", role: "status" }), h("ul", { class: "rows" })];

  async function forget({ id, kind }) {
    if (await forgetById(id, `Forget this ${kind}?`)) query.focus();
  }
  const hit = (found) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("p", {}, found.text),
        found.reply && hint(`Jacky: ${found.reply}`),
        hint(
          badge(found.kind),
          found.outdated && badge("since corrected", "warn"),
          [person(found.speaker), found.time && moment(found.time)].filter(Boolean).join(" · "),
        ),
      ),
      iconButton("erase", `Forget this ${found.kind}`, () => forget(found)),
    );
  async function run() {
    const epoch = state.epoch;
    const { hits } = await call("POST", "recall", { query: query.value, kind: kind.value });
    if (epoch !== state.epoch) return;
    fill(summary, hits.length ? `${count(hits.length, "result")}, the best first.` : "Nothing found.");
    fill(results, hits.map(hit));
  }
  on("forgotten", () => (fill(results), fill(summary), (query.value = "")), signal);
  return card(
    "",
    h(
      "form",
      { class: "row search", role: "search", onsubmit: action(run) },
      query,
      kind,
      h("button", { class: "solid" }, "Search"),
    ),
    summary,
    results,
  );
}

function self(signal) {
  let text;
  const restore = (revision) => async () => {
    await curate("restore_self", { revision });
    toast(`Revision ${revision} is back.`);
    await element.refresh();
  };
  const revision = ({ number, time, text, author }, place, all) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        changes(all[place + 1]?.text.split("\n") ?? [], text.split("\n")),
        hint(`${number} · ${author === "jacky" ? "Jacky" : "You"} · ${moment(time)}`),
      ),
      place ? button("Restore", restore(number), { "aria-label": `Restore revision ${number}` }) : badge("current"),
    );
  function draw({ text: stored, limit, revisions }) {
    text ??= editor({
      key: "self",
      label: "Self-description",
      help: `Jacky writes this at night, and reads it before every reply. Lines of yours stay as they are. At most ${limit} characters.`,
      placeholder: "Nothing yet.",
      limit,
      load: async () => (await curate("self")).text,
      save: async (text, base) => (await curate("edit_self", { text, base }), element.refresh(), "Saved."),
    });
    text.show(stored);
    return [
      card("How Jacky describes itself", text),
      revisions.length > 0 &&
        card("Revisions", h("ul", { class: "rows" }, revisions.toSorted((a, b) => b.number - a.number).map(revision))),
    ];
  }
  const element = panel({ load: () => curate("self"), draw, signal, seconds: 5 });
  return element;
}

export function memory(visit) {
  const known = {
    facts: ["Facts", facts],
    wiki: ["Wiki", wiki],
    links: ["Links", links],
    search: ["Search", search],
    self: ["Self", self],
    files: ["Files", files],
    ...(state.owner && { robots: ["Robots", robots] }),
  };
  return [heading("Memory"), overview(visit.signal), sections("memory", known, visit)];
}
