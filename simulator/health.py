"""A server's health, draw, power supplies, hardware log and locator LED."""

from datetime import UTC, datetime

from .bmc import Server
from .messages import Json, Refusal, Reply, collection, link, resource

LOCATOR = "LocationIndicatorActive"
SUPPLIES = 2
STANDBY_WATTS = 12

_ORDER = [None, "OK", "Warning", "Critical"]


def of_system(server: Server, system: str) -> Json:
    """Return what the system's own document says."""
    faults = dict(server.faults)
    status: Json = {"State": "Starting" if server.is_in_post else "Enabled"}
    if server.health:
        rollup = max(server.health, *faults.values(), "OK", key=_ORDER.index)
        status |= {"Health": server.health, "HealthRollup": rollup}
    if faults:
        status["Conditions"] = [
            {
                "MessageId": f"ResourceEvent.1.3.ResourceStatusChanged{severity}",
                "Message": f"The health of {part} is {severity}.",
                "Severity": severity,
                "OriginOfCondition": link(f"{system}/{part}"),
            }
            for part, severity in faults.items()
        ]
    return {
        "Status": status,
        "BiosVersion": server.bios_version,
        LOCATOR: server.locator,
        "LogServices": link(f"{system}/LogServices"),
    }


def power(server: Server, chassis: str) -> Json:
    watts = server.watts if server.watts is None or server.power == "On" else STANDBY_WATTS
    supplies = [
        {"MemberId": str(bay - 1), "Status": _status(bay in server.failed_supplies)}
        for bay in range(1, SUPPLIES + 1)
    ]
    return resource(
        f"{chassis}/Power",
        "Power.v1_7_1",
        PowerControl=[{"MemberId": "0", "PowerConsumedWatts": watts}],
        PowerSupplies=supplies,
        Redundancy=[{"Mode": "N+m", "Status": _status(bool(server.failed_supplies))}],
    )


def log_documents(server: Server, system: str) -> list[Json]:
    service = f"{system}/LogServices/SEL"
    entries = [
        resource(
            f"{service}/Entries/{number}",
            "LogEntry.v1_8_0",
            EntryType="SEL",
            Created=datetime.fromtimestamp(each.time, UTC).isoformat(timespec="seconds"),
            Severity=each.severity,
            Message=each.message,
        )
        for number, each in enumerate(list(server.hardware_log), 1)
    ]
    listing = collection(f"{service}/Entries", "LogEntry", [])
    return [
        collection(f"{system}/LogServices", "LogService", ["SEL"]),
        resource(service, "LogService.v1_1_3", Entries=link(f"{service}/Entries")),
        listing | {"Members": entries, "Members@odata.count": len(entries)},
        *entries,
    ]


def set_locator(server: Server, lit: object) -> Reply:
    if not isinstance(lit, bool):
        raise Refusal(400, "PropertyValueTypeError", f"{LOCATOR} is a boolean.", str(lit), LOCATOR)
    server.locator = lit
    return Reply(204)


def _status(failed: bool) -> Json:
    return {"State": "Enabled", "Health": "Warning" if failed else "OK"}
