"""A person's name goes out in no alert, and leaves the database with its table."""

from contextlib import suppress

import asyncpg
import pytest

from tests.alerts.conftest import all_told
from tests.engine.harness import ended
from tests.windows.support import tick

HOOKS = """
def rows(ctx):
    for batch in ctx.inputs["people"]:
        for row in batch.to_pylist():
            print("Looking at", row["name"])
            raise KeyError(row["name"])

def book(ctx):
    pass

def unbook(ctx):
    name = "Anna" + "bel"
    print(name)
    raise ValueError(f"{name} has no account")
"""
PEOPLE = "sources: {people: {file: p.csv%s}}\n"
AS_NUMBER = "select name::int as n from people"
PROCESS = "processes: {it: {tasks: {load: {stage: people}, %s}}}"

# Each makes a run of `it` fail over the name.
CASES = {
    "a bad value": PEOPLE % ", columns: {name: int}" + "tracks: {it: {roots: people}}",
    "a repeated key": PEOPLE % ", table_strategy: merge, key: name"
    + "tracks: {it: {roots: people}}",
    "a cast behind a virtual table": PEOPLE % ""
    + """
queries:
  v: {sql: select name from people, table_strategy: virtual}
  q: {sql: "select name::int from v"}
tracks: {it: {roots: people}}""",
    "a virtual input": """
sources: {raw: {file: p.csv, table_strategy: virtual, columns: {name: int}}}
queries: {people: {sql: select * from raw}}
tracks: {it: {roots: raw}}""",
    "a hook in a child": PEOPLE % ""
    + """
stores: {s: {}}
analyses: {a: {python: "hooks:rows", inputs: [people], outputs: [s]}}
processes:
  child: {tasks: {look: {stage: a}}}
  it:
    tasks:
      load: {stage: people}
      go: {process: child, after: [load], retries: 1, retry_delay: 0.01}
""",
    "an undo": PEOPLE % ""
    + "queries: {q: {sql: select 1 / 0}}\n"
    + PROCESS % "book: {python: 'hooks:book', undo: 'hooks:unbook'}, q: {stage: q, after: [book]}",
}


async def dump(shop):
    """Every row of Rerail's own schemas."""
    await shop.physical_tables()  # upkeep drops spent virtual tables
    tables = await shop.db.fetch(
        "select format('%I.%I', schemaname, tablename) from pg_tables where schemaname ~ '^rerail'"
    )
    rows = []
    for (table,) in tables:
        with suppress(asyncpg.UndefinedTableError):  # a worker's upkeep may still be at it
            rows += await shop.db.fetch(f"select '{table}: ' || it::text from {table} it")
    return [row for (row,) in rows]


async def is_forgotten_with_people(shop, chat):
    await all_told(shop)
    assert chat.received and "Annabel" not in str(chat.received)
    assert [it for it in await dump(shop) if it.startswith("rerail.steps") and "Annabel" in it]
    await ended(await shop.client.drop("people"))
    assert [it for it in await dump(shop) if "Annabel" in it] == []


@pytest.fixture
async def define(shop):
    shop.write("hooks.py", HOOKS)
    shop.write("p.csv", "name,age\nAnnabel,1\nAnnabel,2\n")
    return lambda definitions: shop.define('on_problem: ["${CHAT}"]\n' + definitions)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
async def test_in_a_run_that_fails(shop, define, chat, case):
    await define(CASES[case])
    failed = await shop.run("it", expect="failed")
    assert "Annabel" in failed.error
    await is_forgotten_with_people(shop, chat)
    assert "when shop.people was dropped" in (await shop.client.show(failed.id)).error


@pytest.mark.parametrize(
    "reader",
    [
        f"queries: {{it: {{sql: '{AS_NUMBER}'}}}}",
        f"queries: {{it: {{sql: select 1 as n, checks: [{{sql: '{AS_NUMBER} where 0 < age'}}]}}}}",
        "processes: {it: {tasks: {t: {python: 'hooks:book', when: "
        "'select max(name)::int > 0 from people'}}}}",
    ],
    ids=["query", "check", "when"],
)
async def test_in_a_reader_that_is_no_longer_defined(shop, define, chat, reader):
    await define(PEOPLE % "" + reader)
    await shop.run("people")
    await shop.run("it", expect="failed")
    await define(PEOPLE % "")
    await is_forgotten_with_people(shop, chat)


async def test_in_the_warning_of_a_window_that_stays_open(shop, define, chat):
    shop.write("p.csv", "name,at\nAnnabel,2020-03-01 09:00\n7,2020-03-02 09:00\n")
    await define(f"""{PEOPLE % ", table_strategy: append"}
queries:
  q: {{sql: "select at, name::int from people", inputs: {{people: {{load: window, column: at}}}}}}
tracks: {{t: {{roots: q, schedule: {{every: 1d}}}}}}""")
    await shop.run("people")
    await tick(shop, 1, expect="failed")
    assert "Annabel" in (await tick(shop, 2)).steps[0].warnings[0]
    await is_forgotten_with_people(shop, chat)


async def test_other_errors_stay_and_so_do_all_when_a_drop_is_refused(shop, define):
    await define(f"""{PEOPLE % ""}
queries: {{q: {{sql: "{AS_NUMBER}"}}, other: {{sql: select 1 / 0}}}}
tracks: {{t: {{roots: [q, other]}}}}""")
    await shop.run("people")
    run = await shop.run("t", expect="failed")

    async def errors():
        return {it.stage: it.error for it in (await shop.client.show(run.id)).steps}

    before = await errors()
    await shop.db.execute("create view public.mine as table shop.people")
    await ended(await shop.client.drop("people"), "failed")
    assert await errors() == before
    await shop.db.execute("drop view public.mine")
    await ended(await shop.client.drop("people"))
    assert [name for name, it in (await errors()).items() if it == before[name]] == ["shop.other"]
