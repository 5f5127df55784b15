import { socket } from "../api.js";
import { fill, h, svg } from "../dom.js";
import { explained } from "../explained.js";
import { on, state } from "../live.js";
import { badge, card, empty, heading, hint } from "../widgets.js";
import { count, titled } from "../words.js";

const STATES = {
  waiting: ["Waiting for a picture…"],
  broken: ["The pictures cannot be read", "Jacky's log has the cause. The page tries again by itself."],
  forbidden: [
    "The camera is not allowed",
    "You can allow it under ",
    h("a", { href: "#settings/permissions" }, "Permissions"),
    ".",
  ],
};

/** The title and the words for a state without pictures. The nodes know best why there are none. */
function lack(name) {
  const { kinect, bodies } = state.nodes;
  const troubles = [kinect, bodies].flatMap((node) => Object.values(node?.troubles ?? {}));
  const source = h("a", { href: "#settings/all" }, "Settings");
  if (troubles.length && name !== "forbidden") return ["Jacky does not see", troubles.map(explained)];
  if (name !== "absent") return STATES[name];
  if (!bodies) return ["Sight is switched off", "Jacky was started without its camera."];
  if ([kinect, bodies].some((node) => node?.state === "starting")) return ["Sight is starting…"];
  return ["No pictures", "Plug in a Kinect, or choose another source under Camera in ", source, "."];
}

function skeleton({ id, bones }) {
  const top = bones.flatMap(({ from, to }) => [from, to]).reduce((a, b) => (b[1] < a[1] ? b : a), [0, Infinity]);
  const path = (chosen, kind) =>
    svg("path", { class: kind, d: chosen.map(({ from, to }) => `M${from} L${to}`).join(" ") });
  return (
    bones.length > 0 && [
      path(bones, "outline"),
      path(
        bones.filter(({ tracked }) => !tracked),
        "inferred",
      ),
      path(
        bones.filter(({ tracked }) => tracked),
        "tracked",
      ),
      bones.map(({ to: [cx, cy] }) => svg("circle", { cx, cy, r: 2.5 })),
      svg("text", { x: top[0], y: Math.max(18, top[1] - 14) }, String(id)),
    ]
  );
}

function screen(name, caption) {
  const [picture, overlay] = [h("img", { alt: `The camera's ${name} picture` }), svg("svg", { "aria-hidden": "true" })];
  const words = h("figcaption");
  const element = h("figure", { class: `screen ${name}` }, h("div", {}, picture, overlay), words);
  function show(view) {
    picture.hidden = !view[name];
    if (view[name]) picture.src = `data:image/jpeg;base64,${view[name]}`;
    overlay.setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
    fill(overlay, view.people.map(skeleton));
    fill(words, h("strong", {}, titled(name)), view[name] ? caption : "This source has none.");
  }
  return { element, show };
}

const described = ({ id, distance, posture, gestures }) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, `Person ${id}`),
      hint([distance && `${distance.toFixed(1)} m away`, posture].filter(Boolean).join(" · ")),
    ),
    gestures.map((gesture) => badge(gesture.replaceAll("_", " ").replace(/ (left|right)$/, ", $1"), "good")),
  );

export function sight({ signal }) {
  const screens = [
    screen("colour", "Dashed bones are guessed."),
    screen("depth", "Yellow is near, violet is far, black is unknown."),
  ];
  const people = card("");
  const live = [
    h(
      "div",
      { class: "screens" },
      screens.map(({ element }) => element),
    ),
    people,
  ];
  const place = h("div", { class: "stack" });
  let shown, stream;

  function show(view) {
    const outline = view.state === "live" ? "live" : JSON.stringify([view.state, state.nodes.kinect, state.nodes.bodies]);
    if (outline !== shown) fill(place, outline === "live" ? live : card("", empty("sight", ...lack(view.state))));
    shown = outline;
    if (shown !== "live") return;
    for (const each of screens) each.show(view);
    const { length } = view.people;
    fill(
      people,
      h("h2", {}, length ? `${count(length, "person", "people")} in view` : "Nobody in view"),
      length > 0 && h("ul", { class: "rows" }, view.people.map(described)),
    );
  }

  // The camera is read only while this view is on show in a visible tab.
  function attend() {
    if (signal.aborted || document.hidden) return stream?.readyState === WebSocket.OPEN && stream.close();
    if (stream || !state.online) return;
    stream = socket("sight");
    const next = () => (signal.aborted || document.hidden ? stream.close() : stream.send("next"));
    stream.onopen = next;
    stream.onmessage = ({ data }) => (show(JSON.parse(data)), next());
    stream.onclose = () => {
      stream = null;
      show({ state: "waiting" });
      setTimeout(attend, 1000);
    };
  }
  document.addEventListener("visibilitychange", attend, { signal });
  on("online", attend, signal);
  signal.addEventListener("abort", attend);
  show({ state: "waiting" });
  attend();
  return [heading("Sight"), place];
}
