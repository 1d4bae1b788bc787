"""The list of commands."""

from collections.abc import Coroutine
from functools import wraps
from importlib import import_module
from inspect import iscoroutinefunction
from typing import Annotated, Any

import typer

from rerail.cli.terminal import stdout

# Functions in `commands/`, in the order of `--help`. Each returns its exit status, or None for 0.
_COMMANDS = {
    "demo": "demo.demo",
    "init": "init.init",
    "discover": "discover.discover",
    "validate": "definitions.validate",
    "schema": "definitions.schema",
    "preview": "definitions.preview",
    "test": "testing.test",
    "freshness": "testing.freshness",
    "apply": "definitions.apply",
    "plan": "definitions.plan",
    "run": "executions.run",
    "rebuild": "executions.rebuild",
    "backfill": "executions.backfill",
    "rollback": "executions.rollback",
    "redo": "redo.redo",
    "retract": "retract.retract",
    "cancel": "executions.cancel",
    "resume": "executions.resume",
    "publish": "executions.publish",
    "promote": "branches.promote",
    "wait": "executions.wait",
    "pause": "schedules.pause",
    "unpause": "schedules.unpause",
    "status": "reports.status",
    "history": "reports.history",
    "show": "reports.show",
    "logs": "reports.logs",
    "diff": "reports.diff",
    "blame": "reports.blame",
    "verify": "reports.verify",
    "sql": "reports.sql",
    "cleanup": "upkeep.cleanup",
    "drop": "upkeep.drop",
    "erase": "erasing.erase",
    "reconcile": "upkeep.reconcile",
    "adopt": "handover.adopt",
    "eject": "handover.eject",
    "up": "services.up",
    "coordinator": "services.coordinator",
    "worker": "services.worker",
    "serve": "services.serve",
    "health": "health.health",
    "strategy list": "upkeep.list_strategies",
    "strategy delete": "upkeep.delete_strategy",
    "branch list": "branches.list_branches",
    "branch delete": "branches.delete_branch",
    "token create": "tokens.create_token",
    "token list": "tokens.list_tokens",
    "token revoke": "tokens.revoke_token",
}
_GROUPS = {
    "strategy": "List or delete data strategies.",
    "branch": "List or delete branches.",
    "token": "Create, list or revoke tokens.",
}


def application(first_word: str = "") -> typer.Typer:
    """With only the command of that name if there is one: loading them all takes 25 ms."""
    app = typer.Typer(
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_rerail)
    groups = {"": app}
    for words in [first_word] if first_word in _COMMANDS else _COMMANDS:
        group, _, name = words.rpartition(" ")
        if group not in groups:
            groups[group] = typer.Typer(no_args_is_help=True, help=_GROUPS[group])
            app.add_typer(groups[group], name=group)
        _register(groups[group], name, _COMMANDS[words])
    return app


def _register(group: typer.Typer, name: str, function: str) -> None:
    module, _, attribute = function.partition(".")
    command = getattr(import_module(f"rerail.cli.commands.{module}"), attribute)

    @group.command(name)
    @wraps(command)
    def invoke(**options: object) -> None:
        result = command(**options)
        raise typer.Exit((_run_loop(result) if iscoroutinefunction(command) else result) or 0)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        stdout.say(f"rerail {version('rerail')}")
        raise typer.Exit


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
