// One server on the map. Each state has a shape or a word as well as a colour.

import { h } from "../dom.js";
import { powerOf } from "../fleet.js";
import { listed } from "../wording.js";
import { fateOf, isPicked, togglePicked } from "./picking.js";

const MOST_ROWS = 400;
/** The most urgent first. */
const FLAGS = ["fault", "outage", "unhealthy", "maintenance", "draining"];
const FATES = { lost: "would be lost", saved: "has another supply" };

/** With an overlay, its mark takes the place of the machine. */
export function serverRow(fleet, node, faded, overlay) {
  const mark = overlay?.marks.get(node);
  const [first, ...others] = node.machines;
  const machine = first && [
    h("span.machine", { "data-state": stateOf(first) }, partsOf(first)),
    others.length > 0 && h("span.more", `+${others.length}`),
  ];
  return h(
    "button.server",
    propsOf(fleet, node, faded, overlay),
    lamp(powerOf(node)),
    h("span.name", node.name),
    flagsOf(node).map(flag),
    overlay ? mark && [mark.figure && h("span.figure", mark.figure), reading(mark)] : machine,
  );
}

export function reading({ tone, sign, text, machine = "" }) {
  const [, stem, ending] = machine.match(/^(.*?)(-\d+)?$/);
  const words = text ?? [h("span.stem", stem), ending];
  return h("span.reading", { "data-tone": tone }, sign, (text || machine) && "\u00a0", words);
}

/** A long name is cut before its number, which tells it from the others. */
function partsOf({ name, machine_set }) {
  return [h("span.stem", machine_set), name.slice(machine_set.length)];
}

/** A machine that was started is `running` only while it is up. */
export function stateOf({ state, availability = "up" }) {
  return state === "running" && availability !== "up" ? availability : state;
}

export function serverTile(fleet, node, faded, overlay) {
  const letters = fleet.marks.get(node.machines[0]?.machine_set)?.letters;
  const props = { ...propsOf(fleet, node, faded, overlay), "data-flag": flagsOf(node)[0] };
  return h("button.tile", props, overlay ? overlay.marks.get(node)?.sign : letters);
}

/** How the fleet's servers are drawn: as `rows`, or if there are many, as `tiles`. */
export function sizeOf(fleet) {
  return fleet.nodes.length > MOST_ROWS ? "tiles" : "rows";
}

export function legend(fleet) {
  const entry = (symbol, text) => h("li", symbol, text);
  const sample = (power) =>
    sizeOf(fleet) === "rows" ? lamp(power) : h("span.tile", { "data-power": power });
  return h(
    "ul.legend",
    { "aria-label": "Legend" },
    ["on", "off", "unknown"].map((power) => entry(sample(power), power)),
    FLAGS.map((name) => entry(flag(name), name)),
  );
}

export function lamp(power) {
  return h("span.lamp", { "data-power": power });
}

function flag(name) {
  return h("span.flag", { "data-flag": name, "aria-hidden": true });
}

function flagsOf(node) {
  const failed = node.fault || node.machines.some((machine) => machine.state === "failed");
  const { outage, health: unhealthy, maintenance, draining } = node;
  const raised = { fault: failed, outage, unhealthy, maintenance, draining };
  return FLAGS.filter((name) => raised[name]);
}

function propsOf(fleet, node, faded, overlay) {
  const mark = overlay?.marks.get(node);
  const fate = fateOf(node);
  const machines = node.machines.map((machine) => `${machine.name} ${stateOf(machine)}`);
  const words = [
    node.name,
    node.has_bmc ? `power ${powerOf(node)}` : "no BMC",
    ...flagsOf(node),
    listed(machines, 4) || "free",
    mark?.figure,
    mark?.label,
    FATES[fate],
  ];
  const description = words.filter(Boolean).join(", ");
  return {
    key: node.name,
    tabindex: -1,
    title: description,
    "aria-label": description,
    "aria-pressed": isPicked("node", node.name),
    "data-power": powerOf(node),
    "data-colour": overlay ? null : fleet.marks.get(node.machines[0]?.machine_set)?.colour,
    "data-tone": mark?.tone,
    "data-fate": fate,
    "data-faded": faded,
    onclick: () => togglePicked("node", node.name),
  };
}
