// A node's words as the page shows them: where they name a command for what the page can do, a link takes its place.

import { h } from "./dom.js";

const PLACES = [
  [/jacky models/, "#settings/models", "See the models"],
  [/jacky memory enable/, "#memory", "Turn it on"],
  [/jacky memory/, "#memory/wiki", "See the wiki"],
  [/jacky tools/, "#settings/tools", "See the tools"],
  [/jacky voices/, "#settings/voices", "See the voices"],
  [/jacky settings/, "#settings/all", "See the settings"],
];

const withCode = (text) => text.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));

export function explained(text) {
  const worded = text.replaceAll("a name in `jacky models`", "a name from the list of models");
  return worded.split(/(?<=[.!?]) (?=[A-Z`])/).map((sentence) => {
    const [, href, label] = PLACES.find(([command]) => command.test(sentence)) ?? [];
    return [href ? [h("a", { href }, label), "."] : withCode(sentence), " "];
  });
}
