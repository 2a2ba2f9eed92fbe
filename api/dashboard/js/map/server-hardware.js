// A picked server's hardware: its health, its locator LED and its log.

import { locatorButton, readLogButton } from "../actions/servicing.js";
import { h } from "../dom.js";
import { resource } from "../resources.js";
import { state, update } from "../state.js";
import { badge, callout, facts, sign, whenLoaded } from "../widgets.js";
import { clock, number, sentence } from "../wording.js";

const TONES = { ok: "good", warning: "warn", critical: "bad", unknown: "plain" };

export function hardwareSection({ name, watts, status: { health, hardware } }) {
  const firmware = Object.entries(health.firmware).map((pair) => h("div", pair.join(" ")));
  const declared = watts > 0 && `, of ${number(watts)} W declared`;
  return h(
    "section",
    { key: "hardware", "aria-label": "Hardware" },
    h("div.row", h("h3", "Hardware"), badge(health.state, TONES[health.state])),
    health.reason && h("p.muted", sentence(health.reason)),
    health.problems.map(({ part, state, message }) =>
      callout(TONES[state], `${part}: ${state}`, h("p", message)),
    ),
    facts([
      ["Draw", health.watts !== null && [`${number(health.watts)} W`, declared]],
      ["Supplies", { true: "redundant", false: "not redundant" }[health.redundant_power]],
      ["Firmware", firmware.length > 0 && firmware],
      ["Model", hardware?.model],
      ["Serial", hardware?.serial],
      ["Locator", { true: "on", false: "off" }[health.locator]],
    ]),
    h("div.chips", locatorButton(name, health.locator)),
    log(name),
  );
}

function log(name) {
  const isOpen = state.openedLog === name;
  const onclick = () => update({ openedLog: isOpen ? null : name });
  return [
    h("button.opener", { onclick, "aria-expanded": isOpen }, "Hardware log"),
    isOpen && whenLoaded([resource(`nodes/${name}/hardware-log`)], savedLog),
  ];
}

function savedLog({ node, read_at, entries }) {
  const items = entries.map(({ time, severity, message, repaired }) =>
    h(
      "li",
      sign(TONES[severity]),
      h("span", message, h("span.muted", ` (${severity}${repaired ? ", repaired" : ""})`)),
      time && h("time", { datetime: time }, clock(time)),
    ),
  );
  const read = read_at && `Read at ${clock(read_at)}.${items.length ? "" : " It was empty."}`;
  return [
    h("div.checker", readLogButton(node), h("span.muted", read ?? "It has not been read yet.")),
    items.length > 0 && h("ol.events", { "aria-label": "Hardware log" }, items),
  ];
}
