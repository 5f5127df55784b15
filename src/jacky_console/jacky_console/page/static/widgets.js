// The parts that the views share.

import { fill, h, newId } from "./dom.js";
import { explained } from "./explained.js";
import { icon } from "./icons.js";
import { follow, on } from "./live.js";

let toastTimer;

export function toast(line, kind = "") {
  const place = document.getElementById("toast");
  fill(place, h("p", { class: kind }, kind ? explained(line) : line));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(place), kind ? 12000 : 5000);
}

on("forgotten", () => {
  document.querySelector("#toast .bad")?.remove(); // a refusal can quote a name
  document.querySelector("dialog")?.close();
});

/** A listener that runs once at a time and shows its refusal. Its element is not disabled, or it would lose the focus. */
export function action(work) {
  return async (event) => {
    const element = event.currentTarget;
    if (event.type === "submit") event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await work(event);
    } catch (error) {
      toast(error.message, "bad");
    } finally {
      element.ariaBusy = null;
    }
  };
}

export const button = (label, work, attributes = {}) =>
  h(
    "button",
    { type: "button", "data-key": attributes["aria-label"] ?? label, onclick: action(work), ...attributes },
    label,
  );

export const iconButton = (name, label, work, attributes = {}) =>
  button(icon(name), work, { class: "plain square", "aria-label": label, title: label, ...attributes });

export const badge = (text, kind = "") => h("span", { class: `badge ${kind}` }, text);

export const hint = (...words) => h("p", { class: "hint" }, words);

export const card = (title, ...content) => h("section", { class: "card" }, title && h("h2", {}, title), content);

export const row = (...content) => h("div", { class: "row" }, content);

export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

export const empty = (name, title, ...words) =>
  h("div", { class: "empty" }, icon(name), h("h2", {}, title), words.length > 0 && h("p", {}, words));

export const heading = (title, ...beside) => h("div", { class: "heading" }, h("h1", { tabindex: -1 }, title), beside);

export const figures = (pairs) =>
  h(
    "dl",
    { class: "figures" },
    pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, String(value)))),
  );

/** The lines that a revision added and took away. */
export function changes(before, after) {
  const only = (lines, others, tag, sign) =>
    lines.filter((line) => line && !others.includes(line)).map((line) => h("li", {}, h("b", {}, sign), h(tag, {}, line)));
  const found = [...only(after, before, "ins", "Added"), ...only(before, after, "del", "Removed")];
  return found.length ? h("ul", { class: "changes" }, found) : hint("The wording is the same.");
}

/** An element that `follow` keeps filled with what `draw` returns, or with a refusal and `beside`. It has `refresh`. */
export function panel({ draw, beside, ...options }) {
  const element = h("div", { class: "stack" }, hint("Loading…"));
  element.refresh = follow({
    ...options,
    draw: (result) => fill(element, draw(result)),
    fail: (refusal) => fill(element, h("p", { class: "notice" }, explained(refusal.message)), beside && row(beside)),
  });
  return element;
}

/** Links to a view's sections, and the chosen one. Each is `{name: [label, make]}`. */
export function sections(view, known, { section, signal }) {
  const chosen = Object.hasOwn(known, section) ? section : Object.keys(known)[0];
  const links = Object.entries(known).map(([name, [label]]) =>
    h(
      "a",
      { href: `#${view}/${name}`, "data-key": `section ${name}`, "aria-current": name === chosen && "page" },
      label,
    ),
  );
  return [h("nav", { class: "tabs", "aria-label": "Sections" }, links), known[chosen][1](signal)];
}

/** Resolves to whether the user agreed. */
export function confirm({ title, content, yes, danger = true }) {
  const id = newId();
  const cancel = h("button", { type: "button", autofocus: danger, onclick: () => dialog.close() }, "Cancel");
  const form = h(
    "form",
    { method: "dialog", class: "stack" },
    h("h2", { id }, title),
    typeof content === "string" ? h("p", {}, content) : content,
    h(
      "div",
      { class: "row end" },
      cancel,
      h("button", { value: "yes", class: danger ? "danger solid" : "solid" }, yes),
    ),
  );
  const dialog = h("dialog", { "aria-labelledby": id }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
