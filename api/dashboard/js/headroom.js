// Whether the machines of each rack, or other domain, could be placed again if it were lost.

import { remembered } from "./dom.js";
import { usualKey, valuesOf } from "./fleet.js";
import { answerTo, ask, askAll, isOutOfDate, keepAnswered } from "./questions.js";
import { state } from "./state.js";
import { counted, listed, naturally, number } from "./wording.js";

/** Of a larger fleet, the question is asked only when somebody wants the answer. */
const MOST_FOR_UNASKED = 1000;

/** The label that is judged, or null if none is chosen and the fleet has no racks. */
export function headroomKey(fleet) {
  return fleet.keys.includes(state.headroomKey) ? state.headroomKey : usualKey(fleet, "rack");
}

/** `{key, paths, domains, error}`, or null if no machine can be lost. `domains` comes later. */
export function headroomOf(fleet, { wanted = false } = {}) {
  const key = headroomKey(fleet);
  const paths = pathsOf(fleet, key);
  for (const path of paths) {
    if (fleet.nodes.length <= MOST_FOR_UNASKED) keepAnswered(path, fleet);
    else if (wanted && !answerTo(path).at && !answerTo(path).asking) ask(path, fleet);
  }
  return paths.length ? merged(key, paths, ...paths.map(answerTo)) : null;
}

export function askHeadroom(fleet, key) {
  askAll(pathsOf(fleet, key), fleet);
}

/** As `headroomOf`, but null for an answer that is out of date and is not renewed by itself. */
export function currentHeadroomOf(fleet) {
  const found = headroomOf(fleet);
  const isRenewed = fleet.nodes.length <= MOST_FOR_UNASKED;
  return isRenewed || !found?.paths.some((path) => isOutOfDate(path, fleet)) ? found : null;
}

/** `{key, domain}` for each that lacks headroom. The page's current answer outranks the audit's. */
export function domainsWithout(fleet) {
  const found = currentHeadroomOf(fleet);
  const own = domainsWhere(found, false).map(({ domain }) => ({ key: found.key, domain }));
  const audited = fleet.auditedShort
    .filter(({ key }) => !(found?.domains && key === found.key))
    .sort((one, other) => naturally(one.key, other.key) || naturally(one.domain, other.domain));
  return [...own, ...audited];
}

/** `fits` is true, false or null. Null says only that the planner could not tell. */
function domainsWhere(headroom, fits) {
  return [...(headroom?.domains?.values() ?? [])].filter((each) => each.fits === fits);
}

export function strandedText({ stranded }) {
  const counts = Object.entries(stranded);
  return listed(counts.map(([set, count]) => `${counted(count, "machine")} of ${set}`));
}

export function headroomSummary(headroom) {
  if (headroom.error) return `Headroom is unknown: ${headroom.error.message}.`;
  if (!headroom.domains) return null;
  const [fitting, unknown] = [true, null].map((fits) => domainsWhere(headroom, fits).length);
  const share = `${number(fitting)} of ${counted(headroom.domains.size, `${headroom.key} domain`)}`;
  const doubt = unknown ? ` For ${number(unknown)}, it is unknown.` : "";
  return `There is headroom for ${share}.${doubt}`;
}

/** One question for each cluster that has a machine in such a domain. */
const pathsOf = remembered((fleet, key) => {
  const isInOne = ({ node }) => valuesOf(node, key).length > 0;
  const canLose = (set) => fleet.placed.get(set.name)?.some(isInOne);
  const clusters = new Set(key ? fleet.sets.filter(canLose).map((set) => set.cluster) : []);
  return [...clusters].map((cluster) => `headroom?${new URLSearchParams({ key, cluster })}`);
});

const merged = remembered((key, paths, ...answers) => {
  const error = answers.find((answer) => answer.error)?.error;
  if (!answers.every((answer) => answer.data)) return { key, paths, domains: null, error };
  const items = answers.flatMap((answer) => answer.data.items);
  const groups = [...Map.groupBy(items, (item) => item.domain)];
  return { key, paths, domains: new Map(groups.map(([name, all]) => [name, worstOf(all)])) };
});

/** Clusters can share a domain. */
function worstOf(items) {
  const having = (fits) => items.find((item) => item.fits === fits);
  const stranded = Object.assign({}, ...items.map((item) => item.stranded));
  return { ...(having(false) ?? having(null) ?? items[0]), stranded };
}
