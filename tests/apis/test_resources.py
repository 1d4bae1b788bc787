"""What a function may return, and what is refused."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from tests.apis.conftest import FEEDS

RESOURCES = """
import asyncio, enum
from decimal import Decimal
import pandas, polars, pyarrow, pydantic
from dlt.sources import incremental
from dlt.sources.sql_database import sql_table

ROWS = [{"id": 1, "version": 1}, {"id": 2, "version": 2}]

def of(items=(ROWS,), name="rows", **hints):
    return dlt.resource(iter(items), name=name, **hints)

def by(path="version", name="rows", key="id", **options):
    return of(name=name, primary_key=key).apply_hints(incremental=incremental(path, **options))

@dlt.resource
def single(version=incremental("version")):
    yield from ROWS

@dlt.resource
def stepping_back(version=incremental("version", 1)):
    version.start_value -= 1
    yield ROWS

@dlt.source
def source(ctx):
    return of([{**row, "version": row["version"] * int(ctx.params.get("n", 1))} for row in ROWS])

def framed(frame):
    return of([frame]).apply_hints(incremental=incremental("version"))

class Row(pydantic.BaseModel):
    id: int
    version: int

@dlt.resource
async def awaited(version=incremental("version")):
    for row in ROWS:
        await asyncio.sleep(0)
        yield row

@dlt.transformer(data_from=single)
def child(row):
    yield row

@dlt.transformer(data_from=single, parallelized=True)
def threaded(row):
    return row

@dlt.transformer(data_from=single)
def child_with_cursor(row, version=incremental("version")):
    yield row
"""

ACCEPTED = {
    "single": "single",
    "pages": "lambda: by()",
    "arrow": "lambda: framed(pyarrow.Table.from_pylist(ROWS))",
    "in_pandas": "lambda: framed(pandas.DataFrame(ROWS))",
    "in_polars": "lambda: framed(polars.DataFrame(ROWS))",
    "models": "lambda: of([Row(**row) for row in ROWS]).apply_hints(incremental=incremental('id'))",
    "validated": "lambda: by().apply_hints(columns=Row)",
    "awaited": "awaited",
    "made_later": "lambda: asyncio.sleep(0, by())",
    "child": "child",
    "threaded": "threaded",
    "uncalled": "lambda: single",
    "opened": "lambda: by('id', range_start='open')",
    "routed": "lambda: by().apply_hints(table_name=lambda it: f't{it[\"id\"] // 9}')",
    "database": "lambda: sql_table('sqlite:///it.db', 'it', incremental=incremental('version'))",
    "deferred": "lambda: sql_table('sqlite:///it.db', 'it', incremental=incremental('version'),"
    " backend='pyarrow', defer_table_reflect=True)",
}

MERGE = "table_strategy: merge, key: id"
APPEND = "table_strategy: append"
WHOLE = "table_strategy: overwrite"
REFUSED = [
    ("by()", WHOLE, "is incremental by version, so a run would delete"),
    ("child", WHOLE, "The resource single is incremental"),
    ("by()", f"{MERGE}, delete_missing: true", "or remove `delete_missing`"),
    ("of(write_disposition='merge', primary_key='id')", APPEND, "merge` and `key: [id]`"),
    ("of(write_disposition='replace')", MERGE, "`table_strategy: overwrite`"),
    ("of(write_disposition='skip')", MERGE, "write_disposition skip"),
    ("of(write_disposition={'disposition': 'merge', 'strategy': 'scd2'})", MERGE, "scd2` and"),
    ("of(primary_key=['id', 'version'])", MERGE, "`key: [id, version]`"),
    ("of(columns={'version': {'primary_key': True}})", MERGE, "`key: [version]`"),
    ("of(table_name=str, primary_key=str)", MERGE, "a function for its primary_key"),
    ("of(merge_key='version')", MERGE, "the merge_key version"),
    ("of(columns={'gone': {'hard_delete': True}})", MERGE, "`deleted_when: gone`"),
    ("of(columns={'version': {'dedup_sort': 'desc'}})", MERGE, "`latest_by: version`"),
    ("of([dlt.mark.with_hints(ROWS, dlt.mark.make_hints(primary_key='version'))])", MERGE, "key"),
    ("of(table_name=lambda it: f't{it[\"id\"]}')", WHOLE, "sends rows to both t1 and t2"),
    ("of([ROWS, dlt.mark.with_table_name(ROWS, 'b')])", WHOLE, "to both rows and b"),
    ("[of(name='a'), of(name='b')]", WHOLE, "2 selected resources of: a, b"),
    ("rest_api_source(config('users'))", WHOLE, '`source.resources["issues"]`'),
    ("ROWS", WHOLE, "must return a dlt resource, and gave list"),
    ("of().add_limit(1)", MERGE, "Remove `add_limit`"),
    ("single().add_limit(1) | child", MERGE, "Remove `add_limit`"),
    ("by(lag=1)", APPEND, "has a lag, so rows would be appended twice"),
    ("by(primary_key=())", APPEND, "an empty primary_key"),
    ("by(on_cursor_value_missing='include')", APPEND, "appended twice"),
    ("by(initial_value=0, end_value=9)", APPEND, "has an end_value"),
    ("by(range_start='open')", MERGE, 'Remove range_start="open"'),
    ("child_with_cursor", MERGE, "is a transformer with a cursor"),
    ("stepping_back", APPEND, "has moved its cursor's start_value"),
    ("of(schema_contract={'columns': 'discard_value'})", WHOLE, "has a schema_contract"),
    ("dlt.source(lambda: of(), name='s', schema_contract='freeze')()", WHOLE, "schema_contract"),
    ("of([dlt.mark.with_file_import('a.jsonl', 'jsonl')])", WHOLE, "hands dlt a file"),
    ("of([{'n': 'x'}], columns={'n': {'data_type': 'bigint'}})", WHOLE, "'x' is no bigint"),
]


async def define(shop, sources):
    """Each is a function and its settings, by name. The track `all` runs them one by one."""
    functions = "".join(f"{name}_ = {code}\n" for name, (code, _) in sources.items())
    shop.write("feeds.py", FEEDS + RESOURCES + functions)
    lines = [
        f"  {name}: {{dlt: 'feeds:{name}_', pool: one, {settings}}}\n"
        for name, (_, settings) in sources.items()
    ]
    track = f"tracks: {{all: {{roots: [{', '.join(sources)}], on_failure: continue}}}}"
    await shop.define(f"pools: {{one: 1}}\nsources:\n{''.join(lines)}{track}")


def errors(execution):
    return {step.stage.removeprefix("shop."): step.error for step in execution.steps if step.stage}


async def test_every_kind_of_resource_gives_each_row_once(shop, api):
    sources = {name: (code, APPEND) for name, code in ACCEPTED.items()}
    sources["source"] = ("source", WHOLE)
    sources["lagging"] = ("lambda: by(lag=1)", MERGE)
    sources["versions"] = ("lambda: by()", "table_strategy: scd2, key: id")
    await define(shop, sources)
    with closing(sqlite3.connect(shop.folder / "it.db")) as database:
        database.executescript(
            "create table it (id integer primary key, version integer);"
            "insert into it values (1, 1), (2, 2)"
        )
    for _ in range(2):
        assert errors(await shop.run("all", expect=None)) == dict.fromkeys(sources)
        found = {name: [row[:2] for row in await shop.rows(name)] for name in sources}
        assert found == {name: [(1, 1), (2, 2)] for name in sources}


async def test_a_rest_resource_that_depends_on_another(shop, api):
    comments = "{'name': 'comments', 'endpoint': 'issues/{resources.issues.id}/comments'}"
    code = f"rest_api_source(config({comments}, incremental=SINCE)).resources['comments']"
    await define(shop, {"comments": (f"lambda: {code}", APPEND)})
    for id_ in (1, 2):
        api.put(id_, id_)
        await shop.run("all")
    assert await shop.rows("comments") == [(10,), (20,)]


async def test_a_model_keeps_its_types(shop, api):
    model = (
        "pydantic.create_model('M', at=pydantic.AwareDatetime, price=Decimal,"
        " url=pydantic.HttpUrl, state=enum.Enum('State', {'OPEN': 'open'}), part=Row)"
    )
    values = "at='2027-01-02T03:04:05Z', price='1.10', url='http://a/', state='open', part=ROWS[0]"
    await define(shop, {"typed": (f"lambda: of([{model}({values})])", WHOLE)})
    await shop.run("all")
    at, part = datetime(2027, 1, 2, 3, 4, 5, tzinfo=UTC), '{"id": 1, "version": 1}'
    assert await shop.rows("typed") == [(at, Decimal("1.10"), "http://a/", "open", part)]


@pytest.mark.slow
async def test_what_would_lose_or_double_rows_is_refused_in_one_line(shop, api):
    await define(shop, {f"s{n}": (f"lambda: {it[0]}", it[1]) for n, it in enumerate(REFUSED)})
    found = errors(await shop.run("all", expect="failed"))
    for n, (code, _, words) in enumerate(REFUSED):
        error = found[f"s{n}"] or ""
        assert words in error and "\n" not in error, code
        assert await shop.rows(f"s{n}") is None


@pytest.mark.slow
async def test_an_edit_that_would_lose_the_state_is_refused_until_a_rebuild(shop, api):
    edits = {
        "renamed": ("by()", "by(name='other')", MERGE, '`.with_name("rows")`'),
        "moved": ("by()", "by('id')", MERGE, "max(version), and rows has the cursor max(id)"),
        "turned": ("by()", "by(last_value_func=min)", APPEND, "min(version)"),
        "rekeyed": ("by()", "by(key='version')", APPEND, "rows told by version"),
        "removed": ("by()", "of()", APPEND, "has no cursor"),
        "added": ("of()", "by()", APPEND, "The last run had no cursor"),
        "added_to_merge": ("of()", "by()", MERGE, None),
        "wrapped": ("by()", "dlt.source(lambda: by(), name='other')()", APPEND, None),
    }
    for version in (0, 1):
        await define(shop, {name: (f"lambda: {it[version]}", it[2]) for name, it in edits.items()})
        found = errors(await shop.run("all", expect="failed" if version else "succeeded"))
    for name, (*_, words) in edits.items():
        if words:
            assert words in found[name] and f"`rerail rebuild shop.{name}`" in found[name]
        else:
            assert found[name] is None
        assert await shop.rows(name) == [(1, 1), (2, 2)]
    await shop.rebuild("renamed")
    await shop.run("renamed")


async def test_a_resource_that_an_earlier_run_used_up_does_not_empty_the_table(shop, api):
    await define(
        shop, {"spent": ("lambda it=dlt.resource((r for r in ROWS), name='a'): it", WHOLE)}
    )
    await shop.run("all")
    assert "Make it inside the function" in errors(await shop.run("all", expect="failed"))["spent"]
    assert await shop.rows("spent") == [(1, 1), (2, 2)]
