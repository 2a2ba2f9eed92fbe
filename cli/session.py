"""What the commands that talk to a server share: the client, the output format, plain errors."""

import inspect
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer
from pydantic import BaseModel

from ..client import ApiError, BadArgument, Client, ClientError, Unauthorized, Unreachable
from ..config.secrets import TOKEN_FILE, client_token
from ..config.settings import PREFIX, Settings, load_settings
from ..config.tls import api_trust
from ..models.errors import SHOWN_FLAWS, Flaw, RackspreadError
from ..models.fields import Selector, parse_selector
from .failures import BAD_INPUT, Failure, status_for_http
from .terminal import Format, Output, note, print_document

if TYPE_CHECKING:
    from .documents import Items

M = TypeVar("M", bound=BaseModel)
Command = Callable[..., None]

Labels = Annotated[
    list[str] | None,
    typer.Option("--selector", "-l", metavar="KEY=VALUE", help="Choose nodes by label."),
]
Files = Annotated[
    list[str],
    typer.Option("--file", "-f", metavar="FILE", help="YAML or JSON, a folder, or - for stdin."),
]
MoreFiles = Annotated[
    list[str] | None, typer.Argument(metavar="FILE...", help="More files, as in `-f *.yaml`.")
]
Source = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Where the manifests are kept, such as git or netbox."),
]
Prune = Annotated[bool, typer.Option("--prune", help="Delete what --source no longer lists.")]


class Session:
    """Its constructor's parameters are options of every command that takes one."""

    def __init__(self, *, output: Output = "table"):
        self.output: Format = output
        self._files: Items | None = None

    @cached_property
    def settings(self) -> Settings:
        return load_settings()

    @cached_property
    def client(self) -> Client:
        return Client(
            self.settings.url,
            client_token(self.settings),
            tls=api_trust(self.settings),
            # Once each, though every page of a listing would bring it.
            on_warning=cache(_warn),
        )

    def read(
        self,
        files: Sequence[str],
        more: Sequence[str] | None,
        *,
        unread_secrets: list[str] | None = None,
    ) -> list[object]:
        """The files' items. From now on, a flaw in one is shown with its file and line."""
        from .documents import read_items

        self._files = read_items([*files, *(more or ())], unread_secrets=unread_secrets)
        return self._files.documents

    def show(self, reply: M, for_people: Callable[[M], object]) -> None:
        if self.output == "table":
            for_people(reply)
        else:
            print_document(reply.model_dump(mode="json"), self.output)

    @contextmanager
    def running(self) -> Generator[None]:
        try:
            yield
        except ClientError as error:
            if isinstance(error, ApiError) and self.output == "json":
                print_document(error.problem.model_dump(mode="json"), "json")
            raise self._explain(error) from None
        except RackspreadError as error:
            raise self._refusal(error.message, error.flaws, error.status) from None
        finally:
            if "client" in vars(self):
                self.client.close()

    def _explain(self, error: ClientError) -> Failure:
        match error:
            case Unauthorized():
                return Failure(self._token_advice(), BAD_INPUT)
            case ApiError(problem=problem):
                return self._refusal(problem.detail, problem.errors, problem.status)
            case BadArgument() if "client" not in vars(self):
                return Failure(f"check {PREFIX}URL and {PREFIX}TOKEN: {error}", BAD_INPUT)
            case BadArgument():
                return Failure(str(error), BAD_INPUT)
            case Unreachable():
                return Failure(f"{error}; start `rackspread serve`, or set {PREFIX}URL")
            case _:
                return Failure(f"{error}; check {PREFIX}URL")

    def _token_advice(self) -> str:
        kept = self.settings.data_dir / TOKEN_FILE
        if not client_token(self.settings):
            return f"{self.client.url} needs a token, and {kept} has none: set {PREFIX}TOKEN"
        source = "your token" if self.settings.token or self.settings.admin_token else kept
        return f"{self.client.url} does not accept {source}: set {PREFIX}TOKEN to one that it knows"

    def _refusal(self, detail: str, flaws: Sequence[Flaw], http_status: int) -> Failure:
        if self._files and flaws:
            rest = detail.rpartition("\n")[2]
            more = [rest] if len(flaws) == SHOWN_FLAWS and rest.startswith("and ") else []
            detail = "\n".join([*self._files.describe(flaws), *more])
        return Failure(detail, status_for_http(http_status))


def _warn(text: str) -> None:
    note(f"warning: {text}")


def command(function: Command) -> Command:
    """Make a command of a function whose first parameter is a Session, or a subclass."""
    first, *own = inspect.signature(function).parameters.values()
    session_type: type[Session] = first.annotation
    shared = inspect.signature(session_type).parameters

    @wraps(function)
    def run(**arguments: Any) -> None:
        session = session_type(**{name: arguments.pop(name) for name in shared})
        with session.running():
            function(session, **arguments)

    vars(run)["__signature__"] = inspect.Signature([*own, *shared.values()])
    return run


def check_prune(source: str | None, prune: bool) -> None:
    if prune and not source:
        raise Failure(
            "--prune needs --source NAME: it deletes what that no longer lists", BAD_INPUT
        )


def selector_of(labels: Sequence[str] | None, option: str = "-l") -> Selector:
    try:
        return parse_selector(",".join(labels)) if labels else {}
    except ValueError as error:
        raise Failure(f"{option}: {error}", BAD_INPUT) from None
