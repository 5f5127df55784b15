// The frame: which view is shown.

import { fill, h, setText } from "./dom.js";
import { icon } from "./icons.js";
import { connect, on, state } from "./live.js";
import "./notices.js";
import { offerInstall } from "./install.js";
import { day } from "./views/day.js";
import { failures } from "./views/failures.js";
import { learning } from "./views/learning.js";
import { memory } from "./views/memory.js";
import { settings } from "./views/settings.js";
import { sight } from "./views/sight.js";
import { talk } from "./views/talk.js";
import { empty } from "./widgets.js";
import { titled } from "./words.js";

const GUESTS_VIEWS = { talk, memory };
const OWNERS_VIEWS = { talk, day, memory, learning, sight, failures, settings };

const [nav, main, whose] = ["views", "view", "whose"].map((id) => document.getElementById(id));
document.querySelector("#brand img").src = document.querySelector("link[rel=icon]").href;
const session = new AbortController();
let visit = new AbortController();
let shown;

/** A view is a function of `{section, signal}` that returns its elements. The signal ends its visit. */
function show() {
  const views = state.owner ? OWNERS_VIEWS : GUESTS_VIEWS;
  shown = location.hash;
  const [wanted, section] = shown.slice(1).split("/");
  const name = Object.hasOwn(views, wanted) ? wanted : "talk";
  const moved = main.dataset.view && main.dataset.view !== name;
  visit.abort();
  visit = new AbortController();
  document.title = `${titled(name)} · Jacky`;
  main.dataset.view = name;
  const link = (view) =>
    h("a", { href: `#${view}`, "data-key": view, "aria-current": view === name && "page" }, icon(view), h("span", {}, titled(view)));
  fill(nav, Object.keys(views).map(link));
  fill(main, views[name]({ section, signal: visit.signal }));
  if (moved) {
    main.scrollTop = 0;
    main.querySelector("h1").focus();
  }
}

on("link", () => {
  setText(whose, state.owner ? "Runs on your machine." : `Guest: ${state.workspace.replace("guest-", "")}`);
  // Not hashchange, which does not come between two addresses of which only one has the key.
  addEventListener("popstate", () => location.hash !== shown && show(), { signal: session.signal });
  show();
  offerInstall();
});
on("revoked", () => {
  session.abort();
  visit.abort();
  for (const element of [nav, whose]) fill(element);
  document.querySelector("dialog")?.close();
  main.dataset.view = "";
  fill(
    main,
    empty("held", "This link no longer works", "It was revoked. Ask Jacky's owner for a new one."),
  );
});
connect();
