// The map's page: totals, controls, the map itself, and the panel beside it.

import { h } from "../dom.js";
import { fleetOf, fleetResources, usualKey } from "../fleet.js";
import { attention } from "../map/attention.js";
import { domainPanel } from "../map/domain-panel.js";
import { fleetMap } from "../map/layout.js";
import { overviewPanel } from "../map/overview-panel.js";
import { pickMatch } from "../map/search.js";
import { serverPanel } from "../map/server-panel.js";
import { legend } from "../map/servers.js";
import { chosenOverlay, overlayChoice, overlayNotes } from "../overlays/overlays.js";
import { state, update } from "../state.js";
import { empty, searchBox, select, whenLoaded } from "../widgets.js";
import { number } from "../wording.js";

const TOTALS = [
  ["on", "On"],
  ["off", "Off"],
  ["fault", "Faulty"],
  ["unhealthy", "Unhealthy"],
  ["maintenance", "Maintenance"],
  ["draining", "Draining"],
];

export function mapPage() {
  return whenLoaded(fleetResources(), (...replies) => {
    const fleet = fleetOf(...replies);
    if (!fleet.nodes.length) {
      const text = "Bring in the inventory that you have. Its servers appear here by themselves.";
      const command =
        "rackspread import inventory.csv > fleet.yaml\nrackspread apply -f fleet.yaml";
      return empty("No servers yet", text, command);
    }
    const outer = chosenKey(fleet, state.outerKey, "zone");
    const inner = chosenKey(fleet, state.innerKey, "rack");
    const overlay = chosenOverlay(fleet);
    return h(
      "div.map-page",
      attention(fleet),
      h(
        "div",
        totals(fleet),
        controls(fleet, outer, inner),
        overlay?.legend ?? legend(fleet),
        overlayNotes(fleet),
        fleetMap(fleet, outer, inner, overlay),
      ),
      panel(fleet),
    );
  });
}

/** The empty text means no grouping. */
function chosenKey(fleet, chosen, usual) {
  if (chosen === "" || fleet.keys.includes(chosen)) return chosen;
  return usualKey(fleet, usual) ?? "";
}

function totals(fleet) {
  const total = (condition, count, label) => {
    const pressed = state.condition === condition;
    const onclick = () => update({ condition: pressed ? null : condition });
    const tone = condition === "fault" && count ? "bad" : null;
    const props = { onclick, "aria-pressed": pressed, "data-tone": tone };
    return h("button.total", props, h("strong", number(count)), " ", h("span", label));
  };
  const pending = fleet.sets.reduce((sum, set) => sum + set.status.pending, 0);
  const tone = pending ? "warn" : null;
  const toSets = { href: "#sets", title: "Machines with no server", "data-tone": tone };
  return h(
    "div.totals",
    total(null, fleet.nodes.length, "Servers"),
    TOTALS.map(([condition, label]) => total(condition, fleet.counts[condition], label)),
    h("a.total", toSets, h("strong", number(pending)), " ", h("span", "Pending")),
  );
}

function controls(fleet, outer, inner) {
  const keys = [["", "nothing"], ...fleet.keys.map((key) => [key, key])];
  return h(
    "div.toolbar",
    overlayChoice(),
    select("Group by", outer, keys, (outerKey) => update({ outerKey })),
    select("then by", inner, keys, (innerKey) => update({ innerKey })),
    searchBox(
      "Find a server, machine or label",
      state.search,
      (search) => update({ search }),
      () => pickMatch(fleet),
    ),
  );
}

function panel(fleet) {
  const { picked } = state;
  const draw = picked?.key === "node" ? serverPanel : domainPanel;
  const props = { "aria-label": "Details", tabindex: -1, "data-picked": Boolean(picked) };
  return h("aside.panel.card", props, picked ? draw(fleet, picked) : overviewPanel(fleet));
}
