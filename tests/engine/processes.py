"""Stages, hooks and processes that the tests of processes share."""

import json

STAGES = """
queries:
  a: {sql: select 1, table_strategy: append}
  b: {sql: select 1, table_strategy: append}
  c: {sql: select 1, table_strategy: append}
  bad: {sql: select 1 / n as n from divisor.it}
  slow: {sql: select 1 from pg_sleep(60)}
  v: {sql: select param('v')}
"""
JOBS = """
import json, os, time

def note(what, ctx):
    with open("calls", "a") as file:
        print(json.dumps([what, ctx.result, ctx.progress, ctx.idempotency_key]), file=file)

def book(ctx):
    note("book", ctx)
    ctx.checkpoint("half")
    assert not os.path.exists("book fails")
    return {"entry": 7}

def unbook(ctx):
    assert not os.path.exists("unbook fails"), "the books are closed"
    note("unbook", ctx)

async def ask(ctx):
    from rerail import Client
    async with Client() as client:
        while os.path.exists("ask later"):
            time.sleep(0.01)
        return (await (await client.run(ctx.params["name"])).wait()).status
"""
SLEEPING = """
select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()
"""


async def sizes(shop):
    return [len(await shop.rows(name) or ()) for name in "abc"]


def calls(shop):
    return [json.loads(line) for line in (shop.folder / "calls").read_text().splitlines()]


NESTED = """
    outer: {tasks: {a: {stage: a}, in: {process: middle, after: a}}}
    middle: {tasks: {b: {stage: b}, in: {process: inner, after: b}}}
    inner: {tasks: {c: {stage: c}}}
"""


BOOKING = """
    p:
      on_failure: %s
      tasks:
        a: {stage: a}
        book: {python: "jobs:book", undo: "jobs:unbook", after: a}
        plain: {python: "json:dumps", optional: true}
"""
