"""A tour: a good run, a rollback, a retract, a held run, and a process that undoes itself."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from rerail.cli.interruption import cancelled_by_ctrl_c
from rerail.cli.progress import follow
from rerail.cli.scaffold import existing, next_steps, template, write_missing
from rerail.cli.terminal import stdout
from rerail.cli.text import Span, Style, indented, line, table
from rerail.schemas.errors import RerailError, UsageError
from rerail.words import count

if TYPE_CHECKING:
    from rerail.client import Client, Handle

_MARKER = ".rerail-demo"
_HOME = ".rerail"
_PROJECTS = ("shop", "finance")
_TRACK = "finance.daily"
_SOURCE = "shop.orders"
_PROCESS = "finance.month_end"
_STORE = "finance.bonuses"
_TABLES = ("shop.orders", "shop.products", "shop.sales", "finance.targets", "finance.revenue")
_EXPORT = "finance/out/revenue.csv"
_JOURNAL = "finance/out/journal"
_BAD_BATCH = "bad_batch.csv"
_GOOD_BATCH = "good_batch.csv"
_REFUNDS = "refunds.csv"
_BATCHES = (_BAD_BATCH, _GOOD_BATCH, _REFUNDS)
_INBOX = "shop/data/orders"
_SETTINGS = ("RERAIL_DATABASE_URL", "RERAIL_REDIS_URL", "RERAIL_HOME")
_NEXT = {
    "status": "every table, and how far back it can go",
    "history": "what just ran",
    "plan daily": "why each stage is in the track",
    "sql 'table shop.sales'": "read the data",
    "run month_end --param bank=open": "close the month after all",
    "rollback month_end --children": "and take that back",
}

# Each table's rows, the export's lines, and the journal's entries.
Snapshot = dict[str, list[str]]


async def demo(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write the example.")] = Path(
        "rerail-demo"
    ),
) -> None:
    """Write an example, take bad loads out of it, and see failures that leave no trace.

    It always uses servers of its own, in DIR/.rerail.
    """
    from rerail.client import Client

    files = template("demo")
    is_repeat = _claim(folder, files)
    stdout.say(f"Two projects, shop and finance, are in {folder}.")
    projects = [folder / name for name in _PROJECTS]
    async with Client(home=(folder / _HOME).absolute(), projects=projects) as client:
        await _run_the_track(client, is_repeat=is_repeat)
        await _roll_back_a_bad_batch(client, folder)
        await _retract_an_old_batch(client, folder)
        await _fail_unseen(client, folder)
        await _fail_a_process(client, folder)

    stdout.say("\nEvery row, every column and every file is exactly as before.\n", "green")
    settings = [name for name in _SETTINGS if os.environ.get(name)]
    stdout.print(next_steps(folder, _NEXT, first=f"unset {' '.join(settings)}" if settings else ""))


async def _run_the_track(client: "Client", *, is_repeat: bool) -> None:
    _chapter("1. Run a track that crosses both projects")
    for held in (await client.status()).held:  # as by a demo that was interrupted
        await _finish(client, await client.rollback(execution=held.id, children=True))
    # A full rebuild starts from the files alone, whatever has happened here since last time.
    start = client.rebuild(_TRACK, full=True) if is_repeat else client.run(_TRACK)
    await _finish(client, await start)
    await _show_revenue(client)


async def _roll_back_a_bad_batch(client: "Client", folder: Path) -> None:
    before = await _snapshot(client, folder)
    _chapter("2. Load a bad batch: prices in cents, two orders sent again, and a new column")
    with _delivered(folder, _BAD_BATCH):
        await _finish(client, await client.run(_TRACK, reason="a batch with prices in cents"))
    await _show_revenue(client)
    _compare("the bad batch", before, await _snapshot(client, folder))

    _chapter(f"3. Undo it: rerail rollback {_TRACK}")
    await _finish(client, await client.rollback(_TRACK, reason="the prices were wrong"))
    await _show_revenue(client)
    _require_same("the bad batch", before, await _snapshot(client, folder))


async def _retract_an_old_batch(client: "Client", folder: Path) -> None:
    before = await _snapshot(client, folder)
    _chapter("4. Load it again, and a good order after it. Take out just the batch: rerail retract")
    with _delivered(folder, _BAD_BATCH):
        bad = await client.run(_TRACK, reason="the batch in cents, unnoticed")
        await _finish(client, bad)
        with _delivered(folder, _GOOD_BATCH):
            await _finish(client, await client.run(_TRACK, reason="one more order from Turin"))
            await _finish(client, await client.retract(_SOURCE, file=_BAD_BATCH))
    await _show_revenue(client)
    stdout.say(
        "\nThe prices in cents are gone, and Turin's order has stayed. Now undo all three.\n"
    )
    await _finish(client, await client.rollback(execution=bad.id, cascade=True))
    _require_same("both batches", before, await _snapshot(client, folder))


async def _fail_unseen(client: "Client", folder: Path) -> None:
    before = await _snapshot(client, folder)
    _chapter("5. Load an impossible refund: the run fails half-way, and readers never see it")
    with _delivered(folder, _REFUNDS):
        failed = await client.run(_TRACK, reason="a refund of more than was sold")
        await _finish(client, failed, expected="failed")
    await _show_held(client)
    _require_same("the failed run", before, await _snapshot(client, folder))
    stdout.say()
    await _finish(client, await client.rollback(execution=failed.id, reason="a wrong refund"))


async def _fail_a_process(client: "Client", folder: Path) -> None:
    before = await _snapshot(client, folder, with_payroll=True)
    _chapter("6. Close the month: the last task fails, and the process undoes itself")
    await _finish(client, await client.run(_PROCESS), expected="failed")
    _require_same("the close", before, await _snapshot(client, folder, with_payroll=True))


def _claim(folder: Path, files: dict[str, bytes]) -> bool:
    """Write what is missing, unless others' files are in the way; whether the demo was here."""
    is_repeat = bool(existing(folder, [_MARKER]))
    taken = existing(folder, [*_PROJECTS, _HOME, *_BATCHES, "rerail.yaml"])
    if is_repeat:
        taken = [f"{_INBOX}/{it}" for it in _BATCHES if not _withdraw(folder, it, files[it])]
    if taken:
        raise UsageError(
            f"{folder / taken[0]} is not the demo's own, so nothing was written. "
            "Name a new folder: rerail demo DIR"
        )
    write_missing(folder, {_MARKER: b"Written by `rerail demo`.\n"} | files)
    return is_repeat


@contextmanager
def _delivered(folder: Path, name: str) -> Iterator[None]:
    batch = template("demo")[name]
    write_missing(folder, {f"{_INBOX}/{name}": batch})
    try:
        yield
    finally:
        _withdraw(folder, name, batch)  # or the next run would load it again


def _withdraw(folder: Path, name: str, batch: bytes) -> bool:
    """Remove a batch, unless someone has changed it; whether it is gone."""
    path = folder / _INBOX / name
    if path.is_file() and path.read_bytes() == batch:
        path.unlink()
    return not os.path.lexists(path)


def _chapter(title: str) -> None:
    stdout.say(f"\n{title}\n{'-' * len(title)}", "bold")


async def _finish(client: "Client", handle: "Handle", expected: str = "succeeded") -> None:
    async with cancelled_by_ctrl_c(client, handle.id):
        execution = await follow(client, handle)
    if execution.status != expected:
        raise RerailError("The demo stops here. For a fresh one, name a new folder.")


async def _show_revenue(client: "Client") -> None:
    from rerail.cli.views.rows import as_table

    stdout.say("\nfinance.revenue")
    async for lines in as_table(client.sql_batches("table finance.revenue order by city")):
        stdout.print(indented(lines))


async def _show_held(client: "Client") -> None:
    rows = []
    for viewer, held in ("readers see", False), ("rerail sql --held sees", True):
        ((orders,),) = (await client.sql("select count(*) from shop.orders", held=held)).rows
        rows.append((viewer, count(orders, "order")))
    stdout.print([line(), line("shop.orders"), *indented(table(rows, right={1}))])


async def _snapshot(client: "Client", folder: Path, *, with_payroll: bool = False) -> Snapshot:
    snapshot = {name: await _rows(client, name) for name in _TABLES}
    snapshot[_EXPORT] = (folder / _EXPORT).read_bytes().decode().splitlines(keepends=True)
    if with_payroll:
        snapshot[_STORE] = await _rows(client, _STORE)
        snapshot[_JOURNAL] = sorted(entry.name for entry in (folder / _JOURNAL).glob("*"))
    return snapshot


async def _rows(client: "Client", name: str) -> list[str]:
    if (await client.sql(f"select to_regclass('{name}')")).rows == [(None,)]:
        return []
    # As JSON text, a row shows its column names and every digit of its values.
    result = await client.sql(f"select to_json(t)::text from {name} as t order by 1")
    return [text for (text,) in result.rows]


def _require_same(event: str, before: Snapshot, now: Snapshot) -> None:
    if not _compare(event, before, now):
        raise RerailError(f"Not everything is as it was before {event}.")


def _compare(event: str, before: Snapshot, now: Snapshot) -> bool:
    """Show what differs; whether nothing does."""
    rows = []
    for name, content in now.items():
        is_same = content == before[name]
        style: Style = "green" if is_same else "red"
        rows.append((name, Span("identical" if is_same else "changed", style)))
    stdout.print([line(), line(f"Compared with before {event}"), *indented(table(rows))])
    return now == before
