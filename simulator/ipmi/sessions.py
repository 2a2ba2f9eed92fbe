"""The BMC's side of the RMCP+ login, as in IPMI 2.0, sections 13.17 to 13.32."""

# pyright: reportMissingTypeStubs=false

import hmac
import os
import secrets
import struct
import time

from pyipmi.interfaces.rmcpplus import CIPHER_SUITES, SessionKeys
from pyipmi.msgs import constants as codes

from ..log import Request
from .controller import LEVELS, Controller, Session


class Sessions:
    def __init__(self, controller: Controller):
        self._controller = controller
        self._guid = controller.bmc.number.to_bytes(16)
        self._open = controller.sessions

    def find(self, id: int) -> Session | None:
        self._expire()
        if session := self._open.get(id):
            session.used_at = time.monotonic()
        return session

    def end(self, session: Session) -> None:
        self._open.pop(session.id, None)

    def open(self, request: bytes) -> bytes:
        """Answer an Open Session Request."""
        tag, level, client_id = struct.unpack_from("<BBxxI", request)
        asked = request[12], request[20], request[28]
        suite = next((n for n in self._controller.cipher_suites if _algorithms(n) == asked), None)
        self._expire()
        if suite is None:
            return _head(tag, codes.MSC_NO_CIPHER_SUITE_MATCH, client_id)
        if len(self._open) >= self._controller.session_limit:
            return _head(tag, codes.MSC_INSUFFICIENT_RESOURCES, client_id)
        session = Session(secrets.randbits(32) or 1, client_id, suite, time.monotonic())
        self._open[session.id] = session
        level = level or LEVELS["administrator"]
        return struct.pack("<BBBxII", tag, 0, level, client_id, session.id) + request[8:32]

    def prove(self, request: bytes) -> bytes:
        """Answer RAKP message 1 with proof that the BMC knows the password."""
        tag, id, client_random, role, length = struct.unpack_from("<BxxxI16sBxxB", request)
        name = request[28 : 28 + length]
        if (session := self.find(id)) is None:
            return _head(tag, codes.MSC_INVALID_SESSION_ID, 0)
        if name != self._controller.bmc.username.encode():
            return self._refuse(session, tag, codes.MSC_UNAUTHORIZED_NAME)
        if role & 0x0F > LEVELS[self._controller.role]:
            self.end(session)
            return _head(tag, codes.MSC_UNAUTHORIZED_ROLE, session.client_id)
        session.client_random, session.own_random = client_random, os.urandom(16)
        session.account, session.most_level = bytes([role, length]) + name, role & 0x0F
        ids, own = struct.pack("<II", session.client_id, id), session.own_random + self._guid
        proof = self._sign(session, ids + client_random + own + session.account)
        return _head(tag, 0, session.client_id) + own + proof

    def admit(self, request: bytes) -> bytes | None:
        """Answer RAKP message 3, in which the client proves the same or gives up."""
        tag, status, id = struct.unpack_from("<BBxxI", request)
        if (session := self.find(id)) is None or not session.account:
            return _head(tag, codes.MSC_INVALID_SESSION_ID, 0)
        signed = session.own_random + struct.pack("<I", session.client_id) + session.account
        if status or not hmac.compare_digest(request[8:], self._sign(session, signed)):
            refusal = self._refuse(session, tag, codes.MSC_INVALID_INTEGRITY_CHECK_VALUE)
            return None if status else refusal
        key = self._sign(session, session.client_random + session.own_random + session.account)
        if session.keys is None:
            session.keys = keys = SessionKeys(CIPHER_SUITES[session.suite], key)
            # The library's own keys for suite 17 are not those that ipmitool expects.
            keys.k1, keys.k2 = (self._sign(session, bytes([n]) * 20, key) for n in (1, 2))
            self._controller.suites_used.append(session.suite)
            self._log(200)
        check = self._sign(session, session.client_random + request[4:8] + self._guid, key)
        return _head(tag, 0, session.client_id) + check[: 16 if _is_sha256(session) else 12]

    def _sign(self, session: Session, message: bytes, key: bytes | None = None) -> bytes:
        key = key or self._controller.bmc.password.encode()[:20]
        return hmac.digest(key, message, "sha256" if _is_sha256(session) else "sha1")

    def _refuse(self, session: Session, tag: int, status: int) -> bytes:
        self.end(session)
        self._controller.bmc.failed_logins += 1
        self._log(401)
        return _head(tag, status, session.client_id)

    def _log(self, status: int) -> None:
        bmc = self._controller.bmc
        bmc.log.add(Request(time.time(), bmc.name, "POST", "Open Session", None, status))

    def _expire(self) -> None:
        oldest = time.monotonic() - self._controller.session_seconds
        for session in list(self._open.values()):
            if session.used_at < oldest:
                self.end(session)


def _head(tag: int, status: int, client_id: int) -> bytes:
    return struct.pack("<BBxxI", tag, status, client_id)


def _algorithms(suite: int) -> tuple[int, int, int]:
    found = CIPHER_SUITES[suite]
    return found.authentication, found.integrity, found.confidentiality


def _is_sha256(session: Session) -> bool:
    return session.suite >= 15
