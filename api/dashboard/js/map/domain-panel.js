// The panel of a picked rack, feed or other domain: its blast radius and its headroom.

import { serverActions } from "../actions/requests.js";
import { h } from "../dom.js";
import { setMark } from "../fleet.js";
import { askHeadroom, currentHeadroomOf, headroomOf, strandedText } from "../headroom.js";
import { ageOf } from "../questions.js";
import { resource } from "../resources.js";
import { update } from "../state.js";
import { button, callout, table, whenLoaded } from "../widgets.js";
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
    headroomSection(fleet, key, value),
    machines.length > 0 &&
      h(
        "section",
        { key: "machines" },
        h("h3", "Machines on the lost servers"),
        h(
          "p",
          listed(
            machines.map(({ name }) => name),
            24,
          ),
        ),
      ),
    serverActions(fleet, `${key} ${value}`, [...lost, ...saved], { [key]: value }),
  ];
}

function headroomSection(fleet, key, value) {
  const isShort = fleet.auditedShort.some((each) => each.key === key && each.domain === value);
  const found = isShort ? currentHeadroomOf(fleet) : headroomOf(fleet);
  const domain = found?.key === key && found.domains?.get(value);
  const own = domain && [headroomVerdict(domain), h("p.muted", ageOf(found.paths, fleet))];
  const content = own || (isShort && auditVerdict(fleet, key));
  return content && h("section", { key: "headroom" }, h("h3", "Headroom"), content);
}

function auditVerdict(fleet, key) {
  const findOut = button("Find out why", () => {
    update({ overlay: "headroom", headroomKey: key });
    askHeadroom(fleet, key);
  });
  return [callout("bad", "The last audit found no headroom for its loss."), h("div", findOut)];
}

function headroomVerdict(domain) {
  const why = domain.reason && h("p", domain.reason);
  return {
    true: callout("good", "Its machines could all be placed again."),
    false: callout("bad", `No other server could take ${strandedText(domain)}.`, why),
    null: callout("plain", "It is unknown whether its machines could be placed again.", why),
  }[domain.fits];
}

/** A majority is of the machines that a set asks for, whether or not they are up now. */
function verdicts(fleet, sets) {
  const replicas = new Map(fleet.sets.map((set) => [set.name, set.replicas]));
  const isShort = ({ name }, count) => 2 * count <= replicas.get(name);
  const warning = (tone, test, say) => {
    const names = listed(sets.filter(test).map((set) => set.name));
    return names && callout(tone, say(names));
  };
  const warnings = [
    warning(
      "bad",
      (set) => set.lost > 0 && set.left === 0,
      (names) => `Nothing would be left of ${names}.`,
    ),
    warning(
      "warn",
      (set) => set.lost > 0 && set.left > 0 && isShort(set, set.left),
      (names) => `Half or more of ${names} would be down.`,
    ),
    warning(
      "warn",
      (set) => set.lost === 0 && isShort(set, set.left),
      (names) => `Half or more of ${names} is down already.`,
    ),
    warning(
      "warn",
      (set) => !isShort(set, set.left) && isShort(set, set.left - set.unknown),
      (names) => `A majority of ${names} depends on machines that are not known to be up.`,
    ),
  ].filter(Boolean);
  if (warnings.length) return warnings;
  const losesSome = sets.some((set) => set.lost);
  if (!losesSome) return callout("good", "No running machine would be lost.");
  return callout("good", "Every set with a machine there keeps a majority.");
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
  return [verdicts(fleet, sets), rows.length > 0 && table("Blast radius", headings, rows)];
}

function shareLost({ lost, left }) {
  return lost / (lost + left || 1);
}
