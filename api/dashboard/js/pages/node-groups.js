// Node groups: how many spare servers each has taken, and may take.

import { list } from "../api.js";
import { h } from "../dom.js";
import { resource } from "../resources.js";
import { badge, empty, meter, table, whenLoaded } from "../widgets.js";
import { listed, number, selectorText } from "../wording.js";

const HEADINGS = ["Group", "Phase", "Size", "Target", "Limits", "Takes", "Servers"];

export function nodeGroupsPage() {
  return whenLoaded([resource("node-groups", list)], (groups) => {
    if (!groups.length) {
      const text =
        "A node group takes spare servers when machines are pending, and returns idle ones.";
      return empty("No node groups", text, "rackspread apply -f node-group.yaml");
    }
    return h(
      "section.card",
      h("h2", "Node groups"),
      table("Node groups", HEADINGS, groups.map(row)),
    );
  });
}

function row({ name, selector, min_size, max_size, status }) {
  const cells = [
    [h("strong", name), status.auto_provisioned && h("div.muted", "made on demand")],
    [badge(status.phase), status.reason && h("div.muted", status.reason)],
    [number(status.nodes.length), meter(status.nodes.length, max_size)],
    number(status.target_size),
    `${number(min_size)} to ${number(max_size)}`,
    selectorText(selector) || (status.shape ? "spare servers of one shape" : "any spare server"),
    listed(status.nodes),
  ];
  return { key: name, cells };
}
