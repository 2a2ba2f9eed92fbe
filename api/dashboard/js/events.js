// The event stream, in words.

import { h } from "./dom.js";
import { resource } from "./resources.js";
import { sign } from "./widgets.js";
import { clock, counted } from "./wording.js";

const PREFIX = "rackspread.";

/** For each type: its tone, and what to say after the subject. */
const WORDS = {
  "operation.succeeded": ["good", (data) => `${data.type} succeeded`],
  "operation.failed": ["bad", (data) => `${data.type} failed: ${data.error?.message}`],
  "operation.cancelled": ["plain", (data) => `${data.type} was cancelled`],
  "machine.placed": ["plain", (data) => `placed on ${data.node}`],
  "machine.running": ["good", (data) => `running on ${data.node}`],
  "machine.failed": ["bad", (data) => `failed on ${data.node}: ${data.error.message}`],
  "machine.released": ["plain", (data) => `released ${data.node}`],
  "machineset.ready": ["good", (data) => `ready, with ${data.running} running`],
  "machineset.unschedulable": ["warn", (data) => `${data.pending} pending: ${data.reason.message}`],
  "node.power.changed": ["plain", (data) => `power is ${data.power}`],
  "node.power.drifted": ["warn", (data) => `found ${data.observed}, wanted ${data.wanted}`],
  "node.fault": [
    "bad",
    (data) => `has a fault: ${data.message.replace(`node ${data.node}: `, "")}`,
  ],
  "node.recovered": ["good", (data) => `recovered from ${data.code}`],
  "node.maintenance": ["plain", (data) => `${data.maintenance ? "in" : "out of"} maintenance`],
  "group.joined": ["plain", (data) => `gained ${data.machine}`],
  "group.left": ["plain", (data) => `lost ${data.machine}`],
  "nodegroup.created": ["plain", () => "was created"],
  "nodegroup.scaled": ["plain", (data) => `now has ${counted(data.size, "server")}`],
  "nodegroup.backed_off": ["warn", (data) => `is backing off: ${data.message}`],
  "nodegroup.removed": ["plain", (data) => `was removed: ${data.reason}`],
  "rule.violated": ["warn", (data) => data.message],
  "remediation.halted": ["warn", (data) => data.message],
  "lease.taken_over": ["warn", (data) => `${data.holder} took over from ${data.previous_holder}`],
};

export function newestEvents(limit) {
  return resource(`events?order=newest&limit=${limit}`);
}

export function described(event) {
  const type = event.type.replace(PREFIX, "");
  const [tone, say] = WORDS[type] ?? ["plain", () => `${type} ${plainFields(event.data)}`];
  return { ...event, type, tone, text: say(event.data) };
}

export function eventList(events) {
  const items = events.map(({ sequence, type, tone, subject, text, time }) =>
    h(
      "li",
      { key: sequence, title: `${type}, number ${sequence}` },
      sign(tone),
      h("span", h("strong", subject), " ", text),
      h("time", { datetime: time }, clock(time)),
    ),
  );
  return h("ol.events", { "aria-label": "Events" }, items);
}

function plainFields(data) {
  return Object.entries(data)
    .filter(([, value]) => typeof value !== "object")
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}
