// What became of the last change that was confirmed here.

import { h } from "../dom.js";
import { standing, stateBadge } from "../operations.js";
import { resource } from "../resources.js";
import { state, update } from "../state.js";
import { button } from "../widgets.js";

export function notice() {
  return h("div.notice", { role: "status" }, state.notice && content(state.notice));
}

function content({ title, operation, error }) {
  // A change that is no operation took effect with its reply.
  let progress = { state: error ? "failed" : "succeeded", error };
  if (operation) {
    progress = resource(`operations/${encodeURIComponent(operation)}`).data ?? { state: "queued" };
  }
  return h(
    "div.card.row",
    h("div", h("strong", title), " ", stateBadge(progress), standing(progress)),
    button("Dismiss", () => update({ notice: null })),
  );
}
