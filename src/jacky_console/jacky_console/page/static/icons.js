import { svg } from "./dom.js";

const THUMB = "M7 11v9H4v-9Zm0 0 4-7c1.7 0 2.5 1.2 2.2 2.7L12.7 10H18a2 2 0 0 1 2 2.4l-1.2 6a2 2 0 0 1-2 1.6H7";
const MICROPHONE = "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0ZM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21";
const LOUDSPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4Z";
const PATHS = {
  talk: "M6 4.5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-7l-4.5 4v-4H6a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3Z",
  memory: "M12 6.5C10 4.8 7 4.3 3.5 5v13c3.5-.7 6.5-.2 8.5 1.5 2-1.7 5-2.2 8.5-1.5V5C17 4.3 14 4.8 12 6.5Zm0 0v13",
  day: "M5 6h14v14H5ZM5 10.5h14M9 3.5v4m6-4v4",
  voice: "M4 10v4m4-7v10m4-13v16m4-13v10m4-7v4",
  bell: "M6 16.5V11a6 6 0 0 1 12 0v5.5l1.5 1.5h-15ZM10 20.5h4",
  learning: "M4 4v16h16M8 15l3.5-4 3 2.5L20 7",
  sight:
    "M2.5 12C5 7.5 8.2 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.7 6.5-9.5 6.5S5 16.5 2.5 12ZM9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  failures: "M5.5 21V4m0 .5H19l-3 4.2 3 4.3H5.5",
  settings: "M4 7.5h9m4 0h3M4 16.5h3m4 0h9M13 7.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 16.5a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  send: "M12 19V5m-6 6 6-6 6 6",
  stop: "M7 7h10v10H7Z",
  microphone: MICROPHONE,
  muted: `${MICROPHONE}M4 3l16 18`,
  aloud: `${LOUDSPEAKER}M15.5 9a4 4 0 0 1 0 6m2.7-8.5a7.5 7.5 0 0 1 0 11`,
  silent: `${LOUDSPEAKER}M16 9.5l5 5m0-5-5 5`,
  up: THUMB,
  down: THUMB,
  held: "M12 3l7.5 3v5.5c0 4.5-3 7.8-7.5 9.5-4.5-1.7-7.5-5-7.5-9.5V6ZM9 12h6",
  succeeded: "M5 12.5l4.5 4.5L19 7.5",
  failed: "M6.5 6.5l11 11m0-11-11 11",
  unknown: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.4-1.7 2.7M12 18.5v.1",
  running: "M5 12h14m-6-6 6 6-6 6",
  unconfirmed: "M9 6v12m6-12v12",
  erase: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13",
};

export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
