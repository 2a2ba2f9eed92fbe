// Signing in and out, and keeping the page live in between.

import { get } from "./api.js";
import { refreshAll } from "./resources.js";
import { reset, state, update } from "./state.js";

const STORED_TOKEN = "rackspread.token";
const STORED_VIEW = "rackspread.view";
const VIEW = [
  ...["outerKey", "innerKey", "overlay", "headroomKey"],
  ...["search", "condition", "highlightedSet", "picked"],
];
const RETRY_MS = 2000;
const LEAST_REST_MS = 250;
// Not every change is an event (a new node is none), so a quiet stream is waited on only so long.
const LEAST_WAIT_SECONDS = 5;
const MOST_WAIT_SECONDS = 30;

let current = null;

/** Signs in with the token of a `#token=` link, or with the one that this tab already has. */
export function resume() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("token");
  if (linked !== null) history.replaceState(null, "", location.pathname + location.search);
  const token = linked || sessionStorage.getItem(STORED_TOKEN);
  if (token && token !== state.token) signIn(token);
  update(JSON.parse(sessionStorage.getItem(STORED_VIEW)) ?? {});
  sessionStorage.removeItem(STORED_VIEW);
}

/** Keeps what is shown, picked and searched for through a reload. */
export function rememberView() {
  if (state.token) sessionStorage.setItem(STORED_VIEW, JSON.stringify(pick(VIEW)));
}

function pick(names) {
  return Object.fromEntries(names.map((name) => [name, state[name]]));
}

export function signIn(token) {
  sessionStorage.setItem(STORED_TOKEN, token);
  reset({ token });
  current = {};
  follow(current);
}

export function signOut(signInError = null) {
  sessionStorage.removeItem(STORED_TOKEN);
  current = null;
  reset({ signInError });
}

async function follow(session) {
  while (session === current) {
    try {
      await round(session);
    } catch (error) {
      if (session !== current) return;
      if (error.status === 401) return signOut(error.message);
      update({ outage: { message: error.message, since: state.outage?.since ?? new Date() } });
      await rest(RETRY_MS);
    }
    await untilVisible();
  }
}

/** Notes where the event stream stands, rereads what is shown, and waits for the next event. */
async function round(session) {
  const began = performance.now();
  const [user, newest] = await Promise.all([get("whoami"), get("events?order=newest&limit=1")]);
  if (session !== current) return;
  const failure = await refreshAll();
  if (session !== current) return;
  if (failure) throw failure;
  update({ user, outage: null });
  // The longer a round takes, the longer the rest: a busy API is asked less.
  const tookMs = performance.now() - began;
  await rest(Math.min(Math.max(LEAST_REST_MS, 2 * tookMs), LEAST_WAIT_SECONDS * 1000));
  if (session !== current) return;
  const wait = Math.min(Math.max(LEAST_WAIT_SECONDS, Math.round(tookMs / 100)), MOST_WAIT_SECONDS);
  await get(`events?after=${newest.items[0]?.sequence ?? 0}&limit=1&wait=${wait}`);
}

function rest(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

async function untilVisible() {
  if (!document.hidden) return;
  await new Promise((resolve) => {
    document.addEventListener("visibilitychange", resolve, { once: true });
  });
}
