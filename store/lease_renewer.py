"""Tracks the leases that this process holds, and renews them."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Collection, Generator
from contextlib import contextmanager

from . import leases, outbox
from .db.database import Database
from .db.transaction import Tx

TRUSTED_SHARE = 0.8
"""We stop acting this far into a lease, which leaves a request time to arrive before it ends."""


class LeaseLost(Exception):
    """This attempt may no longer act. Whoever holds the lease next carries on."""


class Lease:
    def __init__(self, database: Database, grant: leases.Grant, asked_at: float, deadline: float):
        self.grant = grant
        self.deadline = deadline
        self._database = database
        self._renewed_at = asked_at
        self._revoked = False
        self.handed_back = False
        """This process gave it up for the attempt, so it did not expire under a request."""

    def revoke(self) -> None:
        self._revoked = True

    def renewed(self, asked_at: float) -> None:
        self._renewed_at = max(self._renewed_at, asked_at)

    def guard(self) -> None:
        """Raise unless the lease is certain to be ours. It does no I/O, so it can come last."""
        if self._revoked:
            raise LeaseLost(f"{self.grant.key} was given up")
        trusted_until = self._renewed_at + self._database.lease_seconds * TRUSTED_SHARE
        if time.monotonic() > min(trusted_until, self.deadline):
            raise LeaseLost(f"{self.grant.key} was not renewed in time")

    @contextmanager
    def write(self) -> Generator[Tx]:
        """Open a transaction that commits only if the lease is still ours."""
        with fenced(self._database, [self]) as (tx, ours):
            if not ours:
                raise self.lost()
            yield tx

    def lost(self) -> LeaseLost:
        return LeaseLost(f"{self.grant.key} has passed to another holder")


@contextmanager
def fenced(database: Database, held: Collection[Lease]) -> Generator[tuple[Tx, set[Lease]]]:
    """Open a transaction, and say which of these leases are ours until it commits."""
    seconds = database.lease_seconds
    with database.write() as tx:
        asked_at = time.monotonic()
        grants = leases.check(tx, [lease.grant for lease in held], seconds)
        ours = {lease for lease in held if lease.grant in grants}
        yield tx, ours
        # The renewer has skipped our locked rows all this while.
        if time.monotonic() - asked_at > seconds / 6:
            tx.flush()
            asked_at = time.monotonic()
            leases.check(tx, grants, seconds)
    for lease in ours:
        lease.renewed(asked_at)


class LeaseRenewer:
    def __init__(self, database: Database):
        # Containers that share a network have one host name, and often one process id.
        self.holder = f"{socket.gethostname()}:{os.getpid()}-{secrets.token_hex(3)}"
        self._database = database
        self._lock = threading.Condition()
        self._held: set[Lease] = set()

    def acquire(self, tx: Tx, key: str, deadline_seconds: float) -> Lease | None:
        """Take a lease if it is free. Once `tx` has committed, pass it to `renewing`."""
        return self.acquire_many(tx, [key], deadline_seconds).get(key)

    def acquire_many(
        self, tx: Tx, keys: Collection[str], deadline_seconds: float
    ) -> dict[str, Lease]:
        asked_at = time.monotonic()
        return {
            grant.key: Lease(self._database, grant, asked_at, asked_at + deadline_seconds)
            for grant in leases.acquire(tx, keys, self.holder, self._database.lease_seconds)
        }

    @contextmanager
    def renewing(self, lease: Lease) -> Generator[None]:
        with self._lock:
            self._held.add(lease)
        try:
            yield
        finally:
            with self._lock:
                self._held.discard(lease)
                self._lock.notify_all()

    def give_up_all(self, grace_seconds: float) -> None:
        """Let attempts hand their leases back, then do it for those that are deep in a step."""
        with self._lock:
            self._lock.wait_for(lambda: not self._held, grace_seconds)
            left = list(self._held)
        if not left:
            return
        for lease in left:
            lease.revoke()
        with self._database.write(reserved=True) as tx:
            released = leases.abandon(tx, [lease.grant for lease in left])
            for lease in left:
                lease.handed_back = lease.grant in released
            outbox.hand_back(tx, [grant.key for grant in released])

    def renew(self) -> None:
        """Renew all in one statement. An attempt past its deadline is stuck, and is let go."""
        with self._lock:
            due = [lease for lease in self._held if lease.deadline > time.monotonic()]
        if not due:
            return
        with self._database.write(reserved=True) as tx:
            asked_at = time.monotonic()
            renewed = leases.renew(tx, [lease.grant for lease in due], self._database.lease_seconds)
        for lease in due:
            if lease.grant in renewed:
                lease.renewed(asked_at)
