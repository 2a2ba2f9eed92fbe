"""The client: questions, listings and waiting. `changes` has the routes that write."""

import math
import ssl
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Generic, Self, TypeVar

from pydantic import BaseModel, RootModel

from ..models.access import Actor, IssuedToken, Role, Token
from ..models.capacity import Capacity, Headroom
from ..models.change_log import LogEntry
from ..models.diffs import Diff
from ..models.events import EVENT_PREFIX, Event
from ..models.explanation import BlastRadius, ClusterState, Explanation
from ..models.exports import Export
from ..models.fields import Selector, values_of
from ..models.health import HardwareLog
from ..models.hooks import Hook
from ..models.inventories import HostNames, InventoryFormat
from ..models.manifests import DEFAULT_CLUSTER, Flavor, Policy, PowerLimit
from ..models.operations import DeadLetter, Operation, State
from ..models.outages import Outage
from ..models.placement import Plan
from ..models.requests import Applied
from ..models.status import (
    AffinityGroupView,
    AggregateView,
    Automation,
    BootProfileView,
    CredentialView,
    Machine,
    MachineSetView,
    NodeGroupView,
    NodeView,
    Readiness,
    TeamView,
    WebhookView,
    Worker,
)
from .changes import Changes, DryRun, new_token
from .errors import OUTAGES, BadArgument, ClientError, StillRunning
from .transport import Call, Query, Transport, route

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

DEFAULT_URL = "http://127.0.0.1:8480"
OUTAGE_SECONDS = 60
"""How long a wait bears with a server that is down."""

_REAL_REPLIES = (Operation, Applied, Machine)
_RETRY_SECONDS = 0.5
_LONG_POLL_SECONDS = 30
_PROGRESS_SECONDS = 0.5
_FOLLOWED = 1000


class Collection(Generic[M]):
    """One kind of thing. A listing asks for each page as it is needed."""

    def __init__(self, transport: Transport, name: str, model: type[M]):
        self._transport = transport
        self._name = name
        self._model = model

    def get(self, name: str) -> M:
        return self._transport.get(self._model, route(self._name, name))

    def list(self, *, page_size: int | None = None) -> Iterator[M]:
        return self._list({"limit": page_size})

    def _list(self, query: Query) -> Iterator[M]:
        return self._transport.pages(self._model, route(self._name), query)


class Nodes(Collection[NodeView]):
    def list(
        self, *, selector: Selector | None = None, page_size: int | None = None
    ) -> Iterator[NodeView]:
        return self._list({"selector": _selector_text(selector), "limit": page_size})


class Machines(Collection[Machine]):
    def list(
        self,
        *,
        machine_set: str | None = None,
        selector: Selector | None = None,
        mac: str | None = None,
        serial: str | None = None,
        page_size: int | None = None,
    ) -> Iterator[Machine]:
        """`selector`, `mac` and `serial` are of a machine's node."""
        of_node = {"selector": _selector_text(selector), "mac": mac, "serial": serial}
        return self._list({**of_node, "machine_set": machine_set, "limit": page_size})


class Operations(Collection[Operation]):
    def list(
        self,
        *,
        type: str | None = None,
        state: State | None = None,
        target: str | None = None,
        parent: str | None = None,
        routine: bool | None = None,
        top_level: bool | None = None,
        ended: bool | None = None,
        active: bool | None = None,
        newest_first: bool = False,
        page_size: int | None = None,
    ) -> Iterator[Operation]:
        """`routine=False` leaves out the server's own bookkeeping, and `top_level` all parts."""
        equal = {"type": type, "state": state, "target": target, "parent": parent}
        order = "newest" if newest_first else None
        flags = {"routine": routine, "top_level": top_level, "ended": ended, "active": active}
        return self._list({**equal, **flags, "order": order, "limit": page_size})


class Client(Changes[Operation, Applied, Machine]):
    """Safe to share between threads. Close it, or use it in a `with` block."""

    def __init__(
        self,
        url: str = DEFAULT_URL,
        token: str | None = None,
        *,
        timeout_seconds: float = 300,
        tls: ssl.SSLContext | None = None,
        on_warning: Callable[[str], object] | None = None,
    ):
        transport = Transport(url, token, timeout_seconds, tls, on_warning)
        super().__init__(transport, _REAL_REPLIES)
        self.url = transport.url
        self.dry_run = DryRun(transport)
        """The same changes, each of which says what it would do and does nothing."""
        self.nodes = Nodes(transport, "nodes", NodeView)
        self.machines = Machines(transport, "machines", Machine)
        self.operations = Operations(transport, "operations", Operation)
        self.machine_sets = Collection(transport, "machine-sets", MachineSetView)
        self.affinity_groups = Collection(transport, "affinity-groups", AffinityGroupView)
        self.node_groups = Collection(transport, "node-groups", NodeGroupView)
        self.aggregates = Collection(transport, "aggregates", AggregateView)
        self.credentials = Collection(transport, "credentials", CredentialView)
        self.flavors = Collection(transport, "flavors", Flavor)
        self.policies = Collection(transport, "policies", Policy)
        self.power_limits = Collection(transport, "power-limits", PowerLimit)
        self.outages = Collection(transport, "outages", Outage)
        self.hooks = Collection(transport, "hooks", Hook)
        self.boot_profiles = Collection(transport, "boot-profiles", BootProfileView)
        self.teams = Collection(transport, "teams", TeamView)
        self.webhooks = Collection(transport, "webhooks", WebhookView)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def once(self, idempotency_key: str) -> Changes[Operation, Applied, Machine]:
        """For one change that is safe to send again: a repeat gives the first reply."""
        if not idempotency_key:
            raise BadArgument("an idempotency key must not be empty")
        return Changes(self._transport, _REAL_REPLIES, idempotency_key=idempotency_key)

    def plan(self, items: Iterable[object]) -> Plan:
        """Where the machines of these manifests' sets would go."""
        return self._transport.send(Plan, Call("POST", route("plan"), body={"items": list(items)}))

    def diff(
        self,
        items: Iterable[object],
        *,
        source: str | None = None,
        prune: bool = False,
        force: bool = False,
    ) -> Diff:
        """Each field that `apply` would change, and what would follow."""
        query: Query = {"source": source, "prune": prune or None, "force": force or None}
        return self._transport.send(
            Diff, Call("POST", route("diff"), query, {"items": list(items)})
        )

    def export(self, *, source: str | None = None) -> Export:
        """The fleet as manifests, or one source's objects. They have no secret."""
        return self._transport.get(Export, route("export"), {"source": source})

    def explain(self, machine_set: str, *, node: str | None = None) -> Explanation:
        path = route("machine-sets", machine_set, "explain")
        return self._transport.get(Explanation, path, {"node": node})

    def state(self, *keys: str, cluster: str = DEFAULT_CLUSTER) -> ClusterState:
        """What the scheduler sees. Each key adds the sets' spread by that label."""
        return self._transport.get(ClusterState, route("state"), {"key": keys, "cluster": cluster})

    def saved_hardware_log(self, node: str) -> HardwareLog:
        """The log as last read: on request, or when the node's health got worse."""
        return self._transport.get(HardwareLog, route("nodes", node, "hardware-log"))

    def blast_radius(self, *terms: str) -> BlastRadius:
        """`"rack"`: each rack failing alone. `"rack=r1", "feed=a"`: those failing together."""
        return self._transport.get(BlastRadius, route("blast-radius"), {"key": terms})

    def headroom(
        self, key: str, *, cluster: str = DEFAULT_CLUSTER, items: Iterable[object] = ()
    ) -> Headroom:
        """Whether each domain of the label could be lost; with `items`, were they applied."""
        return self._ask(Headroom, "headroom", {"key": key, "cluster": cluster}, items)

    def capacity(
        self,
        *,
        flavor: str | None = None,
        machine_set: str | None = None,
        survive: str | None = None,
        target: int | None = None,
        cluster: str | None = None,
        items: Iterable[object] = (),
    ) -> Capacity:
        """How many more of a flavor or a set fit, and with `target` which servers to add."""
        subject: Query = {"flavor": flavor, "machine_set": machine_set, "cluster": cluster}
        query = {**subject, "survive": survive, "target": target}
        return self._ask(Capacity, "capacity", query, items)

    def _ask(self, model: type[M], name: str, query: Query, items: Iterable[object]) -> M:
        if not (given := list(items)):
            return self._transport.get(model, route(name), query)
        call = Call("POST", route(name), query=query, body={"items": given})
        return self._transport.send(model, call)

    def inventory(
        self,
        format: InventoryFormat,
        *,
        selector: Selector | None = None,
        machine_set: str | None = None,
        port: int | None = None,
        levels: Sequence[str] = (),
        names: HostNames | None = None,
    ) -> str:
        """The fleet as another tool reads it: JSON for Ansible and Prometheus, or else lines."""
        chosen: Query = {"selector": _selector_text(selector), "machine_set": machine_set}
        query = {**chosen, "port": port, "level": list(levels), "names": names}
        return self._transport.text(route("inventory", format), query)

    def automation(self) -> Automation:
        """Whether automation is paused, and by whom."""
        return self._transport.get(Automation, route("pause"))

    def dead_letters(self, *, page_size: int | None = None) -> Iterator[DeadLetter]:
        return self._transport.pages(DeadLetter, route("dead-letters"), {"limit": page_size})

    def whoami(self) -> Actor:
        return self._transport.get(Actor, route("whoami"))

    def workers(self) -> Iterator[Worker]:
        return self._transport.pages(Worker, route("workers"), {})

    def tokens(self) -> Iterator[Token]:
        return self._transport.pages(Token, route("tokens"), {})

    def create_token(self, name: str, role: Role, team: str | None = None) -> IssuedToken:
        return self._send(IssuedToken, "POST", ["tokens"], new_token(name, role, team))

    def revoke_token(self, name: str) -> Token:
        return self._send(Token, "DELETE", ["tokens", name])

    def health(self) -> dict[str, str]:
        return self._transport.get(RootModel[dict[str, str]], "/healthz").root

    def readiness(self) -> Readiness:
        """A server that is not ready is no error: `checks` names what is down."""
        return self._transport.send(Readiness, Call("GET", "/readyz"), also_accept=503)

    def wait(
        self,
        operation: Operation | str,
        *,
        timeout_seconds: float = math.inf,
        on_progress: Callable[[Operation], object] | None = None,
    ) -> Operation:
        """The operation once it has ended, in success or not. Outlasts a restart of the server."""
        path = route("operations", operation if isinstance(operation, str) else operation.id)
        deadline = time.monotonic() + timeout_seconds
        poll_seconds = _PROGRESS_SECONDS if on_progress else _LONG_POLL_SECONDS
        while True:
            left_seconds = max(deadline - time.monotonic(), 0)
            query = {"wait": min(poll_seconds, left_seconds)}
            read = partial(self._transport.get, Operation, path, query)
            found = through_outages(read, min(OUTAGE_SECONDS, left_seconds))
            if found.ended:
                return found
            if time.monotonic() >= deadline:
                raise StillRunning(found)
            if on_progress:
                on_progress(found)

    def events(
        self,
        *,
        after: int | None = None,
        type: str | None = None,
        subject: str | None = None,
        operation: str | None = None,
        newest_first: bool = False,
        page_size: int | None = None,
        wait_seconds: float | None = None,
    ) -> Iterator[Event]:
        """Those stored now; with `wait_seconds` and none, the first that come in that time."""
        query: Query = {
            "after": after,
            "type": type and EVENT_PREFIX + type.removeprefix(EVENT_PREFIX),
            "subject": subject,
            "operation": operation,
            "order": "newest" if newest_first else None,
            "limit": page_size,
            "wait": wait_seconds,
        }
        return self._transport.pages(Event, route("events"), query)

    def changes(
        self,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        by: str | None = None,
        kind: str | None = None,
        name: str | None = None,
        after: int | None = None,
        newest_first: bool = False,
        page_size: int | None = None,
    ) -> Iterator[LogEntry]:
        """The change log, oldest first. A time with no zone is in this computer's."""
        query: Query = {
            "since": since and since.astimezone(UTC).isoformat(),
            "until": until and until.astimezone(UTC).isoformat(),
            "by": by,
            "kind": kind,
            "name": name,
            "after": after,
            "order": "newest" if newest_first else None,
            "limit": page_size,
        }
        return self._transport.pages(LogEntry, route("changes"), query)

    def last_sequence(self) -> int:
        """The newest event's, or 0."""
        return next((event.sequence for event in self.events(newest_first=True, page_size=1)), 0)

    def follow_events(
        self,
        *,
        after: int | None = None,
        type: str | None = None,
        subject: str | None = None,
        operation: str | None = None,
        on_outage: Callable[[ClientError], object] | None = None,
    ) -> Iterator[Event]:
        """Each event after `after` (by default, this call), once, for ever, through any outage."""
        listing = partial(self.events, type=type, subject=subject, operation=operation)

        def first_after(sequence: int) -> Sequence[Event]:
            # One page, so that an outage between pages loses nothing and a backlog stays small.
            events = listing(after=sequence, page_size=_FOLLOWED, wait_seconds=_LONG_POLL_SECONDS)
            return list(islice(events, _FOLLOWED))

        def follow(sequence: int) -> Iterator[Event]:
            while True:
                for event in through_outages(partial(first_after, sequence), math.inf, on_outage):
                    sequence = event.sequence
                    yield event

        return follow(self.last_sequence() if after is None else after)


def through_outages(
    read: Callable[[], T],
    seconds: float = OUTAGE_SECONDS,
    on_outage: Callable[[ClientError], object] | None = None,
) -> T:
    """Try `read` until the server has been down for `seconds`. `on_outage` is told once."""
    down_since = None
    while True:
        try:
            return read()
        except OUTAGES as error:
            if down_since is None:
                down_since = time.monotonic()
                if on_outage:
                    on_outage(error)
            if time.monotonic() - down_since >= seconds:
                raise
        time.sleep(_RETRY_SECONDS)


def _selector_text(selector: Selector | None) -> str | None:
    terms = [f"{key}={v}" for key, value in (selector or {}).items() for v in values_of(value)]
    # Sent as they are, these would select something other than what was asked.
    if any("," in term for term in terms) or [] in (selector or {}).values():
        raise BadArgument("in a listing, a selector's values must be given, and have no comma")
    return ",".join(terms) or None
