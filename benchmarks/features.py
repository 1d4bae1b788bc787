"""One warehouse's days: every operation by each interface, and with ten times the work."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import write_orders
from benchmarks.rig import Rig, open_rig, succeeded, timed
from benchmarks.ways import INTERFACES, Request, Ways, Work, heading, print_row
from benchmarks.web import serving

ROWS_OF_A_DELIVERY = 1000
WINDOW = {"start": "2026-01-01", "end": "2026-01-02"}
PARAMS = {**WINDOW, "divisor": "1"}


@dataclass(frozen=True)
class Size:
    rows: int = 100_000
    files: int = 20
    stages: int = 20


USUAL = Size()
LARGER = {
    "10x rows": replace(USUAL, rows=USUAL.rows * 10),
    "files": replace(USUAL, files=USUAL.files * 10),
    "stages": replace(USUAL, stages=USUAL.stages * 10),
}


class Operation(NamedTuple):
    name: str
    ways: dict[str, Work]
    before: Work | None = None


def warehouse(stages: int, edit: int) -> str:
    marts = "".join(
        f"  m{n}: {{sql: 'select status, total + {n} as total from {parent}'}}\n"
        for n in range(stages)
        for parent in [f"m{(n - 1) // 4}" if n else "statuses"]
    )
    return f"""project: shop
sources:
  orders:
    file: in/*.csv
    table_strategy: merge
    key: id
    checks: [{{values: {{status: [open, paid, sent, refunded]}}}}]
queries:
  paid: {{sql: "select * from orders where status = 'paid'", table_strategy: view}}
  statuses: {{sql: "select status, sum(amount) + {edit} as total from orders group by 1"}}
  days:
    sql: select ordered_at::date as ordered_at, sum(amount) as total from orders group by 1
    inputs: {{orders: {{load: window, column: ordered_at}}}}
  shares: {{sql: "select total / param('divisor')::int as share from statuses"}}
{marts}exports:
  report: {{input: statuses, file: out/statuses.csv}}
tracks: {{daily: {{roots: orders}}}}
"""


async def measure(rig: Rig) -> None:
    usual = await _seconds(rig, USUAL, INTERFACES)
    larger = []
    for size in LARGER.values():
        async with open_rig() as other:
            larger.append(await _seconds(other, size, ("Python",)))
    heading(
        f"{USUAL.rows:,} rows, {USUAL.files} files, {USUAL.stages} marts", (*INTERFACES, *LARGER)
    )
    for name, seconds in usual.items():
        cells = [f"{seconds[it] * 1000:.0f}" if it in seconds else "" for it in INTERFACES]
        print_row(name, cells + [f"{it[name]['Python'] / seconds['Python']:.1f}x" for it in larger])


async def _seconds(
    rig: Rig, size: Size, interfaces: tuple[str, ...]
) -> dict[str, dict[str, float]]:
    found = {}
    await rig.client.apply(_written(rig, size))
    with rig.services():
        async with serving(rig) as (web, _):
            async for name, ways, before in Days(Ways(rig, web), size).operations():
                found[name] = {
                    it: await timed(ways[it], before, repeats=1) for it in interfaces if it in ways
                }
    return found


def _written(rig: Rig, size: Size, edit: int = 0) -> Path:
    folder = rig.root / "shop"
    (folder / "in").mkdir(parents=True, exist_ok=True)
    (folder / "rerail.yaml").write_text(warehouse(size.stages, edit))
    return folder


class Days:
    """The operations in an order in which each finds what it needs."""

    def __init__(self, ways: Ways, size: Size) -> None:
        self._ways, self._size, self._client = ways, size, ways.rig.client
        self._inbox = ways.rig.root / "shop/in"
        self._numbers = count(1)

    async def operations(self) -> AsyncIterator[Operation]:
        rows = self._size.rows // self._size.files
        for file in range(self._size.files):
            self._deliver(range(file * rows, (file + 1) * rows))
        first = await self._run()
        run = {"action": "run", "target": "daily", "params": PARAMS}
        yield self._asking("run with nothing new", run)
        yield self._asking("run with a new file", run, self._new_file)
        yield self._asking("rollback", {"action": "rollback", "target": "daily"}, self._new_run)
        yield self._asking("redo", {"action": "redo"}, self._new_rollback)
        yield self._asking("publish a held run", {"action": "publish"}, self._new_held_run)
        backfill = {"action": "backfill", "target": "days", "start": "2026-02-01"}
        yield self._asking("backfill ten days", backfill | {"end": "2026-02-11"})
        yield self._asking("retract", {"action": "retract", "target": "orders"}, self._buried_file)
        for operation in self._readings(first, await self._run_of_a_new_file()):
            yield operation
        in_branch = {"action": "run", "branch": "edit", "params": PARAMS}
        yield self._asking("run a branch", in_branch, self._new_edit)
        diff = partial(self._client.diff, branch="edit"), "/branches/edit/diff"
        yield Operation("diff it", self._ways.of_reading(["diff", "--branch=edit"], *diff))
        promote = {"action": "promote", "branch": "edit", "params": PARAMS}
        yield self._asking("promote it", promote, self._new_branch)
        yield self._asking("erase", {"action": "erase", "target": "orders"}, self._new_match)

    def _readings(self, first: int, last: int) -> list[Operation]:
        client, reading = self._client, self._ways.of_reading
        total, match = "select sum(amount) from shop.orders", "id = 7"
        ways = {
            "status": reading(["status"], client.status, "/status"),
            "diff": reading(
                ["diff", str(last)], partial(client.diff, last), f"/executions/{last}/diff"
            ),
            "a sum over the past": reading(
                ["sql", total, f"--after={first}"], partial(client.sql, total, after=first)
            ),
            "blame": reading(
                ["blame", "orders", "--where", match], partial(client.blame, "orders", where=match)
            ),
            "verify": reading(["verify", "days"], partial(client.verify, "days")),
        }
        return [Operation(*it) for it in ways.items()]

    def _asking(
        self, name: str, request: Request, prepare: Callable[[], Awaitable[Request]] | None = None
    ) -> Operation:
        """`prepare` sets the scene, and gives the options that follow from it."""

        async def before() -> None:
            request.update(await prepare() if prepare else {})

        return Operation(name, self._ways.of_asking(request), before)

    def _deliver(self, ids: range | None = None) -> str:
        number = next(self._numbers)
        spread = range(number, self._size.rows, self._size.rows // ROWS_OF_A_DELIVERY)
        return write_orders(self._inbox / f"{number}.csv", ids or spread, seed=number).name

    async def _run(self) -> int:
        return (await succeeded(self._client.run("daily", params=PARAMS))).id

    async def _run_of_a_new_file(self) -> int:
        self._deliver()
        return await self._run()

    async def _new_file(self) -> Request:
        self._deliver()
        return {}

    async def _new_run(self) -> Request:
        await self._run_of_a_new_file()
        return {}

    async def _new_rollback(self) -> Request:
        await self._run_of_a_new_file()
        return {"execution": (await succeeded(self._client.rollback("daily"))).id}

    async def _new_held_run(self) -> Request:
        self._deliver()
        held = await (await self._client.run("daily", params=PARAMS | {"divisor": "0"})).wait()
        assert held.held
        return {"execution": held.id}

    async def _buried_file(self) -> Request:
        name = self._deliver()
        await self._run()
        await self._run_of_a_new_file()
        return {"file": f"in/{name}"}

    async def _new_edit(self) -> Request:
        folder = _written(self._ways.rig, self._size, edit=next(self._numbers))
        await self._client.apply(folder, branch="edit")
        return {}

    async def _new_branch(self) -> Request:
        await self._new_edit()
        await succeeded(self._client.run(branch="edit", params=PARAMS))
        return {}

    async def _new_match(self) -> Request:
        return {"match": {"id": str(next(self._numbers))}}
