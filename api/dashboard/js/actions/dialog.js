// The dialog that shows a change's dry run, and asks.

import { h } from "../dom.js";
import { state } from "../state.js";
import { bullets, button, callout, select, table } from "../widgets.js";
import { counted, listed, number, sentence } from "../wording.js";
import { confirm, confirmWhenPreviewed, dismiss, setValue } from "./confirmation.js";

const MOST_LINES = 100;

export function confirmationDialog() {
  const props = { "aria-labelledby": "dialog-title", oncancel: dismiss };
  return h("dialog.card", props, state.confirmation && form(state.confirmation));
}

/** Only a method can make a dialog modal, so this follows each drawing. */
export function syncDialog() {
  const dialog = document.querySelector("dialog");
  if (state.confirmation && !dialog.open) dialog.showModal();
  if (!state.confirmation && dialog?.open) dialog.close();
}

function form({ request, values, preview, error, sending }) {
  const onsubmit = (event) => {
    event.preventDefault();
    confirm();
  };
  const kind = preview?.stops.length ? "danger" : "primary";
  // Enter, pressed once too often, must not stop a server.
  const autofocus = !request.fields.some(({ type }) => type === "number" || type === "text");
  return h(
    "form",
    { onsubmit },
    h("h2", { id: "dialog-title" }, request.title),
    h("p.muted", request.about),
    request.fields.map((each) => field(each, values[each.name], sending)),
    h(
      "section.dry-run",
      { "aria-label": "Dry run", "aria-live": "polite" },
      h("h3", "Dry run"),
      error && failure(error),
      preview ? outcome(preview) : !error && h("p.muted", "Working out what would happen…"),
    ),
    h(
      "footer",
      button("Back", dismiss, { autofocus }),
      h("button.button", { "data-kind": kind, disabled: !preview || sending }, request.verb),
    ),
  );
}

function field({ name, type, label, options }, value, disabled) {
  if (options) return select(label, value, options, (chosen) => setValue(name, chosen));
  if (type === "checkbox") {
    const onchange = (event) => setValue(name, event.target.checked);
    return h("label.field", h("input", { type, checked: value, disabled, onchange }), label);
  }
  const oninput = (event) => setValue(name, event.target.value);
  const onkeydown = ({ key }) => void (key === "Enter" && confirmWhenPreviewed());
  const min = type === "number" && 0;
  const props = { type, value: String(value), min, disabled, oninput, onkeydown };
  return h("label.field", h("span", label), h("input", props));
}

function failure(error) {
  if (error.isOutage) return callout("bad", sentence(error.message));
  const title = error.status === 403 ? "Your token may not do this" : "Refused";
  return callout("bad", title, h("p", error.message));
}

function outcome({ items, warnings, machine_sets, steps, stops, refusals, unconfirmed_stops }) {
  const changed = items.filter((item) => item.result !== "unchanged").map((item) => item.name);
  const refused = refusals.map((cause) => cause.message);
  const parts = [
    stops.length > 0 &&
      callout("bad", stopping(stops, unconfirmed_stops), h("p", listed([...new Set(stops)], 24))),
    refusals.length > 0 && callout("warn", "Would be refused", bullets(refused, MOST_LINES)),
    warnings.length > 0 && callout("warn", "Take note", bullets(warnings, MOST_LINES)),
    ...machine_sets.map(shortfall),
    changed.length > 0 && h("p", `Changes ${listed(changed, 24)}.`),
    steps.length > 0 && stepTable(steps),
  ].filter(Boolean);
  return parts.length ? parts : h("p", "No machine is placed, moved or stopped.");
}

function stopping(stops, unconfirmed = []) {
  const others = new Set(unconfirmed).size;
  const seenOn = new Set(stops).size - others;
  if (!seenOn) return `Stops or restarts ${counted(others, "server")} that may be running`;
  const rest = others ? `, and ${number(others)} more that may be running` : "";
  return `Stops or restarts ${counted(seenOn, "running server")}${rest}`;
}

function shortfall({ name, pending, reason, error }) {
  const why = error ?? reason;
  const title = `${number(pending)} of ${name} would stay pending`;
  return pending > 0 && callout("warn", title, why && h("p", why.message));
}

function stepTable(steps) {
  const rows = steps
    .slice(0, MOST_LINES)
    .map(({ action, machine, node, note }) => ({ cells: [action, machine, node, note] }));
  const more = steps.length - rows.length;
  return [
    table("Steps", ["Step", "Machine", "Server", "Note"], rows),
    more > 0 && h("p.muted", `And ${counted(more, "more step")}.`),
  ];
}
