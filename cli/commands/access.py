"""token."""

from typing import Annotated, Literal

import typer

from ...models.access import IssuedToken, Role, Token
from ...models.status import Page
from ..change import DryRunOption
from ..failures import BAD_INPUT, Failure
from ..kinds import age
from ..session import Session, command
from ..terminal import note, print_table, say


@command
def token(
    session: Session,
    action: Annotated[Literal["create", "list", "revoke"], typer.Argument()],
    name: Annotated[str | None, typer.Argument(help="Whose it is; operations show it.")] = None,
    role: Annotated[Role, typer.Option(help="What a new token may do.")] = "viewer",
    dry_run: DryRunOption = False,
    team: Annotated[str | None, typer.Option(help="Keep a new token to this team's sets.")] = None,
) -> None:
    """Create, list or revoke API tokens.

    Example: `rackspread token create deploy-bot --role operator`
    """
    client = session.client
    if team is not None and action != "create":
        raise Failure("--team is only for token create", BAD_INPUT)
    if action == "list":
        session.show(Page(items=list(client.tokens())), lambda page: _show_all(page.items))
    elif name is None:
        raise Failure(f"name the token: rackspread token {action} NAME", BAD_INPUT)
    elif dry_run:
        dry = client.dry_run
        checked = (
            dry.create_token(name, role, team) if action == "create" else dry.revoke_token(name)
        )
        session.show(checked, lambda _: say(f"token {name} would be {action}d"))
    elif action == "create":
        session.show(client.create_token(name, role, team), _show_new)
    else:
        session.show(client.revoke_token(name), lambda _: say(f"token {name} revoked"))


def _show_new(issued: IssuedToken) -> None:
    of_team = f" of team {issued.team}" if issued.team else ""
    note(f"Token {issued.name}{of_team}, with the role {issued.role}. It cannot be shown again.")
    say(issued.token)


def _show_all(tokens: list[Token]) -> None:
    rows = (
        [t.name, t.role, age(t.created_at), "revoked" if t.revoked_at else "valid", t.team]
        for t in tokens
    )
    print_table(["name", "role", "age", "state", "team"], rows)
