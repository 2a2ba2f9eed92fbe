// The panel while nothing is picked: the sets, a way to pick any domain, and the latest events.

import { h, remembered } from "../dom.js";
import { described, eventList, newestEvents } from "../events.js";
import { setMark, valuesOf } from "../fleet.js";
import { headroomOf, headroomSummary } from "../headroom.js";
import { checker } from "../questions.js";
import { state, update } from "../state.js";
import { badge, select, whenLoaded } from "../widgets.js";
import { naturally, number } from "../wording.js";
import { pickAndReveal } from "./picking.js";

const MOST_SETS = 12;
const MOST_CHIPS = 16;

export function overviewPanel(fleet) {
  const events = whenLoaded([newestEvents(6)], ({ items }) =>
    items.length ? eventList(items.map(described)) : h("p.muted", "Nothing has happened yet."),
  );
  return [
    h("section", h("h2", "Machine sets"), setList(fleet)),
    fleet.keys.length > 0 && h("section", h("h2", "What if this fails?"), domainChoice(fleet)),
    headroomSection(fleet),
    h("section", { key: "events" }, h("h2", "Latest events"), events),
  ];
}

function headroomSection(fleet) {
  const found = headroomOf(fleet);
  // The overlay says the same beside the map.
  if (!found || state.overlay === "headroom") return null;
  const summary = h("p", headroomSummary(found) ?? `Could the fleet lose any one ${found.key}?`);
  const content = [summary, checker("headroom", found.paths, fleet)];
  return h("section", { key: "headroom" }, h("h2", "Headroom"), content);
}

function setList(fleet) {
  if (!fleet.sets.length) return h("p.muted", "None yet. Apply a MachineSet to place machines.");
  const isHighlighted = (set) => set.name === state.highlightedSet;
  const shown = fleet.sets.filter((set, index) => index < MOST_SETS || isHighlighted(set));
  const rows = shown.map((set) => {
    const { name, replicas, status } = set;
    const onclick = () => update({ highlightedSet: isHighlighted(set) ? null : name });
    return h(
      "button.set-row",
      { key: name, onclick, "aria-pressed": isHighlighted(set), title: `Show where ${name} is` },
      setMark(fleet, name),
      h("span.name", name),
      status.pending > 0 && badge(`${number(status.pending)} pending`, "warn"),
      h("span.muted", `${number(status.available)}/${number(replicas)}`),
    );
  });
  const all = h("a", { href: "#sets" }, `All ${number(fleet.sets.length)} sets`);
  return [h("div", rows), shown.length < fleet.sets.length && all];
}

const valuesInUse = remembered((fleet, key) =>
  [...new Set(fleet.nodes.flatMap((node) => valuesOf(node, key)))].sort(naturally),
);

function domainChoice(fleet) {
  const key = [state.blastKey, "feed", "rack", fleet.keys[0]].find((k) => fleet.keys.includes(k));
  const keys = fleet.keys.map((each) => [each, each]);
  return [
    select("Label", key, keys, (blastKey) => update({ blastKey })),
    valueChoice(key, valuesInUse(fleet, key)),
  ];
}

function valueChoice(key, values) {
  if (values.length <= MOST_CHIPS) {
    return h(
      "div.chips",
      values.map((value) => domainChip(key, value)),
    );
  }
  const onsubmit = (event) => {
    event.preventDefault();
    pickAndReveal(key, event.target.elements.domain.value);
  };
  const options = values.map((value) => h("option", { key: value, value }, value));
  const choice = h("label.field", h("span", "Value"), h("select", { name: "domain" }, options));
  return h("form.toolbar", { key, onsubmit }, choice, h("button.button", "Show"));
}

export function domainChip(key, value) {
  const props = { key: `${key}=${value}`, onclick: () => pickAndReveal(key, value) };
  return h("button.chip", props, h("span.muted", key), " ", value);
}
