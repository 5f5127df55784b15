// Calls to the page node. Every address carries a ticket, and none is called without one.

import { ticket } from "./tickets.js";

const UNREACHABLE = "Jacky cannot be reached.";

export class Refusal extends Error {
  constructor(line, status = 0) {
    super(line);
    this.status = status;
  }
}

export async function request(method, route, body) {
  if (!ticket) throw new Refusal(UNREACHABLE);
  const raw = body === undefined || body instanceof Blob;
  const content = raw ? { body } : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(`/${ticket}/api/${route}`, { method, ...content }).catch(() => {
    throw new Refusal(UNREACHABLE);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `The page failed with status ${response.status}.`, response.status);
}

export async function call(method, route, body) {
  const response = await request(method, route, body);
  return response.status === 204 ? null : response.json();
}

export const curate = (verb, given = {}) => call("POST", `curate/${verb}`, given);

export const changeSetting = (node, name, value) => call("PUT", `settings/${node}/${name}`, { value });

export const socket = (route) => new WebSocket(`${location.origin.replace(/^http/, "ws")}/${ticket}/api/${route}`);
