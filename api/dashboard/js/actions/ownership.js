// Whose an operation is, as the API decides it for a team's token.

import { list } from "../api.js";
import { resource } from "../resources.js";
import { isOperator, state } from "../state.js";

const OF_A_SET = ["place", "release", "rebalance", "rollout"];
const OF_A_MACHINE = ["move", "replace", "reprovision", "join", "leave"];

/** A team may steer any request about its sets, and its own power actions, but no part of one. */
export function maySteer(operation) {
  const { team } = state.user;
  if (!isOperator() || !team) return isOperator();
  if (operation.parent) return false;
  const name = setOf(operation);
  const sets = resource("machine-sets", list).data ?? [];
  return (sets.find((set) => set.name === name) ?? operation).team === team;
}

function setOf({ type, target }) {
  if (OF_A_MACHINE.includes(type)) return target.replace(/-\d+$/, "");
  return OF_A_SET.includes(type) ? target : null;
}
