"""The commands that create, list and revoke tokens."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from rerail.cli.connection import connect
from rerail.cli.options import AsJson
from rerail.cli.output import print_json, print_report
from rerail.cli.terminal import stderr, stdout
from rerail.cli.views import tokens as view


class Role(StrEnum):
    VIEWER = "viewer"
    OPERATOR = "operator"
    ADMIN = "admin"


TokenName = Annotated[str, Argument(metavar="NAME", help="The person or program that holds it.")]


async def create_token(
    name: TokenName,
    role: Annotated[Role, Option(help="What it may do.")],
    as_json: AsJson = False,
) -> None:
    """Create a token, and print it once.

    A viewer reads. An operator also runs, cancels, publishes, rolls back and pauses. An admin also
    edits tracks and strategies, promotes, and does what cannot be undone.
    """
    async with connect() as client:
        created = await client.create_token(name, role=role.value)
    if as_json:
        print_json(created)
    else:
        stdout.write(f"{created.token}\n")
        stderr.say(f"That is the token of {name} ({role}). Copy it now: it is not shown again.")


async def list_tokens(as_json: AsJson = False) -> None:
    """List the tokens' names and roles."""
    async with connect() as client:
        print_report(await client.tokens(), view.tokens, as_json)


async def revoke_token(name: TokenName, as_json: AsJson = False) -> None:
    """Revoke a token. Its sessions end at once."""
    async with connect() as client:
        revoked = await client.revoke_token(name)
    if as_json:
        print_json(revoked)
    else:
        stdout.say(f"Revoked the token of {name}, and ended its sessions.")
