"""Brokers with an actor of a test's own, and Redis servers on a port."""

import asyncio
import shutil
import socket
import subprocess
import time
from contextlib import asynccontextmanager, contextmanager

import dramatiq

from rerail.broker import Actor, Broker, Outgoing
from rerail.schemas.messages import Advance
from tests.operations.postgres_server import LOOPBACK, free_port


def news(execution=1, queue="q"):
    return Outgoing(queue, Advance(execution=execution))


@asynccontextmanager
async def serving(url, handle, queues=("q",), threads=1):
    """A broker whose actor passes each message's execution to `handle`."""
    async with Broker(url) as broker:

        @dramatiq.actor(broker=broker, actor_class=Actor, queue_name=queues[0])
        async def advance(**message):
            await handle(Advance.of(message).execution)

        broker.reserve(queues, threads=threads)
        stop = asyncio.Event()
        service = asyncio.create_task(broker.serve(stop, record_bad=None))
        try:
            async with asyncio.timeout(30):
                yield broker
        except BaseException:
            service.cancel()
            raise
        finally:
            stop.set()
            await asyncio.wait([service])
        service.result()


async def assert_carries_messages(url):
    heard = asyncio.Queue()
    async with serving(url, heard.put) as broker:
        await broker.check()
        await broker.publish([news(7)])
        assert await heard.get() == 7


@contextmanager
def running_redis(folder, *settings, tls=None, is_sentinel=False):
    """Its port. `tls` is its certificate. The packaged server cannot do TLS, and Debian's can."""
    folder.mkdir(parents=True)
    port = free_port()
    lines = [f"bind {LOOPBACK}", *settings]
    if tls:
        lines += ["port 0", f"tls-port {port}", f"tls-cert-file {tls.file}"]
        lines += [f"tls-key-file {tls.key}"]
    else:
        lines += [f"port {port}"]
    (folder / "redis.conf").write_text("\n".join(lines))
    # It is the server under another name, and comes without a system service.
    program = shutil.which("redis-check-rdb")
    command = ["redis-server", "redis.conf", *["--sentinel"] * is_sentinel]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, executable=program, cwd=folder, stdout=log, stderr=log)
    try:
        while True:
            assert server.poll() is None, (folder / "log").read_text()
            with socket.socket() as link:
                if link.connect_ex((LOOPBACK, port)) == 0:
                    break
            time.sleep(0.01)
        yield port
    finally:
        server.kill()
        server.wait()
