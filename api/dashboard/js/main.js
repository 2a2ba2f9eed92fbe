// Starts the dashboard, and draws it after each change.

import { syncDialog } from "./actions/dialog.js";
import { patch } from "./dom.js";
import { keepTabStop } from "./map/keyboard.js";
import { forgetUnasked } from "./resources.js";
import { rememberView, resume } from "./session.js";
import { shell } from "./shell.js";
import { onChange, state, update } from "./state.js";
import { applyTheme } from "./theme.js";

function draw() {
  const region = document.activeElement?.closest("aside, main");
  patch(document.getElementById("app"), [shell()]);
  forgetUnasked();
  syncDialog();
  keepTabStop();
  // A control that has just gone must not send the keyboard back to the top of the page.
  if (document.activeElement === document.body) region?.focus({ preventScroll: true });
}

function onKey(event) {
  const typing = event.target.matches("input, select");
  if (typing || state.confirmation || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") update({ picked: null, highlightedSet: null, condition: null });
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector("input[type=search]")?.focus();
  }
}

function onAddress() {
  resume();
  // A dialog belongs to the page that it was opened on.
  update({ confirmation: null });
}

applyTheme();
onChange(draw);
onAddress();
addEventListener("hashchange", onAddress);
addEventListener("pagehide", rememberView);
addEventListener("keydown", onKey);
