import asyncio
import time
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from aiohttp import web

from rackspread.drivers.base import DriverContext, LoginRefused, Target
from rackspread.drivers.redfish import media, power, transport
from rackspread.drivers.redfish.driver import RedfishDriver
from rackspread.models.bmc import Bmc, Boot
from rackspread.simulator.service import Simulator


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def brief_pauses(monkeypatch):
    """For tests in which the tries run out."""
    for module in (media, power, transport):
        monkeypatch.setattr(module, "PAUSES_SECONDS", (0.001,) * len(transport.PAUSES_SECONDS))


class Gate:
    """Remembers refused passwords, as the workers' gate does."""

    def __init__(self):
        self.entries = 0
        self.refused = set()

    @asynccontextmanager
    async def __call__(self, target):
        self.entries += 1
        if target.password in self.refused:
            raise LoginRefused(f"node {target.node}: refused lately")
        try:
            yield
        except LoginRefused:
            self.refused.add(target.password)
            raise


class Rig:
    """The real driver, aimed at one node."""

    def __init__(self, settings, password, simulator=None, **context):
        self.gate = Gate()
        self.driver = RedfishDriver(DriverContext(self.gate, **context))
        self.settings = settings
        self.password = password
        self.guarded = 0
        if simulator:
            self.simulator = simulator
            self.bmc = simulator.bmcs["r1-n1"]
            self.log = simulator.log

    @property
    def target(self):
        return Target("r1-n1", Bmc(**self.settings), "admin", self.password)

    def guard(self):
        self.guarded += 1

    async def read(self):
        return await self.driver.read_power(self.target)

    async def power(self, request):
        await self.driver.request_power(self.target, request, self.guard)

    async def reach(self, request):
        """Request a level, wait for it, and return each reading on the way."""
        await self.power(request)
        readings = [await self.read()]
        async with asyncio.timeout(20):
            while readings[-1] != request.removeprefix("soft-"):
                await asyncio.sleep(0.02)
                readings.append(await self.read())
        return list(dict.fromkeys(readings))

    async def set_boot(self, **boot):
        await self.driver.set_boot(self.target, Boot(**boot), self.guard)

    async def clear_boot(self):
        await self.driver.clear_boot(self.target, self.guard)

    async def eject(self):
        await self.driver.eject_media(self.target, self.guard)

    async def inspect(self):
        return await self.driver.inspect(self.target)

    async def discover(self):
        return await self.driver.discover(self.target)

    def start(self):
        """Start the server by hand, and say what it booted from."""
        self.bmc.power = "Off"
        self.bmc.power = "On"
        return self.bmc.boots[-1]

    async def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            await asyncio.sleep(0.01)


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def aim(stack):
    def aim(settings, password="secret-of-the-lab", simulator=None, **context):
        rig = Rig({"credential": "lab"} | settings, password, simulator, **context)
        stack.push_async_callback(rig.driver.close)
        return rig

    return aim


@pytest.fixture
def simulate(stack, aim):
    def simulate(*quirks, tls=True, **context):
        simulator = stack.enter_context(Simulator(1, quirks=quirks, tls=tls))
        return aim(simulator.manifests()[1]["bmc"], simulator.password, simulator, **context)

    return simulate


@pytest.fixture
def serve(stack):
    """Serve an aiohttp handler on a loopback port, and return its origin."""

    async def serve(handler):
        runner = web.ServerRunner(web.Server(handler), shutdown_timeout=0.1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{runner.addresses[0][1]}"

    return serve


@pytest.fixture
def replay(serve, aim):
    """A BMC that serves fixed documents. A callable in place of one handles its path."""

    async def replay(documents, path="", write_status=204, **context):
        writes = []

        async def handle(request):
            found = documents.get(request.path_qs.rstrip("/"))
            if request.path.endswith("/Sessions") and found is None:
                return web.Response(status=201, headers={"X-Auth-Token": "replayed-token"})
            if request.method != "GET" and not request.path.endswith("/Sessions"):
                writes.append((request.method, request.path, await request.json()))
            if callable(found):
                return await found(request)
            if request.method != "GET":
                return web.Response(status=write_status)
            return web.Response(status=404) if found is None else web.json_response(found)

        rig = aim({"address": await serve(handle) + path}, **context)
        rig.writes = writes
        return rig

    return replay
