"""Calling a hook from a step. Cancelling the call kills the hook."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import cast
from uuid import uuid4

from pydantic import JsonValue

from rerail.postgres import Session
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, UnreachableError
from rerail.storage.arrival import Arrival
from rerail.storage.scratch import Scratch
from rerail.workers.hooks.masking import Secrets
from rerail.workers.hooks.process import HookProcess
from rerail.workers.hooks.protocol import GO_ON, Call, Reply, Rows, Tables, Writing, encode
from rerail.workers.hooks.transcript import Transcript
from rerail.workers.runtime.context import Attempt
from rerail.workers.sources.declared import declared_types
from rerail.workers.sources.extraction import Asked

OnStart = Callable[[], Awaitable[None]]
OnCheckpoint = Callable[[JsonValue], Awaitable[None]]

MAX_ERROR = 8000  # characters


@dataclass(frozen=True)
class Returned:
    params_read: Sequence[str]  # those that the hook has looked up


@dataclass(frozen=True)
class Called(Returned):
    value: JsonValue


@dataclass(frozen=True)
class Analysed(Returned):
    # By full name. An output that the hook left out has no columns and no scratch table.
    outputs: dict[str, Arrival]
    has_read_branch: bool


@dataclass(frozen=True)
class Fetched(Returned):
    arrival: Arrival  # with no rows there may be no columns and no scratch table
    state: dict[str, JsonValue]
    kinds: list[list[str]]  # the columns of each kind of row


async def call_task(
    attempt: Attempt,
    target: str,
    *,
    is_undo: bool = False,
    result: JsonValue = None,
    progress: JsonValue = None,
    on_start: OnStart | None = None,
    on_checkpoint: OnCheckpoint,
) -> Called:
    """A task or its undo hook. `on_start` comes between its import and its call."""
    call = _call(
        attempt, target, await attempt.folder(), is_undo=is_undo, result=result, progress=progress
    )
    async with attempt.hooks.process(attempt.project) as process:
        reply = await _run(attempt, process, call, on_start, on_checkpoint)
    return Called(reply.params_read, cast(JsonValue, reply.value))


async def call_analysis(
    attempt: Attempt,
    target: str,
    session: Session,
    inputs: Mapping[str, Arrival],
    outputs: Mapping[str, Scratch],
) -> Analysed:
    from rerail.workers.hooks.spool import Spool  # tasks do without Arrow, which is slow to import

    folder = await attempt.folder()
    async with (
        attempt.hooks.process(attempt.project) as process,
        Spool(process.home, attempt.project.name, inputs, outputs) as spool,
    ):
        await spool.save_inputs(session)
        reply = await _run(attempt, process, _call(attempt, target, folder, tables=spool.tables))
        with _masking(attempt, process):
            return Analysed(reply.params_read, await spool.load_outputs(), reply.has_read_branch)


async def call_source(attempt: Attempt, source: Source, asked: Asked) -> Fetched:
    from rerail.workers.arrow.to_postgres import load_rows
    from rerail.workers.sources.inference.dates import date_family

    declared = await declared_types(source.columns, asked.scratch)
    folder = await attempt.folder()
    async with attempt.hooks.process(attempt.project) as process:
        spool = process.home / f"rows-{uuid4()}"
        rows = Rows(
            folder=str(spool),
            declared=declared,
            not_times=[
                it.name for it in asked.known if not (it.provisional or date_family(it.type))
            ],
            excluded=[*source.exclude_columns],
            renames=source.rename_columns,
            state={**asked.state},
        )
        dlt = _writing(attempt.stage.name, source) if source.dlt else None
        try:
            call = _call(attempt, source.hook or "", folder, rows=rows, dlt=dlt)
            reply = await _run(attempt, process, call)
            with _masking(attempt, process):
                async with asked.scratch.reading_portable_text():
                    arrival = await load_rows(spool, asked.scratch, asked.rejects)
            new_state, kinds = reply.value
            return Fetched(reply.params_read, arrival, new_state, kinds)
        finally:
            await asyncio.to_thread(shutil.rmtree, spool, ignore_errors=True)


def _writing(name: str, source: Source) -> Writing:
    is_by_key = source.table_strategy in ("merge", "scd2")
    return Writing(
        source=name,
        strategy=source.table_strategy,
        is_by_key=is_by_key,
        is_complete=source.delete_missing if is_by_key else source.table_strategy != "append",
        key=[*source.key],
        deleted_when=source.deleted_when,
        latest_by=source.latest_by,
    )


def _call(
    attempt: Attempt,
    target: str,
    folder: Path,
    *,
    is_undo: bool = False,
    result: JsonValue = None,
    progress: JsonValue = None,
    tables: Tables | None = None,
    rows: Rows | None = None,
    dlt: Writing | None = None,
) -> Call:
    servers = attempt.hooks.servers
    return Call(
        target=target,
        folder=str(folder.absolute()),
        environment={
            **os.environ,
            "PYTHONUNBUFFERED": "1",
            "RUNTIME__DLTHUB_TELEMETRY": "false",  # for all: dlt reads it once in a process
            "RERAIL_DATABASE_URL": servers.database_url,
            "RERAIL_REDIS_URL": servers.redis_url,
            "RERAIL_EXECUTION": str(attempt.claim.execution_id),
        },
        params=attempt.claim.params,
        idempotency_key=str(attempt.claim.hook_key),
        branch=attempt.catalog.branch.name if attempt.catalog.branch else None,
        is_undo=is_undo,
        result=result,
        progress=progress,
        tables=tables,
        rows=rows,
        dlt=dlt,
    )


async def _run(
    attempt: Attempt,
    process: HookProcess,
    call: Call,
    on_start: OnStart | None = None,
    on_checkpoint: OnCheckpoint | None = None,
) -> Reply:
    secrets = _secrets(attempt, process, in_any_request=bool(call["dlt"]))
    transcript = Transcript(secrets, attempt.log)
    try:
        with process.printing_to(transcript.add):
            reply = await _converse(process, call, secrets, on_start, on_checkpoint)
    except BaseException:
        if traceback := (await asyncio.shield(process.stop())).traceback:
            transcript.add_lines(f"The hook was stopped here.\n{traceback}")
        raise
    finally:
        await transcript.close()
    if reply.kind == "failed":
        raise StepError(_shown(secrets, reply.value))
    if reply.kind == "unreachable":
        raise UnreachableError(_shown(secrets, reply.value))
    return reply


async def _converse(
    process: HookProcess,
    call: Call,
    secrets: Secrets,
    on_start: OnStart | None,
    on_checkpoint: OnCheckpoint | None,
) -> Reply:
    message = encode(call)
    while fields := await process.exchange(message):
        reply = Reply(*fields)
        if reply.kind in ("returned", "failed", "unreachable"):
            return reply
        if reply.kind == "ready" and on_start:
            await on_start()
        elif reply.kind == "checkpoint" and on_checkpoint:
            await on_checkpoint(reply.value)
        elif reply.kind == "secrets":
            process.secrets.update(reply.value)
            secrets.add(reply.value)
        message = GO_ON
    ending = await asyncio.shield(process.stop())
    return Reply("failed", f"{ending.traceback}The process of {call['target']} {ending.how}.")


def _secrets(attempt: Attempt, process: HookProcess, *, in_any_request: bool = False) -> Secrets:
    secrets = Secrets(
        attempt.hooks.servers, attempt.project.variables, in_any_request=in_any_request
    )
    secrets.add(process.secrets)
    return secrets


@contextmanager
def _masking(attempt: Attempt, process: HookProcess) -> Iterator[None]:
    """For errors that may quote a value."""
    try:
        yield
    except StepError as error:
        raise StepError(_shown(_secrets(attempt, process), str(error))) from None


def _shown(secrets: Secrets, text: str) -> str:
    """Both ends of a traceback matter: where it started, and what was raised."""
    text = secrets.shown(text, len(text))
    if len(text) > MAX_ERROR:
        text = f"{text[: MAX_ERROR // 2]}\n…\n{text[-MAX_ERROR // 2 :]}"
    return text
