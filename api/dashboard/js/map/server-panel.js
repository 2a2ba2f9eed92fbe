// The panel of a picked server.

import { serverActions } from "../actions/requests.js";
import { h } from "../dom.js";
import { setMark, valuesOf } from "../fleet.js";
import { resource } from "../resources.js";
import { badge, callout, facts, whenLoaded } from "../widgets.js";
import { clock, number, sentence } from "../wording.js";
import { domainChip } from "./overview-panel.js";
import { panelHeading } from "./picking.js";
import { lamp, powerOf, stateOf } from "./servers.js";

const MACHINE_TONES = { running: "good", failed: "bad", down: "bad", unknown: "warn" };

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
    serverActions(fleet, name, [node]),
  ];
}

function details(node, { status, ...manifest }) {
  const { conditions, holds, health, power, hardware } = status;
  const resources = Object.entries(status.resources).map(([name, n]) => `${name} ${number(n)}`);
  return [
    conditions.map(({ type, message }) => callout("bad", `Fault: ${type}`, h("p", message))),
    health.problems.map(({ part, state, message }) =>
      callout(state === "critical" ? "bad" : "warn", `${part}: ${state}`, h("p", message)),
    ),
    holds.map(({ by, reason }) =>
      callout("warn", `In maintenance, held by ${by ?? "Rackspread"}`, h("p", reason)),
    ),
    status.outage && callout("warn", `Inside outage ${status.outage}`),
    status.draining && callout("warn", "Draining", h("p", "It gets no new machine.")),
    facts([
      ["Power", manifest.bmc && h("span.set-name", lamp(powerOf(node)), powerOf(node))],
      ["Wanted", power.wanted !== power.observed && power.wanted],
      [`Seen ${power.observed} since`, power.observed_at && clock(power.observed_at)],
      ["Health", manifest.bmc && [health.state, health.reason && `: ${health.reason}`]],
      ["Draw", health.watts !== null && `${number(health.watts)} W`],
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
  return node.machines.map((machine) => {
    const { name, machine_set, leaving, availability } = machine;
    const state = leaving ? "leaving" : stateOf(machine);
    const why = availability && resource(`machines/${name}`).data?.status.availability_reason;
    return [
      h(
        "div.row",
        { key: name },
        h("span.set-name", setMark(fleet, machine_set), name),
        badge(state, MACHINE_TONES[state] ?? "busy"),
      ),
      why && h("p.muted", sentence(why)),
    ];
  });
}
