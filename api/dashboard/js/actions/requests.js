// The changes that the dashboard can ask for. Each is `{title, about, verb, path, fields, body}`,
// where `body` makes the request from the values of the fields.

import { h } from "../dom.js";
import { mayAct } from "../state.js";
import { button } from "../widgets.js";
import { counted } from "../wording.js";
import { ask } from "./confirmation.js";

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

/** Servers are sent by name, so that a change reaches just those that its dry run showed. */
export function serverActions(title, nodes) {
  const offer = (text, request, suits) => {
    const chosen = nodes.filter(suits);
    return chosen.length > 0 && actionButton(text, () => request(title, chosen));
  };
  const buttons = [
    offer("Power…", power, (node) => node.has_bmc),
    offer("Drain…", drain, (node) => !node.draining || node.machines.length),
    offer("Undrain…", undrain, (node) => node.draining),
    offer("Maintenance…", startMaintenance, (node) => !node.maintenance),
    offer("End maintenance…", endMaintenance, (node) => node.maintenance),
  ];
  return buttons.some(Boolean) && h("section", h("h3", "Actions"), h("div.chips", buttons));
}

export function scaleButton(set) {
  return actionButton("Scale…", () => ({
    title: `Scale ${set.name}`,
    about: `It now asks for ${counted(set.replicas, "machine")}.`,
    verb: "Scale",
    path: `machine-sets/${set.name}/scale`,
    fields: [{ name: "replicas", type: "number", label: "Replicas", initial: set.replicas }, FORCE],
    // An empty box is no number, and least of all 0.
    body: ({ replicas, force }) => ({ replicas: replicas === "" ? null : Number(replicas), force }),
  }));
}

export function cancelButton(operation) {
  return actionButton("Cancel…", () => ({
    title: `Cancel ${operation.type} of ${operation.target}`,
    about: "A queued operation ends at once, and a running one at its next step.",
    verb: "Cancel the operation",
    path: `operations/${encodeURIComponent(operation.id)}/cancel`,
    fields: [],
    body: () => ({}),
  }));
}

function actionButton(text, request) {
  return mayAct() && button(text, () => ask(request()), { key: text });
}

function power(title, nodes) {
  const initial = nodes.every((node) => node.power === "on") ? "soft-off" : "on";
  return {
    title: `Power of ${title}`,
    about: `For ${counted(nodes.length, "server")} with a BMC.`,
    verb: "Change the power",
    path: "power",
    fields: [{ name: "action", label: "Action", options: POWER_ACTIONS, initial }, FORCE],
    body: onNodes(nodes),
  };
}

function drain(title, nodes) {
  return {
    title: `Drain ${title}`,
    about:
      `Closes ${counted(nodes.length, "server")} to new machines, and moves away those that can ` +
      "go. No data goes with a machine.",
    verb: "Drain",
    path: "drain",
    fields: [FORCE],
    body: onNodes(nodes),
  };
}

function undrain(title, nodes) {
  return {
    title: `Undrain ${title}`,
    about: `Opens ${counted(nodes.length, "server")} to new machines again.`,
    verb: "Undrain",
    path: "undrain",
    fields: [],
    body: onNodes(nodes),
  };
}

function startMaintenance(title, nodes) {
  return {
    title: `Put ${title} in maintenance`,
    about: `Automation will leave ${counted(nodes.length, "server")} alone. Machines stay.`,
    verb: "Start maintenance",
    path: "maintenance",
    fields: [{ name: "reason", type: "text", label: "Reason", initial: "" }],
    body: ({ reason }) => onNodes(nodes)({ enabled: true, reason: reason || null }),
  };
}

function endMaintenance(title, nodes) {
  return {
    title: `End the maintenance of ${title}`,
    about: `Gives ${counted(nodes.length, "server")} back to automation.`,
    verb: "End maintenance",
    path: "maintenance",
    fields: [],
    body: () => onNodes(nodes)({ enabled: false }),
  };
}

function onNodes(nodes) {
  return (values) => ({ ...values, nodes: nodes.map((node) => node.name) });
}
