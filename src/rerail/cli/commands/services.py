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
Host = Annotated[
    str, Option(metavar="H", help="The address that the console and the API listen on.")
]
Port = Annotated[
    int | None,
    Option(metavar="N", min=0, max=65535, help="Their port: 8420 by default, or 0 for any."),
]


async def up(
    host: Host = "127.0.0.1",
    port: Port = None,
    no_schedules: NoSchedules = False,
    concurrency: Concurrency = 4,
    log_format: LogFormat = Format.TEXT,
) -> None:
    """Apply the projects here, and run a coordinator, workers and the console.

    It prints the console's address, and on the embedded servers a database URL for psql and BI
    tools. SIGTERM or Ctrl-C lets the running steps end first.
    """
    from rerail.cli.serving import become_service, run_together, work_every_queue
    from rerail.cli.website import listener_on, serve_website
    from rerail.embedded.loopback import loopback_port
    from rerail.settings import embedded_home

    stop = become_service(logs_json=log_format is Format.JSON)
    async with connect() as client, AsyncExitStack() as exits:
        listener = exits.enter_context(listener_on(host, port, or_any=True))
        if client.is_embedded:  # before any query, since it restarts PostgreSQL
            url = await exits.enter_async_context(loopback_port(embedded_home()))
        stdout.print(reports.applied(await client.apply()))
        if client.is_embedded:
            stdout.say(f"Database, read-only: {url}")
        await run_together(
            client.coordinate(stop, schedules=not no_schedules),
            work_every_queue(client, stop, concurrency),
            serve_website(client, listener, stop),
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
    processes: Annotated[
        int, Option(metavar="N", parser=number, help="How many such workers to start.")
    ] = 1,
    until_end_of_input: Annotated[bool, Option("--until-end-of-input", hidden=True)] = False,
    log_format: LogFormat = Format.TEXT,
) -> int:
    """Execute steps.

    Any number may run. SIGTERM or Ctrl-C lets the running steps end first; a second one stops it
    at once, and another worker takes them over.
    """
    from rerail.cli.launcher import launch
    from rerail.cli.serving import become_service, stop_at_end_of_input

    if processes > 1:
        options = [f"--concurrency={concurrency}", f"--log-format={log_format}"]
        options += (f"--queue={queue}" for queue in queues or ())
        return await launch(["worker", *options], processes)
    stop = become_service(logs_json=log_format is Format.JSON)
    if until_end_of_input:
        stop_at_end_of_input(stop)
    async with connect() as client:
        await client.work(stop, concurrency=concurrency, queues=tuple(queues or ["default"]))
    return 0


async def serve(
    host: Host = "127.0.0.1", port: Port = None, log_format: LogFormat = Format.TEXT
) -> None:
    """Serve the web console, the HTTP API and metrics.

    Any number may run. They take the tokens of `rerail token`, and as an admin RERAIL_TOKEN, or
    else the one that this prints.
    """
    from rerail.cli.serving import become_service
    from rerail.cli.website import listener_on, serve_website

    stop = become_service(logs_json=log_format is Format.JSON)
    with listener_on(host, port) as listener:
        async with connect() as client:
            if client.is_embedded:
                await client.apply()
            await serve_website(client, listener, stop)
