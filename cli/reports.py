"""The replies to changes and plans, for people."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from ..models.fields import natural_key
from ..models.manifests import COLLECTIONS
from ..models.operations import Operation
from ..models.placement import Growth, Plan, Reason, SetPlan
from ..models.requests import Applied, ItemResult, Preview
from .terminal import cell, counted, listed, note, print_details, print_table, say

MOST_ROWS = 40
"""Beyond this many, what went well is summed up."""

_ITEMS_NAMED = 10
_PLURALS = {kind: collection for collection, kind in COLLECTIONS.items()}


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


def applied(reply: Applied) -> None:
    _items(reply.items)
    warn(reply.warnings)


def _items(items: Sequence[ItemResult], verb: str = "") -> None:
    for item in items:
        if item.renamed_from:
            say(f"{item.kind} {item.renamed_from} {verb}renamed to {item.name}")
    items = [item for item in items if not item.renamed_from]
    alike = Counter((item.kind, item.result) for item in items)
    for item in items:
        count = alike[item.kind, item.result]
        if count > _ITEMS_NAMED:
            say(f"{count:,} {_PLURALS.get(item.kind, item.kind)} {verb}{item.result}")
            del alike[item.kind, item.result]
        elif count:
            say(f"{item.kind} {item.name} {verb}{item.result}")


def accepted(ids: Sequence[str]) -> None:
    for each in ids:
        say(f"operation {each} accepted")


def complain(operation: Operation) -> None:
    if operation.state != "succeeded":
        error = operation.error
        cause = f": {error.message} ({error.code})" if error else ""
        note(f"error: {operation.type} {operation.target} {operation.state}{cause}")


def all_placed(plans: Sequence[SetPlan]) -> bool:
    return all(plan.verdict == "placed" and not plan.error for plan in plans)


def plans(found: Sequence[SetPlan]) -> None:
    rows = (
        (
            plan.name,
            plan.verdict,
            sum(plan.placements.values()),
            plan.pending,
            _nodes(plan.placements),
        )
        for plan in found
    )
    print_table(("set", "verdict", "placed", "pending", "nodes"), rows)
    for plan in found:
        if plan.reason and (plan.pending or plan.error):
            say()
            reason(f"{plan.name}: {counted(plan.pending, 'machine')} would be pending", plan.reason)


def domains(found: Plan) -> None:
    """For each set, the nodes that it has in each domain of the labels that its rules use."""
    for plan in (each for each in found.machine_sets if each.name in found.domains):
        labels = found.domains[plan.name]
        keys = list(dict.fromkeys(key for own in labels.values() for key in own))
        by_domain: dict[tuple[str, ...], dict[str, int]] = {}
        for node, machines in plan.placements.items():
            domain = tuple(labels.get(node, {}).get(key, "") for key in keys)
            by_domain.setdefault(domain, {})[node] = machines
        order = sorted(by_domain, key=lambda domain: list(map(natural_key, domain)))
        rows = [(plan.name, *d, sum(by_domain[d].values()), _nodes(by_domain[d])) for d in order]
        say()
        print_table(("set", *keys, "machines", "nodes"), rows[:MOST_ROWS])
        if len(rows) > MOST_ROWS:
            say(f"and {len(rows) - MOST_ROWS} more; -o json has them all")


def _nodes(placements: Mapping[str, int]) -> str:
    names = sorted(placements, key=natural_key)
    counts = (placements[name] for name in names)
    shown = [name if n == 1 else f"{name} x{n}" for name, n in zip(names, counts, strict=True)]
    return listed(shown, MOST_ROWS)


def reason(heading: str, why: Reason) -> None:
    say(heading)
    details = [("why", why.message)]
    if why.conflict:
        details.append(("rules", ", ".join(why.conflict)))
    if why.rejected:
        counts = (f"{counted(count, 'node')} by {rule}" for rule, count in why.rejected.items())
        details.append(("ruled out", ", ".join(counts)))
    details += (("try", suggestion) for suggestion in why.suggestions)
    print_details(details)


def preview(shown: Preview) -> None:
    _items(shown.items, "would be ")
    consequences(shown)
    note("Dry run: nothing was changed.")


def consequences(shown: Preview) -> None:
    rows = ((step.action, step.machine, step.node, step.note) for step in shown.steps)
    print_table(("would", "machine", "node", "note"), rows)
    if shown.machine_sets and (shown.steps or shown.items):
        say()
    plans(shown.machine_sets)
    if shown.stops:
        stops = sorted(set(shown.stops), key=natural_key)
        say(f"This would shut down or restart {listed(stops, MOST_ROWS)}.")
    for refusal in shown.refusals:
        say(f"would be refused: {refusal.message} ({refusal.code})")
    broken = [violation.message for violation in shown.violations]
    for message in broken:
        say(f"would break a rule: {message}")
    warn([each for each in shown.warnings if each not in broken])


def moves(operation: Operation) -> None:
    result = operation.result or {}
    made, stuck = result.get("moves", []), result.get("stuck", [])
    print_table(("machine", "from", "to"), ((m["machine"], m["from"], m["to"]) for m in made))
    if made and stuck:
        say()
    rows = ((each["machine"], each["node"], each["reason"]) for each in stuck)
    print_table(("stuck", "on", "why"), rows)
    unmended = result.get("unmended", [])
    warn([f"not mended: {each['message']}" for each in unmended])
    if not (made or stuck or unmended) and operation.state == "succeeded":
        say(f"{operation.type} {operation.target}: no machine had to move")


def resized(operation: Operation) -> None:
    if result := operation.result:
        nodes, target = result["nodes"], result["target_size"]
        say(f"{operation.target}: target {target}, has {listed(nodes, MOST_ROWS) or 'no node'}")
        if result["reason"] and operation.state == "succeeded":
            warn([result["reason"]])


def growth(found: Sequence[Growth]) -> None:
    for each in found:
        if each.nodes:
            say(f"node group {each.group} would take {listed(each.nodes, MOST_ROWS)}")
    warn([each.reason for each in found if each.reason])


def totals(operation: Operation) -> None:
    if operation.state == "succeeded":
        found = f": {cell(operation.result)}" if operation.result else ""
        say(f"{operation.type} {operation.target} succeeded{found}")


def on_success(line: str) -> Callable[[Operation], None]:
    return lambda operation: say(line) if operation.state == "succeeded" else None
