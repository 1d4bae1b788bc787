"""The worker's end of a dbt process, and how a call gets one."""

import asyncio
import json
import shutil
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from importlib.util import find_spec
from typing import Any

from rerail.schemas.dbt_calls import Answer, Call, Outcome
from rerail.schemas.errors import StepError
from rerail.workers.dbt.callers import Caller
from rerail.workers.hooks.supervised import Supervised

_MAX_MESSAGE_BYTES = 1 << 30  # a seed comes in one
_PATIENCE_SECONDS = 2  # about what it takes to start another process


class DbtProcess(Supervised):
    def __init__(self, purpose: object) -> None:
        super().__init__("rerail.dbt.serving", purpose, _MAX_MESSAGE_BYTES)
        self.bundle = ""  # the digest of the one in its folder

    async def unpack(self, caller: Caller, bundle: str) -> None:
        if self.bundle:
            await asyncio.to_thread(shutil.rmtree, self.home / self.bundle)
        await caller.unpack(bundle, self.home / bundle)
        self.bundle = bundle


async def converse(
    caller: Caller, call: Call, answer: Callable[[str], Awaitable[Answer]]
) -> tuple[bool, Outcome]:
    """Whether the call has succeeded, and how. Cancelling it kills the process.

    Calls take turns at a project's process, unless one has to wait long for a query.
    """
    purpose = caller.purpose
    async with AsyncExitStack() as turn:
        await turn.enter_async_context(caller.hooks.queues[purpose])

        async def answer_in_turn(sql: str) -> Answer:
            giving_way = asyncio.create_task(_give_way(turn))
            try:
                return await answer(sql)
            finally:
                giving_way.cancel()

        async with caller.hooks.borrow(purpose, lambda: DbtProcess(purpose)) as process:
            try:
                if process.bundle != call["bundle"]:
                    await process.unpack(caller, call["bundle"])
                return await _exchange(process, call, answer_in_turn)
            except BaseException:
                await asyncio.shield(process.stop())
                raise


async def _give_way(turn: AsyncExitStack) -> None:
    await asyncio.sleep(_PATIENCE_SECONDS)
    await turn.aclose()


async def _exchange(
    process: DbtProcess, call: Call, answer: Callable[[str], Awaitable[Answer]]
) -> tuple[bool, Outcome]:
    message: Any = call
    while reply := await process.exchange(json.dumps(message).encode() + b"\n"):
        kind, value = reply
        if kind != "query":
            return kind == "returned", value
        message = await answer(value)
    if not find_spec("dbt"):
        raise StepError("This worker needs Rerail's extra for dbt: pip install '.[dbt]'")
    raise StepError(f"The process that renders it {(await asyncio.shield(process.stop())).how}.")
