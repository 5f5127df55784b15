// Timers, the agenda and lists.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { follow } from "../live.js";
import { action, badge, button, card, confirm, field, heading, hint, iconButton, toast } from "../widgets.js";
import { count, day as date, moment, titled } from "../words.js";

const SETTERS = { reminder: ["set_reminder", "text"], event: ["add_event", "title"], alarm: ["set_alarm", "label"] };

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");
const length = (seconds) =>
  `${seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : ""}${twoDigits((seconds % 3600) / 60)}:${twoDigits(seconds % 60)}`;
const input = (attributes) => h("input", { autocomplete: "off", ...attributes });
const rows = (items, otherwise) => (items.length ? h("ul", { class: "rows" }, items) : hint(otherwise));

export function day({ signal }) {
  /** A tool that asks first is answered in a dialog. */
  async function perform(tool, given, confirmed = false) {
    const { outcome, summary } = await call("POST", "day", { tool, arguments: given, confirmed });
    if (outcome === "unconfirmed" && !confirmed)
      return (await confirm({ title: "Are you sure?", content: summary, yes: "Yes" })) && perform(tool, given, true);
    if (outcome !== "succeeded") throw new Error(summary);
    toast(summary);
    await refresh();
  }
  function form(label, fields, work) {
    const submit = action(async () => (await work(), element.reset()));
    const element = h("form", { class: "row bottom", onsubmit: submit }, fields, h("button", {}, label));
    return element;
  }

  function timer({ label, seconds, left, paused }) {
    const which = { label: label || `${seconds} seconds` };
    const name = titled(label || `timer of ${length(seconds)}`);
    const verb = paused ? "resume" : "pause";
    return h(
      "li",
      {},
      h("div", {}, h("strong", { class: "countdown" }, length(left)), hint(name)),
      button(titled(verb), () => perform("change_timer", { action: verb, ...which }), { "data-key": name }),
      iconButton("erase", `Cancel: ${name}`, () => perform("cancel_timer", which)),
    );
  }
  function entry({ kind, at, title, repeat }) {
    const [days, clock] = at.split("T");
    const which = { about: title, kind, ...(!repeat && { days }), ...(clock && { clock }) };
    const when = clock ? moment(at) : date(`${days}T12:00`);
    return h(
      "li",
      {},
      h("div", {}, h("p", {}, title || titled(kind)), hint(badge(kind), when, repeat && " · repeats")),
      iconButton("erase", `Cancel: ${title || kind}, ${when}`, () => perform("cancel_entry", which)),
    );
  }
  function list({ title, text }) {
    const item = (line) =>
      h("li", {}, h("p", {}, line), iconButton("succeeded", `Cross off ${line}`, () => perform("remove_items", { items: line, title })));
    const erase = iconButton("erase", `Delete the list ${title}`, () => perform("delete_note", { title }));
    return [h("div", { class: "row between" }, h("h3", {}, titled(title)), erase), rows(text.split("\n").filter(Boolean).map(item), "Empty.")];
  }

  const [minutes, label] = [input({ type: "number", min: 0.1, step: "any", required: true }), input()];
  const [what, at] = [input(), input({ type: "datetime-local", required: true })];
  const kind = h("select", {}, Object.keys(SETTERS).map((name) => h("option", { value: name }, titled(name))));
  const [text, title] = [input({ required: true }), input({ required: true, value: "shopping" })];
  const parts = [
    {
      name: "Timers",
      tool: "set_timer",
      draw: ({ timers }) => rows(timers.map(timer), "No timer is running."),
      form: form("Start", [field("Minutes", minutes), field("Name (optional)", label)], () =>
        perform("set_timer", { seconds: Math.round(60 * minutes.value), label: label.value }),
      ),
    },
    {
      name: "The next two weeks",
      tool: "read_agenda",
      draw: ({ agenda }) => rows(agenda.map(entry), "Nothing is planned."),
      form: form("Add", [field("What", what), field("When", at), field("As", kind)], () =>
        perform(SETTERS[kind.value][0], { at: at.value, [SETTERS[kind.value][1]]: what.value }),
      ),
    },
    {
      name: "Lists and notes",
      tool: "read_note",
      draw: ({ lists, more_lists }) => [
        lists.length ? lists.map(list) : hint("There is no list yet."),
        more_lists > 0 && hint(`Ask Jacky for the other ${count(more_lists, "list")}.`),
      ],
      form: form("Put it on", [field("Item", text), field("List", title)], () =>
        perform("write_note", { title: title.value, text: text.value }),
      ),
    },
  ].map((part) => ({ ...part, place: h("div", { class: "stack" }, hint("Loading…")) }));

  const forbidden = () => hint("This is switched off under ", h("a", { href: "#settings/permissions" }, "Permissions"), ".");
  const refresh = follow({
    load: async () => ({ ...(await call("GET", "day")), time: null }),
    draw(found) {
      for (const { tool, draw, form, place } of parts) {
        form.hidden = found.without.includes(tool);
        fill(place, form.hidden ? forbidden() : draw(found));
      }
    },
    fail: (refusal) => parts.forEach(({ place }) => fill(place, h("p", { class: "notice" }, refusal.message))),
    signal,
    seconds: 1,
  });
  return [heading("Day"), parts.map(({ name, place, form }) => card(name, place, form))];
}
