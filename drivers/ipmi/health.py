"""The faults in the chassis status, the draw from DCMI, and the BMC's firmware version."""

# pyright: reportMissingTypeStubs=false

from contextlib import suppress
from typing import Any

import pyipmi

from ...models.health import Findings, HardwareProblem, HealthState, worst
from ..base import Forbidden, Unsupported
from ..health import Sensors
from .errors import Garbled, NotNow
from .session import Session

_SYSTEM_POWER_STATISTICS = 1
_IS_MEASURING = 0x40


def findings_of(session: Session) -> Findings:
    status = session.status
    faults: list[tuple[bool | None, str, HealthState, str]] = [
        (status.fault, "power", "critical", "main power fault"),
        (status.overload, "power", "critical", "shut down by an overload"),
        (status.control_fault, "power", "warning", "did not reach the last level asked for"),
        (status.interlock, "chassis", "warning", "shut down by a panel's interlock"),
        ("drive_fault" in status.chassis_state, "storage", "warning", "drive fault"),
        ("cooling_fault" in status.chassis_state, "fans", "warning", "cooling fault"),
    ]
    problems = [
        HardwareProblem(part=part, state=state, message=message)
        for is_there, part, state, message in faults
        if is_there
    ]
    return Findings(state=worst(["ok", *(each.state for each in problems)]), problems=problems)


async def read_sensors(session: Session) -> Sensors:
    watts, firmware = None, {}
    with suppress(Unsupported, Forbidden, NotNow, Garbled):
        watts = await session.read("Get Power Reading", _watts)
    with suppress(Unsupported, Garbled):
        firmware = {"bmc": await session.read("Get Device ID", _version)}
    return Sensors(watts=watts, firmware=firmware)


def _watts(ipmi: pyipmi.Ipmi) -> int | None:
    reading: Any = ipmi.get_power_reading(_SYSTEM_POWER_STATISTICS)
    return reading.current_power if reading.reading_state & _IS_MEASURING else None


def _version(ipmi: pyipmi.Ipmi) -> str:
    version = ipmi.get_device_id().fw_revision
    return f"{version.major}.{version.minor:02}"
