import asyncio
import time
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager

import pytest

from rackspread.drivers.base import DriverContext, LoginRefused, Target
from rackspread.drivers.ipmi.driver import IpmiDriver
from rackspread.models.bmc import Bmc
from rackspread.simulator.service import Simulator


class Rig:
    """The real driver, aimed at one BMC. A driver method called on it gets that target."""

    def __init__(self, address, password, **context):
        self.driver = IpmiDriver(DriverContext(self._gate, **context))
        self.settings = {"address": address, "credential": "lab"}
        self.username, self.password = "admin", password
        self.gated = []
        """How each try inside the login gate ended."""
        self.guarded = 0

    @property
    def target(self):
        return Target("n1", Bmc(**self.settings), self.username, self.password)

    def __getattr__(self, name):
        return lambda *arguments: getattr(self.driver, name)(self.target, *arguments)

    def guard(self):
        self.guarded += 1

    @staticmethod
    async def until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            await asyncio.sleep(0.005)

    @asynccontextmanager
    async def _gate(self, _):
        try:
            yield
        except LoginRefused:
            self.gated.append("refused")
            raise
        self.gated.append("let in")


@pytest.fixture
async def aim():
    """Makes a rig for an address and a password."""
    async with AsyncExitStack() as stack:

        def make(address, password, **context):
            rig = Rig(address, password, **context)
            stack.push_async_callback(rig.driver.close)
            return rig

        yield make


@pytest.fixture
def ipmi_fleet():
    with ExitStack() as stack:
        yield lambda nodes: stack.enter_context(Simulator(nodes, ipmi=True))


@pytest.fixture
def ipmi_rig(ipmi_fleet, aim):
    """Makes a rig with a simulated BMC of its own."""

    def make(**context):
        simulator = ipmi_fleet(1)
        rig = aim(simulator.ipmi["r1-n1"].address, simulator.password, **context)
        rig.simulator, rig.log = simulator, simulator.log
        rig.bmc, rig.ipmi = simulator.bmcs["r1-n1"], simulator.ipmi["r1-n1"]
        return rig

    return make
