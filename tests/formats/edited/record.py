"""An installation of format 1 that has lived through edits, with a destination on another server.

To record it again, copy this folder into a checkout of release 0.1.0 and run
`python -m tests.formats.edited.record` there.
"""

import asyncio
import os
import re
import shutil
import subprocess
import tempfile
from datetime import timedelta
from pathlib import Path

from rerail.embedded import running_servers
from rerail.embedded.postgres import postgres_programs
from tests.engine.harness import ended, open_shop

HERE = Path(__file__).parent
DEFINITION = """
sources:
  orders: {file: in/*.csv, table_strategy: merge, key: id}
  events: {file: in/*.csv, table_strategy: append}
  stock: {file: stock.csv, %(stock)s}
  rates: {file: in/*.csv, table_strategy: append}
queries:
  copy: {sql: table events, table_strategy: append, inputs: {events: {load: new}}}
  audit: {sql: table orders, table_strategy: append, inputs: {orders: {load: new}}}
  batches: {sql: select count(*) from events, table_strategy: append, inputs: {events: {load: new}}}
  last: {sql: table events, table_strategy: merge, key: id, inputs: {events: {load: new}}}
  levels: {sql: table stock, table_strategy: append, inputs: {stock: {load: new}}}
  total: {sql: select sum(n) from orders}
  rated: {sql: "select sum(n) from rates", table_strategy: append}
  gate: {sql: "select 1 / param('open')::int from audit limit 1"}
stores:
  alerts: {table_strategy: append}
  flags:
  marks: {table_strategy: append}
  stamps: {table_strategy: append}
analyses:
  stamp: {python: "jobs:stamp", inputs: {events: {load: new}}, outputs: [stamps]}
  high: {outputs: {alerts: select 1 as n, flags: select 1 as n, marks: select 1 as n}}
%(gone)s
data_strategies:
  away:
    extracted: {connection: "${FAR}", schema: raw, delete_after_days: 36500}
    processed: {schema: out}
tracks:
  daily: {roots: [orders, events, stock, rates, alerts, marks], exclude: [rated]}
  mirror: {roots: [events, rated], exclude: [batches, last, stamp], data_strategy: away}
"""
GONE = """  low: {outputs: {alerts: select 2 as n, flags: select 2 as n}}
  swept: {inputs: {events: {load: new}}, outputs: {marks: select n from events}}"""


JOBS = """def stamp(ctx):
    rows = (row for batch in ctx.inputs["events"] for row in batch.to_pylist())
    return {"stamps": [{"id": row["id"], "open": int(ctx.params["open"])} for row in rows]}
"""


async def live(shop):
    shop.write("jobs.py", JOBS)
    await shop.define(DEFINITION % {"stock": "", "gone": GONE})
    for day, rows in enumerate(["1,1\n2,1", "1,2", "3,1"]):
        if day == 2:
            await shop.define(DEFINITION % {"stock": "table_strategy: append", "gone": ""})
            await shop.rebuild("marks")
        shop.write(f"in/{day}.csv", f"id,n\n{rows}\n")
        shop.write("stock.csv", f"qty\n{day}\n")
        await shop.run("daily", params={"open": int(day < 2)}, expect=None, requester="recorder")
        mirrored = await shop.run("mirror", requester="recorder")
        if day == 0:
            age = "update rerail.executions set finished_at = finished_at - $2::interval"
            await shop.db.execute(f"{age} where id = $1", mirrored.id, timedelta(days=36501))
            await ended(await shop.client.cleanup())
    (shop.folder / "in/0.csv").unlink()


def dump(url, root):
    options = ["--no-owner", "--inserts", "--exclude-table-data=rerail.services"]
    text = subprocess.check_output([postgres_programs() / "pg_dump", *options, url], text=True)
    text = re.sub(r"^(\\\w*restrict .*|SET transaction_timeout.*|--.*)\n+", "", text, flags=re.M)
    return text.replace(str(root), "/projects")


async def record(servers, far, root):
    os.environ["FAR"] = far.database_url
    async with open_shop(servers, root) as shop:
        await live(shop)
    shutil.copytree(shop.folder, HERE / "shop", dirs_exist_ok=True)
    (HERE / "database.sql").write_text(dump(servers.database_url, root))
    (HERE / "destination.sql").write_text(dump(far.database_url, root))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as top,
        running_servers(Path(top, "home")) as embedded,
        running_servers(Path(top, "far")) as other,
    ):
        asyncio.run(record(embedded, other, Path(top).resolve()))
