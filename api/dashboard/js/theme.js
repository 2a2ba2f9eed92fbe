// Light or dark: the system's choice, unless this browser has been told another.

import { update } from "./state.js";
import { select } from "./widgets.js";

const STORED_THEME = "rackspread.theme";
const THEMES = [
  ["system", "Auto theme"],
  ["light", "Light theme"],
  ["dark", "Dark theme"],
];

export function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(STORED_THEME) ?? "system";
}

export function themeChoice() {
  return select("Theme", document.documentElement.dataset.theme, THEMES, (theme) => {
    localStorage.setItem(STORED_THEME, theme);
    applyTheme();
    update();
  });
}
