// The map: servers in domains (racks, as a rule), in sections (zones, as a rule).

import { h, remembered } from "../dom.js";
import { domainsOf } from "../fleet.js";
import { state } from "../state.js";
import { number } from "../wording.js";
import { onMapClick, onMapKey } from "./keyboard.js";
import { isPicked, togglePicked } from "./picking.js";
import { matchesIn, matchList } from "./search.js";
import { reading, serverRow, serverTile, sizeOf } from "./servers.js";

/** A domain with more servers takes the map's whole width. */
const MOST_IN_NARROW = { rows: 24, tiles: 80 };

export function fleetMap(fleet, outer, inner, overlay) {
  const matches = matchesIn(fleet);
  return [
    matchList(fleet, matches),
    drawn(fleet, grouped(fleet, outer, inner), matches, overlay, state.picked),
  ];
}

const grouped = remembered((fleet, outer, inner) =>
  domainsOf(fleet.nodes, outer).map((section) => ({
    ...section,
    key: outer,
    domains: domainsOf(section.nodes, inner).map((domain) => ({ ...domain, key: inner })),
  })),
);

/** Also given what is picked, so that it is drawn anew when that changes. */
const drawn = remembered((fleet, sections, matches, overlay) => {
  const size = sizeOf(fleet);
  // A small fleet keeps its shape. In a large one, what matches would be lost among the rest.
  const isShown = ({ nodes }) =>
    size === "rows" || !matches || nodes.some((node) => matches.has(node));
  const drawSection = (section) =>
    h(
      "section.section",
      { key: section.id },
      section.key && h("h2", heading(section, overlay)),
      h("div.domains", section.domains.filter(isShown).map(drawDomain)),
    );
  const drawDomain = (domain) => {
    const draw = size === "rows" ? serverRow : serverTile;
    const servers = domain.nodes.map((node) =>
      draw(fleet, node, matches?.has(node) === false, overlay),
    );
    const wide = !domain.key || domain.nodes.length > MOST_IN_NARROW[size];
    return h(
      "div.domain",
      { key: domain.id, role: "group", "aria-label": titleOf(domain), "data-wide": wide },
      domain.key && heading(domain, overlay),
      h("div.servers", servers),
    );
  };
  const props = {
    role: "group",
    "aria-label": "Map. Move with the arrow keys, and pick with Enter",
    "data-size": size,
    "data-overlay": Boolean(overlay),
    onkeydown: onMapKey,
    onclick: onMapClick,
  };
  return h("div.map", props, sections.filter(isShown).map(drawSection));
});

function titleOf({ key, name }) {
  if (!key) return "servers";
  return name ? `${key} ${name}` : `no ${key}`;
}

/** Only one value is something that can fail, so only such a heading can be picked. */
function heading(domain, overlay) {
  const { key, name, values, nodes } = domain;
  const used = nodes.filter((node) => node.machines.length).length;
  const mark = values.length === 1 && overlay?.ofDomain(key, name);
  const content = [
    h("span.name", name ? [h("span.muted", key), " ", name] : `no ${key}`),
    " ",
    mark ? reading(mark) : h("span.used", `${number(used)}/${number(nodes.length)} used`),
  ];
  if (values.length !== 1) return h("span.heading", content);
  const props = {
    tabindex: -1,
    title: `What if ${titleOf(domain)} fails?`,
    "aria-pressed": isPicked(key, name),
    onclick: () => togglePicked(key, name),
  };
  return h("button.heading", props, content);
}
