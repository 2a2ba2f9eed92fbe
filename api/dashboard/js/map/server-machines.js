// A picked server's machines, and how far each has booted.

import { h } from "../dom.js";
import { setMark } from "../fleet.js";
import { resource } from "../resources.js";
import { badge, sign } from "../widgets.js";
import { clock, sentence } from "../wording.js";
import { stateOf } from "./servers.js";

/** Each costs a request at every refresh, and a shared server can hold hundreds. */
const MOST_DETAILED = 4;
const TONES = { running: "good", failed: "bad", down: "bad", unknown: "warn" };
const BOOT_STEPS = {
  started: "Told to start",
  script: "Fetched its script",
  files: "Fetched its files",
  reported: "Reported ready",
};

export function machinesSection(fleet, { machines }) {
  const shown = machines.map((machine, index) => {
    const { name, machine_set, leaving } = machine;
    const state = leaving ? "leaving" : stateOf(machine);
    const isHere = !leaving && state !== "reserved";
    const found = isHere && index < MOST_DETAILED && resource(`machines/${name}`).data;
    return [
      h(
        "div.row",
        { key: name },
        h("span.set-name", setMark(fleet, machine_set), name),
        badge(state, TONES[state] ?? "busy"),
      ),
      found && details(found),
    ];
  });
  const content = shown.length ? shown : h("p.muted", "None.");
  return h("section", { key: "machines" }, h("h3", "Machines"), content);
}

function details({ name, status: { phase, error, availability_reason, up_to_date, boot } }) {
  const why = error?.message ?? availability_reason;
  const isBehind = phase === "running" && !up_to_date && boot?.state !== "booting";
  return [
    why && h("p.muted", sentence(why)),
    isBehind && h("p.muted", "It has not booted what its set now asks for."),
    boot && bootProgress(name, boot),
  ];
}

function bootProgress(machine, { profile, revision, state, step, since }) {
  const reached = Object.keys(BOOT_STEPS).indexOf(step);
  const next = { booting: ["busy", "waiting"], failed: ["bad", "failed"] }[state];
  // A profile with no files, or with no report, is done at an earlier step.
  const texts = Object.values(BOOT_STEPS).slice(0, next ? undefined : reached + 1);
  const steps = texts.map((text, index) => {
    const [tone, note] = index <= reached ? ["good"] : index === reached + 1 ? next : ["plain"];
    return h(
      "li",
      sign(tone),
      h(index > reached ? "span.muted" : "span", text, note && ` (${note})`),
      index === reached && h("time", { datetime: since }, clock(since)),
    );
  });
  return [
    h("p", `Boot of ${profile}${revision ? `, revision ${revision}` : ""}: ${state}`),
    h("ol.events", { "aria-label": `Boot of ${machine}` }, steps),
  ];
}
