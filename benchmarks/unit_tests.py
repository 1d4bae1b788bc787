"""A hundred unit tests as one command, before anything is built and after."""

import asyncio
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.rig import RERAIL, Rig, report, succeeded, timed

QUERIES, TESTS = 25, 100
SQL = (
    "select name, count(*) as orders, sum(amount) + {n} as total"
    " from orders join customers on customers.id = customer_id"
    " where day >= '2027-01-01' group by name"
)
TEST = """
  t{n}:
    stage: q{query}
    given:
      customers: [{{id: 1, name: Ada}}, {{id: 2, name: Bo}}]
      orders: {orders}
    expect: [{{name: Ada, orders: 2, total: {total}}}, {{name: Bo, orders: 1, total: {query}}}]"""
INLINE = """
        - {{customer_id: 1, day: 2027-03-01, amount: {n}.50}}
        - {{customer_id: 1, day: 2027-03-02, amount: -0.50}}
        - {{customer_id: 2, day: 2027-03-02, amount: 0}}"""
IN_FILE = "customer_id,day,amount\n1,2027-03-01,{n}.50\n1,2027-03-02,-0.50\n2,2027-03-02,0\n"


def write_project(folder: Path, *, in_files: bool) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "orders.csv").write_text(IN_FILE.format(n=1))
    (folder / "customers.csv").write_text("id,name\n1,Ada\n")
    yaml = "project: unit\nsources: {orders: {file: orders.csv}, customers: {file: customers.csv}}"
    yaml += "\nqueries:" + "".join(
        f'\n  q{n}: {{sql: "{SQL.format(n=n)}"}}' for n in range(QUERIES)
    )
    yaml += "\ntests:"
    for n in range(TESTS):
        (folder / f"given{n}.csv").write_text(IN_FILE.format(n=n))
        orders = f"given{n}.csv" if in_files else INLINE.format(n=n)
        yaml += TEST.format(n=n, query=n % QUERIES, orders=orders, total=n + n % QUERIES)
    (folder / "rerail.yaml").write_text(yaml)


async def measure(rig: Rig) -> None:
    folder, test = rig.root / "unit", partial(rig.rerail, "test")
    write_project(folder, in_files=False)
    report(f"{TESTS} tests, on an empty database", await timed(test), "s", at_most=2)
    embedded = {name: it for name, it in rig.environment.items() if not name.startswith("RERAIL_")}
    run = partial(subprocess.run, [RERAIL, "test"], env=embedded, cwd=folder, check=True)
    seconds = await timed(lambda: asyncio.to_thread(run, stdout=subprocess.DEVNULL))
    report("  cold, on embedded servers", seconds, "s")
    await rig.client.apply(folder)
    with rig.services():
        await succeeded(rig.client.run("q0", upstream=True))
    report("  with their inputs built", await timed(test), "s", at_most=2)
    write_project(folder, in_files=True)
    report("  each with a CSV file of its own", await timed(test), "s", at_most=2)
