// The newest operations and events.

import { cancelButton } from "../actions/requests.js";
import { h } from "../dom.js";
import { described, eventList, newestEvents } from "../events.js";
import { resource } from "../resources.js";
import { state, update } from "../state.js";
import { badge, searchBox, select, table, whenLoaded } from "../widgets.js";
import { clock, duration } from "../wording.js";

const LIMIT = 100;
const STATES = ["queued", "running", "succeeded", "failed", "cancelled"];
const HEADINGS = ["Asked", "Operation", "State", "Took", "By", "Worker"];

export function activityPage() {
  return h("div.activity", operations(), events());
}

function operations() {
  const query = new URLSearchParams({ order: "newest", routine: false, limit: LIMIT });
  if (state.operationState) query.set("state", state.operationState);
  const states = [["", "any"], ...STATES.map((name) => [name, name])];
  const choose = (operationState) => update({ operationState });
  return h(
    "section.card",
    h("header.row", h("h2", "Operations"), select("State", state.operationState, states, choose)),
    whenLoaded([resource(`operations?${query}`)], ({ items, next }) => [
      items.length ? table("Operations", HEADINGS, items.map(row)) : h("p.muted", "None."),
      next && h("p.muted", "Older ones: ", h("code", "rackspread get operations")),
    ]),
  );
}

function row(operation) {
  const { id, type, target, error, waiting_for, attempts, created_at, finished_at } = operation;
  const notes = [
    waiting_for && `waiting for ${waiting_for}`,
    error?.message,
    attempts > 1 && `${attempts} attempts`,
  ];
  const cells = [
    h("time", { datetime: created_at }, clock(created_at)),
    [
      h("span", { title: id }, h("strong", type), " ", target),
      notes.filter(Boolean).map((note) => h("div.muted", note)),
    ],
    badge(operation.state),
    finished_at ? h("time", duration(created_at, finished_at)) : cancelButton(operation),
    operation.requested_by,
    h("span.muted", operation.worker),
  ];
  return { key: id, cells };
}

function events() {
  const search = state.eventSearch.trim().toLowerCase();
  const fits = ({ type, subject, text }) =>
    `${type} ${subject} ${text}`.toLowerCase().includes(search);
  const filter = (eventSearch) => update({ eventSearch });
  return h(
    "section.card",
    h("header.row", h("h2", "Events"), searchBox("Filter these events", state.eventSearch, filter)),
    whenLoaded([newestEvents(LIMIT)], ({ items, next }) => {
      const found = items.map(described).filter(fits);
      return [
        found.length ? eventList(found) : h("p.muted", "None."),
        next && h("p.muted", "Older ones: ", h("code", "rackspread events")),
      ];
    }),
  );
}
