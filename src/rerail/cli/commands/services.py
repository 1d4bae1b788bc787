"""The commands that run until they are stopped."""

from contextlib import AsyncExitStack
from enum import StrEnum, auto
from typing import Annotated

from typer import Option

from rerail.cli.connection import connect
from rerail.cli.options import number
from rerail.cli.terminal import stdout
from rerail.cli.views import reports


class Format(StrEnum):
    TEXT = auto()
    JSON = auto()


LogFormat = Annotated[Format, Option(envvar="RERAIL_LOG_FORMAT", help="How to write the log.")]
Concurrency = Annotated[
    int, Option(metavar="N", parser=number, help="How many steps a worker runs at once.")
]
NoSchedules = Annotated[
    bool, Option("--no-schedules", help="Fire no schedules, and start no periodic clean-up.")
]


async def up(
    no_schedules: NoSchedules = False,
    concurrency: Concurrency = 4,
    log_format: LogFormat = Format.TEXT,
) -> None:
    """Apply the projects here, and run a coordinator and a worker for each queue.

    On the embedded servers it prints a database URL for psql and BI tools. SIGTERM or Ctrl-C lets
    the running steps end first.
    """
    from rerail.cli.serving import become_service, run_together, work_every_queue
    from rerail.embedded.loopback import loopback_port
    from rerail.settings import embedded_home

    stop = become_service(logs_json=log_format is Format.JSON)
    async with connect() as client, AsyncExitStack() as exits:
        if client.is_embedded:  # first, since it restarts PostgreSQL
            url = await exits.enter_async_context(loopback_port(embedded_home()))
        stdout.print(reports.applied(await client.apply()))
        if client.is_embedded:
            stdout.say(f"Database, read-only: {url}")
        await run_together(
            client.coordinate(stop, schedules=not no_schedules),
            work_every_queue(client, stop, concurrency),
        )


async def coordinator(
    no_schedules: NoSchedules = False, log_format: LogFormat = Format.TEXT
) -> None:
    """Turn requests into steps, and drive them to their end.

    Any number may run. SIGTERM or Ctrl-C stops it.
    """
    from rerail.cli.serving import become_service

    stop = become_service(logs_json=log_format is Format.JSON)
    async with connect() as client:
        await client.coordinate(stop, schedules=not no_schedules)


async def worker(
    concurrency: Concurrency = 4,
    queues: Annotated[
        list[str] | None,
        Option("--queue", metavar="NAME", help="A queue to serve. May be repeated."),
    ] = None,
    log_format: LogFormat = Format.TEXT,
) -> None:
    """Execute steps.

    Any number may run. SIGTERM or Ctrl-C lets the running steps end first; a second one stops it
    at once, and another worker takes them over.
    """
    from rerail.cli.serving import become_service

    stop = become_service(logs_json=log_format is Format.JSON)
    async with connect() as client:
        await client.work(stop, concurrency=concurrency, queues=tuple(queues or ["default"]))
