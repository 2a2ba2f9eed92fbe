// What needs somebody's attention, above the map. It is absent while all is well.

import { endOutageButton } from "../actions/requests.js";
import { list } from "../api.js";
import { h } from "../dom.js";
import { CONDITIONS } from "../fleet.js";
import { resource } from "../resources.js";
import { callout } from "../widgets.js";
import { counted, listed, number, selectorText } from "../wording.js";

export function attention(fleet) {
  const items = [
    paused(resource("pause").data),
    ...(resource("outages", list).data ?? []).map(outage),
    degraded(fleet.sets),
    broken(fleet.sets),
    unhealthy(fleet.nodes),
  ].filter(Boolean);
  return items.length > 0 && h("section.attention", { "aria-label": "Needs attention" }, items);
}

function paused(automation) {
  if (!automation?.paused) return null;
  const { by, reason } = automation;
  return callout("warn", `Automation is paused${by ? ` by ${by}` : ""}`, h("p", reason));
}

function outage(each) {
  const { name, domains, lost, one_cord } = each;
  const effect = `${counted(lost.length, "server")} lost, ${number(one_cord.length)} on one cord`;
  const text = h("span", `${selectorText(domains)}: ${effect}`);
  return callout("warn", `Outage ${name}`, h("div.row", text, endOutageButton(each)));
}

function degraded(sets) {
  const short = sets
    .filter(({ status, replicas }) => status.available < replicas && !status.deleting)
    .map(({ name, status, replicas }) => `${name} (${status.available} of ${replicas} up)`);
  return short.length > 0 && callout("bad", "Sets that are not whole", toSets(short));
}

function broken(sets) {
  const names = sets.filter(({ status }) => status.violations.length).map(({ name }) => name);
  return names.length > 0 && callout("bad", "Sets that break a rule", toSets(names));
}

function unhealthy(nodes) {
  const found = nodes.filter(CONDITIONS.unhealthy).map(({ name, health }) => `${name} (${health})`);
  return found.length > 0 && callout("warn", "Unhealthy hardware", h("p", listed(found)));
}

function toSets(names) {
  return h("p", h("a", { href: "#sets" }, listed(names)));
}
