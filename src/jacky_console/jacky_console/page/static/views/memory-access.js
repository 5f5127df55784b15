// The ways in and out of memory: files, and robots' tokens.

import { call, curate, request } from "../api.js";
import { fill, h } from "../dom.js";
import { state } from "../live.js";
import { action, badge, button, card, confirm, field, hint, panel, row, toast } from "../widgets.js";
import { count } from "../words.js";

const MAX_MEGABYTES = 256;
const FORMS = { json: "Everything", md: "The wiki", jsonl: "The turns", txt: "The fact list" };

async function download(form) {
  const href = URL.createObjectURL(await (await request("GET", `export/${form}`)).blob());
  h("a", { href, download: `jacky-memory.${form}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

export function files() {
  const chooser = h("input", {
    type: "file",
    required: true,
    "aria-label": "File to import",
    accept: ".json,.jsonl,.md,.txt,.csv,.tsv",
  });
  async function upload() {
    const [file] = chooser.files;
    if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(`That is larger than ${MAX_MEGABYTES} MB.`);
    const { turns, facts } = await call("POST", `import?name=${encodeURIComponent(file.name)}`, file);
    toast(`Imported ${count(turns, "new turn")} and ${count(facts, "new fact")}.`);
    chooser.value = "";
  }
  return [
    card(
      "Export",
      hint("Forgetting does not reach a file that you have saved."),
      row(Object.entries(FORMS).map(([form, label]) => button(`${label} (.${form})`, () => download(form)))),
    ),
    state.owner &&
      card(
        "Import",
        hint(
          `An export, turns as JSON Lines, or a text with one fact a line; at most ${MAX_MEGABYTES} MB. Nothing is added twice.`,
        ),
        h("form", { class: "row", onsubmit: action(upload) }, chooser, h("button", { class: "solid" }, "Import")),
      ),
  ];
}

export function robots(signal) {
  const fresh = h("div", { role: "status" });
  const name = h("input", {
    required: true,
    pattern: "[a-z0-9][a-z0-9_\\-]*",
    maxlength: 64,
    title: "Lower-case letters, digits, - and _",
    placeholder: "rover",
    autocomplete: "off",
    autocapitalize: "none",
  });
  const reach = h(
    "select",
    {},
    h("option", { value: "" }, "Its own memory"),
    h("option", { value: state.workspace }, "Your memory"),
  );
  const rights = h(
    "select",
    {},
    h("option", { value: "" }, "Read and write"),
    h("option", { value: "read" }, "Only read"),
  );

  async function grant() {
    const { robot, token } = await call("POST", "tokens", {
      robot: name.value,
      workspace: reach.value,
      read_only: Boolean(rights.value),
    });
    fill(
      fresh,
      h(
        "p",
        { class: "notice good" },
        `Copy the token of ${robot} now. It is not shown again.`,
        h("code", { class: "token" }, token),
      ),
    );
    name.value = "";
    await granted.refresh();
  }
  const revoke = (robot) => async () => {
    if (
      !(await confirm({
        title: `Revoke the token of ${robot}?`,
        content: "The robot is locked out at once. What it stored stays.",
        yes: "Revoke",
      }))
    )
      return;
    await curate("revoke", { robot });
    fill(fresh);
    await granted.refresh();
    name.focus();
  };
  const token = ({ robot, workspace, read_only }) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("p", {}, h("strong", {}, robot), " ", read_only && badge("read-only")),
        hint(workspace === state.workspace ? "Your memory" : `Workspace ${workspace}`),
      ),
      button("Revoke", revoke(robot), { class: "danger", "aria-label": `Revoke ${robot}` }),
    );
  const granted = panel({
    load: () => curate("tokens"),
    draw: ({ tokens }) =>
      tokens.length ? h("ul", { class: "rows" }, tokens.map(token)) : hint("No robot has a token."),
    signal,
    seconds: 5,
  });
  return [
    card("Robots' tokens", granted),
    card(
      "Add a robot",
      hint(
        "Robots reach memory only while Jacky runs with ",
        h("code", {}, "fleet:=true"),
        ". Their calls are not encrypted.",
      ),
      h(
        "form",
        { class: "row bottom", onsubmit: action(grant) },
        field("Name", name),
        field("Opens", reach),
        field("May", rights),
        h("button", { class: "solid" }, "Make a token"),
      ),
      fresh,
    ),
  ];
}
