"""Gives a BMC to a server that has only IPMI, for `import --ipmi`."""

from . import addresses
from .inventory import Ipmi, Login, Server
from .records import Record, scalar_text
from .summary import LEFT_OUT, Summary

_LEGACY_MODES = ("bios", "legacy")


def of_driver_info(info: Record) -> Ipmi:
    """Read Ironic's `ipmi_` keys. It refuses nothing, since most imports leave them unused."""
    text = info.peek_text
    obstacles = {
        # Without the bridge, commands meant for one blade would go to its chassis.
        "bridging": text("ipmi_bridging").lower() not in ("", "no"),
        "version 1.5": text("ipmi_protocol_version") == "1.5",
        "a BMC key": bool(text("ipmi_hex_kg_key")),
    }
    return Ipmi(
        text("ipmi_address"),
        text("ipmi_port"),
        text("ipmi_cipher_suite"),
        Login(text("ipmi_username"), scalar_text(info.get("ipmi_password")) or ""),
        " and ".join(name for name, is_needed in obstacles.items() if is_needed),
    )


def connect(server: Server, summary: Summary) -> None:
    if server.address or (ipmi := server.ipmi) is None:
        return
    if ipmi.obstacle:
        server.why_no_address = f"its IPMI needs {ipmi.obstacle}, which is not supported"
        return
    server.why_no_address = "its source gives no IPMI address"
    server.locate(ipmi.address, lambda address: addresses.from_ipmi(address, ipmi.port))
    server.login = ipmi.login or server.login
    server.bmc_settings = {"driver": "ipmi"}
    if str(server.capabilities.get("boot_mode")).lower() in _LEGACY_MODES:
        server.bmc_settings["boot_mode"] = "legacy"
    if ipmi.cipher_suite in ("3", "17"):
        server.bmc_settings["cipher_suite"] = int(ipmi.cipher_suite)
    elif ipmi.cipher_suite:
        summary.add(
            LEFT_OUT, "an IPMI cipher suite other than 17 or 3", server.name or server.place
        )
