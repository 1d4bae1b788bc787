"""Events that arrive in files, and a daily schedule whose ticks a test makes happen."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from rerail.coordinator.schedules.scheduler import fire_due
from rerail.ledger import schedules
from rerail.ledger.ticks import Due
from rerail.ledger.versions import Versions
from rerail.postgres import Database
from tests.engine.harness import ended

EVENTS = """
sources:
  events:
    file: in/*.csv
    table_strategy: merge
    key: id
    deleted_when: gone
    columns: {id: int, at: timestamp, n: int, gone: boolean}
"""
TRACK = "tracks: {t: {roots: [events], schedule: {every: 1d}}}\n"
TOTALS = "select at::date as at, sum(n)::int as n from events group by 1"
FAILS_ON_0 = "select at::date as at, sum(n * n / n)::int as n from events group by 1"


def query(sql=TOTALS, more="", name="daily", source="events"):
    inputs = f"{{{source}: {{load: window, column: at}}}}"
    return f'  {name}: {{sql: "{sql}", inputs: {inputs}, {more}}}\n'


def project(sql=TOTALS, more="", rest=TRACK):
    return f"{EVENTS}queries:\n{query(sql, more)}{rest}"


def day(number):
    return date(2020, 3, 1) + timedelta(days=number - 1)


def window(first, last=None):
    return {"start": str(day(first)), "end": str(day((last or first) + 1))}


def deliver(shop, *events):
    """Each is an id, a day and an amount; with None for that, the event is deleted."""
    shop.files = getattr(shop, "files", 0) + 1
    lines = [f"{id_},{day(at)} 09:00,{n or 0},{n is None}\n" for id_, at, n in events]
    return shop.write(f"in/{shop.files:04}.csv", "id,at,n,gone\n" + "".join(lines))


def one_a_day(shop, days):
    deliver(shop, *((it, it, it) for it in range(1, days + 1)))


async def totals(shop, table="daily"):
    return {(at - day(0)).days: n for at, n in await shop.rows(table) or ()}


async def tick(shop, *days, outcome="waiting", expect="succeeded", name="shop.t", hour=0):
    """The ticks that end these days' windows. Gives the execution of the last, if it has one."""
    async with Database(shop.servers.database_url) as database:
        async with database.transaction() as session:
            await session.execute("select from rerail.schedules for update")
            locked = await schedules.lock(session, name)
            zone = ZoneInfo(locked.definition.timezone)
            ends = [datetime.combine(day(it + 1), time(hour), zone) for it in days]
            await schedules.count(session, locked, Due(dict.fromkeys(ends, outcome), None))
            await session.execute("update rerail.schedules set counted_to = '3000-01-01'")
        await fire_due(database, Versions(database))
    await shop.until("select not exists (select from rerail.ticks where is_unnoted)")
    if outcome != "waiting":
        return None
    id_ = await shop.until("select execution_id from rerail.ticks where at = $1", ends[-1])
    await shop.db.execute("select pg_notify('rerail_asked', $1)", str(id_))
    return await ended(shop.client.handle(id_), expect)


async def windows_of(shop, name="daily"):
    """What `status` says is covered, and the gaps, each as its first and last day."""

    def number(text, offset):
        return text and (date.fromisoformat(text[:10]) - day(offset)).days

    status = await shop.status(name)
    return tuple(
        [(number(it.start, 0), number(it.end, 1)) for it in windows]
        for windows in (status.covered, status.gaps)
    )


def step_of(execution, name="daily"):
    return next(it for it in execution.steps if it.stage == f"shop.{name}")


def counts_of(execution, name="daily"):
    rows = step_of(execution, name).outputs[0].rows
    return rows.inserted, rows.deleted
