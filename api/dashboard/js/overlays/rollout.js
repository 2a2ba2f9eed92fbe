// Where each machine stands in its set's rollout.

import { h, remembered } from "../dom.js";
import { resource } from "../resources.js";
import { openRollouts, rolloutProgress } from "../rollouts.js";
import { whenLoaded } from "../widgets.js";
import { BLANK, worst } from "./kinds.js";

const kinds = {
  in_progress: { tone: "busy", sign: "▶", label: "in progress" },
  waiting: { tone: "plain", sign: "…", label: "waiting" },
  skipped: { tone: "warn", sign: "–", label: "skipped" },
  done: { tone: "good", sign: "✓", label: "done" },
};

const reading = remembered((rollouts) => {
  if (!rollouts) return BLANK;
  const stages = new Map(rollouts.items.flatMap(({ machines }) => Object.entries(machines)));
  const stageOf = ({ name }) => stages.has(name) && { kind: stages.get(name), machine: name };
  return { ofNode: ({ machines }) => worst(kinds, machines.map(stageOf)) };
});

export const rollout = {
  title: "Rollouts",
  kinds,
  read: () => reading(resource("map/rollouts").data),
  notes: () =>
    whenLoaded([openRollouts(), resource("map/rollouts")], ({ items }) =>
      items.length ? items.map(rolloutProgress) : h("p.muted", "No rollout is running."),
    ),
};
