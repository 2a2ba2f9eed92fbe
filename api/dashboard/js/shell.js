// What surrounds each page: the bar at the top, the outage banner, the dialog and its notice.

import { confirmationDialog } from "./actions/dialog.js";
import { notice } from "./actions/notice.js";
import { h } from "./dom.js";
import { activityPage } from "./pages/activity.js";
import { mapPage } from "./pages/map.js";
import { nodeGroupsPage } from "./pages/node-groups.js";
import { setsPage } from "./pages/sets.js";
import { signInPage } from "./pages/sign-in.js";
import { workersPage } from "./pages/workers.js";
import { signOut } from "./session.js";
import { isOperator, state } from "./state.js";
import { themeChoice } from "./theme.js";
import { badge, button, callout } from "./widgets.js";
import { clock, sentence } from "./wording.js";

const PAGES = [
  { hash: "#map", title: "Map", draw: mapPage },
  { hash: "#sets", title: "Machine sets", draw: setsPage },
  { hash: "#node-groups", title: "Node groups", draw: nodeGroupsPage },
  { hash: "#workers", title: "Workers", draw: workersPage },
  { hash: "#activity", title: "Activity", draw: activityPage },
];

export function shell() {
  if (!state.token) return signInPage();
  const page = PAGES.find(({ hash }) => hash === location.hash) ?? PAGES[0];
  const toContent = () => document.querySelector("main").focus();
  return [
    button("Skip to the content", toContent, { "data-skip": true }),
    topBar(page),
    h("div.outage", { role: "alert" }, state.outage && outage(state.outage)),
    h(
      "main",
      { key: page.hash, tabindex: -1 },
      h("h1.unseen", page.title),
      state.user ? page.draw() : h("p.loading", "Connecting…"),
    ),
    confirmationDialog(),
    notice(),
  ];
}

function topBar(current) {
  const links = PAGES.map(({ hash, title }) =>
    h("a", { href: hash, "aria-current": hash === current.hash ? "page" : null }, title),
  );
  const { user } = state;
  return h(
    "header.top",
    h("span.brand", h("img", { src: "dashboard/icon.svg", alt: "" }), "Rackspread"),
    h("nav", { "aria-label": "Pages" }, links),
    h(
      "div.account",
      state.outage ? badge("Offline", "bad") : user && badge("Live", "good"),
      user && !isOperator() && badge("Read-only"),
      user && h("span.muted", user.name === user.role ? user.name : `${user.name} (${user.role})`),
      themeChoice(),
      button("Sign out", () => signOut()),
    ),
  );
}

function outage({ message, since }) {
  const stale = state.user ? ` What you see is from before ${clock(since)}.` : "";
  return callout("bad", sentence(message), h("span", `${stale} Trying again…`));
}
