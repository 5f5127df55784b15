// One request and what came of it, as Talk and Failures show it.

import { h, svg } from "../dom.js";
import { icon } from "../icons.js";
import { count, titled } from "../words.js";

const OUTCOMES = { succeeded: "done", failed: "failed", unknown: "no answer", unconfirmed: "waits for your yes", running: "under way" };
const MARKS = {
  start: "Turn began",
  recall: "Memories recalled",
  plan: "Request understood",
  guard: "Guard's first verdict",
  first_audio: "First sound",
};

const speaker = (name) => h("span", { class: "unseen" }, `${name}: `);

function toolCall({ tool, arguments: given, outcome, summary }) {
  const values = Object.entries(given ?? {}).filter(([, value]) => value !== "" && typeof value !== "object");
  return h(
    "p",
    { class: `call ${outcome}` },
    icon(outcome in OUTCOMES ? outcome : "unknown"),
    h("code", {}, `${tool}(${values.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join(", ")})`),
    h("span", { title: summary }, OUTCOMES[outcome] ?? outcome),
  );
}

const heldSentence = ({ text, reason }) =>
  h(
    "div",
    { class: "held" },
    icon("held"),
    h(
      "p",
      {},
      h("strong", {}, "Held, not said: "),
      h("s", {}, text),
      reason && h("span", { class: "reason" }, titled(reason)),
    ),
  );

export const dialogue = ({ request, held, calls, said }) => [
  request && h("p", { class: "request" }, speaker("You"), request),
  held.map(heldSentence),
  calls.map(toolCall),
  said && h("p", { class: "said" }, speaker("Jacky"), said),
];

function timeline(marks) {
  const end = Math.max(...Object.values(marks), 0.001);
  let before = 0;
  const step = ([name, seconds]) => {
    const span = {
      x: `${(97 * before) / end}%`,
      width: `${3 + (97 * (seconds - before)) / end}%`,
      height: "100%",
      rx: 3,
    };
    before = seconds;
    return h(
      "li",
      {},
      h("span", {}, MARKS[name] ?? titled(name)),
      svg("svg", { "aria-hidden": "true" }, svg("rect", span)),
      h("span", {}, `${seconds.toFixed(2)} s`),
    );
  };
  return h("ol", { class: "timeline" }, Object.entries(marks).map(step));
}

const reveal = ({ currentTarget: { parentNode } }) =>
  requestAnimationFrame(() => parentNode.scrollIntoView({ block: "nearest" }));

const READ_AS = {
  talk: "as talk, which needs no tool",
  abilities: "as a question about what it can do",
  cannot: "as a wish that it cannot serve",
};
const DECIDERS = {
  encoder: "That is how such words are mostly meant",
  model: "The language model helped to decide",
  veto: "The words deny or only mention it, so it changed nothing",
  answer: "It was your answer to its question",
  correction: "You corrected it",
  lesson: "It has learned these words from you",
};
const SOURCES = {
  said: "as you said",
  implied: "which it inferred",
  "earlier call": "from what it did before",
  "last reply": "from its last reply",
  lesson: "as learned",
};

function why({ words, kind, tool, arguments: given, sources, says, decided_by, confidence }) {
  const values = Object.entries(given)
    .filter(([, value]) => typeof value !== "object" && value !== words)
    .map(([name, value]) => ` ${titled(name)}: ${value}, ${SOURCES[sources[name]] ?? "to take something back"}.`);
  const sure = ["encoder", "model"].includes(decided_by) ? ` (${Math.round(100 * confidence)}% sure)` : "";
  const reading = READ_AS[kind] ?? `as a wish to ${tool.replaceAll("_", " ") || "stop"}`;
  return [`Jacky read “${words}” ${reading}. ${DECIDERS[decided_by]}${sure}.`, values, says && ` So it said: “${says}”`];
}

export function details({ plan, calls, memories, facts, timeline: marks }) {
  const part = (title, items) =>
    items.length > 0 && [
      h("h2", {}, title),
      h(
        "ul",
        {},
        items.map((item) => h("li", {}, item)),
      ),
    ];
  return h(
    "details",
    { class: "inside", "data-key": "details" },
    h(
      "summary",
      { "data-key": "summary", onclick: reveal },
      "Details",
      memories.length > 0 && ` · ${count(memories.length, "memory", "memories")}`,
    ),
    h(
      "div",
      {},
      part("Why", plan.map(why)),
      part(
        "Receipts",
        calls.map(({ tool, summary }) => `${tool}: ${summary}`),
      ),
      part("Recalled for this turn", memories),
      part(
        "Facts in the prompt",
        facts
          .split("\n")
          .filter(Boolean)
          .map((line) => line.replace(/^- /, "")),
      ),
      h("h2", {}, "Timeline"),
      timeline(marks),
    ),
  );
}
