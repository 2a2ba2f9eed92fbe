"""Who may ask: sessions, Basic authentication and account lockout."""

import base64
import secrets
import time

from .bmc import Bmc, Session
from .messages import ROOT, Call, Json, Refusal, Reply, collection, link, resource

SERVICE = f"{ROOT}/SessionService"
SESSIONS = f"{SERVICE}/Sessions"
TIMEOUT_SECONDS = 1800


def authenticate(bmc: Bmc, call: Call) -> None:
    if token := call.headers.get("X-Auth-Token"):
        session = bmc.sessions.get(token)
        if session is None or _has_ended(bmc, session):
            bmc.sessions.pop(token, None)
            raise Refusal(401, "NoValidSession", "There is no valid session.")
        if "Q45" in bmc.quirks and call.method != "DELETE":
            raise Refusal(401, "NoValidSession", "There is no valid session.")
        session.used_at = time.monotonic()
        session.uses += 1
    elif (authorization := call.headers.get("Authorization")) and "Q45d" not in bmc.quirks:
        pair = base64.b64encode(f"{bmc.username}:{bmc.password}".encode()).decode()
        _try_password(bmc, right=authorization == f"Basic {pair}")
    else:
        raise Refusal(401, "NoValidSession", "Credentials are required.")


def log_in(bmc: Bmc, call: Call) -> Reply:
    if "Q36" in bmc.quirks and "Authorization" in call.headers:
        raise Refusal(415, "HeaderInvalid", "A login takes no Authorization header.")
    if "Q45b" in bmc.quirks:
        raise Refusal(500, "InternalError", "The session could not be made.")
    if "Q45c" in bmc.quirks:
        raise Refusal(401, "AccessDenied", "Access is denied.")
    for token, session in list(bmc.sessions.items()):
        if _has_ended(bmc, session):
            bmc.sessions.pop(token, None)
    if "Q33" in bmc.quirks and len(bmc.sessions) >= 8:
        raise Refusal(503, "IDRAC.2.8.RAC0218", "No more sessions can be opened.")
    body = call.body or {}
    given = body.get("UserName"), body.get("Password")
    _try_password(bmc, right=given == (bmc.username, bmc.password))
    token, session = secrets.token_hex(16), Session(secrets.token_hex(4), time.monotonic())
    bmc.sessions[token] = session
    document = _document(bmc, session)
    return Reply(201, document, {"X-Auth-Token": token, "Location": document["@odata.id"]})


def log_out(bmc: Bmc, path: str) -> Reply | None:
    for token, session in list(bmc.sessions.items()):
        if path == f"{SESSIONS}/{session.id}":
            bmc.sessions.pop(token, None)
            return Reply(204)
    return None


def documents(bmc: Bmc) -> list[Json]:
    sessions = list(bmc.sessions.values())
    return [
        resource(
            SERVICE,
            "SessionService.v1_1_8",
            SessionTimeout=TIMEOUT_SECONDS,
            Sessions=link(SESSIONS),
        ),
        collection(SESSIONS, "Session", [session.id for session in sessions]),
        *(_document(bmc, session) for session in sessions),
    ]


def _document(bmc: Bmc, session: Session) -> Json:
    return resource(f"{SESSIONS}/{session.id}", "Session.v1_3_0", UserName=bmc.username)


def _has_ended(bmc: Bmc, session: Session) -> bool:
    worn_out = "Q34" in bmc.quirks and session.uses >= 10
    return worn_out or time.monotonic() - session.used_at > TIMEOUT_SECONDS


def _try_password(bmc: Bmc, *, right: bool) -> None:
    if "Q35" in bmc.quirks and bmc.failed_logins >= 3:
        raise Refusal(401, "AccessDenied", "The account is locked.")
    if not right:
        bmc.failed_logins += 1
        raise Refusal(401, "AccessDenied", "The user name or password is wrong.")
