"""A tour: a good run, a bad one, and its rollback."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from rerail.cli.progress import follow
from rerail.cli.scaffold import existing, next_steps, template, write_missing
from rerail.cli.terminal import stdout
from rerail.cli.text import Span, Style, indented, line, table
from rerail.schemas.errors import RerailError, UsageError

if TYPE_CHECKING:
    from rerail.client import Client, Handle

_MARKER = ".rerail-demo"
_HOME = ".rerail"
_PROJECTS = ("shop", "finance")
_TRACK = "finance.daily"
_TABLES = ("shop.orders", "shop.products", "shop.sales", "finance.targets", "finance.revenue")
_EXPORT = "finance/out/revenue.csv"
_BAD_BATCH = "bad_batch.csv"
_BAD_BATCH_DELIVERED = f"shop/data/orders/{_BAD_BATCH}"
_SETTINGS = ("RERAIL_DATABASE_URL", "RERAIL_REDIS_URL", "RERAIL_HOME")
_NEXT = {
    "status": "every table, and how far back it can go",
    "history": "what just ran",
    "plan daily": "why each stage is in the track",
    "sql 'table shop.sales'": "read the data",
    "rollback daily": "go one run further back",
}

# Each table's rows, and the export's lines.
Snapshot = dict[str, list[str]]


async def demo(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write the example.")] = Path(
        "rerail-demo"
    ),
) -> None:
    """Write an example, run it, load a bad batch and roll it back.

    It always uses servers of its own, in DIR/.rerail.
    """
    from rerail.client import Client

    files = template("demo")
    is_repeat = _claim(folder, files)
    stdout.say(f"Two projects, shop and finance, are in {folder}.")
    projects = [folder / name for name in _PROJECTS]
    async with Client(home=(folder / _HOME).absolute(), projects=projects) as client:
        _chapter("1. Run a track that crosses both projects")
        # A full rebuild starts from the files alone, whatever has happened here since last time.
        start = client.rebuild(_TRACK, full=True) if is_repeat else client.run(_TRACK)
        await _finish(await start)
        await _show_revenue(client)
        before = await _snapshot(client, folder)

        _chapter("2. Load a bad batch: prices in cents, two orders sent again, and a new column")
        with _delivered(folder, files[_BAD_BATCH]):
            await _finish(await client.run(_TRACK, reason="a batch with prices in cents"))
        await _show_revenue(client)
        _compare(before, await _snapshot(client, folder))

        _chapter(f"3. Undo it: rerail rollback {_TRACK}")
        await _finish(await client.rollback(_TRACK, reason="the prices were wrong"))
        await _show_revenue(client)
        if not _compare(before, await _snapshot(client, folder)):
            raise RerailError("The rollback did not restore everything.")

    stdout.say("\nEvery row, every column and the exported file are exactly as before.\n", "green")
    settings = [name for name in _SETTINGS if os.environ.get(name)]
    stdout.print(next_steps(folder, _NEXT, first=f"unset {' '.join(settings)}" if settings else ""))


def _claim(folder: Path, files: dict[str, bytes]) -> bool:
    """Write what is missing, unless others' files are in the way; whether the demo was here."""
    is_repeat = bool(existing(folder, [_MARKER]))
    taken = existing(folder, [*_PROJECTS, _HOME, _BAD_BATCH, "rerail.yaml"])
    if is_repeat:
        taken = [] if _withdraw(folder, files[_BAD_BATCH]) else [_BAD_BATCH_DELIVERED]
    if taken:
        raise UsageError(
            f"{folder / taken[0]} is not the demo's own, so nothing was written. "
            "Name a new folder: rerail demo DIR"
        )
    write_missing(folder, {_MARKER: b"Written by `rerail demo`.\n"} | files)
    return is_repeat


@contextmanager
def _delivered(folder: Path, batch: bytes) -> Iterator[None]:
    write_missing(folder, {_BAD_BATCH_DELIVERED: batch})
    try:
        yield
    finally:
        _withdraw(folder, batch)  # or the next run would load it again


def _withdraw(folder: Path, batch: bytes) -> bool:
    """Remove the bad batch, unless someone has changed it; whether it is gone."""
    path = folder / _BAD_BATCH_DELIVERED
    if path.is_file() and path.read_bytes() == batch:
        path.unlink()
    return not os.path.lexists(path)


def _chapter(title: str) -> None:
    stdout.say(f"\n{title}\n{'-' * len(title)}", "bold")


async def _finish(handle: "Handle") -> None:
    if (await follow(handle)).exit_status:
        raise RerailError("The demo stops here. For a fresh one, name a new folder.")


async def _show_revenue(client: "Client") -> None:
    from rerail.cli.views.rows import as_table

    revenue = await client.sql("select * from finance.revenue order by city")
    stdout.print([line(), line("finance.revenue"), *indented(as_table(revenue))])


async def _snapshot(client: "Client", folder: Path) -> Snapshot:
    snapshot = {}
    for name in _TABLES:
        # As JSON text, a row shows its column names and every digit of its values.
        result = await client.sql(f"select to_json(t)::text from {name} as t order by 1")
        snapshot[name] = [text for (text,) in result.rows]
    snapshot[_EXPORT] = (folder / _EXPORT).read_bytes().decode().splitlines(keepends=True)
    return snapshot


def _compare(before: Snapshot, now: Snapshot) -> bool:
    """Show what differs; whether nothing does."""
    rows = []
    for name, content in now.items():
        is_same = content == before[name]
        style: Style = "green" if is_same else "red"
        rows.append((name, Span("identical" if is_same else "changed", style)))
    stdout.print([line(), line("Compared with before the bad batch"), *indented(table(rows))])
    return now == before
