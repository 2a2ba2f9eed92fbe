// The panel of a picked rack, feed or other domain: its blast radius.

import { serverActions } from "../actions/requests.js";
import { h } from "../dom.js";
import { setMark } from "../fleet.js";
import { resource } from "../resources.js";
import { callout, table, whenLoaded } from "../widgets.js";
import { counted, listed, number } from "../wording.js";
import { fateOf, panelHeading } from "./picking.js";

export function domainPanel(fleet, { key, value }) {
  const fates = Map.groupBy(fleet.nodes, fateOf);
  const [lost, saved] = [fates.get("lost") ?? [], fates.get("saved") ?? []];
  const radius = resource(`blast-radius?${new URLSearchParams({ key: `${key}=${value}` })}`);
  const machines = lost.flatMap((node) => node.machines.filter((machine) => !machine.leaving));
  return [
    panelHeading(key, value),
    h(
      "section",
      h("h3", "Blast radius"),
      h(
        "p",
        `If it fails, it takes ${counted(lost.length, "server")} with it`,
        saved.length > 0 && `; another supply keeps ${number(saved.length)} up`,
        ".",
      ),
      whenLoaded([radius], ({ items }) => losses(fleet, items[0].machine_sets)),
    ),
    machines.length > 0 &&
      h(
        "section",
        h("h3", "Machines lost"),
        h(
          "p",
          listed(
            machines.map(({ name }) => name),
            24,
          ),
        ),
      ),
    serverActions(`${key} ${value}`, [...lost, ...saved]),
  ];
}

/** Half is what costs a set its quorum. */
function verdicts(sets) {
  const names = (test) => listed(sets.filter(test).map((set) => set.name));
  const wiped = names(({ left }) => left === 0);
  const halved = names(({ lost, left }) => left > 0 && lost >= left);
  if (!sets.some((set) => set.lost)) return callout("good", "No machine is lost.");
  if (!wiped && !halved) return callout("good", "Every set keeps a majority.");
  return [
    wiped && callout("bad", `Nothing would be left of ${wiped}.`),
    halved && callout("warn", `Half or more of ${halved} would be lost.`),
  ];
}

function losses(fleet, sets) {
  const rows = sets
    .toSorted((one, other) => shareLost(other) - shareLost(one))
    .map((set) => ({
      key: set.name,
      cells: [
        h("span.set-name", fleet.marks.has(set.name) && setMark(fleet, set.name), set.name),
        number(set.lost),
        number(set.left),
        h("span.loss", { "aria-hidden": true, "--share": `${100 * shareLost(set)}%` }),
      ],
    }));
  const headings = ["Set", "Lost", "Left", "Share"];
  return [verdicts(sets), rows.length > 0 && table("Blast radius", headings, rows)];
}

function shareLost({ lost, left }) {
  return lost / (lost + left || 1);
}
