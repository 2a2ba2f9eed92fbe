"""Reads a kubeconfig that holds all that it needs: it may name no program and no file.

No error repeats a value, since any of them may be a secret.
"""

import base64
import os
import re
import ssl
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, cast
from urllib.parse import urlsplit

from .documents import Unreadable
from .yaml_reader import parse_yaml

_Section = dict[str, Any]

_SUPPORTED = {
    "cluster": {
        "server",
        "certificate-authority-data",
        "insecure-skip-tls-verify",
        "tls-server-name",
        "disable-compression",
        "extensions",
    },
    "user": {"token", "client-certificate-data", "client-key-data", "extensions"},
}
_RUNS = "would run a program on the workers: use a service account's token"
_READS = "names a file, and workers read none: `kubectl config view --minify --flatten` inlines it"
_REFUSED = {
    "exec": _RUNS,
    "auth-provider": _RUNS,
    "certificate-authority": _READS,
    "client-certificate": _READS,
    "client-key": _READS,
    "tokenFile": "names a file, and workers read none: give the token itself",
    **dict.fromkeys(
        ("proxy-url", "username", "password", "as", "as-uid", "as-groups", "as-user-extra"),
        "is not supported",
    ),
}


@dataclass(frozen=True)
class ClusterAccess:
    server: str
    tls: ssl.SSLContext
    tls_server_name: str | None
    token: str | None = field(repr=False)


@lru_cache(maxsize=64)  # Connections are reused only with the same SSLContext.
def read_kubeconfig(text: str) -> ClusterAccess:
    """Return the access that the current context gives. Raises ValueError, naming the fault."""
    config = _document(text)
    context = _entry(config, "context", config.get("current-context"))
    cluster, user = (_entry(config, kind, context.get(kind)) for kind in ("cluster", "user"))
    _check_fields("cluster", cluster)
    _check_fields("user", user)
    token = _text(user, "token").strip()
    if not re.fullmatch("[!-~]*", token):
        raise ValueError("its token must be one word of ASCII")
    server, tls = _server(cluster), _trust(cluster)
    if user.get("client-certificate-data") or user.get("client-key-data"):
        _identify(tls, _pem(user, "client-certificate-data"), _pem(user, "client-key-data"))
    elif not token:
        raise ValueError("its user needs a token, or client-certificate-data and client-key-data")
    return ClusterAccess(server, tls, _text(cluster, "tls-server-name") or None, token or None)


def _document(text: str) -> _Section:
    try:
        documents, _ = parse_yaml(text)
    except Unreadable as error:
        raise ValueError(f"is not a kubeconfig: it {error}") from None
    if len(documents) != 1 or not (config := _section(documents[0])).get("clusters"):
        raise ValueError("must be the text of one kubeconfig; kubeconfig_file takes a path")
    return config


def _section(value: object) -> _Section:
    return cast("_Section", value) if isinstance(value, dict) else {}


def _entry(config: _Section, kind: str, name: object) -> _Section:
    """Return the context, cluster or user of that name. With no name, there must be just one."""
    listed = config.get(f"{kind}s")
    entries = map(_section, cast("list[object]", listed) if isinstance(listed, list) else [])
    found = [entry for entry in entries if not name or entry.get("name") == name]
    if len(found) != 1:
        chooser = "current-context" if kind == "context" else "the current context"
        raise ValueError(f"{chooser} must name exactly one of its {kind}s")
    return _section(found[0].get(kind))


def _check_fields(kind: str, section: _Section) -> None:
    for key, value in section.items():
        if value and key in _REFUSED:
            raise ValueError(f"its {kind}'s {key} {_REFUSED[key]}")
        if key not in _SUPPORTED[kind] and key not in _REFUSED:
            known = ", ".join(sorted(_SUPPORTED[kind]))
            raise ValueError(f"its {kind} has a field that is none of {known}")


def _text(section: _Section, key: str) -> str:
    if not isinstance(value := section.get(key) or "", str):
        raise ValueError(f"its {key} must be text")
    return value


def _server(cluster: _Section) -> str:
    server = _text(cluster, "server")
    try:
        is_valid = re.fullmatch(r"https://[^\s@?#]+", server) and urlsplit(server).port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not urlsplit(server).hostname:
        raise ValueError("its server must be a URL such as https://k8s.example.com:6443")
    return server.rstrip("/")


def _pem(section: _Section, key: str) -> bytes:
    try:
        pem = base64.b64decode(_text(section, key))
    except ValueError:
        pem = b""
    if b"-----BEGIN " not in pem:
        raise ValueError(
            f"its {key} must be PEM in base64; `kubectl config view` omits it without --flatten"
        )
    return pem


def _trust(cluster: _Section) -> ssl.SSLContext:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # A cluster's CA is often an intermediate.
    if cluster.get("certificate-authority-data"):
        pem = _pem(cluster, "certificate-authority-data")
        try:
            tls.load_verify_locations(cadata=pem.decode("ascii", errors="ignore"))
        except ssl.SSLError:
            raise ValueError("its certificate-authority-data holds no certificate") from None
    elif str(cluster.get("insecure-skip-tls-verify")).lower() == "true":
        tls.check_hostname = False
        tls.verify_mode = ssl.CERT_NONE
    else:
        tls.load_default_certs()
    return tls


def _identify(tls: ssl.SSLContext, certificate: bytes, key: bytes) -> None:
    try:
        with _as_file(certificate) as certificate_path, _as_file(key) as key_path:
            # With no password, OpenSSL would ask the terminal for an encrypted key's.
            tls.load_cert_chain(certificate_path, key_path, password=b"")
    except OSError:
        raise ValueError(
            "its client-key-data must be the unencrypted key of its client-certificate-data"
        ) from None


@contextmanager
def _as_file(data: bytes) -> Generator[str]:
    """Yield the path of a pipe that holds `data`: `ssl` takes a key only by its path."""
    reader, writer = os.pipe()
    try:
        with os.fdopen(writer, "wb", buffering=0) as pipe:
            os.set_blocking(writer, False)  # More than a pipe holds is cut short, and refused.
            pipe.write(data)
        yield f"/dev/fd/{reader}"
    finally:
        os.close(reader)
