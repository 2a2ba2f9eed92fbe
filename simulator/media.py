"""Virtual media: slot 1 takes no disc of ours, and slot 2 does. Nothing is downloaded."""

import asyncio

from .bmc import Server
from .messages import ROOT, Call, Json, Refusal, Reply, collection, resource
from .quirks import MOMENT_SECONDS

SLOTS = f"{ROOT}/Managers/1/VirtualMedia"
_DRIVE = f"{SLOTS}/2"
_REQUIRED = {"Q27": ["TransferProtocolType"], "Q27b": ["TransferMethod", "UserName", "Password"]}


def documents(server: Server) -> list[Json]:
    first, second = (["CD"], ["DVD"]) if "Q30" in server.quirks else (["Floppy"], ["CD", "DVD"])
    return [
        collection(SLOTS, "VirtualMedia", ["1", "2"]),
        _slot(server, f"{SLOTS}/1", first, None),
        _slot(server, _DRIVE, second, server.media),
    ]


def change(server: Server, call: Call) -> Reply:
    slot, _, action = call.resource.partition("/Actions/VirtualMedia.")
    body = call.body or {}
    if slot != _DRIVE or call.method != ("PATCH" if "Q29" in server.quirks else "POST"):
        raise Refusal(405, "ActionNotSupported", "This slot does not take that request.")
    if action == "InsertMedia":
        _check_parameters(server, body)
        _insert(server, str(body["Image"]))
    elif call.method == "PATCH" and body.get("Image"):
        _insert(server, str(body["Image"]))
    elif action == "EjectMedia" or call.method == "PATCH":
        _eject(server, call)
    else:
        raise Refusal(400, "ActionNotSupported", "There is no such action.")
    return Reply(204)


def _slot(server: Server, path: str, types: list[str], image: str | None) -> Json:
    names = () if "Q29" in server.quirks else ("InsertMedia", "EjectMedia")
    return resource(
        path,
        "VirtualMedia.v1_3_0",
        MediaTypes=types,
        Image=image,
        Inserted=image is not None,
        ConnectedVia="URI" if image else "NotConnected",
        Actions={
            f"#VirtualMedia.{name}": {"target": f"{path}/Actions/VirtualMedia.{name}"}
            for name in names
        },
    )


def _check_parameters(server: Server, body: Json) -> None:
    required = [name for quirk in _REQUIRED if quirk in server.quirks for name in _REQUIRED[quirk]]
    for name in ("Image", *required):
        if not body.get(name):
            raise Refusal(400, "ActionParameterMissing", "A parameter is missing.", name)
    for name in ("Inserted", "WriteProtected"):
        if "Q28" in server.quirks and name in body:
            raise Refusal(400, "ActionParameterUnknown", "A parameter is unknown.", name)


def _insert(server: Server, image: str) -> None:
    if server.ejecting:
        raise Refusal(500, "InternalError", "The drive is still detaching.")
    if server.media:
        raise Refusal(409, "ResourceInUse", "The drive holds an image.")
    if not server.ignores_media:
        server.media = image


def _eject(server: Server, call: Call) -> None:
    if "Q32" in server.quirks and call.body is None:
        raise Refusal(415, "HeaderInvalid", "The body must be JSON.")
    if "Q32" in server.quirks and not server.media:
        raise Refusal(400, "iLO.2.15.NoVirtualMediaConnectionAvailable", "The drive is empty.")
    if server.ignores_media:
        return
    if "Q31" not in server.quirks:
        server.media = None
    elif not server.ejecting:
        server.ejecting = True
        loop = asyncio.get_running_loop()
        loop.call_later(MOMENT_SECONDS / 2, setattr, server, "media", None)
        loop.call_later(MOMENT_SECONDS * 1.5, setattr, server, "ejecting", False)
