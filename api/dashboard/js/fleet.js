// The reply of GET /v1/map, sorted, counted and grouped.

import { list } from "./api.js";
import { h, remembered } from "./dom.js";
import { resource } from "./resources.js";
import { naturally } from "./wording.js";

const COLOURS = 8;

export const CONDITIONS = {
  on: (node) => powerOf(node) === "on",
  off: (node) => powerOf(node) === "off",
  fault: (node) => Boolean(node.fault),
  unhealthy: (node) => Boolean(node.health),
  maintenance: (node) => Boolean(node.maintenance),
  draining: (node) => Boolean(node.draining),
};

export function fleetResources() {
  return [resource("map"), resource("machine-sets", list), resource("outages", list)];
}

export const fleetOf = remembered((map, sets, outages) => {
  const lost = new Set(outages.flatMap((outage) => outage.lost));
  const nodes = map.nodes
    .map((node) => ({ has_bmc: true, machines: [], outage: lost.has(node.name), ...node }))
    .sort((one, other) => naturally(one.name, other.name));
  const keys = new Set(nodes.flatMap((node) => Object.keys(node.labels)));
  const counts = Object.entries(CONDITIONS).map(([name, is]) => [name, nodes.filter(is).length]);
  const held = nodes.flatMap((node) => node.machines.map((machine) => ({ ...machine, node })));
  const names = [...sets.map((set) => set.name), ...held.map((machine) => machine.machine_set)];
  return {
    nodes,
    outages,
    auditedShort: map.without_headroom ?? [],
    sets: sets.toSorted((one, other) => naturally(one.name, other.name)),
    keys: [...keys].sort(naturally),
    counts: Object.fromEntries(counts),
    placed: Map.groupBy(
      held.filter((each) => !each.leaving),
      (each) => each.machine_set,
    ),
    marks: marksOf([...new Set(names)].sort(naturally)),
  };
});

/** The last reading of a BMC that has gone silent says nothing of the power now. */
export function powerOf({ power, silent }) {
  return (!silent && power) || "unknown";
}

/** A site may call its label `topology.kubernetes.io/zone`. Null if it has no such label. */
export function usualKey(fleet, usual) {
  if (fleet.keys.includes(usual)) return usual;
  return fleet.keys.find((key) => key.endsWith(usual)) ?? null;
}

/** A label's values on a node: none, one, or several for redundant supplies. */
export function valuesOf(node, key) {
  if (key === "node") return [node.name];
  return Object.hasOwn(node.labels, key) ? [node.labels[key]].flat() : [];
}

/** `{name, values, nodes}` for each combination of values. Nodes without the label come last. */
export function domainsOf(nodes, key) {
  const sorted = (node) => [...new Set(valuesOf(node, key))].sort(naturally);
  // A label holds no control character, so no two combinations join to the same text.
  const groups = Map.groupBy(nodes, (node) => sorted(node).join("\n"));
  return [...groups]
    .sort(([one], [other]) => !one - !other || naturally(one, other))
    .map(([id, nodes]) => ({
      id,
      name: id.replaceAll("\n", " + "),
      values: sorted(nodes[0]),
      nodes,
    }));
}

export function setMark(fleet, name) {
  const { letters, colour } = fleet.marks.get(name);
  return h("span.mark", { "data-colour": colour, "aria-hidden": true }, letters);
}

/** It follows from the name alone, so a new set changes no other's colour. */
function colourOf(name) {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65521, 0) % COLOURS;
}

/** Colours repeat and not everyone sees them, so each set also gets letters of its own. */
function marksOf(names) {
  const taken = new Set();
  const marks = new Map();
  for (const [index, name] of names.entries()) {
    const [first, ...rest] = name.toLowerCase().replace(/[^a-z0-9]/g, "");
    const choices = rest.length ? rest.map((letter) => first + letter) : [first];
    const letters = choices.find((choice) => !taken.has(choice)) ?? `${index + 1}`;
    taken.add(letters);
    marks.set(name, { letters, colour: colourOf(name) });
  }
  return marks;
}
