// The changes that the dashboard can ask for. Each is `{title, about, verb, path, fields, body}`,
// where `body` makes the request from the values of the fields. One without a body is a DELETE.

import { h } from "../dom.js";
import { valuesOf } from "../fleet.js";
import { mayAct, mayActOn } from "../state.js";
import { button } from "../widgets.js";
import { counted, number } from "../wording.js";
import { ask } from "./confirmation.js";
import { maySteer } from "./ownership.js";

const FORCE = {
  name: "force",
  type: "checkbox",
  label: "Force: override disruption budgets and protection",
  initial: false,
};
const POWER_ACTIONS = [
  ["on", "Power on"],
  ["soft-off", "Shut down"],
  ["soft-reboot", "Restart"],
  ["off", "Cut the power"],
  ["reboot", "Cut the power, then power on"],
];
const ROLLOUT_ACTIONS = [
  ["reboot", "Restart each machine"],
  ["reprovision", "Reprovision those that are out of date"],
];

/** A domain goes by its `selector`, so the API passes over the same servers as for the CLI. */
export function serverActions(fleet, title, nodes, selector = null) {
  const choice = selector ? { selector } : { nodes: nodes.map((node) => node.name) };
  const offer = (text, request, suits, allowed = mayAct()) =>
    nodes.some(suits) && actionButton(text, () => request(title, nodes, choice), allowed);
  const ours = new Set(fleet.sets.filter(mayActOn).map((set) => set.name));
  const maySwitch = ({ machines, maintenance, outage }) =>
    !(maintenance || outage) &&
    machines.length > 0 &&
    machines.every((machine) => ours.has(machine.machine_set));
  const buttons = [
    offer("Power…", power, (node) => node.has_bmc, mayAct() || nodes.every(maySwitch)),
    offer("Drain…", drain, (node) => !node.draining || node.machines.length),
    offer("Undrain…", undrain, (node) => node.draining),
    offer("Maintenance…", startMaintenance, (node) => !node.maintenance),
    offer("End maintenance…", endMaintenance, (node) => node.maintenance),
    selector && offer("Outage…", startOutage, () => true),
  ];
  const content = [h("h3", "Actions"), h("div.chips", buttons)];
  return buttons.some(Boolean) && h("section", { key: "actions" }, content);
}

export function scaleButton(set) {
  const request = () => ({
    title: `Scale ${set.name}`,
    about: `It now asks for ${counted(set.replicas, "machine")}.`,
    verb: "Scale",
    path: `machine-sets/${set.name}/scale`,
    fields: [{ name: "replicas", type: "number", label: "Replicas", initial: set.replicas }, FORCE],
    // An empty box is no number, and least of all 0.
    body: ({ replicas, force }) => ({ replicas: replicas === "" ? null : Number(replicas), force }),
  });
  return actionButton("Scale…", request, mayActOn(set));
}

export function rolloutButton(set) {
  const options = set.boot ? ROLLOUT_ACTIONS : ROLLOUT_ACTIONS.slice(0, 1);
  const request = () => ({
    title: `Roll out to ${set.name}`,
    about: "It goes as fast as the set's budget allows, and waits for each machine to come back.",
    verb: "Start the rollout",
    path: `machine-sets/${set.name}/rollout`,
    fields: [{ name: "action", label: "Action", options, initial: "reboot" }],
    body: (values) => values,
  });
  return actionButton("Roll out…", request, mayActOn(set));
}

export function operationButtons(operation) {
  const offer = (verb, about) => {
    const request = () => ({
      title: `${verb}: ${operation.title}`,
      about,
      verb: `${verb} the operation`,
      path: `operations/${encodeURIComponent(operation.id)}/${verb.toLowerCase()}`,
      fields: [],
      body: () => ({}),
    });
    return actionButton(`${verb}…`, request, maySteer(operation));
  };
  const pausing = operation.paused
    ? offer("Resume", "It goes on with the machines that are left.")
    : offer("Pause", "It begins on no more machines. Those that it has stopped come back.");
  return h(
    "div.chips",
    operation.type === "rollout" && pausing,
    // The API refuses to leave a released machine's server running.
    operation.type !== "stop" &&
      offer("Cancel", "A queued operation ends at once, and a running one at its next step."),
  );
}

export function endOutageButton({ name }) {
  const request = () => ({
    title: `End outage ${name}`,
    about: "Its servers take machines again, and those that it shut down are started.",
    verb: "End the outage",
    path: `outages/${name}`,
    fields: [],
  });
  return actionButton("End…", request, mayAct());
}

export function resumeButton() {
  const request = () => ({
    title: "Resume automation",
    about: "Work that has waited goes on, and may switch servers on or off.",
    verb: "Resume automation",
    path: "resume",
    fields: [],
    body: () => ({}),
  });
  return actionButton("Resume…", request, mayAct());
}

function actionButton(text, request, allowed) {
  return allowed && button(text, () => ask(request()), { key: text });
}

/** A domain's selector also reaches the servers that its blast radius shows as staying up. */
function reached(nodes, { selector = {} }) {
  const [key] = Object.keys(selector);
  const shared = key ? nodes.filter((node) => new Set(valuesOf(node, key)).size > 1).length : 0;
  const all = counted(nodes.length, "server");
  return shared ? `${all} (${number(shared)} with another supply)` : all;
}

function power(title, nodes, choice) {
  const initial = nodes.every((node) => node.power === "on") ? "soft-off" : "on";
  return {
    title: `Power of ${title}`,
    about: `For ${reached(nodes, choice)}.`,
    verb: "Change the power",
    path: "power",
    fields: [{ name: "action", label: "Action", options: POWER_ACTIONS, initial }, FORCE],
    body: (values) => ({ ...values, ...choice }),
  };
}

function drain(title, nodes, choice) {
  return {
    title: `Drain ${title}`,
    about:
      `Closes ${reached(nodes, choice)} to new machines, and moves away those that can ` +
      "go. No data goes with a machine.",
    verb: "Drain",
    path: "drain",
    fields: [FORCE],
    body: (values) => ({ ...values, ...choice }),
  };
}

function undrain(title, nodes, choice) {
  return {
    title: `Undrain ${title}`,
    about: `Opens ${reached(nodes, choice)} to new machines again.`,
    verb: "Undrain",
    path: "undrain",
    fields: [],
    body: (values) => ({ ...values, ...choice }),
  };
}

function startMaintenance(title, nodes, choice) {
  return {
    title: `Put ${title} in maintenance`,
    about: `Automation will leave ${reached(nodes, choice)} alone. Machines stay.`,
    verb: "Start maintenance",
    path: "maintenance",
    fields: [{ name: "reason", type: "text", label: "Reason", initial: "" }],
    body: ({ reason }) => ({ ...choice, enabled: true, reason: reason || null }),
  };
}

function endMaintenance(title, nodes, choice) {
  return {
    title: `End the maintenance of ${title}`,
    about: `Gives ${reached(nodes, choice)} back to automation.`,
    verb: "End maintenance",
    path: "maintenance",
    fields: [],
    body: () => ({ ...choice, enabled: false }),
  };
}

function startOutage(title, nodes, { selector }) {
  const shutdown = "Shut down the servers that would be lost";
  return {
    title: `Start an outage of ${title}`,
    about: "Servers with no other supply count as down, and get no new machine.",
    verb: "Start the outage",
    path: "outages",
    fields: [
      { name: "name", type: "text", label: "Name", initial: "" },
      { name: "shutdown", type: "checkbox", label: shutdown, initial: false },
      FORCE,
    ],
    body: (values) => ({ ...values, domains: selector }),
  };
}
