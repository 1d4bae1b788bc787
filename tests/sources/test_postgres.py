"""Whole reads of another database: types, errors, secrets and cancellation."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import asyncpg
import pytest

from rerail.embedded.postgres import postgres_programs
from rerail.embedded.root import drop_root
from rerail.postgres import Database, column_list
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError, UnreachableError
from rerail.storage.scratch import PORTABLE_TEXT, Scratch
from rerail.workers.sources.database.extract import extract_database
from rerail.workers.sources.database.postgres.remote import connected
from rerail.workers.sources.database.preview import preview_database
from rerail.workers.sources.extraction import Asked
from tests.conftest import execute
from tests.engine.conftest import shop
from tests.engine.harness import counts
from tests.sources.conftest import Result

__all__ = ["shop"]

PORTABLE = "".join(f"set local {name} = '{value}';" for name, value in PORTABLE_TEXT.items())
READS = "from pg_stat_activity where application_name = 'rerail source' and usename = user"


class Crm:
    """Another database, and reads of it with no engine around them."""

    def __init__(self, url, db, ours):
        self.url, self.db, self.ours = url, db, ours

    @asynccontextmanager
    async def connection(self):
        connection = await asyncpg.connect(self.url, statement_cache_size=0)
        try:
            yield connection
        finally:
            await connection.close()

    async def extract(self, state=None, *, only_columns=False, **options):
        source = Source(**{"postgres": "${CRM_URL}", **options})
        async with self.ours.transaction() as session:
            scratch = Scratch(session, 1)
            await session.execute("set local timezone = 'Asia/Tokyo'; set local datestyle = dmy")
            extraction = await extract_database(
                source, Asked(scratch, (), state or {}, only_columns), Path()
            )
            assert (await session.select("show timezone"))[0][0] == "Asia/Tokyo"
            if extraction.columns is None:
                return Result(extraction, [])
            await session.execute(PORTABLE)
            texts = ", ".join(f"{column_list([c.name])}::text" for c in extraction.columns)
            rows = await session.select(f"select {texts} from {scratch.name} order by ctid")
        assert extraction.rows == len(rows)
        return Result(extraction, [tuple(row) for row in rows])

    async def failure(self, kind=StepError, **options):
        with pytest.raises(kind) as raised:
            await self.extract(**options)
        return str(raised.value)

    async def until(self, sql):
        async with asyncio.timeout(30):
            while not (value := await self.db.fetchval(sql)):
                await asyncio.sleep(0.01)
        return value


@pytest.fixture
async def crm(fresh_servers, servers, monkeypatch):
    with fresh_servers() as other:
        monkeypatch.setenv("CRM_URL", other.database_url)
        db = await asyncpg.connect(other.database_url, statement_cache_size=0)
        await db.execute("""
            alter role current_user set timezone = 'America/St_Johns';
            alter role current_user set datestyle = 'SQL, DMY';
            alter role current_user set intervalstyle = sql_standard;
            alter role current_user set extra_float_digits = -5
        """)
        async with Database(servers.database_url) as ours:
            yield Crm(other.database_url, db, ours)
        db.terminate()


KEPT = {
    "smallint": "-32768",
    "numeric(30,10)": "12345678901234567890.0123456789",
    "numeric": "NaN",
    "double precision": "0.30000000000000004",
    "character varying(5)": "a\tb\\N",
    "character(3)": "abc",
    "bpchar": "long enough",
    "bit(3)": "101",
    "text": "",
    "bytea": "\\x00ff",
    "date": "2027-02-03",
    "timestamp(3) without time zone": "2027-02-03 10:00:00.123",
    "timestamp with time zone": "2027-02-03 10:00:00.123456+00",
    "interval day to second(2)": "-1 days +02:00:00.25",
    "json": '{"b":1,  "a":2}',
    "jsonb": '{"a": 1.10}',
    "uuid": "00000000-0000-0000-0000-000000000001",
    "money": "$1,234.50",
    "point": "(0.1,2)",
    "int4range": "[1,5)",
    "character varying(4)[]": "[0:1]={NULL,ab}",
}


@pytest.mark.parametrize("declared", [{}, {"n": "bigint"}], ids=["binary", "text"])
@pytest.mark.parametrize("what", [{"table": "t"}, {"sql": "select * from t; -- all\n"}])
async def test_types_and_values_are_kept(crm, what, declared):
    values = ", ".join(
        f"$v${text}$v$::{kind} as c{n}" for n, (kind, text) in enumerate(KEPT.items())
    )
    await crm.db.execute(f"create table t as select {values}, 1 as n; insert into t default values")
    result = await crm.extract(**what, columns=declared)
    assert list(result.types.values()) == [*KEPT, declared.get("n", "integer")]
    assert result.rows == [(*KEPT.values(), "1"), (None,) * (len(KEPT) + 1)]


def add_base_type(admin_servers, url):
    """As an extension would, which takes a superuser."""
    admin_url = urlsplit(admin_servers.database_url)._replace(path=urlsplit(url).path)
    execute(
        f"postgresql://{admin_url.netloc}{admin_url.path}?{admin_url.query}",
        "create function code_in(cstring) returns code strict language internal as 'textin'",
        "create function code_out(code) returns cstring strict language internal as 'textout'",
        "create type code (input = code_in, output = code_out, like = text)",
    )


async def test_types_of_that_server_alone(crm, servers, admin_servers):
    add_base_type(admin_servers, crm.url)
    await crm.db.execute("""
        create domain price as numeric(6, 2); create domain net as price;
        create type mood as enum ('calm'); create domain own_mood as mood;
        create type pair as (at timestamptz, n int);
        create table t (a net, b net[], c own_mood, d mood[], e pair, f code, g regclass);
        insert into t values (1, '{2}', 'calm', '{calm}', ('2027-01-02 00:00+00', 1), 'Ab', 't')
    """)
    result = await crm.extract(table="t")
    types = ["numeric(6,2)", "numeric(6,2)[]", "text", "text[]", "text", "text", "text"]
    assert list(result.types.values()) == types
    row = ("1.00", "{2.00}", "calm", "{calm}", '("2027-01-02 00:00:00+00",1)', "Ab", "t")
    assert result.rows == [row]
    add_base_type(admin_servers, servers.database_url)
    result = await crm.extract(table="t")
    assert (result.types["f"], result.rows) == ("code", [row])


async def test_declared_types(crm):
    sql = "select 1065353216 as a, timestamp '2027-02-03 10:00' as b, 'four' as c"
    result = await crm.extract(sql=sql, columns={"a": "float8", "b": "timestamptz"})
    assert result.rows == [("1065353216", "2027-02-03 10:00:00+00", "four")]
    assert "Column c" in await crm.failure(sql=sql, columns={"c": "varchar(3)"})
    assert '"four"' in await crm.failure(sql=sql, columns={"c": "integer"})


HIDING = """
    create table t as select n as id, n as at from generate_series(1, 3) n;
    create view v as table t;
    alter table t enable row level security, force row level security;
    create policy some_rows on t using (id = 1)
"""


@pytest.mark.parametrize(
    "what",
    [
        {"table": "t"},
        {"table": "v"},
        {"sql": "select id, at from t"},
        {"table": "t", "cursor": "at", "key": ["id"], "delete_missing": True},
    ],
)
async def test_row_level_security_fails_unless_it_is_allowed(crm, what):
    await crm.db.execute(HIDING)
    assert "`allow_row_security: true`" in await crm.failure(**what)
    with pytest.raises(StepError, match="allow_row_security"):
        await preview_database(Source(postgres="${CRM_URL}", **what), Path(), 1)
    assert (await crm.extract(**what, allow_row_security=True)).rows == [("1", "1")]


@pytest.fixture(scope="module")
def abroad():
    """A server that has locales in which money has no decimals, or a decimal comma."""
    with TemporaryDirectory() as name:
        home, pg_ctl = Path(name), postgres_programs() / "pg_ctl"
        home.chmod(0o777)  # under root, the server runs as another user
        control = [*drop_root(pg_ctl, home / "data"), pg_ctl, "-D", "data", "-s"]
        run = partial(subprocess.run, check=True, cwd=home, env=os.environ | {"LC_ALL": "C"})
        for locale in ("ja_JP", "de_DE"):
            run(["localedef", "-i", locale, "-f", "UTF-8", f"./{locale}.UTF-8"])
        run([*control, "initdb", "-o", "--no-sync --auth=trust -U postgres -E UTF8"])
        run(["env", f"LOCPATH={home}", *control, "start", "-l", "log", "-o", f"-h '' -k {home}"])
        try:
            yield f"postgresql://postgres@/postgres?host={home}"
        finally:
            run([*control, "stop", "-m", "immediate"])


@pytest.mark.parametrize(
    ("locale", "amount", "undeclared"),
    [("ja_JP", "1234", ("numeric", "1234")), ("de_DE", "1234.50", ("money", "$1,234.50"))],
)
async def test_money_keeps_its_amount(crm, abroad, monkeypatch, locale, amount, undeclared):
    execute(abroad, f"alter role current_user set lc_monetary = '{locale}.UTF-8'")
    execute(
        abroad,
        "drop table if exists t cascade",
        f"create table t as select {amount}::money as m, array[{amount}::money] as many",
        "create view v as select m::numeric from t",
    )
    monkeypatch.setenv("CRM_URL", abroad)
    result = await crm.extract(table="t")
    assert (result.types["m"], result.rows[0][0]) == undeclared
    assert result.types["many"] == f"{undeclared[0]}[]"
    declared = await crm.extract(table="t", columns={"m": "numeric", "many": "numeric[]"})
    assert declared.rows == [(amount, f"{{{amount}}}")]
    for what in ({"table": "v"}, {"sql": "select m::numeric from t"}):
        assert (await crm.extract(**what)).values == [amount]


async def test_excluded_columns_need_no_right(crm):
    await crm.db.execute("""
        create table "The People" ("Full Name" text, password_hash text);
        insert into "The People" values ('Ann', 'x');
        revoke all on "The People" from current_user;
        grant select ("Full Name") on "The People" to current_user
    """)
    result = await crm.extract(table='public."The People"', exclude_columns=["password_hash"])
    assert (result.types, result.values) == ({"Full Name": "text"}, ["Ann"])
    assert "permission denied" in await crm.failure(table='"The People"')


async def test_a_layout_fetches_no_rows(crm):
    result = await crm.extract(sql="select 1 as n from pg_sleep(600)", only_columns=True)
    assert (result.types, result.rows) == ({"n": "integer"}, [])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"table": "nothing"}, 'relation "nothing" does not exist'),
        ({"sql": "select nme from t"}, 'Hint: Perhaps you meant to reference the column "t.name"'),
        ({"sql": "select name, name from t"}, "2 columns named name"),
        ({"sql": "select nextval('t_id_seq')"}, "read-only transaction"),
        ({"sql": "select 1 / (90000 - n) from generate_series(1, 90000) n"}, "division by zero"),
        ({"table": "t", "exclude_columns": ["nme"]}, "Did you mean name?"),
        ({"sql": "table t", "exclude_columns": ["nme"]}, "Did you mean name?"),
        ({"table": "t", "columns": {"nme": "text"}}, "Did you mean name?"),
        ({"table": "t", "cursor": "nme"}, "Did you mean name?"),
        ({"table": "t", "cursor": "name", "lookback": 5}, "name is text"),
    ],
)
async def test_mistakes_are_named(crm, options, expected):
    await crm.db.execute("create table t (id serial, name text)")
    assert expected in await crm.failure(**options)


async def test_errors_quote_no_part_of_the_url(crm, monkeypatch, tmp_path):
    server = crm.url.partition("?")[2]
    for url, kind in [
        (f"postgresql://hush:hush@/hush?host={tmp_path}/hush", UnreachableError),
        (crm.url.replace("://", "://hush"), StepError),
        (f"{crm.url.partition('?')[0]}hush?{server}", StepError),
        ("hush", StepError),
        (f"{crm.url.partition('?')[0]}?{server}&unknown=hush".replace("?&", "?"), StepError),
        (
            f"{crm.url.partition('?')[0]}?target_session_attrs=standby&{server}".rstrip("&"),
            UnreachableError,
        ),
    ]:
        monkeypatch.setenv("CRM_URL", url)
        message = await crm.failure(kind, table="t")
        assert "${CRM_URL}" in message
        assert "hush" not in message


ENDLESS = "select repeat('x', 1000), generate_series(1, 1000000000) n"


@pytest.mark.parametrize("sql", ["select 1 from pg_sleep(600)", ENDLESS], ids=["silent", "busy"])
@pytest.mark.parametrize("how", ["cancelled", "lost"])
async def test_an_interrupted_read_ends_on_both_sides(crm, sql, how):
    reading = asyncio.create_task(crm.extract(sql=sql))
    pid = await crm.until(f"select pid {READS} and query ilike 'copy%'")
    if how == "cancelled":
        reading.cancel()
    else:
        await crm.db.execute(f"select pg_terminate_backend({pid})")
    with pytest.raises(asyncio.CancelledError if how == "cancelled" else UnreachableError):
        await reading
    assert await crm.until(f"select count(*) = 0 {READS}")
    assert (await crm.extract(sql="select 1 as n")).values == ["1"]


async def test_a_slow_taker_holds_the_server_back(crm):
    sizes = []

    async def take(chunk):
        sizes.append(len(chunk))
        await crm.until(f"select 1 {READS} and wait_event = 'ClientWrite'")
        if len(sizes) == 5:
            raise StepError("Enough.")

    with pytest.raises(StepError, match="Enough"):
        async with connected("${CRM_URL}") as remote:
            await remote.copy(ENDLESS, "binary", take)
    assert max(sizes) < 1 << 20


async def test_a_table_being_refilled_is_not_read_as_empty(crm):
    await crm.db.execute("create table t as select 1 as n")
    async with crm.connection() as writer:
        await writer.execute("begin; truncate t; insert into t values (2)")
        reading = asyncio.create_task(crm.extract(table="t"))
        await crm.until(f"select 1 {READS} and wait_event_type = 'Lock'")
        await writer.execute("commit")
    assert (await reading).values == ["2"]


async def test_preview(crm):
    await crm.db.execute("create materialized view t as select generate_series(1, 3) n, 'x' s")
    source = Source(postgres="${CRM_URL}", table="t", exclude_columns=["s"])
    first, whole = (
        await preview_database(source, Path(), 2),
        await preview_database(source, Path(), 3),
    )
    assert [(column.name, column.type) for column in first.columns] == [("n", "integer")]
    assert (first.rows, first.total, whole.total) == ((("1",), ("2",)), None, 3)


async def test_overwrite_and_rollback(shop, crm):
    await shop.define("sources: {people: {postgres: '${CRM_URL}', table: people}}")
    await crm.db.execute("create table people as select 1 as id, 'Ann'::varchar(9) as name")
    await shop.run("people")
    await crm.db.execute("insert into people values (2, 'Bo')")
    assert counts(await shop.run("people")) == (2, 0, 1)
    assert await shop.columns("people") == {"id": "integer", "name": "character varying(9)"}
    await shop.rollback("people")
    assert await shop.rows("people") == [(1, "Ann")]
