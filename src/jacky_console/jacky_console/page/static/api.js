// Calls to the page node. Every address is relative, and so carries the link's capability.

export class Refusal extends Error {
  constructor(line, { status = 0, revoked = false } = {}) {
    super(line);
    Object.assign(this, { status, revoked });
  }
}

export async function request(method, route, body) {
  const raw = body === undefined || body instanceof Blob;
  const content = raw ? { body } : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(`api/${route}`, { method, ...content }).catch(() => {
    throw new Refusal("Jacky cannot be reached.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `The page failed with status ${response.status}.`, {
    status: response.status,
    revoked: answer.revoked,
  });
}

export async function call(method, route, body) {
  const response = await request(method, route, body);
  return response.status === 204 ? null : response.json();
}

export const curate = (verb, given = {}) => call("POST", `curate/${verb}`, given);

export const changeSetting = (node, name, value) => call("PUT", `settings/${node}/${name}`, { value });

export const socket = (route) => new WebSocket(new URL(`api/${route}`, location.href.replace(/^http/, "ws")));
