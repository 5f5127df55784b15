import { curate } from "../api.js";
import { h, svg } from "../dom.js";
import { badge, button, card, figures, heading, hint, iconButton, panel, row } from "../widgets.js";
import { count, day, moment, titled } from "../words.js";

const JOBS = {
  importance: "Which turns will matter later",
  appraisal: "What is good or bad news for you",
  reaction: "How you will take a reply",
  relevance: "Which memories fit a request",
  interest: "What is worth a remark",
};
const DECISIONS = {
  promoted: ["new version kept", "good"],
  discarded: ["discarded", "bad"],
  kept: ["unchanged", ""],
  waiting: ["waiting", ""],
  failed: ["failed", "bad"],
};
const PLOTTED_NIGHTS = 30;

const percent = (share) => `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
const decided = (decision) => badge(...(DECISIONS[decision] ?? [decision]));

function standing({ lessons, error, baseline_error, used, trust, version, why }) {
  if (used) return `In use. It guesses at least ${percent(trust)} better than a rule of thumb.`;
  if (!lessons) return "Not used yet: it has had nothing to learn from.";
  if (why.startsWith("Rolled back") && !version) return "You have switched it off.";
  if (error == null) return "Not used yet: it needs more days of talk before it can be tested.";
  return error < baseline_error
    ? "Not used yet: it is a little better than a rule of thumb, but that may be luck."
    : "Not used: so far it guesses no better than a rule of thumb.";
}

/** One head's trust by night. */
function plot(name, nights) {
  const points = nights
    .slice(-PLOTTED_NIGHTS)
    .flatMap(({ time, heads }) => heads.filter((head) => head.name === name).map((head) => ({ ...head, time })));
  if (!points.length) return hint("No night yet.");
  const [left, right, top, bottom] = [42, 310, 10, 100];
  const x = (n) => (points.length > 1 ? left + 8 + (n * (right - left - 8)) / (points.length - 1) : (left + right) / 2);
  const ceiling = [0.1, 0.2, 0.5].find((level) => points.every(({ trust }) => trust <= level)) ?? 1;
  const y = (trust) => bottom - (trust / ceiling) * (bottom - top);
  const told = ({ time, trust, decision }) =>
    `${day(time)}: ${percent(trust)}, ${DECISIONS[decision]?.[0] ?? decision}`;
  return svg(
    "svg",
    {
      class: "plot",
      viewBox: "0 0 320 124",
      role: "img",
      "aria-label": `Trust by night. ${points.slice(-7).map(told).join("; ")}.`,
    },
    [0, ceiling / 2, ceiling].map((level) => [
      svg("path", { class: "grid", d: `M${left} ${y(level)}H${right + 6}` }),
      svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, percent(level)),
    ]),
    svg("polyline", { points: points.map(({ trust }, n) => `${x(n)},${y(trust)}`).join(" ") }),
    points.map((point, n) =>
      svg("circle", { class: point.decision, cx: x(n), cy: y(point.trust), r: 3.5 }, svg("title", {}, told(point))),
    ),
    svg("text", { x: x(0), y: 120, "text-anchor": points.length > 1 ? "start" : "middle" }, day(points[0].time)),
    points.length > 1 && svg("text", { x: right + 6, y: 120, "text-anchor": "end" }, day(points.at(-1).time)),
  );
}

function night({ time, heads }, place) {
  const outcome = ({ name, decision, trust, reason }) =>
    h(
      "li",
      {},
      h("div", {}, h("strong", {}, titled(name)), hint(`${reason} Trust ${percent(trust)}.`)),
      decided(decision),
    );
  const tally = Object.entries(Object.groupBy(heads, ({ decision }) => decision)).map(
    ([decision, { length }]) => `${length} ${DECISIONS[decision]?.[0] ?? decision}`,
  );
  return h(
    "details",
    { open: !place, "data-key": time },
    h("summary", { "data-key": `summary ${time}` }, moment(time), " ", h("span", { class: "hint" }, tally.join(" · "))),
    h("ul", { class: "rows" }, heads.map(outcome)),
  );
}

export function learning({ signal }) {
  const learn = async () => (await curate("learn"), element.refresh());
  /** A button for each other version that is kept. Version 0 is none. */
  const otherVersions = (name, current, versions) =>
    [...versions, 0]
      .filter((version) => version !== current)
      .map((version) => {
        const label = version ? `Use version ${version}` : "Switch off";
        const use = async () => (await curate("rollback", { head: name, version }), element.refresh());
        return button(label, use, { class: "chip", "aria-label": `${titled(name)}: ${label}` });
      });
  function head(
    { name, lessons, sources, held_out, baseline, baseline_error, error, trust, used, why, version, versions },
    nights,
  ) {
    const errors =
      error == null
        ? []
        : [
            ["Its error", error.toFixed(3)],
            [`Error of ${baseline}`, baseline_error?.toFixed(3) ?? "–"],
          ];
    return h(
      "section",
      { class: "card head" },
      h(
        "div",
        { class: "row between" },
        h("h2", {}, titled(name)),
        badge(used ? `trust ${percent(trust)}` : "not in use", used ? "good" : ""),
      ),
      hint(JOBS[name]),
      plot(name, nights),
      h("p", {}, standing({ lessons, error, baseline_error, used, trust, version, why })),
      h(
        "details",
        { "data-key": name },
        h(
          "summary",
          { "data-key": `summary ${name}` },
          count(lessons, "lesson"),
          version ? ` · version ${version}` : "",
        ),
        h(
          "div",
          { class: "stack" },
          hint(why),
          figures([
            ...Object.entries(sources).map(([source, number]) => [titled(source), number]),
            ["Held out", held_out],
            ...errors,
          ]),
          versions.length > 0 && row(otherVersions(name, version, versions)),
        ),
      ),
    );
  }
  function wording({ id, words, means, state, in_force }) {
    const remove = async () => (await curate("unlearn", { id }), element.refresh());
    return h(
      "li",
      {},
      h("div", {}, h("p", {}, h("q", {}, words), ` means: ${means}`), badge(state, in_force ? "good" : "")),
      iconButton("erase", `Unlearn ${words}`, remove),
    );
  }
  function draw({ enabled, running, next_night, heads, nights, wordings }) {
    const off = ["It needs ", h("a", { href: "#memory" }, "long-term memory"), "."];
    const next = `${next_night ? `Next: ${moment(next_night)}. ` : ""}What it learns is used only once it has proved right on days that it did not learn from.`;
    return [
      h(
        "section",
        { class: "card overview" },
        h(
          "div",
          {},
          h("h2", {}, running ? "Jacky is learning now" : enabled ? "Jacky learns at night" : "Learning is off"),
          hint(enabled ? next : off),
        ),
        enabled &&
          button(running ? "Learning…" : "Learn now", learn, { "data-key": "learn", "aria-busy": running && "true" }),
      ),
      card(
        "Your wordings",
        wordings.items.length
          ? [hint(wordings.reason), h("ul", { class: "rows wordings" }, wordings.items.map(wording))]
          : hint("Correct Jacky with “No, I meant …”, or teach it outright: “When I say lights out, pause the music.”"),
      ),
      nights.length > 0 &&
        hint(
          "The plots show trust by night. A filled dot is a new version that was kept, and a red ring one that was discarded.",
        ),
      h(
        "div",
        { class: "heads" },
        heads.map((each) => head(each, nights)),
      ),
      nights.length > 0 && card("Kept or discarded", nights.slice(-PLOTTED_NIGHTS).toReversed().map(night)),
    ];
  }
  const element = panel({ load: () => curate("learning"), draw, signal, events: "settings", seconds: 3 });
  return [heading("Learning"), element];
}
