// A first visit: language, model, microphone, memory and permissions.

import { call, changeSetting } from "../api.js";
import { fill, h, setText } from "../dom.js";
import { on } from "../live.js";
import { action, button, field, hint, panel, row } from "../widgets.js";
import { GATES, WHAT_IS_KEPT } from "./memory.js";
import { models } from "./models.js";
import { permissions } from "./settings.js";

const all = async () => (await call("GET", "settings")).settings;

function chooser(label, options, chosen, choose) {
  const option = ([value, words]) => h("option", { value, selected: value === chosen }, words);
  const onchange = action(({ target }) => choose(target.value));
  return field(label, h("select", { onchange, "data-key": label }, options.map(option)));
}

function language(signal) {
  const load = async () => (await all()).filter(({ name }) => name === "language");
  const names = new Intl.DisplayNames("en", { type: "language" });
  function draw(same) {
    async function choose(code) {
      for (const { node } of same) await changeSetting(node, "language", code);
    }
    const options = same[0].choices.map((code) => [code, names.of(code)]);
    return chooser("Jacky hears and speaks", options, same[0].value, choose);
  }
  return panel({ load, draw, signal, events: "settings" });
}

function microphone(signal) {
  const heard = h("p", { class: "notice", role: "status" }, "To try it, say: “Jacky, hello.”");
  on("exchange", ({ exchange }) => exchange.transcript_id && setText(heard, `Jacky heard: “${exchange.request}”`), signal);
  const load = async () => [(await call("GET", "settings?node=audio")).settings, await call("GET", "devices")];
  function draw([settings, devices]) {
    if (!settings.length) return hint("Jacky was started without sound, so you type and it writes.");
    const choosers = Object.entries(devices).map(([role, names]) => {
      const { value } = settings.find(({ name }) => name === role);
      const options = new Map([[value, value], ["default", "The system's own"], ...names.map((name) => [name, name]), ["off", "None"]]);
      return chooser(`The ${role}`, [...options], value, (name) => changeSetting("audio", role, name));
    });
    const none = hint("This machine has no microphone. You can type, or speak here with the button beside the message box.");
    return [row(choosers), devices.microphone.length ? heard : none];
  }
  return panel({ load, draw, signal, events: "settings" });
}

function memory(signal) {
  const load = async () => (await call("GET", "settings?node=memory")).settings.filter(({ name }) => GATES.includes(name));
  async function turn({ target: { checked } }) {
    for (const gate of GATES) await changeSetting("memory", gate, checked);
  }
  function draw(gates) {
    const checked = gates.length > 0 && gates.every(({ value }) => value);
    const control = h("input", { type: "checkbox", role: "switch", checked, onchange: action(turn), "data-key": "memory" });
    return [h("label", { class: "choice" }, control, "Remember our conversations, and learn from them"), hint(WHAT_IS_KEPT)];
  }
  return panel({ load, draw, signal, events: "settings" });
}

const STEPS = [
  ["Which language?", language],
  ["What should Jacky think with?", models],
  ["Can Jacky hear you?", microphone],
  ["May Jacky remember?", memory],
  ["What may Jacky do?", (signal) => permissions(signal)],
];
let place = 0;

export function firstSteps(signal) {
  const element = h("section", { class: "card steps", "aria-label": "First steps" });
  const finish = () => ((place = 0), changeSetting("page", "set_up", true));
  let visit;
  function show(step, moved = true) {
    place = step;
    visit?.abort();
    visit = new AbortController();
    const [title, make] = STEPS[step];
    const next = STEPS[step + 1] ? ["Next", () => show(step + 1)] : ["Done", finish];
    fill(
      element,
      hint(`Welcome. Step ${step + 1} of ${STEPS.length}`),
      h("h2", { tabindex: -1 }, title),
      make(AbortSignal.any([signal, visit.signal])),
      h(
        "div",
        { class: "row end" },
        button("Skip the rest", finish, { class: "plain" }),
        step > 0 && button("Back", () => show(step - 1)),
        button(...next, { class: "solid" }),
      ),
    );
    if (moved) element.querySelector("h2").focus();
  }
  show(place, false);
  return element;
}
