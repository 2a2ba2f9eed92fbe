// The panel of a picked server.

import { serverActions } from "../actions/requests.js";
import { h } from "../dom.js";
import { valuesOf } from "../fleet.js";
import { resource } from "../resources.js";
import { callout, facts, whenLoaded } from "../widgets.js";
import { clock, number, sentence } from "../wording.js";
import { domainChip } from "./overview-panel.js";
import { panelHeading } from "./picking.js";
import { changesSection } from "./server-changes.js";
import { hardwareSection } from "./server-hardware.js";
import { machinesSection } from "./server-machines.js";
import { lamp } from "./servers.js";

export function serverPanel(fleet, { value: name }) {
  const node = fleet.nodes.find((each) => each.name === name);
  if (!node) return [panelHeading("server", name), h("p.muted", "It was deleted or renamed.")];
  const chips = Object.keys(node.labels).flatMap((key) =>
    valuesOf(node, key).map((value) => domainChip(key, value)),
  );
  const view = resource(`nodes/${name}`);
  return [
    panelHeading("server", name),
    h(
      "section",
      { key: "state" },
      whenLoaded([view], (found) => [troubles(found), powerFacts(found)]),
    ),
    serverActions(fleet, name, [node]),
    machinesSection(fleet, node),
    view.data?.bmc && hardwareSection(view.data),
    h(
      "section",
      { key: "placement" },
      h("h3", "Placement"),
      chips.length > 0 && h("div.chips", chips),
      view.data && placementFacts(view.data),
    ),
    changesSection(name),
  ];
}

function troubles({ name, status }) {
  const since = (moment) => h("p.muted", `Since ${clock(moment)}`);
  return [
    status.conditions.map((each) => {
      const message = h("p", sentence(each.message.replace(`node ${name}: `, "")));
      return callout("bad", `Fault: ${each.type}`, message, since(each.since));
    }),
    status.holds.map((each) => {
      const title = `In maintenance, held by ${each.by ?? "Rackspread"}`;
      return callout("warn", title, h("p", each.reason), since(each.since));
    }),
    status.outage && callout("warn", `Inside outage ${status.outage}`),
    status.draining && callout("warn", "Draining", h("p", "It gets no new machine.")),
  ];
}

/** A reading that changes nothing is not stored, so there is no time of the last one to show. */
function powerFacts({ bmc, status: { power, conditions } }) {
  if (!bmc) return facts([["BMC", "none: placement only"]]);
  const silence = conditions.find(({ type }) => type.startsWith("bmc_"));
  const { observed, observed_at, wanted } = power;
  let level = observed ? `${observed} since ${clock(observed_at)}` : "not read yet";
  let answers = observed ? "answered when last asked" : "has not been read yet";
  if (silence) {
    level = observed ? `unknown; last seen ${observed}` : "unknown";
    answers = `has given no reading since ${clock(silence.since)}`;
  }
  return facts([
    ["Power", h("span.set-name", lamp((!silence && observed) || "unknown"), level)],
    ["Wanted", wanted !== observed && wanted],
    ["BMC", [h("div", answers), h("div.muted", bmc.address)]],
  ]);
}

function placementFacts({ status, cluster, spare, traits }) {
  const resources = Object.entries(status.resources).map(([name, n]) => `${name} ${number(n)}`);
  return facts([
    ["Cluster", cluster],
    ["Node group", status.node_group ?? (spare && "none: it is spare")],
    ["Resources", resources.length > 0 && resources.map((line) => h("div", line))],
    ["Traits", traits.join(", ")],
  ]);
}
