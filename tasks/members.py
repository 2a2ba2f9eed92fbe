"""A node group's own work outside the planner: switching empty nodes, and being created."""

from contextlib import suppress

from ..control import creations, membership, node_state
from ..models.errors import RackspreadError
from ..scheduler.autoscaler import in_words
from ..store import claims, node_groups
from ..store.transaction import Tx
from .attempt import Attempt, waited_seconds
from .switch import Switch

_CREATING = "the node group manager"


class _Overtaken(Exception):
    """The reason to switch the node has gone, and nothing has been sent to it."""


def enlist(attempt: Attempt) -> None:
    """Switch on a member, unless a machine has claimed it: that has a start of its own."""
    switch = Switch(attempt)

    def own(tx: Tx) -> None:
        node = switch.node
        if node.node_group is None or node.closed or claims.on_node(tx, node.name):
            raise _Overtaken
        node_state.update(tx, node, ours=True, **node_state.wanting("on"))

    with suppress(_Overtaken):
        switch.reach(["on"], begin=own)
    with switch.write() as tx:
        node = switch.node
        if node.node_group and not node.closed and not claims.on_node(tx, node.name):
            if node.ours:
                node_state.update(tx, node, wanted="on", idle_since=tx.now)
            else:
                # It was found on, so it is somebody's. The target stands, and another is taken.
                membership.give_back(tx, node)
        attempt.succeed(tx, {"node": node.name, "power": switch.level})


def retire(attempt: Attempt) -> None:
    """Shut down a closed member, and make it spare. A machine cannot claim it meanwhile."""
    switch = Switch(attempt)

    def want_off(tx: Tx) -> None:
        node = switch.node
        if not (node.closed and node.ours) or claims.on_node(tx, node.name):
            raise _Overtaken
        node_state.update(tx, node, **node_state.wanting("soft-off"))

    with suppress(_Overtaken):
        switch.reach(["soft-off"], begin=want_off, fallback=True)
    with switch.write() as tx:
        node = switch.node
        if node.closed:
            if switch.level == "off":
                node_state.update(tx, node, wanted=node_state.RELEASED, ours=False)
            membership.give_back(tx, node)
        fell_back = bool(switch.progress and switch.progress.fell_back)
        attempt.succeed(tx, {"node": node.name, "power": switch.level, "fallback_used": fell_back})


def provision(attempt: Attempt) -> None:
    """Ask the manager until it has created the upcoming groups, then initialize them."""
    operation, runtime = attempt.operation, attempt.runtime
    attempt.cluster = operation.args["cluster"]
    with runtime.database.read() as tx:
        upcoming = list(map(node_groups.facts_of, node_groups.of_creation(tx, operation.id)))
    try:
        created = runtime.plane.autoscaler.manager.complete(upcoming)
    except Exception as error:
        raise RackspreadError(in_words(error), code="not_created") from error
    with attempt.write() as tx:
        if created is not None:
            attempt.succeed(tx, {"node_groups": creations.initialize(tx, operation.id, created)})
            return
        waited = waited_seconds(operation, _CREATING, tx.now)
        if waited > (limit := runtime.settings.auto_provision_timeout_seconds):
            raise RackspreadError(f"it was not ready after {limit:g} s", code="not_created")
        attempt.wait(tx, min(max(waited / 5, 0.2), 5), _CREATING)
