// How far an operation has come, in words and as a bar.

import { h } from "./dom.js";
import { badge, meter } from "./widgets.js";

/** Work that did nothing, or only some of what was asked, is not called by its state alone. */
export function stateBadge({ state, paused, finished_at, parts, result }) {
  if (paused && !finished_at) return badge("paused", "warn");
  if (state === "succeeded" && parts?.open) return badge("finishing", "busy");
  if (state === "succeeded" && parts?.failed) return badge("partly failed", "warn");
  if (state === "succeeded" && (parts?.cancelled || result?.left_on?.length)) {
    return badge("partly done", "warn");
  }
  if (state === "succeeded" && (result?.skipped === true || parts?.done === 0)) {
    return badge("skipped");
  }
  const isPartlyPlaced = result?.pending > 0 && Object.keys(result.placements ?? {}).length > 0;
  const own = isPartlyPlaced ? badge("partly placed", "warn") : badge(state);
  return [own, finished_at && parts?.open > 0 && [" ", badge("finishing", "busy")]];
}

export function standing(operation) {
  const { summary, error, waiting_for, parts, progress, attempts, finished_at } = operation;
  const awaited = parts ? parts.waiting_for : waiting_for;
  const [first] = Object.entries(progress?.working_on ?? {});
  const isActive = !finished_at || parts?.open > 0;
  const now = first && !finished_at ? first.join(": ") : awaited && `waiting for ${awaited}`;
  const notes = [
    isActive && now,
    error?.message,
    ...(operation.warnings ?? []),
    attempts > 1 && `${attempts} attempts`,
  ];
  return [
    summary && h("div", summary),
    isActive && bar(parts, progress),
    notes.filter(Boolean).map((note) => h("div.muted.note", note)),
  ];
}

function bar(parts, progress) {
  const { done, skipped, failed = 0, cancelled = 0 } = parts ?? progress ?? {};
  const left = parts ? parts.open : progress && progress.in_progress + progress.waiting;
  const ended = done + skipped + failed + cancelled;
  return left > 0 && meter(ended, ended + left);
}
