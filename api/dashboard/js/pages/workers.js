// Worker processes, and the leases that each holds now.

import { h } from "../dom.js";
import { resource } from "../resources.js";
import { empty, table, whenLoaded } from "../widgets.js";
import { clock, number } from "../wording.js";

const HEADINGS = ["Worker", "Queues", "Version", "Started", "Last seen", "Leases"];
const MOST_LEASES = 12;

export function workersPage() {
  return whenLoaded([resource("workers")], ({ items }) => {
    if (!items.length) {
      const text = "Changes are accepted, and wait until a worker starts.";
      return empty("No worker is running", text, "rackspread worker");
    }
    return h(
      "section.card",
      h("h2", "Workers"),
      h("p.muted", "A worker leases a server or a cluster while it works on it."),
      table("Workers", HEADINGS, items.map(row)),
    );
  });
}

function row({ name, queues, version, started_at, seen_at, leases }) {
  const times = [clock(started_at), clock(seen_at)];
  const cells = [h("strong", name), queues.join(", "), version, ...times, leaseList(leases)];
  return { key: name, cells };
}

function leaseList(leases) {
  if (!leases.length) return h("span.muted", "none");
  const shown = leases
    .slice(0, MOST_LEASES)
    .map(({ key, token, expires_at }) =>
      h("div", { key }, key, h("span.muted", ` token ${token}, until ${clock(expires_at)}`)),
    );
  const more = leases.length - shown.length;
  return [shown, more > 0 && h("div.muted", `and ${number(more)} more`)];
}
