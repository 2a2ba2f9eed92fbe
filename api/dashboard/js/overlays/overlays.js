// What the map can show in place of machines.
//
// An overlay has a `title`, and `kinds`: a tone, a sign and a label for each thing that it tells
// apart, the worst first. `read(fleet)` gives `{ofNode, ofDomain}`, and the same object for as long
// as nothing changes. Each of the two returns a `kind`, or nothing. With the kind can come a
// `text` or a `machine` that it is said of, or a `figure` that stands beside it. `notes(fleet)` is
// drawn beneath the legend.

import { h, remembered } from "../dom.js";
import { state, update } from "../state.js";
import { select } from "../widgets.js";
import { number } from "../wording.js";
import { availability } from "./availability.js";
import { headroom } from "./headroom.js";
import { health } from "./health.js";
import { rollout } from "./rollout.js";
import { watts } from "./watts.js";

const OVERLAYS = { availability, health, watts, headroom, rollout };

export function overlayChoice() {
  const titles = Object.entries(OVERLAYS).map(([name, { title }]) => [name, title]);
  const choose = (overlay) => update({ overlay });
  return select("Show", state.overlay, [["", "Machines"], ...titles], choose);
}

/** `{marks, ofDomain, legend}`, or null for the plain map. `marks` is by node. */
export function chosenOverlay(fleet) {
  const overlay = OVERLAYS[state.overlay];
  return overlay ? laidOver(fleet, overlay, overlay.read(fleet)) : null;
}

export function overlayNotes(fleet) {
  const notes = OVERLAYS[state.overlay]?.notes?.(fleet);
  return notes && h("section.overlay-notes", { "aria-label": "About this overlay" }, notes);
}

const laidOver = remembered((fleet, { kinds }, { ofNode, ofDomain = () => null }) => {
  const markOf = (found) => (found ? { ...kinds[found.kind], ...found } : null);
  const marks = new Map(fleet.nodes.map((node) => [node, markOf(ofNode(node))]));
  const byKind = Map.groupBy(marks.values(), (mark) => mark?.kind);
  const entries = Object.entries(kinds).map(([kind, { tone, sign, label }]) =>
    h(
      "li",
      h("span.reading", { "data-tone": tone, "aria-hidden": true }, sign),
      `${label} `,
      h("strong", number(byKind.get(kind)?.length ?? 0)),
    ),
  );
  return {
    marks,
    ofDomain: (key, value) => markOf(ofDomain(key, value)),
    legend: h("ul.legend", { "aria-label": "Legend" }, entries),
  };
});
