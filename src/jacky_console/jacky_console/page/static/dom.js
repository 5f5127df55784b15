// Building elements. Strings only ever become text nodes and attribute values, so data cannot become markup.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...shown(children));
  return element;
}

const shown = (children) => children.flat(Infinity).filter(Boolean);

export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's children. Those with a `data-key` keep the focus, and stay open. */
export function fill(element, ...children) {
  const keyed = (key) => element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  const focused = element.contains(document.activeElement) && document.activeElement;
  const open = [...element.querySelectorAll("details[open][data-key]")].map((details) => details.dataset.key);
  element.replaceChildren(...shown(children));
  for (const key of open) keyed(key)?.setAttribute("open", "");
  if (focused) (focused.isConnected ? focused : keyed(focused.dataset.key ?? ""))?.focus({ preventScroll: true });
}

/** Leaves the same words alone, so that a screen reader does not say them again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

let ids = 0;
export const newId = () => `id-${++ids}`;
