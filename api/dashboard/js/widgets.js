// Small pieces that several pages use.

import { h } from "./dom.js";
import { number, sentence } from "./wording.js";

// Each tone has its own sign, so that none relies on its colour.
const SIGNS = { good: "✓", bad: "✕", warn: "!", busy: "…", plain: "–" };
const TONES = {
  succeeded: "good",
  ready: "good",
  failed: "bad",
  backoff: "warn",
  pending: "warn",
  queued: "busy",
  running: "busy",
  upcoming: "busy",
};

export function sign(tone) {
  return h("span.sign", { "data-tone": tone, "aria-hidden": true }, SIGNS[tone]);
}

export function badge(text, tone = TONES[text] ?? "plain") {
  return h("span.badge", { "data-tone": tone }, sign(tone), text);
}

export function callout(tone, title, ...body) {
  return h("div.callout", { "data-tone": tone }, sign(tone), h("div", h("strong", title), body));
}

export function button(text, onclick, props = {}) {
  return h("button.button", { type: "button", onclick, ...props }, text);
}

/** `options` are pairs of a value and its text. */
export function select(label, value, options, choose) {
  const choices = options.map(([value, text]) => h("option", { key: value, value }, text));
  const props = { value, "aria-label": label, onchange: (event) => choose(event.target.value) };
  return h("label.field", h("span", label), h("select", props, choices));
}

export function searchBox(label, value, type, enter = () => {}) {
  const oninput = (event) => type(event.target.value);
  const onkeydown = (event) => void (event.key === "Enter" && enter());
  const props = { "aria-label": label, placeholder: label, value, oninput, onkeydown };
  return h("input", { type: "search", ...props });
}

export function table(label, headings, rows) {
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  const body = rows.map(({ key, cells }) =>
    h(
      "tr",
      { key },
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h("div.scroll", h("table", { "aria-label": label }, h("thead", head), h("tbody", body)));
}

/** Pairs of a term and its value. One without a value is left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value);
  return h(
    "dl.facts",
    known.map(([term, value]) => [h("dt", term), h("dd", value)]),
  );
}

export function bullets(texts, most) {
  const more = texts.length - most;
  const shown = texts.slice(0, most).map((text) => h("li", text));
  return h("ul", shown, more > 0 && h("li", `and ${number(more)} more`));
}

export function meter(part, whole) {
  const share = `${whole ? Math.min(100, (100 * part) / whole) : 0}%`;
  return h("span.meter", { "aria-hidden": true, "--share": share });
}

export function empty(title, text, command) {
  return h("div.empty", h("h2", title), h("p", text), command && h("code", command));
}

/** `draw` with the data of all the resources, once they have come. */
export function whenLoaded(resources, draw) {
  if (resources.every(({ data }) => data)) return draw(...resources.map(({ data }) => data));
  const error = resources.find(({ error }) => error)?.error;
  if (!error) return h("p.loading", "Loading…");
  return callout("bad", "Could not load this", h("p", sentence(error.message)));
}
