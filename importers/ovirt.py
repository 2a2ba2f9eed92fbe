"""An OpenShift MachineSet with an oVirt provider spec, as a Flavor and a MachineSet."""

from collections.abc import Sequence
from math import prod

from .inventory import Document, Inventory, without_blanks
from .names import distinct_names, valid_name
from .records import Record
from .summary import LEFT_OUT, NOTES, RENAMED, SKIPPED

_NAME_LABEL = "machine.openshift.io/cluster-api-machineset"


def recognises(record: Record) -> bool:
    return record.text("kind").lower() == "machineset" and "spec" in record


def read(records: Sequence[Record], inventory: Inventory) -> None:
    for record in records:
        name = _name(record)
        provider = record.child("spec", "template", "spec", "providerSpec", "value")
        if "ovirt" not in provider.text("kind").lower() and "cluster_id" not in provider:
            inventory.summary.add(SKIPPED, "a MachineSet with no oVirt provider spec", name)
            continue
        inventory.definitions.append(_flavor(name, provider, inventory))
        inventory.definitions.append(_machine_set(name, record, provider, inventory))


def _name(record: Record) -> str:
    metadata, spec = record.child("metadata"), record.child("spec")
    labels = (
        metadata.child("labels"),
        spec.child("selector", "matchLabels"),
        spec.child("template", "metadata", "labels"),
    )
    names = (metadata.text("name"), *(each.text(_NAME_LABEL) for each in labels))
    if name := next(filter(None, names), None):
        return name
    raise metadata.invalid("name", f"is required, or else the label {_NAME_LABEL}")


def _flavor(name: str, provider: Record, inventory: Inventory) -> Document:
    counts = [provider.child("cpu").number(key) for key in ("sockets", "cores", "threads")]
    resources = {
        "cpu": prod(filter(None, counts)) if any(counts) else None,
        "memory_mb": provider.number("memory_mb"),
        "disk_gb": provider.child("os_disk").number("size_gb"),
    }
    if unknown := [key for key, amount in resources.items() if amount is None]:
        reason = f"takes {', '.join(unknown)} from its template or instance type; add to the Flavor"
        inventory.summary.add(LEFT_OUT, reason, name)
    given = without_blanks(resources)
    return without_blanks({"kind": "Flavor", "name": name, "resources": given, "exclusive": False})


def _machine_set(name: str, record: Record, provider: Record, inventory: Inventory) -> Document:
    summary = inventory.summary
    cluster = inventory.options.cluster or valid_name(provider.text("cluster_id"), "default")
    written = list(dict.fromkeys(provider.texts("affinity_groups_names")))
    groups = distinct_names(written)
    for old, new in zip(written, groups, strict=True):
        if old != new:
            summary.add(RENAMED, f"AffinityGroup {old!r} is now {new}")
        # Only oVirt knows the group's rule, and a guess would replace one that is stored.
        example = f"{{kind: AffinityGroup, name: {new}, cluster: {cluster}, policy: anti-affinity}}"
        summary.add(NOTES, f"needs a group that the file does not define, such as {example}", name)
    summary.add(NOTES, f"applying it places machines, on nodes of cluster {cluster}", name)
    metadata = {
        "template_name": provider.text("template_name"),
        "userDataSecret.name": provider.child("userDataSecret").text("name"),
    }
    return without_blanks(
        {
            "kind": "MachineSet",
            "name": name,
            "cluster": cluster,
            "replicas": record.child("spec").number("replicas"),
            "flavor": name,
            "affinity_groups": groups,
            "metadata": without_blanks(metadata),
        }
    )
