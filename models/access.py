"""Who is asking, and what they may do."""

from datetime import datetime
from typing import Literal, get_args

from pydantic import Field

from .errors import Forbidden
from .fields import Reply

Role = Literal["viewer", "operator", "admin"]
"""Each may do all that those before it may."""


class Actor(Reply):
    name: str
    role: Role
    team: str | None = Field(default=None, exclude_if=lambda team: team is None)

    def require(self, role: Role, act: str) -> None:
        if get_args(Role).index(self.role) < get_args(Role).index(role):
            raise Forbidden(f"{act} needs the role {role}, and token {self.name} has {self.role}")


ADMIN = Actor(name="admin", role="admin")
"""Whoever has the ADMIN_TOKEN."""
BROKER = Actor(name="broker", role="operator")
"""Whoever can publish to the broker."""


class Token(Actor):
    created_at: datetime
    revoked_at: datetime | None = None


class IssuedToken(Token):
    token: str
    """Shown this once: only its hash is kept."""
