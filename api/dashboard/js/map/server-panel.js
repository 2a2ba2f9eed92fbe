// The panel of a picked server.

import { serverActions } from "../actions/requests.js";
import { h } from "../dom.js";
import { setMark, valuesOf } from "../fleet.js";
import { resource } from "../resources.js";
import { badge, callout, facts, whenLoaded } from "../widgets.js";
import { clock, number } from "../wording.js";
import { domainChip } from "./overview-panel.js";
import { panelHeading } from "./picking.js";
import { lamp, powerOf } from "./servers.js";

const MACHINE_TONES = { running: "good", failed: "bad" };

export function serverPanel(fleet, { value: name }) {
  const node = fleet.nodes.find((each) => each.name === name);
  if (!node) return [panelHeading("server", name), h("p.muted", "This server has been deleted.")];
  const chips = Object.keys(node.labels).flatMap((key) =>
    valuesOf(node, key).map((value) => domainChip(key, value)),
  );
  return [
    panelHeading("server", name),
    h(
      "section",
      whenLoaded([resource(`nodes/${name}`)], (view) => details(node, view)),
    ),
    h("section", h("h3", "Machines"), machines(fleet, node)),
    chips.length > 0 && h("section", h("h3", "Labels"), h("div.chips", chips)),
    serverActions(name, [node]),
  ];
}

function details(node, { status, ...manifest }) {
  const { fault, power, hardware } = status;
  const resources = Object.entries(status.resources).map(([name, n]) => `${name} ${number(n)}`);
  return [
    fault && callout("bad", `Fault: ${fault.code}`, h("p", fault.message)),
    manifest.maintenance && callout("warn", "In maintenance", h("p", status.maintenance_reason)),
    status.draining && callout("warn", "Draining", h("p", "It gets no new machine.")),
    facts([
      ["Power", manifest.bmc && h("span.set-name", lamp(powerOf(node)), powerOf(node))],
      ["Wanted", power.wanted !== power.observed && power.wanted],
      ["Last read", power.observed_at && clock(power.observed_at)],
      ["BMC", manifest.bmc?.address ?? "none: placement only"],
      ["Cluster", manifest.cluster],
      ["Node group", status.node_group ?? (manifest.spare && "none: it is spare")],
      ["Resources", resources.length > 0 && resources.map((line) => h("div", line))],
      ["Traits", manifest.traits.join(", ")],
      ["Model", hardware?.model],
      ["Serial", hardware?.serial],
    ]),
  ];
}

function machines(fleet, node) {
  if (!node.machines.length) return h("p.muted", "None.");
  return node.machines.map(({ name, machine_set, state, leaving }) =>
    h(
      "div.row",
      { key: name },
      h("span.set-name", setMark(fleet, machine_set), name),
      leaving ? badge("leaving", "busy") : badge(state, MACHINE_TONES[state] ?? "busy"),
    ),
  );
}
