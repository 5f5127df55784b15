// The owner's link for another device.

import { call, changeSetting } from "../api.js";
import { h, svg } from "../dom.js";
import { action, card, field, hint, panel } from "../widgets.js";

function code(rows) {
  const dark = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const attributes = { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code of your link" };
  return svg("svg", attributes, svg("path", { d: dark.join("") }));
}

export function phone(signal) {
  const host = h("input", { required: true, autocomplete: "off", autocapitalize: "none", placeholder: "192.168.1.20:8443" });
  const save = action(() => changeSetting("page", "proxy_host", host.value));
  const draw = ({ link, code: rows }) =>
    link
      ? h(
          "details",
          { "data-key": "code" },
          h("summary", {}, `Show the code for ${new URL(link).host}`),
          code(rows),
          hint("Scan it, and choose “Add to home screen”. Whoever sees this code has your key to Jacky."),
        )
      : hint("A phone needs an HTTPS proxy on this machine. The manual's page “From a phone” sets one up in five minutes.");
  return card(
    "Jacky on your phone",
    panel({ load: () => call("GET", "phone"), draw, signal, events: "settings" }),
    h("form", { class: "row bottom", onsubmit: save }, field("The proxy's address", host), h("button", {}, "Save")),
  );
}
