"""The process that calls hooks, one at a time. It imports little, so as to start quickly."""

import faulthandler
import inspect
import json
import logging
import os
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any, NoReturn

from rerail.schemas.errors import StepError, UnreachableError, suggestion
from rerail.workers.hooks.context import Context, WatchedContext, WatchedParams
from rerail.workers.hooks.protocol import CODE, LAST_STACK, MAX_VALUE_BYTES, Call, Reply, encode
from rerail.workers.hooks.tracebacks import of_exception
from rerail.workers.hooks.values import check_storable

LAST_WORDS_SIGNAL = signal.SIGUSR2  # the runner writes its stack, and dies


def serve(home: Path, channel: socket.socket) -> None:
    _record_last_stack(home / LAST_STACK)
    _show_logging()
    sys.argv[1:] = []
    sys.path.insert(0, str(home / CODE))
    runner = _Runner(home / CODE, channel)
    while line := runner.incoming.readline():
        runner.answer(json.loads(line))


class _Runner:
    def __init__(self, code: Path, channel: socket.socket) -> None:
        self.incoming = channel.makefile("rb")
        self._channel = channel
        self._code = code
        self._pid = os.getpid()
        self._turn = Lock()  # a hook's threads may checkpoint at once, or after it has returned
        self._current: Call | None = None

    def answer(self, call: Call) -> None:
        self._current = call
        params = WatchedParams(call["params"])
        context = WatchedContext(
            params=params,
            idempotency_key=call["idempotency_key"],
            branch=call["branch"],
            result=call["result"],
            progress=call["progress"],
            on_checkpoint=partial(self._checkpoint, call),
        )
        try:
            value = self._perform(call, context)
            reply = Reply("returned", value, [*params.looked_up], context.has_read_branch)
        except BaseException as error:
            text = of_exception(error, self._code)
            is_passing = call["dlt"] and isinstance(error, UnreachableError)
            reply = Reply("unreachable" if is_passing else "failed", text[: MAX_VALUE_BYTES // 16])
        if os.getpid() != self._pid:  # a fork of the hook has come this far, and must not answer
            os._exit(reply.kind != "returned")
        with self._turn:
            self._current = None
            self._channel.sendall(encode(reply))

    def _perform(self, call: Call, context: Context) -> object:
        _set_environment(call["environment"])
        os.chdir(call["folder"] if Path(call["folder"]).is_dir() else self._code)
        if call["dlt"]:
            return self._stage_resource(call, context)
        hook = _find(call["target"], self._code)
        self._tell(call, Reply("ready"))
        if tables := call["tables"]:
            from rerail.workers.hooks.tables import Inputs, stage_outputs  # Arrow is slow to import

            context.inputs = Inputs(tables)
            stage_outputs(_finished(hook(context)), tables)
            return None
        if rows := call["rows"]:
            from rerail.workers.hooks.sources import stage_source

            context.state = rows["state"]
            return stage_source(_finished(hook(context)), context, rows)
        result = _finished(hook(context))
        if call["is_undo"]:  # its work is done, and nobody keeps what it returns
            return None
        check_storable(result, f"What {call['target']} returned")
        return result

    def _stage_resource(self, call: Call, context: Context) -> object:
        if not find_spec("dlt"):
            raise StepError("The key dlt needs Rerail's extra: pip install '.[dlt]'")
        from rerail.workers.hooks.dlt.staging import called, stage_resource

        assert call["rows"] and call["dlt"]
        return stage_resource(
            lambda: _finished(called(_find(call["target"], self._code), context)),
            context,
            call["rows"],
            call["dlt"],
            on_secrets=lambda secrets: self._tell(call, Reply("secrets", secrets)),
        )

    def _checkpoint(self, call: Call, progress: object) -> None:
        if call["tables"] or call["rows"]:
            raise StepError("Only tasks have checkpoints: a stage commits all or nothing.")
        check_storable(progress, "The checkpoint")
        self._tell(call, Reply("checkpoint", progress))

    def _tell(self, call: Call, reply: Reply) -> None:
        """Return when the worker has dealt with it."""
        with self._turn:
            if self._current is not call or os.getpid() != self._pid:
                raise StepError("Only the hook's own process can checkpoint, and only as it runs.")
            self._channel.sendall(encode(reply))
            if not self.incoming.readline():  # the worker is gone
                os._exit(1)


def _find(target: str, code: Path) -> Callable[[Context], object]:
    module_name, _, path = target.partition(":")
    if module_name not in sys.modules:
        invalidate_caches()  # it may have been installed since this process started
    found: Any = import_module(module_name)
    own_file = code / f"{module_name}.py"
    if own_file.exists() and not str(getattr(found, "__file__", "")).startswith(str(code)):
        raise StepError(f"Python has its own module named {module_name}. Rename {own_file.name}.")
    for name in path.split("."):
        if not hasattr(found, name):
            raise StepError(f"{module_name} has no function {path}.{suggestion(name, dir(found))}")
        found = getattr(found, name)
    if not callable(found):
        raise StepError(f"{target} is not a function.")
    hook: Callable[[Context], object] = found
    return hook


def _finished(outcome: object) -> object:
    if not inspect.isawaitable(outcome):
        return outcome
    import asyncio

    async def wait_for(awaitable: Awaitable[object]) -> object:
        return await awaitable

    return asyncio.run(wait_for(outcome))


def _set_environment(wanted: dict[str, str]) -> None:
    if (present := dict(os.environ)) != wanted:
        for name in present.keys() - wanted.keys():
            del os.environ[name]
        os.environ.update(wanted.items() - present.items())


def _show_logging() -> None:
    """From INFO up, by the handler of last resort, so that a hook's `basicConfig` still works."""
    logging.lastResort = logging.StreamHandler()
    logging.lastResort.setFormatter(logging.Formatter("%(levelname)s %(name)s: %(message)s"))
    logging.root.setLevel(logging.INFO)


def _record_last_stack(path: Path) -> None:
    """For the ways of ending that raise nothing: a crash, being stopped, and `os._exit`."""
    file = os.open(path, os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(file, all_threads=False)
    faulthandler.register(LAST_WORDS_SIGNAL, file, all_threads=False, chain=True)
    pid, exit_at_once = os.getpid(), os._exit

    def exit_with_stack(status: int) -> NoReturn:
        if os.getpid() == pid:
            faulthandler.dump_traceback(file, all_threads=False)
        exit_at_once(status)

    os._exit = exit_with_stack
