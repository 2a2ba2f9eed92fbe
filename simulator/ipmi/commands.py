"""The commands of a logged-in client. The bytes follow IPMI 2.0 and DCMI 1.5."""

import struct
from collections.abc import Callable
from typing import NamedTuple

from .. import power
from ..messages import Json, Refusal
from .controller import LEVELS, Controller

BUSY, INVALID_COMMAND, INVALID_LENGTH, NOT_PRESENT = 0xC0, 0xC1, 0xC7, 0xCB
INVALID_FIELD, FORBIDDEN, NOT_NOW, UNKNOWN_PARAMETER = 0xCC, 0xD4, 0xD5, 0x80

_RESET_TYPES = {0: "ForceOff", 1: "On", 2: "PowerCycle", 3: "ForceRestart", 5: "GracefulShutdown"}
_BOOT_TARGETS = {0: "None", 1: "Pxe", 2: "Hdd", 5: "Cd"}
_VALID, _PERSISTENT, _UEFI = 0x80, 0x40, 0x20
_SET_IN_PROGRESS, _CLEARING, _ACKNOWLEDGE, _FLAGS = 0, 3, 4, 5
_DCMI = 0xDC


class Refused(Exception):
    def __init__(self, code: int):
        self.code = code


class Command(NamedTuple):
    name: str
    answer: Callable[[Controller, bytes], bytes]
    is_write: bool = False

    def body(self, data: bytes) -> Json:
        """Return the request as the log and holds show it."""
        is_reset = self.answer is _control and data
        reset = {"ResetType": _RESET_TYPES.get(data[0])} if is_reset else {}
        return {"data": data.hex(" "), **reset}

    def check_level(self, data: bytes, level: int) -> None:
        lasts = self.answer is _set_boot and data[0] == _FLAGS and data[1] & _PERSISTENT
        if level < LEVELS["administrator" if lasts else "operator" if self.is_write else "user"]:
            raise Refused(FORBIDDEN)


def _device_id(_: Controller, __: bytes) -> bytes:
    """Firmware 1.05, IPMI 2.0, with a chassis, a FRU and a SEL."""
    return bytes([0x20, 1, 1, 0x05, 0x02, 0x8C, 0, 0, 0, 1, 0])


def _status(controller: Controller, _: bytes) -> bytes:
    faults = controller.bmc.faults
    is_on = controller.bmc.power in ("On", "PoweringOff", "Paused")
    locator = 0x40 | controller.bmc.locator << 5
    other = locator | ("fans" in faults) << 3 | ("storage" in faults) << 2
    return bytes([is_on | ("power" in faults) << 3, 0, other])


def _control(controller: Controller, data: bytes) -> bytes:
    try:
        power.reset(controller.bmc, controller.bmc, {"ResetType": _RESET_TYPES.get(data[0])})
    except Refusal as refusal:
        is_unknown = _RESET_TYPES.get(data[0]) not in power.reset_types(controller.bmc)
        raise Refused(INVALID_FIELD if is_unknown else NOT_NOW) from refusal
    return b""


def _identify(controller: Controller, data: bytes) -> bytes:
    controller.bmc.locator = not data or any(data)
    return b""


def _set_boot(controller: Controller, data: bytes) -> bytes:
    bmc, parameter = controller.bmc, data[0] & 0x7F
    if parameter == _CLEARING:
        if controller.refuses_keeping:
            raise Refused(controller.refuses_keeping)
        controller.keeps_override = bool(data[1] & 0x08)
    elif parameter == _FLAGS:
        flags, target = data[1], _BOOT_TARGETS.get(data[2] >> 2 & 0x0F)
        if target is None:
            raise Refused(INVALID_FIELD)
        if bmc.ignores_boot:
            return b""
        lasting = "Continuous" if flags & _PERSISTENT else "Once"
        bmc.boot_target, bmc.boot_enabled = target, lasting if flags & _VALID else "Disabled"
        if flags & _VALID:
            bmc.boot_mode = "UEFI" if flags & _UEFI else "Legacy"
    elif parameter not in (_SET_IN_PROGRESS, _ACKNOWLEDGE):
        raise Refused(UNKNOWN_PARAMETER)
    return b""


def _get_boot(controller: Controller, data: bytes) -> bytes:
    bmc = controller.bmc
    if data[0] != _FLAGS:
        raise Refused(UNKNOWN_PARAMETER)
    flags = {"Once": _VALID, "Continuous": _VALID | _PERSISTENT}.get(bmc.boot_enabled, 0)
    device = next((number for number, name in _BOOT_TARGETS.items() if name == bmc.boot_target), 0)
    return bytes([1, _FLAGS, flags | _UEFI * (bmc.boot_mode == "UEFI"), device << 2, 0, 0, 0])


def _fru(controller: Controller) -> bytes:
    """Return a header and a product area."""
    if controller.fru is not None:
        return controller.fru
    texts = ["Rackspread", "Simulated server", "", "", f"SIM{controller.bmc.number:07}", "", ""]
    fields = b"".join(bytes([0xC0 | len(text)]) + text.encode() for text in texts) + b"\xc1"
    blocks = -(-(len(fields) + 4) // 8)
    area = (bytes([1, blocks, 0]) + fields).ljust(8 * blocks - 1, b"\0")
    return b"".join(part + bytes([-sum(part) % 256]) for part in (b"\1\0\0\0\1\0\0", area))


def _fru_size(controller: Controller, _: bytes) -> bytes:
    return struct.pack("<HB", len(_fru(controller)), 0)


def _read_fru(controller: Controller, data: bytes) -> bytes:
    _, offset, count = struct.unpack("<BHB", data)
    if not (part := _fru(controller)[offset : offset + count]):
        raise Refused(NOT_PRESENT)
    return bytes([len(part)]) + part


def _log_size(controller: Controller, _: bytes) -> bytes:
    return struct.pack("<BHHIIB", 0x51, len(controller.events), 0xFFFF, 0, 0, 0)


def _read_log(controller: Controller, data: bytes) -> bytes:
    _, wanted, _, _ = struct.unpack("<HHBB", data)
    count = len(controller.events)
    number = {0: 1, 0xFFFF: count}.get(wanted, wanted)
    if not 1 <= number <= count:
        raise Refused(NOT_PRESENT)
    event = controller.events[number - 1]
    header = struct.pack(
        "<HHBIH", number + 1 if number < count else 0xFFFF, number, 2, event.time, 0x20
    )
    return header + bytes([4, event.sensor_type, 1, event.event_type, event.offset, 0xFF, 0xFF])


def _power_reading(controller: Controller, _: bytes) -> bytes:
    if controller.bmc.watts is None:
        raise Refused(INVALID_COMMAND)
    watts = controller.bmc.watts if controller.bmc.power == "On" else 0
    return struct.pack("<B4HIIB", _DCMI, *[watts] * 4, 0, 1000, 0x40)


COMMANDS = {
    (0x00, 0x01): Command("Get Chassis Status", _status),
    (0x00, 0x02): Command("Chassis Control", _control, is_write=True),
    (0x00, 0x04): Command("Chassis Identify", _identify, is_write=True),
    (0x00, 0x08): Command("Set System Boot Options", _set_boot, is_write=True),
    (0x00, 0x09): Command("Get System Boot Options", _get_boot),
    (0x06, 0x01): Command("Get Device ID", _device_id),
    (0x0A, 0x10): Command("Get FRU Inventory Area Info", _fru_size),
    (0x0A, 0x11): Command("Read FRU Data", _read_fru),
    (0x0A, 0x40): Command("Get SEL Info", _log_size),
    (0x0A, 0x43): Command("Get SEL Entry", _read_log),
    (0x2C, 0x02): Command("Get Power Reading", _power_reading),
}
"""By network function and command number."""
