// A change on its way to being confirmed. It can be sent only with the values of its dry run.

import { post } from "../api.js";
import { refreshAll } from "../resources.js";
import { state, update } from "../state.js";

const TYPING_PAUSE_MS = 250;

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
    const reply = await post(request.path, request.body(values), { "Idempotency-Key": key });
    if (state.confirmation === proposal) dismiss();
    update({ notice: { title: request.title, operation: reply.id } });
    refreshAll();
  } catch (error) {
    amend(proposal, { sending: false, error });
    if (state.confirmation !== proposal) update({ notice: { title: request.title, error } });
  }
}

/** The key lets a confirmation whose reply was lost be sent again, and act once. */
function propose(request, values, delayMs) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const proposal = { request, values, key, preview: null, error: null, sending: false };
  update({ confirmation: proposal });
  setTimeout(() => state.confirmation === proposal && dryRun(proposal), delayMs);
}

async function dryRun(proposal) {
  const { request, values } = proposal;
  try {
    amend(proposal, { preview: await post(`${request.path}?dry_run=true`, request.body(values)) });
  } catch (error) {
    amend(proposal, { error });
  }
}

function amend(proposal, changes) {
  Object.assign(proposal, changes);
  update();
}
