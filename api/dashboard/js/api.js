// Requests to the HTTP API. Paths are relative, so a proxy may serve us under a prefix.

import { state } from "./state.js";

const TIMEOUT_MS = 90_000;

class ApiError extends Error {
  /** `status` is 0 when no reply came. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  get isOutage() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

export function get(path) {
  return request(path, {});
}

/** Every page of a list. */
export async function list(path) {
  const items = [];
  let page = null;
  do {
    page = await get(page ? `${path}?${new URLSearchParams({ after: page.next })}` : path);
    items.push(...page.items);
  } while (page.next);
  return items;
}

export function post(path, body, headers = {}) {
  const json = { "Content-Type": "application/json" };
  return request(path, { ...json, ...headers }, { method: "POST", body: JSON.stringify(body) });
}

export function remove(path, headers = {}) {
  return request(path, headers, { method: "DELETE" });
}

async function request(path, headers, options = {}) {
  // A header carries bytes, and a token may be any text.
  const token = String.fromCharCode(...new TextEncoder().encode(state.token));
  const response = await fetch(`v1/${path}`, {
    ...options,
    headers: { ...headers, Authorization: `Bearer ${token}` },
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (!response) throw new ApiError(0, "Rackspread does not answer");
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.ok) throw new ApiError(0, "Rackspread's reply could not be read");
  throw new ApiError(response.status, body?.detail ?? `Rackspread answered ${response.status}`);
}
