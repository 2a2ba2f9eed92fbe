"""The answer that Prometheus expects of HTTP service discovery."""

from collections.abc import Sequence

from ...models.inventories import Server
from ...models.label_encoding import PROMETHEUS, PROMETHEUS_VALUE, encode, encode_value, unreserved

DEFAULT_PORT = 9100
"""The node exporter's."""

_RESERVED = ("job", "instance", "machine_set")
_META = "__meta_rackspread_"


def targets(servers: Sequence[Server], port: int) -> list[dict[str, object]]:
    return [{"targets": [_address(each, port)], "labels": _labels(each)} for each in servers]


def _address(server: Server, port: int) -> str:
    host = server.host or server.node
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _labels(server: Server) -> dict[str, str]:
    labels = {
        encode(PROMETHEUS, unreserved(key, _RESERVED)): encode_value(PROMETHEUS_VALUE, value)
        for key, value in server.labels.items()
    }
    if server.machines:
        labels["machine_set"] = encode_value(PROMETHEUS_VALUE, server.sets)
    # What changes often is left to relabelling, since a new label value begins a new series.
    return {
        "node": server.node,
        **labels,
        f"{_META}cluster": server.cluster,
        f"{_META}machines": ",".join(server.machines),
        f"{_META}power": server.power or "unknown",
        f"{_META}maintenance": str(server.maintenance).lower(),
        f"{_META}draining": str(server.draining).lower(),
    }
