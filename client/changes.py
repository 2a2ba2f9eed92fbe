"""Every route that changes something, once, for real runs and dry runs alike."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel

from ..models.access import Role
from ..models.fields import Selector
from ..models.requests import AuditName, PowerAction, Preview, RolloutAction
from .errors import BadArgument
from .transport import Call, Query, Transport, route

M = TypeVar("M", bound=BaseModel)
Started = TypeVar("Started", bound=BaseModel)
Stored = TypeVar("Stored", bound=BaseModel)
Reported = TypeVar("Reported", bound=BaseModel)


class Changes(Generic[Started, Stored, Reported]):
    """For real, these give an Operation, an Applied or a Machine. In a dry run, a Preview."""

    def __init__(
        self,
        transport: Transport,
        replies: tuple[type[Started], type[Stored], type[Reported]],
        *,
        dry_run: bool = False,
        idempotency_key: str | None = None,
    ):
        self._transport = transport
        self._started, self._stored, self._reported = replies
        self._dry_run = dry_run
        self._idempotency_key = idempotency_key

    def apply(
        self,
        items: Iterable[object],
        *,
        force: bool = False,
        source: str | None = None,
        prune: bool = False,
    ) -> Stored:
        """Store manifests, given as models or as plain data: all of them, or none.

        They then belong to `source`. `prune` deletes its objects that are not among them.
        """
        body, query = {"items": list(items)}, {"source": source, "prune": prune or None}
        return self._send(self._stored, "POST", ["apply"], body, force=force, query=query)

    def rename_node(self, node: str, to: str) -> Stored:
        """It keeps its machines, holds and history."""
        return self._send(self._stored, "POST", ["nodes", node, "rename"], {"to": to})

    def delete(self, collection: str, name: str) -> Stored:
        """Delete a manifest that nothing uses, such as `delete("flavors", "db")`."""
        if collection in ("machine-sets", "machines"):
            raise BadArgument("that takes an operation: use delete_machine_set or delete_machine")
        if collection == "outages":
            raise BadArgument("that takes an operation: use end_outage")
        return self._send(self._stored, "DELETE", [collection, name])

    def delete_machine_set(self, name: str, *, force: bool = False) -> Started:
        return self._send(self._started, "DELETE", ["machine-sets", name], force=force)

    def delete_machine(self, name: str, *, force: bool = False) -> Started:
        """Scale the machine's set down by this one."""
        return self._send(self._started, "DELETE", ["machines", name], force=force)

    def scale(
        self, machine_set: str, replicas: int, *, remove: Sequence[str] = (), force: bool = False
    ) -> Started:
        return self._start(
            ["machine-sets", machine_set, "scale"], replicas=replicas, remove=remove, force=force
        )

    def adopt(
        self,
        machine_set: str,
        nodes: Sequence[str] = (),
        *,
        selector: Selector | None = None,
        machines: Mapping[str, str] | None = None,
    ) -> Started:
        """Make running servers machines of a set. `machines` gives the node of each by name."""
        choice = _choice(nodes, selector)
        return self._start(
            ["machine-sets", machine_set, "adopt"], **choice, machines=machines or {}
        )

    def rebalance(self, machine_set: str, *, force: bool = False) -> Started:
        return self._start(["machine-sets", machine_set, "rebalance"], force=force)

    def rollout(
        self, machine_set: str, action: RolloutAction = "reprovision", *, restart: bool = False
    ) -> Started:
        """Reprovision the machines that are not up to date, or reboot all, within the budget."""
        return self._start(["machine-sets", machine_set, "rollout"], action=action, restart=restart)

    def resize(self, group: str, size: int | None = None, *, delta: int | None = None) -> Started:
        """Set a node group's target size, or change it by `delta`."""
        return self._start(["node-groups", group, "resize"], size=size, delta=delta)

    def join(self, group: str, machine: str) -> Started:
        return self._start(["affinity-groups", group, "members"], machine=machine)

    def leave(self, group: str, machine: str) -> Started:
        return self._send(self._started, "DELETE", ["affinity-groups", group, "members", machine])

    def move(self, machine: str, *, to: str | None = None, force: bool = False) -> Started:
        return self._start(["machines", machine, "move"], to=to, force=force)

    def replace(self, machine: str, *, confirm_off: bool = False, force: bool = False) -> Started:
        return self._start(["machines", machine, "replace"], confirm_off=confirm_off, force=force)

    def reprovision(self, machine: str, *, force: bool = False) -> Started:
        return self._start(["machines", machine, "reprovision"], force=force)

    def report_ready(self, machine: str) -> Reported:
        """The machine is serving again, and no longer uses its set's disruption budget."""
        return self._send(self._reported, "POST", ["machines", machine, "ready"])

    def power(
        self, node: str, action: PowerAction, *, force: bool = False, fallback: bool = False
    ) -> Started:
        return self._start(["nodes", node, "power"], action=action, force=force, fallback=fallback)

    def power_many(
        self,
        action: PowerAction,
        *,
        nodes: Sequence[str] = (),
        selector: Selector | None = None,
        force: bool = False,
        fallback: bool = False,
    ) -> Started:
        """One operation, with a child for each node."""
        choice = _choice(nodes, selector)
        return self._start(["power"], **choice, action=action, force=force, fallback=fallback)

    def inspect(self, node: str) -> Started:
        return self._start(["nodes", node, "inspect"])

    def hardware_log(self, node: str) -> Started:
        """Read the BMC's latest entries. The operation's result is a `HardwareLog`."""
        return self._start(["nodes", node, "hardware-log"])

    def locate(self, node: str, lit: bool) -> Started:
        """Light the server's locator LED, or put it out."""
        return self._start(["nodes", node, "locate"], lit=lit)

    def discover(
        self,
        addresses: Sequence[str],
        credential: str,
        *,
        verify_tls: bool = True,
        ca_file: str | None = None,
        fingerprint: str | None = None,
    ) -> Started:
        """The operation's result has a Node manifest for each host. It stores none of them."""
        trust = {"verify_tls": verify_tls, "ca_file": ca_file, "fingerprint": fingerprint}
        return self._start(["discover"], addresses=addresses, credential=credential, **trust)

    def drain(
        self, *, nodes: Sequence[str] = (), selector: Selector | None = None, force: bool = False
    ) -> Started:
        return self._start(["drain"], **_choice(nodes, selector), force=force)

    def undrain(self, *, nodes: Sequence[str] = (), selector: Selector | None = None) -> Stored:
        return self._send(self._stored, "POST", ["undrain"], _choice(nodes, selector))

    def maintenance(
        self,
        enabled: bool,
        *,
        nodes: Sequence[str] = (),
        selector: Selector | None = None,
        reason: str | None = None,
    ) -> Stored:
        body = {**_choice(nodes, selector), "enabled": enabled, "reason": reason}
        return self._send(self._stored, "POST", ["maintenance"], body)

    def pause(self, *, reason: str | None = None) -> Stored:
        """Halt every automatic change. Readings and operators' own power actions go on."""
        return self._send(self._stored, "POST", ["pause"], {"reason": reason})

    def resume(self) -> Stored:
        return self._send(self._stored, "POST", ["resume"])

    def pause_operation(self, operation: str) -> Started:
        """Have a rollout begin on no more machines."""
        return self._start(["operations", operation, "pause"])

    def resume_operation(self, operation: str) -> Started:
        return self._start(["operations", operation, "resume"])

    def start_outage(
        self,
        name: str,
        domains: Selector,
        *,
        shutdown: bool = False,
        until: datetime | None = None,
        force: bool = False,
    ) -> Started:
        """Declare failure domains down, such as `{"feed": "a"}`."""
        options = {"shutdown": shutdown, "until": until and until.isoformat(), "force": force}
        return self._start(["outages"], name=name, domains=domains, **options)

    def end_outage(self, name: str) -> Started:
        return self._send(self._started, "DELETE", ["outages", name])

    def audit(self, name: AuditName) -> Started:
        return self._start(["audits", name])

    def cancel(self, operation: str) -> Started:
        return self._start(["operations", operation, "cancel"])

    def _start(self, parts: Sequence[str], **body: object) -> Started:
        return self._send(self._started, "POST", parts, body or None)

    def _send(
        self,
        model: type[M],
        method: str,
        parts: Sequence[str],
        body: object = None,
        *,
        force: bool = False,
        query: Query | None = None,
    ) -> M:
        query = {**(query or {}), "dry_run": self._dry_run or None, "force": force or None}
        call = Call(method, route(*parts), query, body, self._idempotency_key)
        return self._transport.send(model, call)


class DryRun(Changes[Preview, Preview, Preview]):
    def __init__(self, transport: Transport):
        super().__init__(transport, (Preview, Preview, Preview), dry_run=True)

    def create_token(self, name: str, role: Role, team: str | None = None) -> Preview:
        return self._send(Preview, "POST", ["tokens"], new_token(name, role, team))

    def revoke_token(self, name: str) -> Preview:
        return self._send(Preview, "DELETE", ["tokens", name])


def new_token(name: str, role: Role, team: str | None) -> dict[str, object]:
    return {"name": name, "role": role, **({} if team is None else {"team": team})}


def _choice(nodes: Sequence[str], selector: Selector | None) -> dict[str, object]:
    return {"nodes": nodes, "selector": selector or {}}
