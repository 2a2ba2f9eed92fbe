"""What the client raises."""

from ..models.errors import Problem
from ..models.operations import Operation


class ServerWarning(UserWarning):
    """The server answered, but warned of something in the request."""


class ClientError(Exception):
    """The base of all these."""


class BadArgument(ClientError, ValueError):
    """No request could be made of this, so none was sent."""


class Unreachable(ClientError):
    """No reply came. A change may still have been made: repeat it only with an idempotency key."""


class BadReply(ClientError):
    """Something answered, but not as Rackspread does."""


class StillRunning(ClientError, TimeoutError):
    """The wait is over, but the operation goes on."""

    def __init__(self, operation: Operation):
        super().__init__(f"operation {operation.id} is still {operation.state}")
        self.operation = operation


class ApiError(ClientError):
    """The server refused. Branch on `code`, which is permanent."""

    def __init__(self, problem: Problem):
        super().__init__(problem.detail)
        self.problem = problem
        self.code = problem.code


class Unauthorized(ApiError):
    pass


class Forbidden(ApiError):
    pass


class NotFound(ApiError):
    pass


class Conflict(ApiError):
    pass


class Invalid(ApiError):
    pass


class Unavailable(ApiError):
    pass


_BY_STATUS: dict[int, type[ApiError]] = {
    400: Invalid,
    401: Unauthorized,
    403: Forbidden,
    404: NotFound,
    409: Conflict,
    413: Invalid,
    422: Invalid,
    503: Unavailable,
}

OUTAGES = (Unreachable, Unavailable)
"""These may pass by themselves."""


def error_of(problem: Problem) -> ApiError:
    return _BY_STATUS.get(problem.status, ApiError)(problem)
