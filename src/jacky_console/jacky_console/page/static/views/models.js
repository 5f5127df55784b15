// Choosing the language model, and downloading what Jacky lacks.

import { call, changeSetting } from "../api.js";
import { h } from "../dom.js";
import { explained } from "../explained.js";
import { badge, button, hint, panel } from "../widgets.js";

const size = (bytes) => (bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

export function models(signal) {
  const act = (verb, name) => async () => (await call("POST", `models/${verb}`, { name }), element.refresh());
  const use = (name) => async () => (await changeSetting("cortex", "model", name), element.refresh());

  function line({ name, purpose, licence, state, size: whole, arrived, fault, gigabytes, fits, tested }, isInUse) {
    const named = (label, work) => button(label, work, { "aria-label": `${label} ${name}`, "data-key": name });
    const facts = [whole && size(whole), gigabytes && `needs ${gigabytes} GB of memory`, `licence ${licence}`, !tested && "untried"];
    const progress = [
      h("progress", { max: whole || 1, value: whole > 0 && arrived < whole && arrived, "aria-label": `Download of ${name}` }),
      hint(whole && arrived >= whole ? "Checking and preparing it…" : `${size(arrived)} have arrived.`),
    ];
    const control = {
      present: isInUse ? badge("in use", "good") : named("Use", use(name)),
      fetching: named("Pause", act("pause", name)),
      absent: named(arrived ? "Resume" : "Download", act("fetch", name)),
    };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("strong", {}, name),
        hint(purpose),
        hint(facts.filter(Boolean).join(" · ")),
        state === "fetching" && progress,
        fault && state === "absent" && h("p", { class: "error" }, explained(fault)),
      ),
      fits === "no" && state === "absent" ? badge("too large") : control[state],
    );
  }
  function draw({ choices, needed }) {
    const missing = needed.filter(({ state }) => state !== "present");
    const isIn = (all, { name }) => all.some((other) => other.name === name);
    return [
      missing.length > 0 && [h("h3", {}, "Jacky needs these"), h("ul", { class: "rows" }, missing.map((each) => line(each)))],
      h("h3", {}, "Language models"),
      hint("A larger one understands more, and takes longer to answer."),
      h("ul", { class: "rows" }, choices.filter((each) => !isIn(missing, each)).map((each) => line(each, isIn(needed, each)))),
    ];
  }
  const element = panel({ load: () => call("GET", "models"), draw, signal, events: "settings", seconds: 1 });
  return element;
}
