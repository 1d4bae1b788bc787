"""The program that a worker starts for users' code: it forks the runner, and outlives it.

Its standard input is a pipe from the worker, which closes however the worker ends. Only another
process can act on that, since a hook may hold the interpreter's lock for ever.
"""

import os
import shutil
import signal
import socket
import sys
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import psutil

from rerail.workers.hooks.protocol import LAST_STACK
from rerail.workers.hooks.runner import LAST_WORDS_SIGNAL

_SECONDS_FOR_LAST_WORDS = 0.1


def main() -> None:
    program, home, channel = sys.argv[1], Path(sys.argv[2]), socket.socket(fileno=int(sys.argv[3]))
    channel.set_inheritable(False)
    # A service manager may signal every process of a worker, which then lets its hooks finish.
    signal.signal(signal.SIGTERM, lambda *_: None)
    if runner := os.fork():
        os.setpgid(runner, runner)  # on both sides, as either may run first
        _supervise(runner, home, channel)
    else:
        os.setpgid(0, 0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
        import_module(program).serve(home, channel)


def _supervise(runner: int, home: Path, channel: socket.socket) -> None:
    """Wait for either side to end. The last output is the runner's exit code, then its stack."""
    with ThreadPoolExecutor(2) as threads:
        released: Future[Any] = threads.submit(os.read, 0, 1)
        ended = threads.submit(os.waitpid, runner, 0)
        wait([released, ended], return_when=FIRST_COMPLETED)
        _signal_group(runner, signal.SIGSTOP)  # or the hook would act on its children's deaths
        _kill_descendants(runner)
        _signal_group(runner, LAST_WORDS_SIGNAL)
        _signal_group(runner, signal.SIGCONT)
        wait([ended], _SECONDS_FOR_LAST_WORDS)
        _signal_group(runner, signal.SIGKILL)
        with suppress(OSError):
            channel.shutdown(socket.SHUT_RDWR)  # even if a stray process still holds it
    stack = home / LAST_STACK
    report = b"%d\n" % os.waitstatus_to_exitcode(ended.result()[1])
    report += stack.read_bytes() if stack.exists() else b""
    shutil.rmtree(home, ignore_errors=True)
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(report)


def _signal_group(leader: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)


def _kill_descendants(pid: int) -> None:
    """Also those that left the process group."""
    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


if __name__ == "__main__":
    main()
