"""One BMC's answer to one request."""

from . import boot, health, media, power, resources, sessions
from .bmc import Bmc
from .messages import ROOT, Call, Json, Refusal, Reply

_PAGE_MEMBERS = 1


def answer(bmc: Bmc, call: Call) -> Reply:
    try:
        return _turn_away(bmc, call) or _route(bmc, call)
    except Refusal as refusal:
        reply = refusal.reply(old_shape="Q39" in bmc.quirks)
        if reply.status == 401:
            scheme = "X-Auth-Token" if "Q45d" in bmc.quirks else "Basic"
            reply.headers["WWW-Authenticate"] = f'{scheme} realm="BMC"'
            if "X-Auth-Token" in call.headers:
                return _to_dead_token(bmc, reply)
        return reply


def _to_dead_token(bmc: Bmc, usual: Reply) -> Reply:
    if "Q34b" in bmc.quirks:
        return Reply(401, garbled="cut")
    if "Q34c" in bmc.quirks:
        return Reply(403)
    return Reply(200, garbled="html") if "Q34d" in bmc.quirks else usual


def _turn_away(bmc: Bmc, call: Call) -> Reply | None:
    """The replies that come before the request is looked at."""
    bmc.requests_seen += 1
    if bmc.busy:
        raise Refusal(503, "IDRAC.2.8.SYS518", "The BMC is not ready.", str(bmc.busy_seconds))
    if "Q38" in bmc.quirks and bmc.requests_seen % 2 == 0:
        return _busy(bmc.requests_seen // 2 % 4, call)
    if bmc.redirects_to and ("X-Auth-Token" in call.headers or "Authorization" in call.headers):
        return Reply(307, None, {"Location": bmc.redirects_to + call.path})
    if "Q4" in bmc.quirks and not call.path.endswith("/"):
        query = "".join(f"?{name}={value}" for name, value in call.query.items())
        return Reply(308, None, {"Location": f"{bmc.origin}{call.path}/{query}"})
    if "Q4b" in bmc.quirks and call.path == f"{ROOT}/":
        return Reply(401)
    if "Q18b" in bmc.quirks and call.headers.get("Accept-Encoding") == "identity":
        return Reply(406)
    return None


def _busy(turn: int, call: Call) -> Reply:
    if turn == 0:
        raise Refusal(400, "IDRAC.2.8.SWC0700", "The BMC is not ready.")
    if turn == 1:
        return Reply(429, None, {"Retry-After": "0"})
    return Reply(500 if turn == 2 and call.method == "GET" else 503)


def _route(bmc: Bmc, call: Call) -> Reply:
    path = call.resource
    if call.method == "GET" and path == "/redfish":
        return Reply(200, {"v1": f"{ROOT}/"})
    if call.method == "POST" and path == sessions.SESSIONS and bmc.has_sessions:
        return sessions.log_in(bmc, call)
    if path != ROOT or "Q36" in bmc.quirks:
        sessions.authenticate(bmc, call)
    if call.method == "GET":
        reply = _read(bmc, call)
    elif call.method == "DELETE":
        reply = sessions.log_out(bmc, path)
    else:
        reply = _write(bmc, call)
    if reply:
        return reply
    if resources.find(bmc, path):
        raise Refusal(405, "OperationNotAllowed", f"{call.method} is not allowed here.")
    raise Refusal(404, "ResourceMissingAtURI", "There is no such resource.", path)


def _read(bmc: Bmc, call: Call) -> Reply | None:
    if call.resource == power.MONITOR:
        return power.poll_task(bmc)
    if "Q1b" in bmc.quirks and call.resource.startswith(resources.BOARD) and bmc.power != "On":
        return Reply(503)
    document = resources.find(bmc, call.resource)
    if document is None:
        return None
    if "Q3" in bmc.quirks and "Members" in document:
        _cut_to_page(document, call)
    reply = Reply(200, document)
    if "Boot" in document:
        reply.headers["ETag"] = boot.served_etag(bmc, call)
    for name in bmc.missing_fields:
        document.pop(name, None)
    return reply


def _cut_to_page(document: Json, call: Call) -> None:
    skip = call.query.get("$skip", "0")
    start = int(skip) if skip.isdecimal() else 0
    end = start + _PAGE_MEMBERS
    if end < len(document["Members"]):
        document["Members@odata.nextLink"] = f"{call.resource}?$skip={end}"
    document["Members"] = document["Members"][start:end]


def _write(bmc: Bmc, call: Call) -> Reply | None:
    path = call.resource
    if bmc.read_only:
        raise Refusal(403, "InsufficientPrivilege", "The account may only read.")
    if "Q18" in bmc.quirks and call.method == "POST" and "If-Match" in call.headers:
        raise Refusal(412, "PreconditionFailed", "An action has no ETag.")
    if path.startswith(f"{media.SLOTS}/"):
        return media.change(bmc, call)
    if found := resources.server_at(bmc, path):
        server, system = found
        if call.method == "POST" and path == power.action(server, system)["target"]:
            return power.reset(bmc, server, call.body or {})
        if call.method == "PATCH" and path == system and health.LOCATOR in (call.body or {}):
            boot.check_precondition(server, call)
            return health.set_locator(server, (call.body or {})[health.LOCATOR])
        if call.method == "PATCH" and path in (system, boot.settings_path(server, system)):
            return boot.patch(server, call, on_settings=path != system)
    return None
