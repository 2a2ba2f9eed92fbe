// Whether each server's machines are up.

import { worst } from "./kinds.js";

const kinds = {
  down: { tone: "bad", sign: "✕", label: "down" },
  unknown: { tone: "warn", sign: "?", label: "not known to be up" },
  up: { tone: "good", sign: "✓", label: "up" },
};

const reading = {
  ofNode: ({ machines }) =>
    worst(
      kinds,
      machines
        // A move has only reserved this server, and the machine runs on another.
        .filter(({ state }) => state !== "reserved")
        .map(({ name, state, availability = "up" }) => ({
          kind: state === "running" ? availability : "down",
          machine: name,
        })),
    ),
};

export const availability = { title: "Availability", kinds, read: () => reading };
