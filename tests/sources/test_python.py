"""Python sources, under the whole engine."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from textwrap import dedent

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.storage.scratch import Scratch
from rerail.workers.sources.extraction import Asked
from rerail.workers.sources.python import extract_python
from tests.engine.conftest import shop
from tests.engine.harness import counts
from tests.hooks.conftest import bench

__all__ = ["bench", "shop"]


async def define(shop, jobs, settings="", **options):
    shop.write("jobs.py", dedent(jobs))
    await shop.define(f"sources: {{t: {{python: 'jobs:fetch', {settings}}}}}", **options)


@pytest.mark.parametrize(
    "jobs",
    [
        "def fetch(ctx): return [{'n': 1}, {'n': 2}]",
        "async def fetch(ctx): return [{'n': 1}, {'n': 2}]",
        "import pyarrow as pa\ndef fetch(ctx): return pa.table({'n': [1, 2]})",
        "import pyarrow as pa\ndef fetch(ctx): yield pa.record_batch({'n': [1]}); yield {'n': 2}",
        """
        import asyncio
        async def fetch(ctx):
            row = {}
            async with asyncio.TaskGroup() as group:
                for n in (1, 2):
                    row['n'] = await group.create_task(asyncio.sleep(0.001, n))
                    yield row
        """,
    ],
    ids=["list", "coroutine", "table", "generator", "async generator"],
)
async def test_ways_of_giving_rows(shop, jobs):
    await define(shop, jobs)
    await shop.run("t")
    assert await shop.rows("t") == [(1,), (2,)]


COUNTER = """
    async def fetch(ctx):
        n = ctx.state.get('last', 0) + 1
        if 'quiet' not in ctx.params:
            yield {'n': n}
        ctx.state['last'] = n
        assert 'fail' not in ctx.params
"""


async def test_state_goes_with_the_rows(shop):
    await define(shop, COUNTER, "table_strategy: append")
    await shop.run("t")
    await shop.run("t")
    await shop.rollback("t")
    failed = await shop.run("t", params={"fail": "1"}, expect="failed")
    assert 'File "jobs.py", line 7' in failed.steps[0].error
    await shop.run("t")
    assert counts(await shop.run("t", params={"quiet": "1"})) == (0, 0, 0)
    await shop.run("t")
    assert await shop.rows("t") == [(1,), (2,), (4,)]
    await shop.rebuild("t")
    assert await shop.rows("t") == [(1,)]


async def test_no_rows_empties_an_overwritten_table(shop):
    await define(shop, COUNTER)
    await shop.run("t")
    await shop.run("t", params={"quiet": "1"})
    assert (await shop.rows("t"), await shop.columns("t")) == ([], {"n": "bigint"})


async def test_declared_and_excluded_columns(shop):
    jobs = """
        import pyarrow as pa
        def fetch(ctx):
            yield {'price': 1, 'raw': object()}
            yield pa.table({'price': ['2.5'], 'raw': [1]})
    """
    await define(shop, jobs, "columns: {price: 'numeric(4,2)', day: date}, exclude_columns: raw")
    await shop.run("t")
    assert await shop.columns("t") == {"price": "numeric(4,2)", "day": "date"}
    assert await shop.rows("t") == [(1, None), (Decimal("2.5"), None)]


async def test_an_excluded_column_of_a_data_frame_may_hold_anything(shop):
    jobs = "import pandas\ndef fetch(ctx): return pandas.DataFrame({'n': [1], 'raw': [object()]})"
    await define(shop, jobs, "exclude_columns: raw")
    await shop.run("t")
    assert await shop.rows("t") == [(1,)]


async def test_a_mistyped_exclusion_loads_nothing(shop):
    jobs = "def fetch(ctx): yield {'n': 1, 'Password': 'x'}"
    await define(shop, jobs, "exclude_columns: [pasword]")
    assert "Did you mean Password?" in (await shop.run("t", expect="failed")).steps[0].error
    assert await shop.rows("t") is None
    await define(shop, jobs, "exclude_columns: [Password, seldom_there]")
    await shop.run("t")
    assert await shop.rows("t") == [(1,)]


@pytest.mark.parametrize("strategy", ["append", "overwrite"])
async def test_known_types_are_kept_where_the_values_fit(shop, strategy):
    jobs = """
        from datetime import date
        def fetch(ctx):
            if ctx.params:
                yield {'a': 2, 'b': 2**70, 'c': '2027-01-02', 'd': 7}
            else:
                yield {'a': 1.5, 'b': 1, 'c': date(2027, 1, 1), 'd': 'x'}
    """
    await define(shop, jobs, f"table_strategy: {strategy}")
    await shop.run("t")
    await shop.run("t", params={"later": "1"})
    types = {"a": "double precision", "b": "numeric", "c": "date", "d": "text"}
    assert await shop.columns("t") == types


STRINGS = {
    "day": ["2027-01-05", None],
    "days_and_times": ["2027-01-05", "2027-01-06T10:00:00.5"],
    "zoned": ["2027-01-05T10:00:00Z", "2027-01-05 10:00+02:00"],
    "partly_zoned": ["2027-01-05T10:00:00Z", "2027-01-05T10:00:00"],
    "nanoseconds": ["2027-01-05T10:00:00Z", "2027-01-05T10:00:00.123456789Z"],
    "no_such_day": ["2027-01-05", "2027-02-30"],
    "not_iso": ["05/01/2027", "25/01/2027"],
    "blank": ["2027-01-05", ""],
    "with_a_number": ["2027-01-05", 20270105],
    "digits": ["20270105", "12"],
}


async def test_strings_are_typed_as_in_a_json_file(shop):
    rows = [dict(zip(STRINGS, row, strict=True)) for row in zip(*STRINGS.values(), strict=True)]
    shop.write("jobs.py", f"def fetch(ctx): return {rows!r}")
    shop.write("rows.json", json.dumps(rows))
    await shop.define("sources: {t: {python: 'jobs:fetch'}, f: {file: rows.json}}")
    await shop.run("t")
    await shop.run("f")
    types = await shop.columns("t")
    assert (types, await shop.rows("t")) == (await shop.columns("f"), await shop.rows("f"))
    assert {name: it for name, it in types.items() if it != "text"} == {
        "day": "date",
        "days_and_times": "timestamp without time zone",
        "zoned": "timestamp with time zone",
    }


@pytest.mark.parametrize("strategy", ["append", "overwrite"])
async def test_a_column_of_text_keeps_its_times_as_written(shop, strategy):
    jobs = """
        import pyarrow as pa
        def fetch(ctx):
            at = '2027-01-05T10:00:00+02:00'
            yield {'old': at, 'new': at} if ctx.params else pa.table({'old': [at]})
    """
    await define(shop, jobs, f"table_strategy: {strategy}")
    await shop.run("t")
    await shop.run("t", params={"dicts": "1"})
    assert await shop.columns("t") == {"old": "text", "new": "timestamp with time zone"}
    assert {old for old, _ in await shop.rows("t")} == {"2027-01-05T10:00:00+02:00"}


async def test_a_later_string_that_is_no_date_names_the_setting(shop):
    jobs = "def fetch(ctx): yield {'due': ctx.params['due']}"
    await define(shop, jobs, "table_strategy: append")
    await shop.run("t", params={"due": "2027-01-05"})
    failed = await shop.run("t", params={"due": "soon"}, expect="failed")
    assert "`columns: {due: text}`" in failed.steps[0].error
    await define(shop, jobs, "table_strategy: append, columns: {due: text}")
    await shop.run("t", params={"due": "soon"})
    assert await shop.rows("t") == [("2027-01-05",), ("soon",)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("ctx.state['at'] = {1}; yield {'n': 1}", "ctx.state is not JSON"),
        ("ctx.state[7] = 1; yield {'n': 1}", "the key 7 is not a string"),
        ("ctx.state = []; yield {'n': 1}", "ctx.state must stay a dict"),
        ("yield 5; yield 6", "A row must be a dict"),
        ("yield {'n': 'five'}", '"five"'),
        ("ctx.checkpoint(1); yield {'n': 1}", "Only tasks have checkpoints"),
        ("pass", "Rows cannot be given as NoneType"),
    ],
)
async def test_mistakes_are_named(shop, body, expected):
    await define(shop, f"async def fetch(ctx): {body}", "columns: {n: integer}")
    assert expected in (await shop.run("t", expect="failed")).steps[0].error
    assert await shop.rows("t") is None


async def test_a_time_with_no_zone_is_utc_in_a_column_that_has_zones(bench):
    jobs = "from datetime import datetime\ndef fetch(ctx): yield {'at': datetime(2027, 1, 2, 10)}"
    known = [Column(name="at", type="timestamp with time zone")]
    async with bench.database.transaction("begin; set local timezone = 'Asia/Tokyo'") as session:
        asked = Asked(Scratch(session, 1), known, {})
        await extract_python(bench.attempt(jobs), Source(python="jobs:fetch"), asked)
        ((at,),) = await session.select(f"select at from {asked.scratch.name}")
    assert at == datetime(2027, 1, 2, 10, tzinfo=UTC)


async def test_a_layout_takes_the_state_with_the_rows(shop):
    jobs = """
        def fetch(ctx):
            ctx.state["n"] = ctx.state.get("n", 0) + 1
            yield {"n": ctx.state["n"]}
    """
    for strategy, accept in [("append", ()), ("layout", "t"), ("append", ())]:
        await define(shop, jobs, f"table_strategy: {strategy}", accept=accept)
        await shop.run("t")
    assert await shop.rows("t") == [(1,)]
