// A view asks for a path while it draws, and is drawn again when the reply comes or changes.
// Only what the last drawing asked for is kept and refreshed.

import { get } from "./api.js";
import { update } from "./state.js";

const entries = new Map();

/** `{data, error}`, both null at first. `data` stays the same object until its content changes. */
export function resource(path, read = get) {
  if (!entries.has(path)) {
    entries.set(path, { data: null, error: null, json: null, turn: 0, read: () => read(path) });
    load(entries.get(path));
  }
  return Object.assign(entries.get(path), { asked: true });
}

export function forgetUnasked() {
  for (const [path, entry] of entries) {
    if (!entry.asked) entries.delete(path);
    entry.asked = false;
  }
}

/** Gives the error of a path whose old data had to be kept, if there is one. */
export async function refreshAll() {
  await Promise.all([...entries.values()].map(load));
  return [...entries.values()].find(({ data, error }) => data && error)?.error;
}

async function load(entry) {
  const turn = ++entry.turn;
  const { data, error } = await entry.read().then(
    (data) => ({ data, error: null }),
    (error) => ({ data: null, error }),
  );
  if (turn !== entry.turn) return;
  entry.error = error;
  // Through an outage, the last picture is better than none.
  if (!error?.isOutage) {
    const json = JSON.stringify(data);
    if (json !== entry.json) Object.assign(entry, { data, json });
  }
  update();
}
