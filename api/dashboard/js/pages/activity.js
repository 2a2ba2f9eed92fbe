// What people have asked for, and the newest events.

import { operationButtons } from "../actions/requests.js";
import { h } from "../dom.js";
import { described, eventList, newestEvents } from "../events.js";
import { standing, stateBadge } from "../operations.js";
import { resource } from "../resources.js";
import { state, update } from "../state.js";
import { searchBox, select, table, whenLoaded } from "../widgets.js";
import { clock, duration } from "../wording.js";

const LIMIT = 100;
const STATES = ["queued", "running", "succeeded", "failed", "cancelled"];
const HEADINGS = ["Asked", "Operation", "State", "Took", "By", "Worker"];

export function activityPage() {
  return h("div.activity", operations(), events());
}

/** One row for each request. Running work is listed apart, so that none falls off the end. */
function operations() {
  const states = [["", "any"], ...STATES.map((name) => [name, name])];
  const choose = (operationState) => update({ operationState });
  const lists = [true, false].map((active) => {
    const query = { top_level: true, order: "newest", active };
    return listOf(state.operationState ? { ...query, state: state.operationState } : query);
  });
  return h(
    "section.card",
    h("header.row", h("h2", "Operations"), select("State", state.operationState, states, choose)),
    whenLoaded(lists, (open, ended) => {
      // One that ended between the two replies is in both.
      const items = new Map([...open.items, ...ended.items].map((each) => [each.id, each]));
      const rows = [...items.values()].flatMap((each) => rowsOf(each, 0));
      return [
        rows.length ? table("Operations", HEADINGS, rows) : h("p.muted", "None."),
        (open.next || ended.next) &&
          h("p.muted", "Older ones: ", h("code", "rackspread get operations")),
      ];
    }),
  );
}

function listOf(query) {
  return resource(`operations?${new URLSearchParams({ ...query, routine: false, limit: LIMIT })}`);
}

/** The operation's row and, if it has been opened, those of its parts. */
function rowsOf(operation, depth) {
  const { id } = operation;
  const page = state.openedOperations.includes(id) && listOf({ parent: id }).data;
  if (!page) return [row(operation, depth)];
  const note = page.next ? `The first ${LIMIT} parts are shown.` : "It has no parts.";
  return [
    row(operation, depth),
    ...page.items.flatMap((part) => rowsOf(part, depth + 1)),
    ...(page.next || !page.items.length ? [{ key: `${id} note`, cells: ["", note] }] : []),
  ];
}

function row(operation, depth) {
  const { id, title, created_at, finished_at } = operation;
  const isOpen = state.openedOperations.includes(id);
  const others = state.openedOperations.filter((each) => each !== id);
  const onclick = () => update({ openedOperations: isOpen ? others : [...others, id] });
  const name = h("button.opener", { title: id, onclick, "aria-expanded": isOpen }, title);
  const took = !operation.parts?.open && h("time", duration(created_at, finished_at));
  const cells = [
    h("time", { datetime: created_at }, clock(created_at)),
    h("div.work", { "--depth": depth }, name, standing(operation)),
    stateBadge(operation),
    finished_at ? took : operationButtons(operation),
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
