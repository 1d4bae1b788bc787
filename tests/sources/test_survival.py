"""No value of a server or a hook loses digits, its time or its zone."""

from decimal import Decimal
from pathlib import Path

import pytest

from rerail.postgres import literal
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.database.preview import preview_database
from tests.engine.conftest import shop
from tests.sources.test_postgres import crm
from tests.sources.test_python import define

__all__ = ["crm", "shop"]

# A declared type, a text that it holds, and one that it would silently change.
CASES = [
    ("numeric(8,2)", "1.500", "0.004"),
    ("numeric(4,-2)", "1200", "1234"),
    ("numeric(8,2)[]", "{1.5,NULL}", "{1.5,0.004}"),
    ("real", "0.1", "16777217"),
    ("float8", "1e-05", "9007199254740993"),
    ("money", "12.340", "12.345"),
    ("date", "2027-01-01 00:00:00", "2027-01-01 23:59:00"),
    ("date", "2027-01-01 BC", "2027-01-01 00:00:00+00"),
    ("timestamp", "2027-01-01 10:00 PM", "2027-01-01T10:00:00Z"),
    ("timestamp", "2027-01-01T10:00:00.123456000", "2027-01-01 10:00:00.1234567"),
    ("timestamp[]", '{"2027-01-01 10:00",NULL}', '{"2027-01-01 10:00 Asia/Tokyo"}'),
    ("timestamptz(0)", "2027-01-01 10:00:00", "2027-01-01 10:00:00.5+02"),
    ("time", "10:00:00.5", "10:00:00-05"),
    ("time", "24:00", "2027-01-01 10:00"),
    ("interval day", "2 days", "2 days 01:00:00"),
    ("varchar(3)", "abc", "abc "),
    ("char(3)", "a", "abcd"),
    ("name", "x" * 63, "x" * 64),
    ("price", "1.5", "1.555"),
]


async def test_a_declared_type_holds_a_value_or_names_it(crm):
    async with crm.ours.transaction() as session:
        await session.execute("create domain price as numeric(8, 2)")
    for type_, kept, lost in CASES:
        options = {"columns": {"v": type_}}
        assert await crm.extract(sql=f"select {literal(kept)} as v union select null", **options)
        message = await crm.failure(sql=f"select {literal(lost)} as v", **options)
        assert message.startswith("Column v: ")
        assert "would not survive" in message
        assert lost[:12].replace('"', '\\"') in message


async def test_a_preview_fails_on_the_rows_that_it_shows(crm):
    source = Source(postgres="${CRM_URL}", sql="select 0.004 as v", columns={"v": "decimal(8, 2)"})
    with pytest.raises(StepError, match=r'"0\.004" would not survive as numeric\(8,2\)'):
        await preview_database(source, Path(), 1)


@pytest.mark.parametrize(
    ("value", "type_"),
    [
        ("Decimal('0.004')", "numeric(8,2)"),
        ("datetime(2027, 1, 1, 23, 59)", "date"),
        ("datetime(2027, 1, 1, tzinfo=UTC)", "timestamp"),
    ],
)
async def test_a_hooks_value_fails_in_every_shape(shop, value, type_):
    jobs = f"""
        from datetime import *
        from decimal import Decimal
        def fetch(ctx):
            rows = [{{'v': {value}}}]
            if ctx.params['as'] == 'arrow':
                return __import__('pyarrow').Table.from_pylist(rows)
            return __import__('pandas').DataFrame(rows) if ctx.params['as'] == 'pandas' else rows
    """
    await define(shop, jobs, f"columns: {{v: '{type_}'}}")
    for shape in ("dicts", "arrow", "pandas"):
        failed = await shop.run("t", params={"as": shape}, expect="failed")
        assert f"would not survive as {type_}" in failed.steps[0].error


async def test_objects_in_pandas_are_not_cut_to_the_first_ones_type(shop):
    jobs = """
        from datetime import *
        import pandas
        def fetch(ctx):
            return pandas.DataFrame({'v': pandas.Series(eval(ctx.params['v']), dtype=object)})
    """
    await define(shop, jobs)
    for values in (
        "[date(2027, 1, 1), datetime(2027, 1, 1, 10)]",
        "[datetime(2027, 1, 1), datetime(2027, 1, 1, tzinfo=UTC)]",
        "[time(10, tzinfo=UTC)]",
    ):
        failed = await shop.run("t", params={"v": values}, expect="failed")
        assert "Column v: pandas would give" in failed.steps[0].error
    await shop.run("t", params={"v": "[datetime(2027, 1, 1, 10), None]"})


async def test_an_existing_column_takes_no_zone_away(shop):
    jobs = """
        from datetime import *
        def fetch(ctx): yield {'at': datetime(2027, 1, 1, tzinfo=UTC if ctx.params else None)}
    """
    await define(shop, jobs, "table_strategy: append")
    await shop.run("t")
    failed = await shop.run("t", params={"zoned": "1"}, expect="failed")
    assert "Column at holds timestamp without time zone" in failed.steps[0].error


async def test_a_stored_column_changes_its_type_if_its_values_survive(shop):
    jobs = """
        from decimal import Decimal
        def fetch(ctx):
            if ctx.params:
                yield {'n': 5, 'price': Decimal('1.50'), 'code': '007'}
    """
    await define(shop, jobs, "table_strategy: append")
    await shop.run("t", params={"rows": "1"})
    for columns, lost in [("price: 'numeric(8,0)'", "1.50"), ("code: integer", "007")]:
        await define(
            shop,
            f"{jobs}        yield {{'n': 6}}",
            f"table_strategy: append, columns: {{{columns}}}",
        )
        assert f"{lost} would not survive" in (await shop.run("t", expect="failed")).steps[0].error
    columns = "columns: {n: 'numeric(8,2)', price: real}"
    await define(shop, f"{jobs}        yield {{'n': 6}}", f"table_strategy: append, {columns}")
    await shop.run("t")
    assert await shop.rows("t") == [(Decimal("5.00"), 1.5, "007"), (Decimal("6.00"), None, None)]
