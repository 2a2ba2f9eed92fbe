// What is picked on the map: a label's value, or a server, whose key is `node`.

import { h } from "../dom.js";
import { valuesOf } from "../fleet.js";
import { state, update } from "../state.js";
import { button } from "../widgets.js";

/** For what is picked from outside the map, where it may be out of sight. */
export function pickAndReveal(key, value) {
  update({ picked: { key, value } });
  requestAnimationFrame(() => {
    const inside = "[data-fate=lost], [data-fate=saved], [aria-pressed=true]";
    const first = document.querySelector(`.map :is(${inside})`);
    const domain = first?.closest(".domain");
    const box = domain?.getBoundingClientRect();
    if (box && (box.bottom < 0 || box.top > innerHeight)) domain.scrollIntoView();
  });
}

export function isPicked(key, value) {
  return state.picked?.key === key && state.picked.value === value;
}

export function togglePicked(key, value) {
  update({ picked: isPicked(key, value) ? null : { key, value } });
}

/** If the picked domain fails: `lost`, `saved` by another supply, or `apart`. Else null. */
export function fateOf(node) {
  const { picked } = state;
  if (!picked || picked.key === "node") return null;
  const values = valuesOf(node, picked.key);
  if (!values.includes(picked.value)) return "apart";
  return values.every((value) => value === picked.value) ? "lost" : "saved";
}

export function panelHeading(kind, name) {
  const close = button("Close", () => update({ picked: null }));
  return h("header.row", h("h2", h("span.muted", kind), " ", name), close);
}
