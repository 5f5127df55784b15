// A text of one statement a line, which Jacky may change while it is being edited.
// A save sends the text that the edit began from as `base`, and memory keeps both changes.

import { h, newId, setText } from "./dom.js";
import { agreesToErase } from "./forgetting.js";
import { on } from "./live.js";
import { button, row, toast } from "./widgets.js";

/** Edits that are not saved yet, by key. They outlive a visit to another view. */
const drafts = new Map();

const lines = (text) => text.split("\n").filter((line) => line.trim());

/** A fact stays the same when it gets a category. */
const words = (line) => line.replace(/^\s*\[[^\]]*\]/, "").trim();
const statements = (text) => new Set(lines(text).map(words));

/** Takes out of a draft the lines that memory no longer has. */
function prune(draft, current) {
  const gone = statements(draft.base).difference(statements(current));
  const without = (text) =>
    text
      .split("\n")
      .filter((line) => !gone.has(words(line)))
      .join("\n");
  Object.assign(draft, { base: without(draft.base), text: without(draft.text) });
}

on("forgotten", () => {
  for (const [key, draft] of drafts)
    draft.load().then(
      (text) => (prune(draft, text), draft.show(text)),
      () => drafts.delete(key),
    );
});
on("revoked", () => drafts.clear());
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

/**
 * `load` gives the stored text, `erases(text, base)` the facts that a save would cost, and `save(text, base)` a line for
 * the user. The element has `show(storedText)`.
 */
export function editor({ key, label, help, placeholder, load, save, limit, erases = () => [] }) {
  let stored = "";
  const [helpId, status] = [newId(), h("span", { class: "hint", role: "status" })];
  const area = h("textarea", {
    "aria-label": label,
    "aria-describedby": helpId,
    placeholder,
    spellcheck: "false", // some browsers check spelling on a server
    autocomplete: "off",
    maxlength: limit,
    rows: 6,
    oninput() {
      const base = drafts.get(key)?.base ?? stored;
      if (area.value === base) drafts.delete(key);
      else drafts.set(key, { base, text: area.value, load, show });
      show(stored);
    },
  });

  function show(text) {
    stored = text;
    const draft = drafts.get(key);
    if (draft) draft.show = show;
    const wanted = draft?.text ?? stored;
    if (area.value !== wanted) {
      const caret = area.selectionStart;
      area.value = wanted;
      area.setSelectionRange(caret, caret);
    }
    const crossed = draft && !statements(stored).isSubsetOf(statements(draft.base));
    setText(status, crossed ? "Jacky has changed this meanwhile. Saving keeps both." : draft ? "Not saved yet." : "");
    discard.hidden = !draft;
  }

  async function store() {
    const draft = drafts.get(key);
    if (!draft) return toast("Nothing has changed.");
    area.readOnly = true;
    try {
      const lost = await erases(draft.text, draft.base);
      if (lost.length && !(await agreesToErase(lost, "Erase these for good?", "Save and forget"))) return;
      const told = await save(draft.text, draft.base);
      drafts.delete(key);
      show(await load().catch(() => ""));
      toast(told);
    } finally {
      area.readOnly = false;
    }
  }

  const discard = button("Discard", () => {
    drafts.delete(key);
    show(stored);
    area.focus();
  });
  const element = h(
    "div",
    { class: "stack editor" },
    h("p", { id: helpId, class: "hint" }, help),
    area,
    row(button("Save", store, { class: "solid" }), discard, status),
  );
  return Object.assign(element, { show });
}
