"""A typed, synchronous client of the HTTP API. See `docs/reference/client.md`."""

from .client import Client
from .errors import (
    ApiError,
    BadArgument,
    BadReply,
    ClientError,
    Conflict,
    Forbidden,
    Invalid,
    NotFound,
    ServerWarning,
    StillRunning,
    Unauthorized,
    Unavailable,
    Unreachable,
)

__all__ = [
    "ApiError",
    "BadArgument",
    "BadReply",
    "Client",
    "ClientError",
    "Conflict",
    "Forbidden",
    "Invalid",
    "NotFound",
    "ServerWarning",
    "StillRunning",
    "Unauthorized",
    "Unavailable",
    "Unreachable",
]
