// Once the page has loaded, the link's key is never sent again. The other half, with the reasons, is tickets.py.

const PROOF_MS = 10000;
const link = location.pathname;
const { port } = document.documentElement.dataset;

const bytes = (text) => new TextEncoder().encode(text);
const hex = (data) => Array.from(new Uint8Array(data), (byte) => byte.toString(16).padStart(2, "0")).join("");

const secret = crypto.subtle
  .digest("SHA-256", bytes(link.split("/")[1]))
  .then((sha) => crypto.subtle.importKey("raw", bytes(hex(sha)), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]));
const signed = async (words) => hex(await crypto.subtle.sign("HMAC", await secret, bytes(words)));

/** Empty while the server has not proved itself. */
export let ticket = "";

const showInAddressBar = (path) => location.pathname === path || history.replaceState(null, "", path + location.hash);

/** Gives "proved", "revoked" or "absent". Nothing else of the answer is used, since a stranger may have written it. */
export async function demandProof() {
  const challenge = crypto.randomUUID();
  const answer = await fetch(`/api/proof?name=${await signed("name")}&challenge=${challenge}`, {
    redirect: "error",
    signal: AbortSignal.timeout(PROOF_MS),
  })
    .then((response) => response.json())
    .catch(() => null);
  if (answer?.proof !== (await signed(`proof ${port} ${answer?.run} ${challenge}`)))
    return answer?.revoked ? "revoked" : "absent";
  ticket = await signed(`ticket ${answer.run}`);
  showInAddressBar(link);
  return "proved";
}

/** The key also leaves the address bar, or a reload would send it. */
export function distrust() {
  ticket = "";
  showInAddressBar("/");
}

addEventListener("popstate", () => showInAddressBar(ticket ? link : "/"));
