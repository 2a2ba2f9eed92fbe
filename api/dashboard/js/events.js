// The event stream, in words.

import { h } from "./dom.js";
import { resource } from "./resources.js";
import { sign } from "./widgets.js";
import { clock, counted, listed, number } from "./wording.js";

const PREFIX = "rackspread.";

/** For each type: its tone, which may depend on the data, and what to say after the subject. */
const WORDS = {
  "operation.succeeded": ["good", (data) => `${data.type} ${outcome(data)}`],
  "operation.failed": ["bad", (data) => `${data.type} failed: ${data.error?.message}`],
  "operation.cancelled": ["plain", (data) => `${data.type} was cancelled`],
  "rollout.paused": ["warn", (data) => `had its rollout paused${by(data)}`],
  "rollout.resumed": ["plain", (data) => `had its rollout resumed${by(data)}`],
  "machine.placed": ["plain", (data) => `placed on ${data.node}`],
  "machine.running": ["good", (data) => `running on ${data.node}`],
  "machine.failed": ["bad", (data) => `failed on ${data.node}: ${data.error.message}`],
  "machine.booted": ["good", (data) => `booted ${data.profile} on ${data.node}`],
  "machine.boot.failed": ["bad", (data) => `did not boot ${data.profile}: ${data.error.message}`],
  "machine.ready": ["good", (data) => `is ready on ${data.node}`],
  "machine.unready": ["bad", (data) => `is not ready: ${data.message}`],
  "machine.released": ["plain", (data) => `released ${data.node}`],
  "hook.timed_out": ["bad", (data) => `hook ${data.hook} timed out: ${data.message}`],
  "outage.started": [
    "warn",
    (data) => `outage started${by(data)}, with ${counted(data.lost.length, "server")} lost`,
  ],
  "outage.ended": ["good", (data) => `outage ended${by(data)}`],
  "automation.paused": ["warn", (data) => `was paused${by(data)}${because(data)}`],
  "automation.resumed": ["good", (data) => `was resumed${by(data)}`],
  "machineset.degraded": ["bad", (data) => `is degraded: ${up(data)}`],
  "machineset.recovered": ["good", (data) => `has recovered: ${up(data)}`],
  "machineset.ready": ["good", (data) => `ready, with ${data.running} running`],
  "machineset.unschedulable": ["warn", (data) => `${data.pending} pending: ${data.reason.message}`],
  "node.power.changed": ["plain", (data) => `power is ${data.power}`],
  "node.power.drifted": ["warn", (data) => `found ${data.observed}, wanted ${data.wanted}`],
  "node.power.stale_request": [
    "warn",
    (data) => `may have had a late power request from ${data.worker}`,
  ],
  "node.health.changed": [
    (data) => ({ ok: "good", warning: "warn", critical: "bad" })[data.state] ?? "plain",
    (data) => {
      const parts = listed(data.problems.map(({ part }) => part));
      return `health is ${data.state}${parts && `: ${parts}`}`;
    },
  ],
  "node.fenced": ["bad", (data) => `was fenced, with ${listed(data.machines) || "no machine"}`],
  "node.renamed": ["plain", (data) => `was renamed from ${data.previous}`],
  "node.fault": [
    "bad",
    (data) => `has a fault: ${data.message.replace(`node ${data.node}: `, "")}`,
  ],
  "node.recovered": ["good", (data) => `recovered from ${data.code}`],
  "node.maintenance": [
    "plain",
    (data) => (data.maintenance ? `in maintenance${because(data)}` : "out of maintenance"),
  ],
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
  const { data } = event;
  return { ...event, type, tone: typeof tone === "string" ? tone : tone(data), text: say(data) };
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

function outcome({ result }) {
  return result?.skipped === true ? "was skipped" : "succeeded";
}

function by(data) {
  return data.by ? ` by ${data.by}` : "";
}

function because({ reason }) {
  return reason ? `: ${reason}` : "";
}

function up({ available, replicas }) {
  return `${number(available)} of ${number(replicas)} up`;
}

/** For a type that a later release has. */
function plainFields(data) {
  return Object.entries(data)
    .filter(([, value]) => typeof value !== "object")
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
}
