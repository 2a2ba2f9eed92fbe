// However many servers it has, the map is one stop for Tab. Other keys move within it.

let tabStop = null;

export function keepTabStop() {
  if (!tabStop?.isConnected) moveTabStop(document.querySelector(".map button"));
}

export function onMapClick(event) {
  moveTabStop(event.target.closest("button") ?? tabStop);
}

export function onMapKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const move = MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const target = move(event.target);
  if (!target) return;
  moveTabStop(target);
  target.focus();
}

function moveTabStop(element) {
  if (tabStop) tabStop.tabIndex = -1;
  tabStop = element;
  if (tabStop) tabStop.tabIndex = 0;
}

const MOVES = {
  ArrowLeft: (from) => sideways(from, -1),
  ArrowRight: (from) => sideways(from, 1),
  ArrowUp: (from) => upOrDown(from, -1),
  ArrowDown: (from) => upOrDown(from, 1),
  PageUp: (from) => nextOf(".section", from, -1)?.querySelector("button"),
  PageDown: (from) => nextOf(".section", from, 1)?.querySelector("button"),
  Home: () => all("button")[0],
  End: () => all("button").at(-1),
};

/** Along a row of servers, or else to the same place in the next domain. */
function sideways(from, step) {
  const domain = from.closest(".domain");
  if (!domain || columnsAround(from) > 1) return nextOf("button", from, step);
  const place = [...domain.querySelectorAll("button")].indexOf(from);
  const others = [...(nextOf(".domain", from, step)?.querySelectorAll("button") ?? [])];
  return others[place] ?? others.at(-1);
}

/** Along a column of servers, and past its end to the next heading. */
function upOrDown(from, step) {
  const columns = columnsAround(from);
  if (!columns) return nextOf("button", from, step);
  const servers = [...from.parentElement.children];
  const edge = servers.at(step > 0 ? -1 : 0);
  return servers[servers.indexOf(from) + step * columns] ?? nextOf("button", edge, step);
}

/** 0 for a heading. */
function columnsAround(element) {
  const grid = element.closest(".servers");
  return grid ? getComputedStyle(grid).gridTemplateColumns.split(" ").length : 0;
}

function nextOf(selector, from, step) {
  const found = all(selector);
  return found[found.indexOf(from.closest(selector)) + step];
}

function all(selector) {
  return [...document.querySelectorAll(`.map ${selector}`)];
}
