// Numbers, times and lists as people read them.

const NUMBER = new Intl.NumberFormat("en");
const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });

/** Sorts r2 before r10. */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

export function number(value) {
  return NUMBER.format(value);
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function listed(names, most = 8) {
  const more = names.length - most;
  return names.slice(0, most).join(", ") + (more > 0 ? ` and ${number(more)} more` : "");
}

/** Local time, with the day unless it is today. */
export function clock(moment) {
  const date = new Date(moment);
  const today = date.toDateString() === new Date().toDateString();
  return today ? TIME.format(date) : `${DAY.format(date)} ${TIME.format(date)}`;
}

export function duration(from, to) {
  const seconds = (new Date(to) - new Date(from)) / 1000;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export function selectorText(selector) {
  return Object.entries(selector)
    .map(([key, values]) => `${key}=${listed([values].flat())}`)
    .join("; ");
}
