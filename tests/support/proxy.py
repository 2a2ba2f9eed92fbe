"""A network link that a test can cut."""

import asyncio
import contextlib
import socket
import threading

from .waiting import LOOPBACK, free_port


class TcpProxy:
    """Forwards `port` to `target_port`, both on loopback. What goes there is held back a while."""

    def __init__(self, target_port, delay_seconds=0):
        self.delay_seconds = delay_seconds
        self.target_port = target_port
        self.port = free_port()
        self._accepting = None

    def __enter__(self):
        self.mend()
        return self

    def __exit__(self, *_):
        self.cut()

    def cut(self):
        """Drop every connection, and refuse new ones."""
        if self._accepting:
            self._loop.call_soon_threadsafe(self._accepting.cancel)
            self._thread.join()
            self._loop.close()
            self._listener.close()
            self._accepting = None

    def mend(self):
        """Accept connections again."""
        if not self._accepting:
            self._listener = socket.create_server((LOOPBACK, self.port))
            self._listener.setblocking(False)
            self._loop = asyncio.new_event_loop()
            self._accepting = self._loop.create_task(self._accept())
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()

    def _run(self):
        with contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._accepting)

    async def _accept(self):
        async with asyncio.TaskGroup() as links:
            while True:
                with contextlib.suppress(ConnectionAbortedError):
                    client, _ = await self._loop.sock_accept(self._listener)
                    link = links.create_task(self._link(client))
                    link.add_done_callback(lambda _, client=client: client.close())

    async def _link(self, client):
        with socket.socket() as target:
            target.setblocking(False)
            try:
                await self._loop.sock_connect(target, (LOOPBACK, self.target_port))
                async with asyncio.TaskGroup() as directions:
                    directions.create_task(self._copy(client, target, self.delay_seconds))
                    directions.create_task(self._copy(target, client, 0))
            except* OSError:
                pass  # One end has gone; closing both tells the other.

    async def _copy(self, source, sink, delay_seconds):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := await self._loop.sock_recv(source, 65_536):
            await asyncio.sleep(delay_seconds)
            await self._loop.sock_sendall(sink, data)
        sink.shutdown(socket.SHUT_WR)
