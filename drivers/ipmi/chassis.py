"""Power and the locator. Only requests that set a level are ever sent."""

# pyright: reportMissingTypeStubs=false

import pyipmi
from pyipmi.msgs import chassis, constants
from pyipmi.utils import check_completion_code

from ..base import Guard, PowerReading, PowerRequest
from .errors import NotNow
from .session import Session

_CONTROLS: dict[PowerRequest, int] = {
    "on": chassis.CONTROL_POWER_UP,
    "off": chassis.CONTROL_POWER_DOWN,
    "soft-off": chassis.CONTROL_SOFT_SHUTDOWN,
}
_CHASSIS_IDENTIFY = 0x04
_FOR_NO_SECONDS, _UNTIL_FURTHER_NOTICE = 0, 1


def power_of(session: Session) -> PowerReading:
    return "on" if session.status.power_on else "off"


def locator_of(session: Session) -> bool | None:
    status = session.status
    return bool(status.chassis_id_state) if status.id_cmd_state_info_support else None


async def request_power(session: Session, request: PowerRequest, guard: Guard) -> None:
    wanted = "on" if request == "on" else "off"
    # A soft-off can be a press of the power button, which would start a server that is off.
    if power_of(session) == wanted:
        return
    control = _CONTROLS[request]
    try:
        await session.write(
            f"Chassis Control ({request})", lambda ipmi: ipmi.chassis_control(control), guard
        )
    except NotNow:
        # Many BMCs refuse the level that they are at, and it may have got there meanwhile.
        await session.read_status()
        if power_of(session) != wanted:
            raise


async def set_locator(session: Session, lit: bool, guard: Guard) -> None:
    request = [_CHASSIS_IDENTIFY, _FOR_NO_SECONDS, *([_UNTIL_FURTHER_NOTICE] if lit else [])]

    def identify(ipmi: pyipmi.Ipmi) -> None:
        check_completion_code(ipmi.send_raw(0, constants.NETFN_CHASSIS, bytes(request))[0])

    await session.write("Chassis Identify", identify, guard)
