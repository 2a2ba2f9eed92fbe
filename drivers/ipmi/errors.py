"""Which BmcError each of python-ipmi's failures means."""

# pyright: reportMissingTypeStubs=false

from pyipmi import errors
from pyipmi.msgs import constants as codes

from ..base import BmcBusy, BmcError, BmcUnreachable, Forbidden, LoginRefused, Target, Unsupported
from .wire import MALFORMED


class Garbled(BmcError):
    """The BMC answered with data that cannot be read."""


class NotNow(BmcBusy):
    """The BMC refuses the request in the server's present state."""


SILENCE = (errors.RetryError, OSError)
FAILURES = (
    *SILENCE,
    *MALFORMED,
    errors.AuthenticationError,
    errors.CompletionCodeError,
    errors.DataNotFound,
    errors.MessageStatusCodeError,
    errors.NotSupportedError,
)

_PARAMETER_NOT_SUPPORTED = 0x80
_LEVEL_REFUSED = (0x80, 0x81)
"""Set Session Privilege Level's own completion codes."""

_BY_COMPLETION_CODE: dict[int, type[BmcError]] = {
    _PARAMETER_NOT_SUPPORTED: Unsupported,
    codes.CC_INV_CMD: Unsupported,
    codes.CC_INV_CMD_FOR_LUN: Unsupported,
    codes.CC_REQ_DATA_INV_LENGTH: Unsupported,
    codes.CC_PARAM_OUT_OF_RANGE: Unsupported,
    codes.CC_REQ_DATA_NOT_PRESENT: Unsupported,
    codes.CC_INV_DATA_FIELD_IN_REQ: Unsupported,
    codes.CC_ILLEGAL_COMMAND_DISABLED: Unsupported,
    codes.CC_NODE_BUSY: BmcBusy,
    codes.CC_CANT_RESP_FIRM_UPDATE: BmcBusy,
    codes.CC_CANT_RESP_BMC_INIT: BmcBusy,
    codes.CC_NOT_SUPPORTED_PRESENT_STATE: NotNow,
    codes.CC_INSUFFICIENT_PRIVILEGES: Forbidden,
}
_TABLE_FULL = (codes.MSC_INSUFFICIENT_RESOURCES, codes.MSC_INSUFFICIENT_RESOURCES_FOR_ROLE)
_ROLE_REFUSED = (codes.MSC_INVALID_ROLE, codes.MSC_UNAUTHORIZED_ROLE)
_NAME_REFUSED = (codes.MSC_INVALID_NAME_LENGTH, codes.MSC_UNAUTHORIZED_NAME)
_SUITE_REFUSED = (
    codes.MSC_INVALID_AUTHENTICATION_ALGORITHM,
    codes.MSC_INVALID_INTEGRITY_ALGORITHM,
    codes.MSC_NO_MATCHING_AUTHENTICATION_PAYLOAD,
    codes.MSC_NO_MATCHING_INTEGRITY_PAYLOAD,
    codes.MSC_INVALID_CONFIDENTIALITY_ALGORITHM,
    codes.MSC_NO_CIPHER_SUITE_MATCH,
)

Meaning = tuple[type[BmcError], str]
"""A kind of error, and what was seen."""


def worded(target: Target, request: str, meaning: Meaning) -> BmcError:
    kind, seen = meaning
    # A BMC that is being discovered has no name but its address.
    about = "" if target.node == target.bmc.address else f"node {target.node}: "
    return kind(f"{about}{request} at {target.bmc.address}: {seen}")


def of_request(error: Exception, seconds: float) -> Meaning:
    match error:
        case errors.RetryError() | TimeoutError():
            return BmcUnreachable, f"no reply in {seconds:g} s"
        case OSError():
            return BmcUnreachable, error.strerror or type(error).__name__
        case errors.CompletionCodeError(cc=code):
            seen = f"the BMC answered {code:#04x} ({error.cc_desc})"
            return _BY_COMPLETION_CODE.get(code, BmcError), seen
        case errors.DataNotFound() | errors.NotSupportedError():
            return Unsupported, str(error)
        case _:
            return Garbled, f"the reply cannot be read ({error})"


def of_login(error: Exception, target: Target, seconds: float) -> Meaning:
    """Call it only for a BMC that has just answered, so that silence is about the login."""
    user, suite = repr(target.username), target.bmc.cipher_suite
    advice = f"check Credential {target.bmc.credential}"
    match error:
        # The fourth message comes only after the second has proved the password.
        case errors.AuthenticationError() if "RAKP message 4" in str(error):
            return Unsupported, "the BMC has a key (Kg) beside the password, which is not supported"
        case errors.AuthenticationError():
            return LoginRefused, f"the password of {user} is wrong; {advice}"
        case errors.MessageStatusCodeError(msc=code) if code in _NAME_REFUSED:
            return LoginRefused, f"the BMC has no user {user} that may use IPMI; {advice}"
        case errors.MessageStatusCodeError(msc=code) if code in _TABLE_FULL:
            return BmcBusy, "the BMC has no room for another session"
        case errors.MessageStatusCodeError(msc=code) if code in _SUITE_REFUSED:
            return Unsupported, f"the BMC does not offer cipher suite {suite or '17 or 3'}"
        case errors.MessageStatusCodeError(msc=code) if code in _ROLE_REFUSED:
            return Forbidden, f"{user} is neither an administrator nor an operator"
        case errors.CompletionCodeError(cc=code) if code in _LEVEL_REFUSED:
            return Forbidden, f"{user} is neither an administrator nor an operator"
        case errors.CompletionCodeError() | errors.NotSupportedError():
            return of_request(error, seconds)
        case errors.MessageStatusCodeError(msc=code):
            kind, seen = BmcError, f"the BMC answered {code:#04x} ({error.msc_desc})"
        case _:
            kind, seen = of_request(error, seconds)
    return kind, seen if suite else f"{seen}; if this lasts, try bmc.cipher_suite: 3"
