// What needs somebody's attention, above the map. It is absent while all is well.

import { endOutageButton, resumeButton } from "../actions/requests.js";
import { h } from "../dom.js";
import { CONDITIONS } from "../fleet.js";
import { domainsWithout } from "../headroom.js";
import { resource } from "../resources.js";
import { callout } from "../widgets.js";
import { counted, listed, number, selectorText } from "../wording.js";
import { pickAndReveal } from "./picking.js";

const MOST_NAMED = 6;

export function attention(fleet) {
  const items = [
    withoutWorker(resource("workers").data),
    degraded(fleet.sets),
    broken(fleet.sets),
    paused(resource("pause").data),
    halted(fleet.sets),
    ...fleet.outages.map(outage),
    servers("Servers with a fault", fleet, "fault", (node) => node.fault),
    servers("Unhealthy hardware", fleet, "unhealthy", (node) => node.health),
    withoutHeadroom(domainsWithout(fleet)),
  ].filter(Boolean);
  return items.length > 0 && h("section.attention", { "aria-label": "Needs attention" }, items);
}

/** Keyed, so that a button keeps the focus when another item comes or goes. */
function item(key, tone, title, ...body) {
  return h("div", { key }, callout(tone, title, body));
}

function withoutWorker(workers) {
  const effect = h("p", "Changes wait, and the map shows each server as it was last read.");
  return workers?.items.length === 0 && item("workers", "bad", "No worker is running", effect);
}

function paused(automation) {
  if (!automation?.paused) return null;
  const { by, reason } = automation;
  const body = h("div.row", h("span", reason), resumeButton());
  return item("paused", "warn", `Automation is paused${by ? ` by ${by}` : ""}`, body);
}

function halted(sets) {
  const why = sets.find(({ status }) => status.remediation_halt)?.status.remediation_halt;
  return why && item("halted", "warn", "Remediation has halted", h("p", why));
}

function outage(each) {
  const { name, domains, lost, one_cord } = each;
  const weakened = one_cord.length ? `, ${number(one_cord.length)} on one cord` : "";
  const effect = `${counted(lost.length, "server")} lost${weakened}`;
  const text = h("span", `${selectorText(domains)}: ${effect}`);
  const body = h("div.row", text, endOutageButton(each));
  return item(`outage ${name}`, "warn", `Outage ${name}`, body);
}

function degraded(sets) {
  const short = sets
    .filter(({ status, replicas }) => status.available < replicas && !status.deleting)
    .map(({ name, status, replicas }) => `${name} (${status.available} of ${replicas} up)`);
  return short.length > 0 && item("degraded", "bad", "Sets that are not whole", toSets(short));
}

function broken(sets) {
  const names = sets.filter(({ status }) => status.violations.length).map(({ name }) => name);
  return names.length > 0 && item("broken", "bad", "Sets that break a rule", toSets(names));
}

function servers(title, fleet, condition, detail) {
  const found = fleet.nodes.filter(CONDITIONS[condition]);
  const picks = found.map((node) => ["node", node.name, `${node.name} (${detail(node)})`]);
  return found.length > 0 && item(condition, "warn", title, pickers(picks));
}

function withoutHeadroom(domains) {
  const picks = domains.map(({ key, domain }) => [key, domain, `${key} ${domain}`]);
  return picks.length > 0 && item("headroom", "warn", "Domains without headroom", pickers(picks));
}

/** Each is a key, a value and the text of the button that picks them. */
function pickers(picks) {
  const links = picks.slice(0, MOST_NAMED).map(([key, value, text], index) => [
    index > 0 && ", ",
    h("button.link", { key: text, onclick: () => pickAndReveal(key, value) }, text),
  ]);
  const more = picks.length - MOST_NAMED;
  return h("p", links, more > 0 && ` and ${number(more)} more`);
}

function toSets(names) {
  return h("p", h("a", { href: "#sets" }, listed(names, MOST_NAMED)));
}
