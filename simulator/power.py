"""The ComputerSystem.Reset action."""

import time
from email.utils import formatdate

from .bmc import Bmc, Server
from .messages import ROOT, Json, Refusal, Reply, resource

MONITOR = f"{ROOT}/TaskService/TaskMonitors/1"

_STATES = {
    "On": ("On",),
    "ForceOn": ("On",),
    "Off": ("Off",),
    "ForceOff": ("Off",),
    "GracefulShutdown": ("Off",),
    "GracefulRestart": ("Off", "On"),
    "ForceRestart": ("Off", "On"),
    "PowerCycle": ("Off", "On"),
    "ForcePowerCycle": ("Off", "On"),
}


def reset_types(server: Server) -> list[str]:
    if server.is_in_post:
        return ["ForceOff"]
    if "Q7" in server.quirks:
        return ["On", "Off", "ForceOff"]
    cycle = "ForcePowerCycle" if "Q8" in server.quirks else "PowerCycle"
    graceful = ["GracefulShutdown", "GracefulRestart"] if server.has_graceful_shutdown else []
    return ["On", "ForceOn", "ForceOff", "ForceRestart", cycle, *graceful]


def action(server: Server, system_path: str) -> Json:
    target = {"target": f"{system_path}/Actions/ComputerSystem.Reset"}
    if "Q6" in server.quirks:
        return target | {"@Redfish.ActionInfo": f"{system_path}/ResetActionInfo"}
    return target | {"ResetType@Redfish.AllowableValues": reset_types(server)}


def action_info(server: Server, system_path: str) -> Json:
    parameter = {"Name": "ResetType", "Required": True, "AllowableValues": reset_types(server)}
    return resource(f"{system_path}/ResetActionInfo", "ActionInfo.v1_1_2", Parameters=[parameter])


def reset(bmc: Bmc, server: Server, body: Json) -> Reply:
    kind = str(body.get("ResetType"))
    _check(server, kind)
    if not _is_ignored(server, kind):
        is_hard = kind.startswith(("Force", "Power")) and kind != "ForceOn"
        is_hard |= kind == "GracefulRestart" and "Q14" in server.quirks
        if is_hard and server.power == "On":
            server.hard_stops += 1
        if server.guest and kind == "GracefulShutdown":
            server.guest.press_power_button()
        else:
            server.head_for(*_STATES[kind])
    if server.quirks & {"Q15", "Q15b", "Q15c"}:
        bmc.task_polls = 0
        origin = "https://bmc.invalid" if "Q15b" in server.quirks else bmc.origin
        return Reply(202, None, {"Location": origin + MONITOR, "Retry-After": "0"})
    return Reply(204)


def poll_task(bmc: Bmc) -> Reply:
    bmc.task_polls += 1
    if "Q15c" in bmc.quirks:
        end = "Cancelling" if bmc.ignores_power else "Completed"
        state = "Interrupted" if bmc.task_polls == 1 else end
        return Reply(200, resource(MONITOR, "Task.v1_5_1", TaskState=state), {"Retry-After": "0"})
    if bmc.task_polls == 1:
        return Reply(202, None, {"Retry-After": formatdate(time.time(), usegmt=True)})
    if not bmc.ignores_power:
        return Reply(204)
    messages = [{"MessageId": "Base.1.12.InternalError", "Message": "The host did not respond."}]
    return Reply(200, resource(MONITOR, "Task.v1_5_1", TaskState="Exception", Messages=messages))


def _check(server: Server, kind: str) -> None:
    if kind not in reset_types(server):
        text = f"{kind} is not a ResetType of this system."
        raise Refusal(400, "ActionParameterValueNotInList", text, kind, "ResetType")
    states = _STATES[kind]
    if "Q9" in server.quirks and states == (server.power,):
        raise Refusal(409, "IDRAC.2.8.PSU501", f"The server is already {server.power}.")
    if "Q10b" in server.quirks and (server.power, *states) == ("Off", "On") and server.is_settling:
        raise Refusal(409, "ActionParameterValueConflict", "Not now.", "ResetType", kind)
    restarts_while_off = len(states) > 1 and server.power == "Off"
    if "Q10" in server.quirks and (restarts_while_off or server.just_changed):
        raise Refusal(400, "iLO.2.15.InvalidOperationForSystemState", "Not in this power state.")


def _is_ignored(server: Server, kind: str) -> bool:
    return (
        server.ignores_power
        or (server.ignores_graceful_shutdown and kind.startswith("Graceful"))
        or ("Q13" in server.quirks and kind.endswith("Restart"))
    )
