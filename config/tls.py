"""TLS to the broker and to the API. Both check the certificate and the host name."""

import ssl
from typing import Any
from urllib.parse import urlsplit

from .settings import PREFIX, BadSettings, Settings


def broker_tls(settings: Settings) -> dict[str, Any] | None:
    """kombu's options. Left to itself, it encrypts `amqps://` but trusts any certificate."""
    url = urlsplit(settings.broker)
    if url.scheme != "amqps":
        return None
    files = {
        "ca_certs": settings.broker_ca_file,
        "certfile": settings.broker_cert_file,
        "keyfile": settings.broker_key_file,
    }
    given = {option: str(path) for option, path in files.items() if path}
    return {"cert_reqs": ssl.CERT_REQUIRED, "server_hostname": url.hostname, **given}


def api_trust(settings: Settings) -> ssl.SSLContext | None:
    """For commands. None means the system's authorities."""
    try:
        return settings.ca_file and ssl.create_default_context(cafile=settings.ca_file)
    except OSError as error:
        raise BadSettings(f"{PREFIX}CA_FILE holds no certificate: {error}") from None
