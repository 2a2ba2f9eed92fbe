"""The boot override. Every change is read back, since some BMCs accept one and ignore it."""

# pyright: reportMissingTypeStubs=false

from typing import NamedTuple

import pyipmi
from pyipmi import chassis
from pyipmi.chassis import BootDevice
from pyipmi.utils import ByteBuffer

from ...models.bmc import Boot
from ..base import BmcBusy, BmcError, BmcUnreachable, Forbidden, Guard, Unsupported
from .errors import NotNow
from .session import Session

_SET = "Set System Boot Options"
_DEVICES = {"pxe": BootDevice.PXE, "disk": BootDevice.DEFAULT_HDD, "cd": BootDevice.CD}
_FLAGS = chassis.BOOT_PARAMETER_BOOT_FLAGS
_CLEARING = chassis.BOOT_PARAMETER_BMC_BOOT_FLAG_VALID_BIT_CLEARING
_NOT_AFTER_A_MINUTE = 0x08


class _Override(NamedTuple):
    is_valid: bool
    """Some BMCs show this as false even while the override stands."""
    device: int
    """0 is none."""


async def set_boot(session: Session, boot: Boot, guard: Guard) -> None:
    if boot.device is None:
        seen = "IPMI has no virtual media; boot from pxe, or reach this BMC over Redfish"
        raise session.error(Unsupported, "boot.image", seen)
    device = _DEVICES[boot.device]
    mode = "legacy" if session.target.bmc.boot_mode == "legacy" else "efi"
    # A BMC drops an override that no start follows within a minute, as when a power limit delays
    # it. Not all of them let that be switched off.
    try:
        await _write(session, _CLEARING, ByteBuffer([_NOT_AFTER_A_MINUTE]), guard)
    except BmcError as error:
        if isinstance(error, BmcUnreachable | BmcBusy) and not isinstance(error, NotNow):
            raise
    flags = chassis.boot_options_to_data(device, mode, boot.always)
    try:
        await _write(session, _FLAGS, flags, guard)
    except (Unsupported, Forbidden):
        if not boot.always:
            raise
        # One start will do, since `always` is set again before each start that we make.
        await _write(session, _FLAGS, chassis.boot_options_to_data(device, mode, False), guard)
    if (await _read(session)).device != chassis.CONVERT_BOOT_DEVICE_TO_RAW[device]:
        seen = f"the BMC accepted {boot.device}, but its boot override does not show it"
        raise session.error(BmcError, _SET, seen)


async def clear_boot(session: Session, guard: Guard) -> None:
    try:
        if not (await _read(session)).device:
            return
    except Unsupported:
        return
    await _write(session, _FLAGS, ByteBuffer([0] * 5), guard)
    left = await _read(session)
    if left.device and left.is_valid:
        raise session.error(BmcError, _SET, "the boot override cannot be cleared")


async def _read(session: Session) -> _Override:
    def read(ipmi: pyipmi.Ipmi) -> _Override:
        flags = bytes(ipmi.get_system_boot_options(_FLAGS))  # pyright: ignore[reportUnknownMemberType, reportUnknownArgumentType]
        return _Override(is_valid=bool(flags[0] & 0x80), device=flags[1] >> 2 & 0x0F)

    return await session.read("Get System Boot Options", read)


async def _write(session: Session, parameter: int, data: ByteBuffer, guard: Guard) -> None:
    await session.write(_SET, lambda ipmi: ipmi.set_system_boot_options(parameter, data), guard)
