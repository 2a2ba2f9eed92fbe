"""Which certificate a BMC must present."""

import asyncio
import hashlib
import ssl
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from ...models.bmc import Bmc


class Trust(NamedTuple):
    verifies_chain: bool
    ca_file: str | None
    ca_version: tuple[int, int] | None
    """Changes when the file does."""
    fingerprint: str | None
    ciphers: str | None

    @classmethod
    def of(cls, bmc: Bmc) -> Self:
        version = None
        if bmc.ca_file:
            with suppress(OSError):
                stat = Path(bmc.ca_file).stat()
                version = stat.st_mtime_ns, stat.st_size
        verifies_chain = bmc.verify_tls and not bmc.fingerprint
        return cls(verifies_chain, bmc.ca_file, version, bmc.fingerprint, bmc.ciphers)

    def context(self) -> ssl.SSLContext:
        """Shared by BMCs, since one costs milliseconds. Raises ValueError for a bad setting."""
        return _context(self._replace(fingerprint=None))


@lru_cache(maxsize=256)
def _context(trust: Trust) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if not trust.verifies_chain:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    elif trust.ca_file:
        # Lets the file hold an intermediate authority, or the BMC's own certificate.
        context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
        try:
            context.load_verify_locations(trust.ca_file)
        except OSError as error:
            reason = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else None
            raise ValueError(
                f"cannot use bmc.ca_file {trust.ca_file} on this worker: {reason or error.strerror}"
            ) from None
    else:
        context.load_default_certs()
    if trust.ciphers:
        try:
            context.set_ciphers(trust.ciphers)
        except ssl.SSLError:
            raise ValueError(f"bmc.ciphers {trust.ciphers!r} selects no cipher") from None
    return context


def fingerprint_of(transport: asyncio.BaseTransport) -> str:
    tls: ssl.SSLObject = transport.get_extra_info("ssl_object")
    return hashlib.sha256(tls.getpeercert(binary_form=True) or b"").hexdigest()


async def fetch_fingerprint(host: str, port: int, trust: Trust, seconds: float) -> str | None:
    """Shake hands, sending nothing, to learn which certificate was refused."""
    context = Trust(False, None, None, None, trust.ciphers).context()
    with suppress(OSError):
        async with asyncio.timeout(seconds):
            transport, _ = await asyncio.get_running_loop().create_connection(
                asyncio.Protocol, host, port, ssl=context
            )
        try:
            return fingerprint_of(transport)
        finally:
            transport.abort()
    return None
