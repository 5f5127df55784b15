import { call } from "../api.js";
import { h } from "../dom.js";
import { explained } from "../explained.js";
import { action, badge, button, card, confirm, empty, field, heading, hint, iconButton, panel, row, toast } from "../widgets.js";
import { count, moment, titled } from "../words.js";
import { dialogue } from "./exchange.js";

const REASONS = {
  flagged: "You flagged it",
  "claim held": "A claim was held back",
  "tool failed": "A tool failed",
  "user complained": "You said that it went wrong",
};

const turns = (all) => h("div", { class: "exchange" }, all.map(dialogue));
const side = (title, ...content) => h("div", { class: "stack" }, h("h3", {}, title), content);

function verdict({ status }, is_same) {
  if (status === "passed") return ["good", "Fixed: it now does what you meant."];
  if (status === "error") return ["bad", "It could not be replayed."];
  if (is_same) return ["bad", "The same again: it does just what it did then."];
  return status === "failed" ? ["bad", "It goes differently now, and is still wrong."] : ["", "It goes differently now. Is that right?"];
}

function now({ running, error, result }) {
  if (running) return hint("Replaying on the simulated PC…");
  if (error) return h("p", { class: "notice bad" }, explained(error));
  const asTurn = (reply) => ({ ...reply, calls: reply.receipts, held: reply.held.map((text) => ({ text })) });
  return turns(result.attempts[0].replies.map(asTurn));
}

function outcome(result, is_same) {
  const [kind, words] = verdict(result, is_same);
  return h(
    "div",
    { class: "stack score", role: "status" },
    h("p", { class: `notice ${kind}` }, words),
    result.problems.map((problem) => hint(titled(problem))),
  );
}

export function failures({ signal }) {
  const route = (name) => `bags/${encodeURIComponent(name)}`;
  const forms = new Map(); // made once, so that an update does not disturb typing

  function meaning(name, meant) {
    if (!forms.has(name)) {
      const words = h("input", { required: true, maxlength: 4000, autocomplete: "off", placeholder: "Pause the music" });
      words.value = meant ?? "";
      async function save() {
        toast((await call("POST", `${route(name)}/meant`, { meant: words.value })).lesson);
        await call("POST", `${route(name)}/replay`);
      }
      const label = field("What should Jacky have done?", words);
      forms.set(name, h("form", { class: "row bottom", onsubmit: action(save) }, label, h("button", {}, "Teach and replay")));
    }
    return forms.get(name);
  }
  const erase = (name) => async () => {
    const content = "It cannot be brought back. What Jacky has learned from it stays, under Learning.";
    if (!(await confirm({ title: "Delete this failure?", content, yes: "Delete" }))) return;
    await call("DELETE", route(name));
    toast("Deleted.");
  };
  function bag({ name, time, reason, note, before, turns: recorded, error, replay, meant, is_same }) {
    const result = !replay?.running && !replay?.error && replay?.result;
    const start = button(replay?.running ? "Replaying…" : "Replay", () => call("POST", `${route(name)}/replay`), {
      "data-key": `replay ${name}`,
      "aria-busy": replay?.running && "true",
    });
    const title = h("h2", {}, error ? name : (REASONS[reason] ?? titled(reason)), " ", result?.status === "passed" && badge("fixed", "good"));
    return h(
      "section",
      { class: "card bag" },
      h(
        "div",
        { class: "row between" },
        h("div", {}, title, time && hint(moment(time))),
        row(!error && start, iconButton("erase", "Delete this failure", erase(name), { "data-key": `delete ${name}` })),
      ),
      error
        ? h("p", { class: "notice bad" }, error)
        : [
            note && h("p", {}, h("q", {}, note)),
            before && h("div", { class: "before" }, side("The turn before", turns([before]))),
            h("div", { class: "sides" }, side("Then", turns(recorded)), replay && side("Now", now(replay))),
            result && outcome(result, is_same),
            meaning(name, meant),
          ],
    );
  }
  function draw({ bags, count: all }) {
    const how = ["Choose “This went wrong” under a reply, or let Jacky record by itself under "];
    const permissions = h("a", { href: "#settings/permissions" }, "Permissions");
    if (!all) return card("", empty("failures", "No failures recorded", how, permissions, "."));
    return [bags.map(bag), all > bags.length && hint(`These are the newest ${bags.length} of ${count(all, "failure")}.`)];
  }
  return [heading("Failures"), panel({ load: () => call("GET", "bags"), draw, signal, events: "bags", seconds: 10 })];
}
