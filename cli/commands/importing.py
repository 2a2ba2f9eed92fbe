"""Defines the `import` command."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from ...importers.formats import FORMATS, Imported, import_files
from ...importers.inventory import Document, Options
from ..failures import BAD_INPUT, Failure
from ..terminal import Format, Output, note, print_document, print_table
from ..yaml_text import dump_yaml

Source = Literal[
    "netbox",
    "ironic",
    "metal3",
    "tripleo",
    "bifrost",
    "openshift",
    "nova",
    "ovirt",
    "knative",
    "csv",
]

_SUBJECTS_SHOWN = 10


def import_(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE...", help="Parts of one inventory; - is standard input."),
    ] = None,
    source: Annotated[
        Source | None,
        typer.Option("--from", metavar="TOOL", help=f"{', '.join(FORMATS)}. Guessed if left out."),
    ] = None,
    output: Output = "yaml",
    credential: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A stored Credential, to use for every BMC."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="NAME", help="The cluster of every node and machine set.")
    ] = None,
    maintenance: Annotated[
        bool, typer.Option("--maintenance", help="Every node arrives in maintenance.")
    ] = False,
    no_verify_tls: Annotated[
        bool, typer.Option("--no-verify-tls", help="Accept any certificate from the BMCs.")
    ] = False,
    ca_file: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="A PEM file on the workers, to verify every BMC with."),
    ] = None,
    role: Annotated[
        list[str] | None,
        typer.Option("--role", metavar="ROLE", help="Take only NetBox devices of this role."),
    ] = None,
    rename_label: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Such as power_feed=feed.")
    ] = None,
    policy_name: Annotated[
        str, typer.Option(metavar="NAME", help="For the Policy made from Knative's.")
    ] = "knative",
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a file that is not UTF-8 or UTF-16.")
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every name in the summary.")
    ] = False,
    ipmi: Annotated[
        bool, typer.Option("--ipmi", help="Give a BMC to servers that have only IPMI.")
    ] = False,
    netbox_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Read this NetBox, with the token in NETBOX_TOKEN."),
    ] = None,
    filters: Annotated[
        list[str] | None,
        typer.Option("--filter", metavar="KEY=VALUE", help="A filter on NetBox's devices."),
    ] = None,
    netbox_ca_file: Annotated[
        str | None, typer.Option(metavar="PATH", help="A PEM file to verify NetBox with.")
    ] = None,
) -> None:
    """Print another tool's inventory as manifests, and what was skipped. Nothing is stored.

    Example: `rackspread import devices.csv --credential bmc > fleet.yaml`
    """

    options = Options(
        format=source,
        credential=credential,
        cluster=cluster,
        maintenance=maintenance,
        verify_tls=not no_verify_tls,
        roles=role or (),
        renamed_labels=_renamed(rename_label or ()),
        policy_name=policy_name,
        encoding=encoding,
        ca_file=ca_file,
        ipmi=ipmi,
    )
    if netbox_url is not None:
        if files or encoding or source not in (None, "netbox"):
            raise Failure("--netbox-url takes no FILE, --encoding or other --from", BAD_INPUT)
        imported = _from_netbox(netbox_url, options, filters or (), netbox_ca_file)
    elif filters or netbox_ca_file:
        raise Failure("--filter and --netbox-ca-file need --netbox-url", BAD_INPUT)
    elif files:
        imported = import_files(files, options)
    else:
        raise Failure("give a FILE to import, or --netbox-url", BAD_INPUT)
    _print(imported.items, output)
    for line in (imported.headline, *imported.summary.lines(None if verbose else _SUBJECTS_SHOWN)):
        note(line)


def _from_netbox(
    url: str, options: Options, filters: Sequence[str], ca_file: str | None
) -> Imported:
    from ...importers.netbox_live import import_netbox  # Loads httpx.

    pairs = [(key, value) for key, _, value in (each.partition("=") for each in filters)]
    token = os.environ.get("NETBOX_TOKEN", "")
    return import_netbox(url, token, options, filters=pairs, ca_file=ca_file)


def _renamed(pairs: Sequence[str]) -> dict[str, str]:
    renamed: dict[str, str] = {}
    for pair in pairs:
        old, _, new = pair.partition("=")
        if not old or not new:
            raise Failure(f"--rename-label: write OLD=NEW, not {pair!r}", BAD_INPUT)
        renamed[old] = new
    return renamed


def _print(items: list[Document], output: Format) -> None:
    if output == "table":
        print_table(("kind", "name"), ((item["kind"], item["name"]) for item in items))
    elif output == "json":
        print_document({"items": items}, output)
    else:
        # Manifests are UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write("---\n".join(map(dump_yaml, items)).encode())
        sys.stdout.flush()
