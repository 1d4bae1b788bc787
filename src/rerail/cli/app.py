"""The list of commands."""

from collections.abc import Callable, Coroutine
from functools import wraps
from inspect import iscoroutinefunction
from typing import Annotated, Any

import typer

from rerail.cli.commands import (
    branches,
    definitions,
    demo,
    discover,
    erasing,
    executions,
    handover,
    health,
    init,
    redo,
    reports,
    retract,
    schedules,
    services,
    testing,
    tokens,
    upkeep,
)
from rerail.cli.terminal import stdout

# In the order of `--help`. Each returns its exit status, or None for success.
COMMANDS: tuple[Callable[..., Any], ...] = (
    demo.demo,
    init.init,
    discover.discover,
    definitions.validate,
    definitions.schema,
    definitions.preview,
    testing.test,
    testing.freshness,
    definitions.apply,
    definitions.plan,
    executions.run,
    executions.rebuild,
    executions.backfill,
    executions.rollback,
    redo.redo,
    retract.retract,
    executions.cancel,
    executions.resume,
    executions.publish,
    branches.promote,
    executions.wait,
    schedules.pause,
    schedules.unpause,
    reports.status,
    reports.history,
    reports.show,
    reports.logs,
    reports.diff,
    reports.blame,
    reports.verify,
    reports.sql,
    upkeep.cleanup,
    upkeep.drop,
    erasing.erase,
    upkeep.reconcile,
    handover.adopt,
    handover.eject,
    services.up,
    services.coordinator,
    services.worker,
    services.serve,
    health.health,
)

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        stdout.say(f"rerail {version('rerail')}")
        raise typer.Exit


@app.callback()
def _rerail(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Run data pipelines on PostgreSQL, and undo any run exactly.

    Rerail starts its own PostgreSQL and Redis in .rerail/ unless RERAIL_DATABASE_URL and
    RERAIL_REDIS_URL are set. To see it work: rerail demo
    """


def _run_loop(work: Coroutine[Any, Any, int | None]) -> int | None:
    import uvloop

    from rerail.cli.logs import show_warnings

    show_warnings()
    return uvloop.run(work)


def _register(group: typer.Typer, command: Callable[..., Any], name: str | None = None) -> None:
    @group.command(name)
    @wraps(command)
    def invoke(**options: object) -> None:
        result = command(**options)
        raise typer.Exit((_run_loop(result) if iscoroutinefunction(command) else result) or 0)


for _command in COMMANDS:
    _register(app, _command)

_strategy = typer.Typer(no_args_is_help=True, help="List or delete data strategies.")
_register(_strategy, upkeep.list_strategies, "list")
_register(_strategy, upkeep.delete_strategy, "delete")
app.add_typer(_strategy, name="strategy")

_branch = typer.Typer(no_args_is_help=True, help="List or delete branches.")
_register(_branch, branches.list_branches, "list")
_register(_branch, branches.delete_branch, "delete")
app.add_typer(_branch, name="branch")

_token = typer.Typer(no_args_is_help=True, help="Create, list or revoke tokens.")
_register(_token, tokens.create_token, "create")
_register(_token, tokens.list_tokens, "list")
_register(_token, tokens.revoke_token, "revoke")
app.add_typer(_token, name="token")
