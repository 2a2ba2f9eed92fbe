// Finds the servers that the search box, a pressed total or a pressed set asks for.

import { h, remembered } from "../dom.js";
import { CONDITIONS, valuesOf } from "../fleet.js";
import { state } from "../state.js";
import { counted, number } from "../wording.js";
import { pickAndReveal } from "./picking.js";

const MOST_LISTED = 12;

/** Null when nothing is being looked for. */
export function matchesIn(fleet) {
  return matching(fleet, searched(), state.condition, state.highlightedSet);
}

export function matchList(fleet, matches) {
  const summary = matches && `${number(matches.size)} of ${counted(fleet.nodes.length, "server")}`;
  const chips = [...(matches ?? [])].slice(0, MOST_LISTED).map(({ name }) => {
    return h("button.chip", { key: name, onclick: () => pickAndReveal("node", name) }, name);
  });
  return [
    h("p.matches", { role: "status" }, summary && `${summary} match.`),
    chips.length > 0 && h("div.chips", { role: "group", "aria-label": "Matches" }, chips),
  ];
}

/** Picks the domain that the search names as `key=value`, or else the first server found. */
export function pickMatch(fleet) {
  const [first] = matchesIn(fleet) ?? [];
  if (!first) return;
  const label = labelsOf(first).find((pair) => pair.join("=").toLowerCase() === searched());
  pickAndReveal(...(label ?? ["node", first.name]));
}

function searched() {
  return state.search.trim().toLowerCase();
}

/** A whole name or label finds only itself: `rack=r1` does not find r10. */
const matching = remembered((fleet, search, condition, set) => {
  if (!search && !condition && !set) return null;
  const having = (test) => fleet.nodes.filter((node) => wordsOf(node).some(test));
  const exact = search ? having((word) => word === search) : fleet.nodes;
  const fits = (node) =>
    (!condition || CONDITIONS[condition](node)) &&
    (!set || node.machines.some((machine) => machine.machine_set === set));
  return new Set((exact.length ? exact : having((word) => word.includes(search))).filter(fits));
});

function labelsOf(node) {
  return Object.keys(node.labels).flatMap((key) => valuesOf(node, key).map((each) => [key, each]));
}

function wordsOf(node) {
  const labels = labelsOf(node).map((pair) => pair.join("="));
  const words = [node.name, ...node.machines.map((machine) => machine.name), ...labels];
  return words.map((word) => word.toLowerCase());
}
