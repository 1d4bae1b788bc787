"""One operation through every interface that has it: the command, Python, the queue and HTTP."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import httpx

import rerail
from benchmarks.rig import Rig, succeeded, timed

INTERFACES = ("command", "Python", "queue", "HTTP")
_POLL_SECONDS = 0.002
# The option of a request that the command and the Client take in place of a name.
_SUBJECTS = {"redo": "execution", "publish": "execution", "promote": "branch"}
_FLAGS = {"start": "from", "end": "to", "params": "param"}

Work = Callable[[], Awaitable[object]]
Request = dict[str, Any]


class Ways:
    def __init__(self, rig: Rig, web: httpx.AsyncClient) -> None:
        self.rig, self._web = rig, web

    def of_reading(self, command: list[str], python: Work, path: str = "") -> dict[str, Work]:
        ways = {"command": partial(self.rig.rerail, *command), "Python": python}
        return ways | ({"HTTP": partial(self._http, "GET", path)} if path else {})

    def of_asking(self, request: Request) -> dict[str, Work]:
        """Each waits for the execution's end. The request may be changed between the calls."""
        sends = self._by_command, self._by_python, self._by_queue, self._by_http
        return {name: partial(it, request) for name, it in zip(INTERFACES, sends, strict=True)}

    async def _by_command(self, request: Request) -> None:
        action, subject, options = _parts(request)
        words = [action, *([str(subject)] if subject else [])]
        for name, value in options.items():
            flag = f"--{_FLAGS.get(name, name)}"
            if isinstance(value, dict):
                words += [f"{flag}={key}={it}" for key, it in value.items()]
            else:
                words.append(flag if value is True else f"{flag}={value}")
        await self.rig.rerail(*words)

    async def _by_python(self, request: Request) -> None:
        action, subject, options = _parts(request)
        await succeeded(getattr(self.rig.client, action)(subject, **options))

    async def _by_queue(self, request: Request) -> None:
        key = rerail.submit(**request, redis_url=self.rig.servers.redis_url)
        recorded = "select id from rerail.executions where idempotency_key = $1"
        while not (execution := await self.rig.db.fetchval(recorded, key)):
            await asyncio.sleep(_POLL_SECONDS)
        await self._await_success(execution)

    async def _by_http(self, request: Request) -> None:
        response = await self._http("POST", "/executions", json=request)
        await self._await_success(response.json()["id"])

    async def _await_success(self, execution: int) -> None:
        ended = await self.rig.client.handle(execution).wait()
        assert ended.status == "succeeded", ended.error

    async def _http(self, method: str, path: str, json: object = None) -> httpx.Response:
        return (await self._web.request(method, f"/api{path}", json=json)).raise_for_status()


def _parts(request: Request) -> tuple[str, object, Request]:
    options = dict(request)
    action = options.pop("action")
    return action, options.pop(_SUBJECTS.get(action, "target"), None), options


def heading(title: str, columns: tuple[str, ...] = INTERFACES) -> None:
    print(f"  {title + ', in ms':<54}" + "".join(f"{name:>9}" for name in columns))


async def row(what: str, ways: dict[str, Work], before: Work | None = None) -> None:
    cells = [
        f"{await timed(ways[name], before, repeats=3) * 1000:.1f}" if name in ways else ""
        for name in INTERFACES
    ]
    print_row(what, cells)


def print_row(what: str, cells: list[str]) -> None:
    print(f"    {what:<52}" + "".join(f"{cell:>9}" for cell in cells), flush=True)
