// Which domains could be lost with every machine placed again.

import { h, remembered } from "../dom.js";
import { valuesOf } from "../fleet.js";
import { headroomKey, headroomOf, headroomSummary } from "../headroom.js";
import { checker } from "../questions.js";
import { update } from "../state.js";
import { select } from "../widgets.js";
import { number } from "../wording.js";
import { BLANK, worst } from "./kinds.js";

const kinds = {
  short: { tone: "bad", sign: "✕", label: "no headroom" },
  unknown: { tone: "plain", sign: "?", label: "headroom unknown" },
  fits: { tone: "good", sign: "✓", label: "has headroom" },
};

const reading = remembered((found) => {
  if (!found?.domains) return BLANK;
  const ofDomain = (key, value) => key === found.key && verdict(found.domains.get(value));
  const ofNode = (node) => {
    const around = valuesOf(node, found.key).map((value) => ofDomain(found.key, value));
    const kind = worst(kinds, around)?.kind;
    return kind && { kind };
  };
  return { ofNode, ofDomain };
});

function verdict(domain) {
  if (!domain) return null;
  if (domain.fits === null) return { kind: "unknown", text: "unknown" };
  if (domain.fits) return { kind: "fits", text: "fits" };
  const stranded = Object.values(domain.stranded).reduce((sum, count) => sum + count, 0);
  return { kind: "short", text: `${number(stranded)} stranded` };
}

function notes(fleet) {
  const key = headroomKey(fleet);
  const keys = fleet.keys.map((each) => [each, each]);
  if (!key) keys.unshift(["", "choose a label"]);
  const found = headroomOf(fleet);
  return h(
    "div.toolbar",
    select("For the loss of one", key ?? "", keys, (chosen) => update({ headroomKey: chosen })),
    found && [checker("headroom", found.paths, fleet), h("p", headroomSummary(found))],
    key && !found && h("p.muted", "No machine would be lost."),
  );
}

export const headroom = {
  title: "Headroom",
  kinds,
  read: (fleet) => reading(headroomOf(fleet, { wanted: true })),
  notes,
};
