"""The contract test that every driver passes.

It powers a real or simulated server on and off and changes how it boots, so give it a spare one:

    def test_contract():
        asyncio.run(check_driver(MyDriver, Target("spare", bmc, "admin", password)))
"""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from functools import partial

from ..models.bmc import Boot
from .base import (
    BmcError,
    Driver,
    DriverContext,
    Guard,
    LoginRefused,
    PowerReading,
    PowerRequest,
    Target,
    Unsupported,
)

_POLL_SECONDS = 0.2


class ContractBroken(AssertionError):
    pass


class _LeaseLost(Exception):
    pass


async def check_driver(
    driver_type: type[Driver],
    target: Target,
    *,
    image: str | None = None,
    power_seconds: float = 120,
) -> list[str]:
    """Raise ContractBroken at the first broken promise, and leave the server off if there is none.

    Returns the optional abilities that the driver declared Unsupported. One wrong password is
    tried. Virtual media is checked only with an `image` that the BMC can fetch.
    """
    run = _Run(driver_type, target, power_seconds)
    try:
        await run.check_logins()
        await run.check_inventory()
        await run.check_power()
        await run.check_boot(Boot(device="pxe"))
        if image:
            await run.check_boot(Boot(image=image))
    finally:
        await run.driver.close()
    await run.driver.close()
    return run.unsupported


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise ContractBroken(promise)


def _allow() -> None:
    pass


def _forbid() -> None:
    raise _LeaseLost


class _Run:
    def __init__(self, driver_type: type[Driver], target: Target, power_seconds: float):
        self.driver = driver_type(DriverContext(self._gate))
        self.unsupported: list[str] = []
        self._target = target
        self._power_seconds = power_seconds
        self._refusals = 0
        self._tries = 0

    @asynccontextmanager
    async def _gate(self, _: Target) -> AsyncGenerator[None]:
        self._tries += 1
        try:
            yield
        except LoginRefused:
            self._refusals += 1
            raise

    async def check_logins(self) -> None:
        await self.driver.read_power(self._target)
        _require(self._tries, "a password is first tried inside the login gate")
        wrong = replace(self._target, password=f"not-{self._target.password}")
        try:
            await self.driver.read_power(wrong)
        except BmcError as error:
            _require(isinstance(error, LoginRefused), "a wrong password raises LoginRefused")
            _require(self._refusals == 1, "a refusal passes through the login gate, once")
            _require(wrong.node in error.message, "an error names the node")
            _require(wrong.password not in error.message, "an error holds no password")
        else:
            raise ContractBroken("a changed password takes effect on the next call")

    async def check_inventory(self) -> None:
        before = await self.driver.read_power(self._target)
        with self._optional("inspect"):
            hardware = await self.driver.inspect(self._target)
            _require(all(mac == mac.lower() for mac in hardware.macs), "MACs are in lower case")
            with self._optional("discover"):
                found = [host.hardware for host in await self.driver.discover(self._target)]
                _require(hardware in found, "discover finds the host that inspect describes")
        _require(await self.driver.read_power(self._target) == before, "inspecting leaves power")

    async def check_power(self) -> None:
        driver, target = self.driver, self._target
        await self._reach("off", "off")
        await self._require_guarded(
            "request_power", lambda guard: driver.request_power(target, "on", guard)
        )
        _require(await driver.read_power(target) == "off", "a guard's refusal stops the write")
        await self._reach("on", "on")
        await self._reach("on", "on")
        with self._optional("soft-off"):
            await self._reach("soft-off", "off")
            await self._reach("on", "on")
        await self._reach("off", "off")

    async def check_boot(self, boot: Boot) -> None:
        driver, target = self.driver, self._target
        with self._optional("virtual media" if boot.image else "boot override"):
            await self._require_guarded("set_boot", lambda g: driver.set_boot(target, boot, g))
            await driver.set_boot(target, boot, _allow)
            await driver.set_boot(target, boot, _allow)
            _require(await driver.read_power(target) == "off", "set_boot starts nothing")
            for undo in [driver.clear_boot, *([driver.eject_media] if boot.image else [])]:
                await self._require_guarded(undo.__name__, partial(undo, target))
                await undo(target, _allow)
        for undo in (driver.clear_boot, driver.eject_media):
            try:
                await undo(target, _forbid)
            except _LeaseLost:
                raise ContractBroken(f"{undo.__name__} writes nothing when all is clear") from None

    async def _reach(self, request: PowerRequest, wanted: PowerReading) -> None:
        await self.driver.request_power(self._target, request, _allow)
        deadline = time.monotonic() + self._power_seconds
        while (reading := await self.driver.read_power(self._target)) != wanted:
            _require(time.monotonic() < deadline, f"{request} leads to {wanted}, not {reading}")
            await asyncio.sleep(_POLL_SECONDS)

    async def _require_guarded(self, name: str, call: Callable[[Guard], Awaitable[None]]) -> None:
        with suppress(_LeaseLost):
            await call(_forbid)
            raise ContractBroken(f"{name} calls the guard, and lets its exception through")

    @contextmanager
    def _optional(self, ability: str) -> Generator[None]:
        try:
            yield
        except Unsupported:
            self.unsupported.append(ability)
