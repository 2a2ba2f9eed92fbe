"""One BMC's UDP port: framing, the session's own commands, faults and holds."""

# pyright: reportMissingTypeStubs=false

import asyncio
import socket
import struct
import time
from contextlib import suppress

from pyipmi.errors import AuthenticationError, DecodingError
from pyipmi.interfaces import rmcpplus
from pyipmi.interfaces.ipmb import checksum

from ..holds import Hold, pass_holds
from ..log import Request
from ..messages import Call
from . import commands
from .commands import COMMANDS, Refused
from .controller import Controller, Session
from .sessions import Sessions

_RMCP = b"\x06\x00\xff\x07"
_NO_SESSION = bytes(9)
"""IPMI 1.5's header, in which a client asks what the BMC speaks."""

_CAPABILITIES, _SET_LEVEL, _CLOSE, _LIST_SUITES = ((0x06, n) for n in (0x38, 0x3B, 0x3C, 0x54))
_LEVEL_REFUSED = 0x81


class Port:
    def __init__(self, udp: socket.socket, controller: Controller, holds: list[Hold]):
        self._udp = udp
        self._controller = controller
        self._holds = holds
        self._sessions = Sessions(controller)
        self._tasks: set[asyncio.Task[None]] = set()

    def serve(self) -> None:
        asyncio.get_running_loop().add_reader(self._udp, self._receive)

    def _receive(self) -> None:
        bmc = self._controller.bmc
        with suppress(OSError):
            datagram, client = self._udp.recvfrom(1024)
            if datagram[3:4] == _RMCP[3:] and not (bmc.unreachable or bmc.hanging):
                self._tasks.add(task := asyncio.create_task(self._serve(datagram[4:], client)))
                task.add_done_callback(self._tasks.discard)

    async def _serve(self, packet: bytes, client: tuple[str, int]) -> None:
        await asyncio.sleep(self._controller.bmc.latency_seconds)
        # A BMC ignores what it cannot read or verify.
        with suppress(AuthenticationError, DecodingError, IndexError, OSError, struct.error):
            if reply := await self._answer(packet):
                self._udp.sendto(_RMCP + reply, client)

    async def _answer(self, packet: bytes) -> bytes | None:
        if packet[0] != rmcpplus.AUTH_TYPE_RMCP_PLUS:
            reply = _reply_to(packet[10:], self._greet(packet[10:]))
            return _NO_SESSION + bytes([len(reply)]) + reply
        if id := int.from_bytes(packet[2:6], "little"):
            session = self._sessions.find(id)
            return await self._answer_in(session, packet) if session and session.keys else None
        kind, _, _, request = rmcpplus.unpack_rmcpplus(packet)
        if kind == rmcpplus.PAYLOAD_TYPE_IPMI:
            return rmcpplus.pack_rmcpplus(kind, _reply_to(request, self._greet(request)))
        step = {
            rmcpplus.PAYLOAD_TYPE_OPEN_SESSION_REQUEST: self._sessions.open,
            rmcpplus.PAYLOAD_TYPE_RAKP_1: self._sessions.prove,
            rmcpplus.PAYLOAD_TYPE_RAKP_3: self._sessions.admit,
        }.get(kind)
        payload = step(request) if step else None
        return payload and rmcpplus.pack_rmcpplus(kind + 1, payload)

    def _greet(self, request: bytes) -> bytes:
        """Answer what may be asked before a login."""
        if _number_of(request) == _CAPABILITIES:
            # Channel 1 speaks only IPMI 2.0, and has named users.
            return bytes([0, 1, 0x80, 0x04, 0x02, 0, 0, 0, 0])
        if _number_of(request) != _LIST_SUITES:
            return bytes([commands.INVALID_COMMAND])
        suites = (rmcpplus.CIPHER_SUITES[number] for number in self._controller.cipher_suites)
        records = b"".join(
            bytes([0xC0, s.id, s.authentication, 0x40 | s.integrity, 0x80 | s.confidentiality])
            for s in suites
        )
        return b"\0\1" + records[16 * (request[8] & 0x3F) :][:16]

    async def _answer_in(self, session: Session, packet: bytes) -> bytes | None:
        kind, _, _, request = rmcpplus.unpack_rmcpplus(packet, session.keys)
        if (result := await self._carry_out(session, _number_of(request), request[6:-1])) is None:
            return None
        session.sent += 1
        reply = _reply_to(request, result)
        return rmcpplus.pack_rmcpplus(kind, reply, session.client_id, session.sent, session.keys)

    async def _carry_out(
        self, session: Session, number: tuple[int, int], data: bytes
    ) -> bytes | None:
        """Return the completion code and the reply's data, or None if a hold drops it."""
        bmc = self._controller.bmc
        if number == _CLOSE:
            self._sessions.end(session)
            bmc.log.add(Request(time.time(), bmc.name, "DELETE", "Close Session", None, 200))
            return b"\0"
        if number == _SET_LEVEL:
            if data[0] > session.most_level:
                return bytes([_LEVEL_REFUSED])
            session.level = data[0] or session.level
            return bytes([0, session.level])
        if (command := COMMANDS.get(number)) is None:
            return bytes([commands.INVALID_COMMAND])
        call = Call("POST" if command.is_write else "GET", command.name, {}, {}, command.body(data))
        if not await pass_holds(self._holds, bmc.name, call, after=False):
            return None
        try:
            if bmc.busy:
                raise Refused(commands.BUSY)
            command.check_level(data, session.level)
            result = b"\0" + command.answer(self._controller, data)
        except Refused as refusal:
            result = bytes([refusal.code])
        except (IndexError, struct.error):
            result = bytes([commands.INVALID_LENGTH])
        status = 400 if result[0] else 200
        bmc.log.add(Request(time.time(), bmc.name, call.method, call.path, call.body, status))
        return result if await pass_holds(self._holds, bmc.name, call, after=True) else None


def _number_of(request: bytes) -> tuple[int, int]:
    return request[1] >> 2, request[5]


def _reply_to(request: bytes, result: bytes) -> bytes:
    own_address, function, _, client_address, sequence, command = struct.unpack_from("6B", request)
    head = bytes([client_address, function & 0xFC | 0x04 | sequence & 0x03])
    body = bytes([own_address, sequence & 0xFC | function & 0x03, command]) + result
    return head + bytes([checksum(head)]) + body + bytes([checksum(body)])
