from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import asyncpg

from tests.engine.harness import ended

FAR = 'connection: "${FAR}"'
STAGES = """
sources:
  orders: {file: orders/*.csv, table_strategy: merge, key: id}
  events: {file: orders/*.csv, table_strategy: append}
queries:
  total: {sql: select sum(n)::int as n from orders}
"""


@dataclass(frozen=True)
class Server:
    """A database as its user sees it. No connection is left open to stand in Rerail's way."""

    url: str
    database: str | None = None

    def of(self, execution):
        """The database on this server that an execution wrote to."""
        outputs = (output for step in execution.steps for output in step.outputs)
        return Server(self.url, next(it.location.database for it in outputs if it.location))

    async def fetch(self, *statements):
        connection = await asyncpg.connect(self.url, database=self.database)
        try:
            for statement in statements:
                rows = await connection.fetch(statement)
        finally:
            await connection.close()
        return [tuple(row) for row in rows]

    async def rows(self, table):
        """Sorted, or None if there is no such table."""
        try:
            return await self.fetch(f"select * from {table} t order by t")
        except asyncpg.UndefinedTableError:
            return None

    async def schemas(self):
        return await self._names(
            "select nspname from pg_namespace"
            " where nspname !~ '^(pg_|rerail|public$|information_schema$|shop$)'"
        )

    async def databases(self):
        """Those that its role has created."""
        return await self._names(
            "select datname from pg_database"
            " where datdba = current_user::regrole and datname <> current_user"
        )

    async def stored(self):
        """Every row of every heap and undo table, as one text."""
        tables = await self._names(
            "select tablename from pg_tables where tablename ~ '^(heap|undo)_'"
        )
        return repr([await self.rows(f"rerail_data.{table}") for table in tables])

    async def _names(self, select):
        return sorted(name for (name,) in await self.fetch(select))


async def define(
    shop, extracted, processed="", *, stages=STAGES, track="", strategy="", more="", accept=()
):
    """The track `t`, from `orders` and `events`, under the strategy `s`."""
    track = track or "roots: [orders, events]"
    await shop.define(
        f"{stages}\n"
        f"data_strategies:\n"
        f"  s: {{extracted: {{schema: raw, {extracted}}}, processed: {{schema: out, {processed}}},"
        f" {strategy}}}\n"
        f"tracks:\n  t: {{data_strategy: s, {track}}}\n{more}",
        accept=accept,
    )


def deliver(shop, *ids):
    """A file for each order, whose `n` is ten times its id."""
    for id_ in ids:
        shop.write(f"orders/{id_}.csv", f"id,n\n{id_},{id_ * 10}\n")


async def load(shop, *ids, **options):
    deliver(shop, *ids)
    return await shop.run("t", **options)


async def follow(shop, error):
    """Do as the error says."""
    _, command, execution = error.splitlines()[0].rpartition("rerail reconcile ")
    assert command, error
    return await ended(await shop.client.reconcile(int(execution)))


def orders(*ids):
    return [(id_, id_ * 10) for id_ in ids]


def in_days(days):
    return datetime.now(UTC) + timedelta(days=days)


async def age(shop, execution, days):
    await shop.db.execute(
        "update rerail.executions set finished_at = finished_at - $2::interval where id = $1",
        execution.id,
        timedelta(days=days),
    )


async def clean_up(shop, days=0):
    """What a cleanup so many days from now says."""
    return notes(await ended(await shop.client.cleanup(as_of=in_days(days))))


def notes(execution):
    return [*execution.notes, *(note for step in execution.steps for note in step.notes)]
