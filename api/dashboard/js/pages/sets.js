// Each machine set: how much of it runs, how it is spread, and why any of it is pending.

import { rolloutButton, scaleButton } from "../actions/requests.js";
import { list } from "../api.js";
import { capacity } from "../capacity.js";
import { h, remembered } from "../dom.js";
import { domainsOf, fleetOf, fleetResources, setMark } from "../fleet.js";
import { resource } from "../resources.js";
import { openRollouts, rolloutProgress } from "../rollouts.js";
import { state, update } from "../state.js";
import { badge, bullets, callout, empty, facts, meter, searchBox, whenLoaded } from "../widgets.js";
import { counted, listed, number, selectorText } from "../wording.js";

const MOST_SETS = 48;
const MOST_BARS = 16;
const MOST_VIOLATIONS = 3;
const USUAL_KEYS = ["zone", "rack", "feed"];

export function setsPage() {
  const resources = [resource("affinity-groups", list), openRollouts(), ...fleetResources()];
  const { setSearch, answers, user } = state;
  return whenLoaded(resources, (groups, rollouts, ...replies) =>
    page(fleetOf(...replies), groups, rollouts, setSearch, answers, JSON.stringify(user)),
  );
}

/** Also given the answers about capacity, and the user, who decides which buttons there are. */
const page = remembered((fleet, groups, rollouts, search) => {
  if (!fleet.sets.length) {
    const text = "A machine set asks for servers, and says how to spread them.";
    return empty("No machine sets yet", text, "rackspread apply -f database.yaml");
  }
  const found = fleet.sets
    .filter((set) => set.name.toLowerCase().includes(search.trim().toLowerCase()))
    .sort((one, other) => needsCare(other) - needsCare(one));
  const shown = found.slice(0, MOST_SETS);
  const rolling = new Map(rollouts.items.map((each) => [each.target, each]));
  const domains = new Map();
  const domainsFor = (key) =>
    domains.get(key) ?? domains.set(key, domainsOf(fleet.nodes, key)).get(key);
  return [
    h(
      "div.toolbar",
      searchBox("Find a set", search, (setSearch) => update({ setSearch })),
      h("span.muted", `${number(shown.length)} of ${counted(fleet.sets.length, "set")} shown`),
    ),
    h(
      "div.cards",
      shown.map((set) => card(fleet, set, rulesOf(set, groups), domainsFor, rolling.get(set.name))),
    ),
  ];
});

function needsCare({ status, replicas }) {
  return status.available < replicas || status.violations.length > 0;
}

/** `{key, text}` for each rule about where the set's machines stand to each other. */
function rulesOf(set, groups) {
  const softly = (rule) => (rule.enforcing ? "" : ", if possible");
  const ofSpread = set.spread.map((rule) => ({
    key: rule.topology_key,
    text: `skew at most ${rule.max_skew}${softly(rule)}`,
  }));
  const ofGroups = groups
    .filter((group) => group.policy && set.affinity_groups.includes(group.name))
    .map((group) => {
      const wish =
        group.policy === "affinity" ? "together" : `at most ${group.max_per_domain} each`;
      return { key: group.topology_key, text: `${group.name}: ${wish}${softly(group)}` };
    });
  const { levels = [], within, segment } = set.locality ?? {};
  const ofLocality = levels.map((key, depth) => {
    const segments = depth === 0 && segment ? `, in segments of ${segment}` : "";
    return { key, text: `${key === within ? "all in one" : "as few as can be"}${segments}` };
  });
  return [...ofSpread, ...ofGroups, ...ofLocality];
}

function card(fleet, set, rules, domainsFor, rollout) {
  const { name, replicas, status } = set;
  const usual = USUAL_KEYS.filter((key) => fleet.keys.includes(key));
  const keys = [...new Set([...usual, ...rules.map((rule) => rule.key)])];
  const placed = fleet.placed.get(name) ?? [];
  const toMap = () => update({ highlightedSet: name, picked: null, condition: null, search: "" });
  const spreads = keys.map((key) =>
    spread(
      key,
      rules.filter((rule) => rule.key === key),
      domainsFor(key),
      placed,
    ),
  );
  return h(
    "article.card.set",
    { key: name, "aria-label": name, "data-colour": fleet.marks.get(name).colour },
    h(
      "header.row",
      h("h2.set-name", setMark(fleet, name), name),
      h(
        "div.chips",
        h("a.button", { href: "#map", onclick: toMap }, "On the map"),
        scaleButton(set),
        status.running > 0 && !rollout && rolloutButton(set),
      ),
    ),
    h("div.row", `${number(status.available)} of ${number(replicas)} up`, phases(set)),
    meter(status.available, replicas),
    rollout && rolloutProgress(rollout),
    status.pending > 0 && whyPending(status.reason),
    status.violations.length > 0 && brokenRules(status.violations),
    status.remediation_halt &&
      callout("warn", "Remediation has halted", h("p", status.remediation_halt)),
    placed.length > 0 && spreads,
    facts([
      ["Up to date", set.boot && `${number(status.up_to_date)} of ${number(placed.length)} placed`],
      ["Flavor", set.flavor],
      ["Selector", selectorText(set.selector)],
      ["Cluster", set.cluster !== "default" && set.cluster],
      ["Team", set.team],
    ]),
    !status.deleting && capacity(fleet, set),
  );
}

function phases({ status, replicas, protected: isProtected }) {
  const tones = { failed: "bad", pending: "warn", starting: "busy", stopping: "busy" };
  const counts = Object.entries(tones).map(
    ([phase, tone]) => status[phase] > 0 && badge(`${number(status[phase])} ${phase}`, tone),
  );
  const notUp = status.running - status.available;
  return h(
    "span.chips",
    notUp > 0 && badge(`${number(notUp)} started but not up`, "bad"),
    isProtected && badge("protected"),
    status.deleting ? badge("deleting", "busy") : status.available === replicas && badge("ready"),
    counts,
  );
}

function brokenRules(violations) {
  const rules = [...new Set(violations.map(({ rule }) => rule))];
  const messages = violations.map(({ message }) => message);
  return callout("bad", `Breaks ${listed(rules)}`, bullets(messages, MOST_VIOLATIONS));
}

function whyPending(reason) {
  if (!reason) return callout("busy", "Waiting for the planner");
  const rejected = Object.entries(reason.rejected).map(([rule, n]) => `${rule} ${number(n)}`);
  return callout(
    "warn",
    "Why it is pending",
    h("p", reason.message),
    facts([
      ["In conflict", reason.conflict.join(", ")],
      ["Ruled out", rejected.join(", ")],
      ["Try", reason.suggestions.length > 0 && reason.suggestions.map((text) => h("div", text))],
    ]),
  );
}

/** A bar for each domain. Of too many domains, the fullest. */
function spread(key, rules, domains, placed) {
  const counts = new Map(
    domainsOf(
      placed.map(({ node }) => node),
      key,
    ).map(sizeById),
  );
  const bars = domains
    .map(({ id, name }) => ({ name: name || "none", count: counts.get(id) ?? 0, id }))
    .filter(({ id, count }) => id || count);
  const byCount = bars.toSorted((one, other) => other.count - one.count);
  const shown = bars.length > MOST_BARS ? byCount.slice(0, Math.min(counts.size, MOST_BARS)) : bars;
  const most = byCount[0]?.count;
  const reach = `in ${number(counts.size)} of ${number(bars.length)}`;
  const fullest = shown.length < counts.size && `the fullest ${shown.length} shown`;
  const notes = [reach, fullest, ...rules.map((rule) => rule.text)].filter(Boolean);
  const drawBar = ({ id, name, count }) =>
    h(
      "li",
      { key: id, title: name, "data-empty": !count, "--share": `${(100 * count) / most}%` },
      h("span.bar", number(count)),
      h("span.name", name),
    );
  return h(
    "section.spread",
    { key },
    h("h3", key, " ", h("span.muted", notes.join(" · "))),
    h("ul", { "aria-label": `Machines by ${key}` }, shown.map(drawBar)),
  );
}

function sizeById({ id, nodes }) {
  return [id, nodes.length];
}
