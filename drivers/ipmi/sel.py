"""The System Event Log, in words. Sensor types and offsets are from section 42 of IPMI 2.0."""

# pyright: reportMissingTypeStubs=false

from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

import pyipmi
from pyipmi import sensor as types
from pyipmi.event import EVENT_DEASSERTION
from pyipmi.sel import SelEntry

from ...models.health import HealthState, LogEntry
from ..base import Unsupported
from .session import Session

_FIRST, _LAST = 0x0000, 0xFFFF
_CLOCK_SET = range(0x2000_0001, 0xFFFF_FFFF)
"""A smaller timestamp counts from the BMC's start."""

_Event = tuple[HealthState, str]

_SENSORS = {
    types.SENSOR_TYPE_TEMPERATURE: "Temperature",
    types.SENSOR_TYPE_VOLTAGE: "Voltage",
    types.SENSOR_TYPE_CURRENT: "Current",
    types.SENSOR_TYPE_FAN: "Fan",
    types.SENSOR_TYPE_CHASSIS_INTRUSION: "Chassis",
    types.SENSOR_TYPE_PROCESSOR: "Processor",
    types.SENSOR_TYPE_POWER_SUPPLY: "Power supply",
    types.SENSOR_TYPE_POWER_UNIT: "Power unit",
    types.SENSOR_TYPE_MEMORY: "Memory",
    types.SENSOR_TYPE_DRIVE_SLOT: "Drive",
    types.SENSOR_TYPE_EVENT_LOGGING_DISABLED: "Event log",
    types.SENSOR_TYPE_CRITICAL_INTERRUPT: "Interrupt",
    types.SENSOR_TYPE_BATTERY: "Battery",
}
_REDUNDANCY = 0x0B
_GENERIC: dict[int, dict[int, _Event]] = {
    types.EVENT_READING_TYPE_CODE_THRESHOLD: {
        0: ("warning", "below its warning threshold"),
        2: ("critical", "below its critical threshold"),
        4: ("critical", "below its non-recoverable threshold"),
        7: ("warning", "above its warning threshold"),
        9: ("critical", "above its critical threshold"),
        11: ("critical", "above its non-recoverable threshold"),
    },
    _REDUNDANCY: {
        0: ("ok", "fully redundant"),
        1: ("warning", "redundancy lost"),
        2: ("warning", "redundancy degraded"),
    },
}
_SPECIFIC: dict[int, dict[int, _Event]] = {
    types.SENSOR_TYPE_CHASSIS_INTRUSION: {0: ("warning", "opened")},
    types.SENSOR_TYPE_PROCESSOR: {
        0: ("critical", "internal error"),
        1: ("critical", "thermal trip"),
        7: ("ok", "present"),
        10: ("warning", "throttled"),
        11: ("critical", "uncorrectable machine check"),
        12: ("warning", "correctable machine check"),
    },
    types.SENSOR_TYPE_POWER_SUPPLY: {
        0: ("ok", "present"),
        1: ("critical", "failed"),
        2: ("warning", "predicted to fail"),
        3: ("critical", "input lost"),
    },
    types.SENSOR_TYPE_POWER_UNIT: {
        0: ("ok", "powered off"),
        4: ("critical", "input lost"),
        6: ("critical", "failed"),
    },
    types.SENSOR_TYPE_MEMORY: {
        0: ("warning", "correctable error"),
        1: ("critical", "uncorrectable error"),
        4: ("critical", "disabled"),
        5: ("warning", "too many correctable errors to log"),
    },
    types.SENSOR_TYPE_DRIVE_SLOT: {
        0: ("ok", "present"),
        1: ("critical", "failed"),
        2: ("warning", "predicted to fail"),
    },
    types.SENSOR_TYPE_EVENT_LOGGING_DISABLED: {2: ("ok", "cleared"), 4: ("warning", "full")},
    types.SENSOR_TYPE_CRITICAL_INTERRUPT: {
        4: ("critical", "PCI parity error"),
        5: ("critical", "PCI system error"),
        7: ("warning", "correctable bus error"),
        8: ("critical", "uncorrectable bus error"),
        10: ("critical", "fatal bus error"),
    },
    types.SENSOR_TYPE_BATTERY: {0: ("warning", "low"), 1: ("critical", "failed")},
}


async def read_log(session: Session, limit: int) -> list[LogEntry]:
    count = await session.read("Get SEL Info", pyipmi.Ipmi.get_sel_entries_count)
    if not count:
        return []
    newest: deque[SelEntry] = deque(maxlen=limit)
    wanted = await _start(session, count, limit)
    # The count bounds a log whose links go round in a circle.
    for _ in range(count):
        entry, wanted = await _read(session, wanted)
        newest.append(entry)
        if wanted == _LAST:
            break
    return [_worded(entry) for entry in reversed(newest)]


async def _start(session: Session, count: int, limit: int) -> int:
    """Skip the older entries if ids have no gaps. Each entry links only to the next."""
    if count > limit:
        with suppress(Unsupported):
            (first, _), (last, _) = await _read(session, _FIRST), await _read(session, _LAST)
            if last.record_id - first.record_id + 1 == count:
                return last.record_id - limit + 1
    return _FIRST


async def _read(session: Session, record_id: int) -> tuple[SelEntry, int]:
    return await session.read("Get SEL Entry", lambda ipmi: ipmi.get_sel_entry(record_id))


def _worded(entry: SelEntry) -> LogEntry:
    has_time = entry.type not in SelEntry.TYPE_OEM_NON_TIMESTAMPED_RANGE
    is_dated = has_time and entry.timestamp in _CLOCK_SET
    severity, message = _event(entry)
    return LogEntry(
        id=f"{entry.record_id:x}",
        time=datetime.fromtimestamp(entry.timestamp, UTC) if is_dated else None,
        severity=severity,
        message=message,
    )


def _event(entry: SelEntry) -> _Event:
    if entry.type != SelEntry.TYPE_SYSTEM_EVENT:
        return "unknown", f"Vendor's record {bytes(entry.data)[2:].hex(' ')}"
    offset = entry.event_data[0] & 0x0F
    is_specific = entry.event_type == types.EVENT_READING_TYPE_SENSOR_SPECIFIC
    events = _SPECIFIC.get(entry.sensor_type) if is_specific else _GENERIC.get(entry.event_type)
    unknown: _Event = "unknown", f"event type {entry.event_type:#04x}, offset {offset}"
    severity, what = (events or {}).get(offset, unknown)
    kind = _SENSORS.get(entry.sensor_type, f"Type {entry.sensor_type:#04x}")
    sensor = f"{kind} sensor {entry.sensor_number:#04x}"
    if entry.event_direction != EVENT_DEASSERTION:
        return severity, f"{sensor}: {what}"
    is_fault = severity in ("warning", "critical")
    return "ok" if is_fault else "unknown", f"{sensor}: {what} (no longer)"
