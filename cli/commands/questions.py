"""plan, explain, state and blast-radius. They change nothing."""

from typing import Annotated

import typer

from ...models.explanation import BlastRadius, ClusterState, Explanation
from ...models.fields import NODE_KEY, natural_key
from ...models.health import DomainDraw
from ...models.manifests import DEFAULT_CLUSTER
from ...models.parsing import parse_manifests
from ...models.placement import Plan, Reason
from .. import reports
from ..failures import fail_unless
from ..session import Files, MoreFiles, Session, command
from ..terminal import cell, counted, listed, note, print_details, print_table, say

_DOMAINS_SHOWN = 12


@command
def plan(
    session: Session,
    files: Files,
    more: MoreFiles = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="The files are the whole world: needs no server.")
    ] = False,
) -> None:
    """Show where the machines of some manifests would go.

    Example: `rackspread plan --offline -f fleet.yaml -f sets.yaml`
    """
    items = session.read(files, more)
    if offline:
        from ...scheduler.reports.dry_run import plan_offline

        found = plan_offline(
            parse_manifests(items),
            unscoped=session.settings.unscoped_extra_specs,
            solver_seconds=session.settings.solver_seconds,
        )
    else:
        found = session.client.plan(items)
    session.show(found, _show_plan)
    fail_unless(reports.all_placed(found.machine_sets))


@command
def explain(
    session: Session,
    machine_set: Annotated[str, typer.Argument(metavar="SET")],
    node: Annotated[str | None, typer.Option(help="Give the reasons for this node.")] = None,
) -> None:
    """Say why a set is pending, or where one more machine could go.

    Example: `rackspread explain db --node r1-n1`
    """
    session.show(session.client.explain(machine_set, node=node), _show_explanation)


@command
def state(
    session: Session,
    keys: Annotated[
        list[str] | None, typer.Option("--key", "-k", help="Show the spread by this label too.")
    ] = None,
    cluster: Annotated[str, typer.Option(help="The cluster to look at.")] = DEFAULT_CLUSTER,
) -> None:
    """Show what the scheduler sees: capacity, counts, spread and power.

    Example: `rackspread state --key rack`
    """
    session.show(session.client.state(*keys or (), cluster=cluster), _show_state)


@command
def blast_radius(
    session: Session,
    terms: Annotated[
        list[str],
        typer.Argument(
            metavar="KEY[=VALUE]...",
            help="A label, for each of its domains failing alone; or domains that fail together.",
        ),
    ],
) -> None:
    """Show what each set loses when a rack, feed or other domain fails.

    Example: `rackspread blast-radius rack=r1 feed=b2`
    """
    session.show(session.client.blast_radius(*terms), _show_losses)


def _show_plan(found: Plan) -> None:
    reports.plans(found.machine_sets)
    reports.domains(found)
    reports.growth(found.node_groups)
    reports.warn(found.warnings)
    if not found.machine_sets:
        note("The manifests are valid, and have no machine set to plan.")


def _show_explanation(found: Explanation) -> None:
    why = Reason(
        message=found.message,
        conflict=found.conflict,
        rejected=found.rejected,
        suggestions=found.suggestions,
    )
    fitting = counted(found.fitting_nodes, "node")
    reports.reason(f"{found.name}: {fitting} could take its next machine", why)
    say()
    nodes = sorted(found.nodes, key=lambda node: natural_key(node.name))
    rows = ((n.name, n.fits, "; ".join(reason.message for reason in n.reasons)) for n in nodes)
    print_table(("node", "fits", "why not"), rows)
    if found.more_nodes:
        say(f"and {found.more_nodes:,} more: ask about one with --node")


def _show_state(found: ClusterState) -> None:
    say(f"cluster {found.cluster}")
    details: list[tuple[str, object]] = [
        ("nodes", f"{len(found.schedulable_nodes):,} of {found.nodes:,} schedulable"),
        ("machines", f"{found.reserved:,} of {found.expected:,} placed, {found.pending:,} pending"),
        ("last ordinal", found.last_ordinal),
    ]
    for name, total in found.capacity.items():
        details.append((name, f"{found.free.get(name, 0):,} of {total:,} free"))
    if health := [f"{count:,} {state}" for state, count in found.health.items()]:
        details.append(("health", ", ".join(health)))
    print_details(details)
    _show_draw(found.power)
    for each in found.machine_sets:
        say()
        say(f"{each.name}: {each.reserved:,} of {each.expected:,} placed")
        details = [
            ("feasible", counted(each.feasible_nodes, "node")),
            ("in every zone", each.covers_zones),
            ("in every chassis", each.covers_chassis),
        ]
        for key in sorted(each.spread, key=lambda key: key == NODE_KEY):
            domains = sorted(each.spread[key], key=natural_key)
            counts = [cell({domain: each.spread[key][domain]}) for domain in domains]
            details.append((f"by {key}", listed(counts, _DOMAINS_SHOWN)))
        print_details(details)
    reports.warn(found.warnings)


def _show_draw(domains: list[DomainDraw]) -> None:
    """Of a label's many domains, show those that draw the most."""
    for key in dict.fromkeys(each.key for each in domains):
        own = [each for each in domains if each.key == key]
        if len(own) > _DOMAINS_SHOWN:
            own.sort(key=lambda each: -(each.measured_watts or 0))
        rows = (
            (e.domain, e.measured_watts, e.unmeasured_nodes, e.declared_watts, e.limits)
            for e in own[:_DOMAINS_SHOWN]
        )
        say()
        print_table((key, "measured_w", "unmeasured_nodes", "declared_w", "limit_w"), rows)
        if len(own) > _DOMAINS_SHOWN:
            say(f"and {len(own) - _DOMAINS_SHOWN:,} more; -o json has them all")


def _show_losses(found: BlastRadius) -> None:
    rows: list[tuple[object, ...]] = []
    for item in found.items:
        for loss in item.machine_sets:
            wiped_out = "none survives" if loss.lost and not loss.left else None
            rows.append((item.domain, loss.name, loss.lost, loss.left, loss.unknown, wiped_out))
        if not item.machine_sets:
            rows.append((item.domain, None, 0, None, None, None))
    print_table(("if lost", "set", "loses", "keeps", "unknown", "note"), rows)
