// What each server's BMC says of its hardware.

import { remembered } from "../dom.js";
import { resource } from "../resources.js";
import { whenLoaded } from "../widgets.js";
import { BLANK } from "./kinds.js";

const kinds = {
  critical: { tone: "bad", sign: "✕", label: "health critical" },
  warning: { tone: "warn", sign: "!", label: "health warning" },
  unknown: { tone: "plain", sign: "?", label: "health unknown" },
  ok: { tone: "good", sign: "✓", label: "health ok" },
};

const reading = remembered((hardware) => {
  if (!hardware) return BLANK;
  const states = new Map(hardware.nodes.map(({ name, health }) => [name, health]));
  const ofNode = ({ name }) => {
    const kind = states.get(name) ?? "unknown";
    return { kind, text: kind };
  };
  return { ofNode };
});

export const health = {
  title: "Health",
  kinds,
  read: () => reading(resource("map/hardware").data),
  notes: () => whenLoaded([resource("map/hardware")], () => null),
};
