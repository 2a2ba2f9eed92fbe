"""Starting a node for its machines, and stopping it to free it."""

from ..control import availability, node_state, releases, tenancy
from ..models.bmc import Boot
from ..models.errors import Cause
from ..models.records import ClaimRecord
from ..store import claims, operations
from ..store.transaction import Tx
from .attempt import Attempt
from .switch import Switch


def start(attempt: Attempt) -> None:
    with attempt.runtime.database.read() as tx:
        starting = tenancy.started_by(tx, attempt.operation)
    if not starting:
        with attempt.write() as tx:
            attempt.succeed(tx, {"machines": []})
        return
    switch = Switch(attempt)
    if starting[0].exclusive:
        _start_exclusive(switch, starting[0])
    else:
        _start_shared(switch)


def _start_exclusive(switch: Switch, claim: ClaimRecord) -> None:
    is_on = switch.progress is None and switch.settled_level() == "on"
    if is_on and not (switch.node.ours or claim.take_running or claim.owns_power):
        _give_back(switch, claim)
        return

    def own(tx: Tx) -> None:
        claims.change(tx, [claim], owns_power=True)
        node_state.update(tx, switch.node, ours=True, **node_state.wanting("on"))

    boot = Boot.model_validate(claim.boot) if claim.boot else None
    switch.reach(
        ["soft-off", "on"] if is_on and boot else ["on"], begin=own, boot=boot, fallback=True
    )
    with switch.write() as tx:
        if switch.progress is None:
            own(tx)
        _finish_start(switch, tx)


def _give_back(switch: Switch, claim: ClaimRecord) -> None:
    """The server is on, and not by our doing. It is somebody's, so we leave it as it is."""
    with switch.write() as tx:
        found_on = Cause(
            code="node_in_use",
            message=f"{claim.node} was found on, so it is not for {claim.machine}",
        )
        operations.end(tx, switch.attempt.operation, "cancelled", error=found_on)
        if claim.move:
            tenancy.mark_failed(tx, switch.node.cluster, [claim], found_on)
        else:
            releases.make_pending(tx, switch.node.cluster, [claim])


def _start_shared(switch: Switch) -> None:
    def own(tx: Tx) -> None:
        node_state.update(tx, switch.node, ours=True, **node_state.wanting("on"))

    switch.reach(["on"], begin=own)
    with switch.write() as tx:
        if tenancy.started_by(tx, switch.attempt.operation):
            node_state.update(tx, switch.node, wanted="on")
        _finish_start(switch, tx)


def _finish_start(switch: Switch, tx: Tx) -> None:
    started = tenancy.started_by(tx, switch.attempt.operation)
    tenancy.mark_running(tx, started)
    availability.pass_turn(tx, (claim.machine_set for claim in started))
    switch.attempt.succeed(tx, {"machines": [claim.machine for claim in started]})


def stop(attempt: Attempt) -> None:
    with attempt.runtime.database.read() as tx:
        held = claims.on_node(tx, attempt.operation.target)
    if not any(claim.state == "stopping" for claim in held):
        with attempt.write() as tx:
            attempt.succeed(tx, {"machines": []})
        return
    switch = Switch(attempt)

    def want_off(tx: Tx) -> None:
        node_state.update(tx, switch.node, **node_state.wanting("soft-off"))

    switch.reach(["soft-off"], begin=want_off, fallback=True)
    switch.tidy_up()
    with switch.write() as tx:
        node = switch.node
        no_longer_ours = dict.fromkeys(("ours", "boot_set", "media_set"), False)
        node_state.update(tx, node, wanted=node_state.RELEASED, **no_longer_ours)
        stopped = [claim for claim in claims.on_node(tx, node.name) if claim.state == "stopping"]
        tenancy.free(tx, node.cluster, stopped)
        fell_back = bool(switch.progress and switch.progress.fell_back)
        attempt.succeed(tx, {"machines": [c.machine for c in stopped], "fallback_used": fell_back})
