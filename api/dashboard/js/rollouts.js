// The rollouts that have not ended.

import { operationButtons } from "./actions/requests.js";
import { h } from "./dom.js";
import { standing, stateBadge } from "./operations.js";
import { resource } from "./resources.js";

export function openRollouts() {
  return resource("operations?type=rollout&ended=false");
}

export function rolloutProgress(operation) {
  const title = h("div", h("strong", operation.title), " ", stateBadge(operation));
  return h(
    "div.rollout",
    { key: operation.id, role: "group", "aria-label": operation.title },
    h("div.row", title, operationButtons(operation)),
    standing(operation),
  );
}
