// The tools that Jacky has beyond this PC, and the voices that it knows.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { explained } from "../explained.js";
import { action, badge, button, card, confirm, empty, field, hint, panel, row, toast } from "../widgets.js";
import { day, titled } from "../words.js";

const KINDS = { house: "Home Assistant", mcp: "MCP server", robot: "Robot" };
const input = (attributes) => h("input", { autocomplete: "off", autocapitalize: "none", ...attributes });

export function tools(signal) {
  const choose = (verb, name) => async () => (await call("POST", "tools", { verb, name }), connected.refresh());
  const remove = (name) => async () =>
    (await confirm({ title: `Remove ${name}?`, content: "Jacky loses its tools.", yes: "Remove" })) && choose("remove", name)();
  function tool({ name, state, description }) {
    const [verb, label] = ["off", "changed"].includes(state) ? ["allow", "Allow"] : ["deny", "Switch off"];
    const named = h("p", {}, h("strong", {}, titled(name)), " ", badge(state, verb === "deny" ? "good" : ""));
    return h(
      "li",
      {},
      h("div", {}, named, hint(description)),
      button(label, choose(verb, name), { "aria-label": `${label} ${name}`, "data-key": name }),
    );
  }
  const connection = ({ name, kind, other_host, trouble, tools }) =>
    card(
      name,
      hint(KINDS[kind], other_host && ` · What you ask of it goes to ${other_host}.`),
      trouble && h("p", { class: "notice" }, "It cannot be reached now. ", explained(trouble)),
      h("ul", { class: "rows" }, tools.map(tool)),
      row(
        button("Allow all", choose("allow", name), { "aria-label": `Allow all of ${name}` }),
        button("Remove", remove(name), { class: "danger", "aria-label": `Remove ${name}` }),
      ),
    );
  const connected = panel({
    load: () => call("GET", "tools"),
    draw: ({ connections }) =>
      connections.length
        ? connections.map(connection)
        : card("", empty("settings", "Nothing is connected", "Jacky has the tools of this PC. Add your house or a server below.")),
    signal,
    seconds: 5,
  });

  const kind = h("select", {}, ["house", "mcp"].map((value) => h("option", { value }, KINDS[value])));
  const name = input({ required: true, value: "house" });
  const url = input({ type: "url", required: true, placeholder: "http://homeassistant.local:8123" });
  const token = input({ type: "password" });
  async function add({ target }) {
    await call("POST", "tools/add", { kind: kind.value, name: name.value, url: url.value, token: token.value });
    target.reset();
    await connected.refresh();
  }
  const fields = [field("Kind", kind), field("Name", name), field("Address", url), field("Access token", token)];
  return [
    connected,
    card(
      "Connect",
      h("form", { class: "row bottom", onsubmit: action(add) }, fields, h("button", { class: "solid" }, "Connect")),
      hint("A robot, or a server that is a program, can be added only at the machine itself: no link may start programs."),
    ),
  ];
}

export function voices(signal) {
  const erase = (name) => async () => {
    if (!(await confirm({ title: `Erase the voice of ${name}?`, content: "What they told Jacky stays.", yes: "Erase" }))) return;
    await call("POST", "voices", { verb: "erase", name });
    await known.refresh();
  };
  const profile = ({ name, owner, made }) =>
    h(
      "li",
      {},
      h("div", {}, h("strong", {}, name), hint(badge(owner ? "owner" : "guest"), `since ${day(made)}`)),
      button("Erase", erase(name), { class: "danger", "aria-label": `Erase ${name}` }),
    );
  const known = panel({
    load: () => call("GET", "voices"),
    draw: ({ profiles }) => [
      profiles.length > 0 && h("ul", { class: "rows" }, profiles.map(profile)),
      hint(
        profiles.some(({ owner }) => owner)
          ? "Any other voice is a guest's. A recording can fool this, so it is no lock."
          : "The owner has no profile, so every voice is taken for the owner's.",
      ),
    ],
    signal,
  });

  const name = input({ required: true, autocapitalize: "words" });
  const [owner, agreed] = [false, true].map((required) => h("input", { type: "checkbox", role: "switch", required }));
  const progress = h("div", { role: "status" });
  async function add({ target }) {
    fill(progress, h("p", { class: "notice good" }, "Listening. Talk for about 15 seconds in your everyday voice, and then pause."));
    try {
      await call("POST", "voices", { verb: "add", name: name.value, owner: owner.checked, agreed: agreed.checked });
    } finally {
      fill(progress);
    }
    toast(`Jacky now knows the voice of ${name.value}.`);
    target.reset();
    await known.refresh();
  }
  return [
    card("Voices that Jacky knows", known),
    card(
      "Add a voice",
      hint("Jacky keeps 256 numbers that describe the voice, and no sound, on this machine alone."),
      h(
        "form",
        { class: "stack", onsubmit: action(add) },
        field("Name", name),
        h("label", { class: "choice" }, owner, "This is Jacky's owner"),
        h("label", { class: "choice" }, agreed, "This person agrees"),
        row(h("button", { class: "solid" }, "Start listening")),
      ),
      progress,
    ),
  ];
}
