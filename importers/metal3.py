"""Metal3's BareMetalHosts, with the Secrets and HardwareData that belong to them."""

import base64
from collections.abc import Sequence

from . import addresses
from .inventory import Inventory, Login, Server
from .records import Record
from .summary import NOTES, SKIPPED

_ZONE_LABEL = "topology.kubernetes.io/zone"
_FAILURE_DOMAIN_LABEL = "infrastructure.cluster.x-k8s.io/failure-domain"
_IDLE_STATES = ("", "unmanaged", "registering", "available", "ready")


class _Objects:
    """Those of one kind, by name and namespace."""

    def __init__(self, records: Sequence[Record], kind: str):
        self._all = {_identity(each): each for each in records if _kind(each) == kind}
        self._by_name: dict[str, list[tuple[str, str]]] = {}
        for identity in self._all:
            self._by_name.setdefault(identity[0], []).append(identity)
        self.unused = set(self._all)

    def find(self, name: str, namespace: str) -> Record | None:
        # A file may leave the namespace to `kubectl -n`.
        near = [each for each in self._by_name.get(name, ()) if not each[1] or not namespace]
        identity = (name, namespace)
        if identity not in self._all and len(near) == 1:
            identity = near[0]
        self.unused.discard(identity)
        return self._all.get(identity)


def recognises(record: Record) -> bool:
    return _kind(record) in ("baremetalhost", "secret", "hardwaredata")


def read(records: Sequence[Record], inventory: Inventory) -> None:
    secrets, facts = _Objects(records, "secret"), _Objects(records, "hardwaredata")
    for host in (each for each in records if _kind(each) == "baremetalhost"):
        server = _server(host)
        data = facts.find(*_identity(host))
        _describe(
            server, data.child("spec", "hardware") if data else host.child("status", "hardware")
        )
        name = host.child("spec", "bmc").text("credentialsName")
        if secret := secrets.find(name, server.scope):
            server.login = Login(_value(secret, "username"), _value(secret, "password"), name)
        elif server.address or (server.ipmi and inventory.options.ipmi):
            reason = "its Secret is not here; add the output of `kubectl get secrets -o yaml`"
            inventory.summary.add(NOTES, reason, server.name)
        inventory.servers.append(server)
    for kind, objects in (("Secret", secrets), ("HardwareData", facts)):
        for name, _ in sorted(objects.unused):
            inventory.summary.add(SKIPPED, f"a {kind} that no host here uses", name)
    inventory.summary.add(
        NOTES,
        "Metal3 keeps each host's power as `online` says. Detach it there before using it here.",
    )


def _kind(record: Record) -> str:
    return record.text("kind").lower()


def _identity(record: Record) -> tuple[str, str]:
    metadata = record.child("metadata")
    return metadata.text("name"), metadata.text("namespace")


def _server(host: Record) -> Server:
    name, namespace = _identity(host)
    spec, labels = host.child("spec"), host.child("metadata", "labels")
    server = Server(name, host.place, scope=namespace, holds=_holds(host))
    server.labels = {"zone": labels.text(_ZONE_LABEL) or labels.text(_FAILURE_DOMAIN_LABEL)}
    server.labels |= labels.scalars()
    read_spec(server, spec)
    return server


def read_spec(server: Server, spec: Record) -> None:
    """Reads the BMC and boot fields, which OpenShift's installer shares with a BareMetalHost."""
    server.macs = [spec.text("bootMACAddress")]
    if mode := spec.text("bootMode").lower():
        server.capabilities["boot_mode"] = "bios" if mode == "legacy" else "uefi"
    server.locate(spec.child("bmc").text("address"), addresses.from_metal3)
    if spec.child("bmc").flag("disableCertificateVerification"):
        server.bmc_settings["verify_tls"] = False


def _holds(host: Record) -> list[str]:
    spec, annotations = host.child("spec"), host.child("metadata", "annotations")
    state = host.child("status", "provisioning").text("state").lower()
    has_work = any(spec.get(key) for key in ("consumerRef", "image", "customDeploy"))
    holds: list[str] = []
    if has_work or spec.flag("externallyProvisioned") or state.endswith("provisioned"):
        holds.append("in use")
    elif state not in _IDLE_STATES:
        holds.append(f"its state is {state}")
    if spec.flag("disablePowerOff"):
        holds.append("must not be powered off")
    marks = ("detached", "paused")
    return holds + [mark for mark in marks if f"baremetalhost.metal3.io/{mark}" in annotations]


def _describe(server: Server, hardware: Record) -> None:
    disk_bytes = sum(disk.number("sizeBytes") or 0 for disk in hardware.children("storage"))
    server.resources = {
        "cpu": hardware.child("cpu").number("count"),
        "memory_mb": hardware.number("ramMebibytes"),
        "disk_gb": disk_bytes // 10**9 or None,
    }
    server.capabilities["cpu_arch"] = hardware.child("cpu").text("arch")
    server.hosts = _hosts(hardware, boot_mac=server.macs[0])
    server.macs += (nic.text("mac") for nic in hardware.children("nics"))
    vendor = hardware.child("systemVendor")
    keys = {"manufacturer": "manufacturer", "model": "productName", "serial": "serialNumber"}
    for label, key in keys.items():
        server.labels.setdefault(label, vendor.text(key))


def _hosts(hardware: Record, *, boot_mac: str) -> list[str]:
    """Returns what inspection saw. A name with no domain is often just the ramdisk's."""
    nics = sorted(
        hardware.peek("nics"), key=lambda nic: nic.text("mac").lower() != boot_mac.lower()
    )
    name = hardware.peek_text("hostname")
    is_qualified = "." in name and not name.startswith("localhost")
    return [name if is_qualified else "", *(nic.peek_text("ip") for nic in nics)]


def _value(secret: Record, key: str) -> str:
    """Trimmed, as the operator trims it: `echo | base64` adds a newline."""
    if key in secret.child("stringData"):
        return secret.child("stringData").text(key)
    data = secret.child("data")
    if not Login(key, encoded := data.text(key)).is_whole:
        return ""
    try:
        return base64.b64decode("".join(encoded.split()), validate=True).decode().strip()
    except ValueError:
        raise data.invalid(key, "is not base64; plain text belongs under stringData") from None
