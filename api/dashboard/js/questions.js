// Headroom and capacity. They can take many seconds of the server's processor.
// So, unlike resources, their answers are kept and are not read again at each refresh.

import { get } from "./api.js";
import { h, remembered } from "./dom.js";
import { state, update } from "./state.js";
import { button } from "./widgets.js";
import { clock } from "./wording.js";

const UNASKED = { data: null, error: null, at: null, basis: null, tookMs: 0, asking: null };
const LEAST_REST_MS = 2000;
/** The rest after an answer, in multiples of the time that it took. */
const REST_FACTOR = 20;
// A flavor or a rule can change with no sign of it in the fleet.
const LIFETIME_MS = 600_000;

// One at a time, since a browser has only six connections to a host.
let queue = Promise.resolve();

export function answerTo(path) {
  return state.answers[path] ?? UNASKED;
}

/** Until the answer comes, its `asking` is the basis that it was asked on. */
export function ask(path, fleet) {
  const [{ token }, basis] = [state, basisOf(fleet)];
  if (answerTo(path).asking === basis) return;
  amend(path, { asking: basis });
  queue = queue.then(async () => {
    if (state.token !== token) return;
    const began = Date.now();
    const outcome = await get(path).then(
      (data) => ({ data, error: null }),
      (error) => ({ data: null, error }),
    );
    if (state.token !== token) return;
    const at = Date.now();
    const asking = answerTo(path).asking === basis ? null : answerTo(path).asking;
    amend(path, { ...outcome, at, tookMs: at - began, basis, asking });
  });
}

export function askAll(paths, fleet) {
  for (const path of paths) ask(path, fleet);
}

/** Asks if there is no answer, or if it is out of date and the server has had its rest. */
export function keepAnswered(path, fleet) {
  const answer = answerTo(path);
  if (answer.asking) return;
  const ageMs = Date.now() - answer.at;
  const isOld = isOutOfDate(path, fleet) || answer.error?.isOutage;
  if (isOld && ageMs > Math.max(LEAST_REST_MS, REST_FACTOR * answer.tookMs)) ask(path, fleet);
}

/** Whether it has no answer, or one that may no longer hold. */
export function isOutOfDate(path, fleet) {
  const answer = answerTo(path);
  return isStale(answer, fleet) || Date.now() - answer.at > LIFETIME_MS;
}

/** How old the answers are, and a button that asks. */
export function checker(subject, paths, fleet) {
  const check = button(`Check ${subject}`, () => askAll(paths, fleet));
  return h("div.checker", check, h("span.muted", ageOf(paths, fleet)));
}

export function ageOf(paths, fleet) {
  const answers = paths.map(answerTo);
  if (answers.some((answer) => answer.asking)) return "Checking…";
  const at = Math.min(...answers.map((answer) => answer.at));
  const changed = answers.some((answer) => isStale(answer, fleet));
  return at > 0 && `As of ${clock(at)}.${changed ? " The fleet has changed since." : ""}`;
}

function isStale(answer, fleet) {
  return answer.at !== null && answer.basis !== basisOf(fleet);
}

/** What an answer depends on, as far as the page can see. */
const basisOf = remembered(({ nodes, sets, outages }) =>
  JSON.stringify([
    nodes.map(({ power, machines, ...node }) => [node, machines.map(({ name }) => name)]),
    sets.map(({ status, ...manifest }) => manifest),
    outages.map(({ name }) => name),
  ]),
);

function amend(path, changes) {
  update({ answers: { ...state.answers, [path]: { ...answerTo(path), ...changes } } });
}
