"""inventory."""

import json
from typing import Annotated, Any, get_args

import typer

from ...models.inventories import HostNames, InventoryFormat
from ..failures import BAD_INPUT, Failure
from ..session import Labels, Session, command, selector_of
from ..terminal import print_document


@command
def inventory(
    session: Session,
    format: Annotated[
        InventoryFormat,
        typer.Argument(metavar="TOOL", help=f"{', '.join(get_args(InventoryFormat))}."),
    ],
    labels: Labels = None,
    machine_set: Annotated[
        str | None, typer.Option(metavar="SET", help="Only the servers of this set.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65_535, help="Prometheus: the port to scrape (9100).")
    ] = None,
    levels: Annotated[
        list[str] | None,
        typer.Option(
            "--level",
            metavar="KEY",
            help="Slurm, Ceph: a label of the tree, the narrowest first. Ceph takes TYPE=KEY too.",
        ),
    ] = None,
    names: Annotated[
        HostNames | None,
        typer.Option(help="Slurm, Ceph: name servers as nodes, or by their short host names."),
    ] = None,
    _list: Annotated[
        bool, typer.Option("--list", help="Changes nothing. Ansible passes it to a script.")
    ] = False,
) -> None:
    """Print the fleet for Ansible, Prometheus, Slurm or Ceph.

    Ansible's is what an inventory script prints, or with `-o yaml` an inventory file.

    Example: `rackspread inventory slurm --level leaf --level spine`
    """
    is_text = format in ("slurm", "ceph")
    if is_text and session.output != "table":
        raise Failure(f"-o {session.output}: {format} reads only its own format", BAD_INPUT)
    text = session.client.inventory(
        format,
        selector=selector_of(labels),
        machine_set=machine_set,
        port=port,
        levels=levels or (),
        names=names,
    )
    if is_text:
        print(text, end="", flush=True)
    elif session.output != "yaml":
        print_document(json.loads(text), "json")
    else:
        print_document(_inventory_file(text) if format == "ansible" else json.loads(text), "yaml")


def _inventory_file(script_output: str) -> dict[str, Any]:
    """Ansible reads another layout from a file than from a script, and another mark of text."""
    from ..yaml_text import Unsafe

    def unwrapped(mapping: dict[str, Any]) -> object:
        return Unsafe(mapping["__ansible_unsafe"]) if "__ansible_unsafe" in mapping else mapping

    groups = json.loads(script_output, object_hook=unwrapped)
    hosts = groups.pop("_meta")["hostvars"]
    del groups["all"]
    for group in groups.values():
        group["hosts"] = {host: {} for host in group["hosts"]}
    return {"all": {"hosts": hosts, "children": groups}}
