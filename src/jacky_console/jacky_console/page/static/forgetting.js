// Nothing is erased that was not listed first.

import { call, curate } from "./api.js";
import { h } from "./dom.js";
import { confirm, toast } from "./widgets.js";

const ALSO = "A fact's own turns go with it. Forgetting also clears the chat.";

export function agreesToErase(texts, title, yes) {
  const list = h(
    "ul",
    {},
    texts.map((text) => h("li", {}, text)),
  );
  return confirm({ title, content: h("div", { class: "stack" }, list, h("p", {}, ALSO)), yes });
}

/** A fact, a turn or an entry. False if the owner declines. */
export async function forgetById(id, title) {
  const { texts } = await curate("identify", { words: id });
  if (!(await agreesToErase(texts, title, "Forget"))) return false;
  await call("POST", "forget", { id });
  toast("Forgotten.");
  return true;
}
