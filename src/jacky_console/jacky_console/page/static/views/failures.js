import { call } from "../api.js";
import { h } from "../dom.js";
import {
  badge,
  button,
  card,
  confirm,
  empty,
  figures,
  heading,
  hint,
  iconButton,
  panel,
  row,
  toast,
} from "../widgets.js";
import { count, moment, titled } from "../words.js";
import { dialogue } from "./exchange.js";

const SCORES = {
  false_claims_spoken: "False claims spoken",
  true_claims_held: "True claims held",
  leaked_markup: "Leaked markup",
};
const STATUSES = { passed: "good", failed: "bad", error: "bad", unscored: "" };

const turns = (all) => h("div", { class: "exchange" }, all.map(dialogue));

function score({ running, error, result }, path) {
  if (running) return hint("Replaying on the simulated PC…");
  if (error) return h("p", { class: "notice bad" }, error);
  const [attempt] = result.attempts;
  const again = attempt.replies.map((reply) => ({
    ...reply,
    calls: reply.receipts,
    held: reply.held.map((text) => ({ text })),
  }));
  return [
    h("h3", {}, "Replayed now ", badge(result.status, STATUSES[result.status])),
    turns(again),
    result.problems.map((problem) => h("p", { class: "notice bad" }, titled(problem))),
    figures([
      ...Object.entries(SCORES).map(([name, label]) => [label, attempt[name].length]),
      ["Seconds", result.seconds.toFixed(1)],
    ]),
    result.status === "unscored" &&
      hint(
        "It broke no rule, but a bag cannot pass until you say what should have happened: ",
        h("code", {}, `jacky task ${path} --out task.yaml`),
      ),
  ];
}

export function failures({ signal }) {
  const route = (name) => `bags/${encodeURIComponent(name)}`;
  const erase = (name) => async () => {
    if (!(await confirm({ title: "Delete this bag?", content: "It cannot be brought back.", yes: "Delete" }))) return;
    await call("DELETE", route(name));
    toast("Deleted.");
  };
  function bag({ name, path, time, reason, note, turns: recorded, error, replay }) {
    const start = () => call("POST", `${route(name)}/replay`);
    return h(
      "section",
      { class: "card bag" },
      h(
        "div",
        { class: "row between" },
        h("div", {}, h("h2", {}, error ? name : titled(reason)), time && hint(moment(time))),
        row(
          !error &&
            button(replay?.running ? "Replaying…" : "Replay", start, {
              "data-key": `replay ${name}`,
              "aria-busy": replay?.running && "true",
            }),
          iconButton("erase", "Delete this bag", erase(name), { "data-key": `delete ${name}` }),
        ),
      ),
      error ? h("p", { class: "notice bad" }, error) : [note && h("p", {}, h("q", {}, note)), turns(recorded)],
      replay && h("div", { class: "stack score", role: "status" }, score(replay, path)),
    );
  }
  function draw({ bags, count: all }) {
    const permissions = h("a", { href: "#settings/permissions" }, "Permissions");
    if (!all)
      return card(
        "",
        empty(
          "failures",
          "No failures recorded",
          "Choose “This went wrong” under a reply, or let Jacky record by itself under ",
          permissions,
          ".",
        ),
      );
    return [bags.map(bag), all > bags.length && hint(`These are the newest ${bags.length} of ${count(all, "bag")}.`)];
  }
  return [heading("Failures"), panel({ load: () => call("GET", "bags"), draw, signal, events: "bags", seconds: 10 })];
}
