"""Every error as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from ..models.errors import Flaw, Invalid, Problem, RackspreadError, refuse
from ..models.fields import one_line, storable
from ..models.parsing import flaws_of

MEDIA_TYPE = "application/problem+json"

DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {
        "description": description,
        "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }
    for status, description in {"4XX": "Refused", "503": "The database is down"}.items()
}


def problem_response(error: RackspreadError) -> Response:
    problem = Problem(
        title=HTTPStatus(error.status).phrase,
        status=error.status,
        code=error.code,
        # Only a list of flaws has several lines. Any other break came in with a name.
        detail=storable(error.message if error.flaws else one_line(error.message)),
        errors=error.flaws,
    )
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(error.status)
    return Response(problem.model_dump_json(), error.status, headers, MEDIA_TYPE)


def refusal(status: int, code: str, message: str) -> RackspreadError:
    error = RackspreadError(message, code=code)
    error.status = status
    return error


def install(app: FastAPI) -> None:
    for kind in (RackspreadError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)


async def _handle(request: Request, error: Exception) -> Response:
    if isinstance(error, RackspreadError):
        return problem_response(error)
    if isinstance(error, RequestValidationError):
        return problem_response(_invalid(request, error))
    if isinstance(error, HTTPException) and isinstance(error.__cause__, Invalid):
        # The framework wraps whatever reading a body raises.
        return problem_response(error.__cause__)
    if isinstance(error, HTTPException) and error.status_code == 400:
        return problem_response(Invalid("the body is not JSON in UTF-8, or is nested too deeply"))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).name.lower()
        message = f"{request.method} {request.url.path}: {error.detail.lower()}"
        response = problem_response(refusal(error.status_code, code, message))
        response.headers.update(error.headers or {})
        return response
    return problem_response(RackspreadError("the server broke; its log has the details"))


def _invalid(request: Request, error: RequestValidationError) -> Invalid:
    found = list(error.errors())
    if found[0]["type"] == "json_invalid":
        at = found[0]["loc"][-1]
        return Invalid(f"the body is not JSON: {found[0]['ctx']['error']} at character {at}")
    body: Any = getattr(request.scope["route"], "body_field", None)
    annotation = body.field_info.annotation if body else BaseModel
    model: Any = next(iter(get_args(annotation)), annotation)
    details: Any = ({**each, "loc": each["loc"][1:]} for each in found)
    flaws = [
        flaw if flaw.field else Flaw(field="body", message=flaw.message)
        for flaw in flaws_of(model, details)
    ]
    try:
        refuse(flaws)
    except Invalid as invalid:
        return invalid
    return Invalid("the request is not valid")
