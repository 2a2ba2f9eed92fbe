// What each server draws, and how its rack or feed stands to its power limit.

import { h, remembered } from "../dom.js";
import { powerOf, valuesOf } from "../fleet.js";
import { resource } from "../resources.js";
import { badge, whenLoaded } from "../widgets.js";
import { counted, number } from "../wording.js";
import { BLANK, worst } from "./kinds.js";

const NEAR = 0.9;
const MOST_LISTED = 6;

const kinds = {
  over: { tone: "bad", sign: "✕", label: "over a limit" },
  near: { tone: "warn", sign: "!", label: "above 90% of a limit" },
  unknown: { tone: "plain", sign: "?", label: "not fully measured" },
  within: { tone: "good", sign: "✓", label: "within its limits" },
  free: { tone: "plain", sign: "–", label: "no limit" },
};

const domainsOf = remembered((hardware) => hardware.domains.map(judged));

function judged({ key, domain, measured_watts, unmeasured_nodes, limits }) {
  const limit = Math.min(...Object.values(limits));
  const drawn = measured_watts ?? 0;
  // With a server unmeasured, the sum can prove an excess, but not that there is none.
  let kind = unmeasured_nodes ? "unknown" : "within";
  if (drawn > NEAR * limit) kind = drawn > limit ? "over" : "near";
  if (limit === Infinity) kind = "free";
  const measured = unmeasured_nodes && !drawn ? "?" : number(drawn) + (unmeasured_nodes ? "+" : "");
  const text = kind === "free" ? `${measured} W` : `${measured} of ${number(limit)} W`;
  return { key, domain, kind, text, share: drawn / limit || 0 };
}

const reading = remembered((hardware) => {
  if (!hardware) return BLANK;
  const drawn = new Map(hardware.nodes.map(({ name, watts }) => [name, watts]));
  const domains = new Map(domainsOf(hardware).map((each) => [`${each.key}\n${each.domain}`, each]));
  const keys = [...new Set(hardware.domains.map(({ key }) => key))];
  const ofDomain = (key, value) => domains.get(`${key}\n${value}`);
  const ofNode = (node) => {
    const around = keys.flatMap((key) => valuesOf(node, key).map((value) => ofDomain(key, value)));
    const watts = drawn.get(node.name) ?? null;
    const unmeasured = powerOf(node) === "off" ? "off" : "? W";
    const figure = watts === null ? unmeasured : `${number(watts)} W`;
    return { kind: worst(kinds, around)?.kind ?? "free", figure };
  };
  return { ofNode, ofDomain };
});

/** The map may not be grouped by the label that has the limit. */
function fullest(hardware) {
  const limited = domainsOf(hardware).filter(({ kind }) => kind !== "free");
  if (!limited.length) return h("p.muted", "No power limit has max_watts.");
  const shown = limited.toSorted((one, other) => other.share - one.share).slice(0, MOST_LISTED);
  const badges = shown.map(({ key, domain, kind, text }) =>
    badge(`${key} ${domain}: ${text}`, kinds[kind].tone),
  );
  const title = `Fullest of ${counted(limited.length, "domain")} with a limit`;
  return h("div.chips", h("span.muted", title), badges);
}

export const watts = {
  title: "Watts",
  kinds,
  read: () => reading(resource("map/hardware").data),
  notes: () => whenLoaded([resource("map/hardware")], fullest),
};
