"""The boot override, and the ETags that guard changes to it."""

import zlib
from typing import cast

from .bmc import Server
from .messages import Call, Json, Refusal, Reply, resource

TARGET = "BootSourceOverrideTarget"
ENABLED = "BootSourceOverrideEnabled"
MODE = "BootSourceOverrideMode"


def settings_path(server: Server, system_path: str) -> str | None:
    if "Q19" in server.quirks:
        return f"{system_path}/SD"
    return f"{system_path}/Pending" if "Q20" in server.quirks else None


def override(server: Server, *, with_choices: bool) -> Json:
    values = {TARGET: server.boot_target, ENABLED: server.boot_enabled, MODE: server.boot_mode}
    choices = _choices(server) if with_choices else {}
    return values | {f"{name}@Redfish.AllowableValues": choices[name] for name in choices}


def settings(server: Server, path: str) -> Json:
    boot: Json = {"BootOrder": ["Boot0001"]}
    if "Q19" in server.quirks:
        boot |= override(server, with_choices=True)
    return resource(path, "ComputerSystem.v1_13_0", Boot=boot)


def etag(server: Server, path: str) -> str:
    state = f"{path} {server.boot_target} {server.boot_enabled} {server.boot_mode}"
    return f'"{zlib.crc32(state.encode()):x}"'


def served_etag(server: Server, call: Call) -> str:
    tag = etag(server, call.resource)
    if "Q18" in server.quirks and "gzip" in call.headers.get("Accept-Encoding", ""):
        return tag[:-1] + '-gzip"'
    return f"W/{tag}" if "Q17" in server.quirks else tag


def patch(server: Server, call: Call, *, on_settings: bool) -> Reply:
    check_precondition(server, call)
    if on_settings != ("Q19" in server.quirks):
        raise Refusal(400, "Ami.1.0.OperationSupportedInFutureStateURI", "Not writable here.")
    in_post = "Q21" in server.quirks and server.power == "On" and server.just_changed
    if in_post or ("Q21b" in server.quirks and server.is_settling):
        raise Refusal(400, "iLO.2.15.UnableToModifyDuringSystemPOST", "The system is in POST.")
    boot = (call.body or {}).get("Boot")
    if not isinstance(boot, dict) or "Q2" in server.quirks:
        raise Refusal(400, "PropertyNotWritable", "Nothing in the request is writable.")
    boot = cast(Json, boot)
    _check_values(server, boot)
    if not server.ignores_boot:
        server.boot_target = boot.get(TARGET, server.boot_target)
        server.boot_enabled = boot.get(ENABLED, server.boot_enabled)
        server.boot_mode = boot.get(MODE, "Legacy" if "Q22" in server.quirks else server.boot_mode)
    return Reply(204)


def _choices(server: Server) -> dict[str, list[str]]:
    return {
        TARGET: ["None", "Pxe", "Cd", "Hdd", *(["UsbCd"] if "Q24" in server.quirks else [])],
        ENABLED: ["Disabled", "Once", *([] if "Q23" in server.quirks else ["Continuous"])],
        MODE: ["UEFI", "Legacy"],
    }


def _check_values(server: Server, boot: Json) -> None:
    choices = _choices(server)
    for name, value in boot.items():
        if name not in choices or (name == MODE and "Q22b" in server.quirks):
            raise Refusal(400, "PropertyNotWritable", f"{name} is not writable.", name)
        if value not in choices[name]:
            text = f"{value} is not a value of {name}."
            raise Refusal(400, "PropertyValueNotInList", text, str(value), name)
    disables = boot.get(ENABLED) == "Disabled"
    if "Q22d" in server.quirks and disables and boot.get(TARGET, "None") == "None":
        raise Refusal(400, "iLO.2.15.PropertyValueIncompatible", "A target is needed.", ENABLED)
    if "Q22c" in server.quirks and MODE not in boot:
        raise Refusal(400, "PropertyMissing", "A required property is missing.", MODE)


def check_precondition(server: Server, call: Call) -> None:
    given, tag = call.headers.get("If-Match"), etag(server, call.resource)
    if given is None:
        if server.quirks & {"Q16", "Q17", "Q18"}:
            raise Refusal(428, "Ami.1.0.PreconditionHeaderMissing", "If-Match is required.")
        return
    accepted = (tag,) if server.quirks & {"Q17", "Q18"} else (tag, "*")
    if given not in accepted or "Q17b" in server.quirks:
        raise Refusal(412, "PreconditionFailed", "The ETag does not match.")
