// What the change log says of a picked server.

import { h } from "../dom.js";
import { resource } from "../resources.js";
import { whenLoaded } from "../widgets.js";
import { clock, listed } from "../wording.js";

const MOST_ENTRIES = 6;
const MOST_DETAILS = 3;

export function changesSection(name) {
  const query = new URLSearchParams({ kind: "Node", name, order: "newest", limit: MOST_ENTRIES });
  const entries = whenLoaded([resource(`changes?${query}`)], ({ items, next }) => [
    items.length
      ? h("ol.events.changes", { "aria-label": "Recent changes" }, items.map(entry))
      : h("p.muted", "None."),
    next && h("p.muted", "Older ones: ", h("code", `rackspread log node ${name}`)),
  ]);
  return h("section", { key: "changes" }, h("h3", "Recent changes"), entries);
}

function entry(change) {
  const { id, time, by, action } = change;
  return h(
    "li",
    { key: id },
    h("div", h("strong", action), ` by ${by}`, h("p.muted", listed(details(change), MOST_DETAILS))),
    h("time", { datetime: time }, clock(time)),
  );
}

function details({ action, fields, arguments: given }) {
  if (action === "create") return [];
  // A hold's reason reads better as it was asked for than as a change to the list of holds.
  if (fields.length && action !== "maintenance") return fields.map(fieldText);
  return Object.entries(given)
    .filter(([, value]) => value !== null && typeof value !== "object")
    .map(([name, value]) => `${name}: ${value}`);
}

function fieldText({ field, old, new: now, secret }) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value ?? undefined));
  return secret ? `${field} changed` : `${field}: ${text(old) ?? "none"} → ${text(now) ?? "none"}`;
}
