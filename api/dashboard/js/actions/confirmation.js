// A change on its way to being confirmed. It can be sent only with the values of its dry run.

import { post, remove } from "../api.js";
import { refreshAll } from "../resources.js";
import { state, update } from "../state.js";

const TYPING_PAUSE_MS = 250;
const RETRY_MS = 2000;

export function ask(request) {
  const values = Object.fromEntries(request.fields.map(({ name, initial }) => [name, initial]));
  propose(request, values, 0);
}

export function setValue(name, value) {
  const { request, values } = state.confirmation;
  propose(request, { ...values, [name]: value }, TYPING_PAUSE_MS);
}

export function dismiss() {
  update({ confirmation: null });
}

export async function confirm() {
  const proposal = state.confirmation;
  const { request, values, key } = proposal;
  if (!proposal.preview || proposal.sending) return;
  amend(proposal, { sending: true, error: null });
  try {
    const reply = await send(request, values, "", { "Idempotency-Key": key });
    if (state.confirmation === proposal) dismiss();
    update({ notice: { title: request.title, operation: reply.id } });
    refreshAll();
  } catch (error) {
    amend(proposal, { sending: false, error });
    if (state.confirmation !== proposal) update({ notice: { title: request.title, error } });
  }
}

/** Enter may come before the dry run. It then counts only if there is nothing to read first. */
export function confirmWhenPreviewed() {
  state.confirmation.entered = true;
}

function send({ path, body }, values, query, headers) {
  return body ? post(path + query, body(values), headers) : remove(path + query, headers);
}

/** The key lets a confirmation whose reply was lost be sent again, and act once. */
function propose(request, values, delayMs) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const proposal = { request, values, key, preview: null, error: null, sending: false };
  update({ confirmation: proposal });
  dryRunAfter(proposal, delayMs);
}

function dryRunAfter(proposal, delayMs) {
  setTimeout(() => state.confirmation === proposal && dryRun(proposal), delayMs);
}

async function dryRun(proposal) {
  const { request, values } = proposal;
  try {
    const preview = await send(request, values, "?dry_run=true");
    amend(proposal, { preview, error: null });
    const { steps, stops, refusals, warnings, machine_sets } = preview;
    const isPlain = [steps, stops, refusals, warnings, machine_sets].every((each) => !each.length);
    if (proposal.entered && isPlain && state.confirmation === proposal) confirm();
  } catch (error) {
    amend(proposal, { error, entered: false });
    if (error.isOutage) dryRunAfter(proposal, RETRY_MS);
  }
}

function amend(proposal, changes) {
  Object.assign(proposal, changes);
  update();
}
