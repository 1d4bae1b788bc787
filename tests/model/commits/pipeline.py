"""The definitions, and what each stage makes of its inputs. A table is a sorted list of rows."""

from typing import NamedTuple

REGIONS = ("north", "south", "west")

# A stage that calls it waits while the test holds the lock, and fails if the test has said so.
GATE = """
    create table public.faults (tag text, stage text);
    create function public.gate(text, text) returns boolean language plpgsql as $$ begin
        perform pg_advisory_xact_lock_shared(1);
        if ($1, $2) in (table public.faults) then raise 'planned fault'; end if;
        return true;
    end $$
"""

DEFINITIONS = """
keep_runs: 1000
sources:
  orders: {file: "orders/*.csv", table_strategy: append}
  prices: {file: "prices/*.csv", table_strategy: merge, key: region}
  rates: {file: "rates/*.csv"}
queries:
  copy: {sql: select * from orders, inputs: {orders: {load: new}}, table_strategy: append}
  totals:
    sql: select region, sum(amount)::bigint as amount from copy group by region
    inputs: {copy: {load: changed, by: region}}
  mine:
    sql: >
      select param('region') as region, (select max(amount) from rates) + coalesce(
        (select amount from totals where region = param('region')), 0) as amount
      where public.gate(param('tag'), 'mine')
  log:
    sql: select param('tag') as tag, * from mine where public.gate(param('tag'), 'log')
    table_strategy: append
  report:
    sql: >
      select param('tag') as tag, region, mine.amount, prices.amount as price
      from mine join prices using (region) where public.gate(param('tag'), 'report')
exports:
  out: {input: report, file: "out/{region}.csv"}
tracks:
  whole: {roots: [orders, prices, rates]}
  lenient: {roots: [orders, prices, rates], on_failure: continue}
  strict: {roots: [orders, prices, rates], on_failure: rollback}
  loading: {roots: [orders, prices, rates], exclude: [totals, mine, report]}
  regional: {roots: [mine]}
"""

INPUTS = {  # each stage after its inputs
    "orders": (),
    "prices": (),
    "rates": (),
    "copy": ("orders",),
    "totals": ("copy",),
    "mine": ("totals", "rates"),
    "log": ("mine",),
    "report": ("mine", "prices"),
    "out": ("report",),
}
STAGES = [*INPUTS]
TABLES = STAGES[:-1]
SOURCES = ["orders", "prices", "rates"]
GATED = ["mine", "log", "report"]
HISTORIES = ["orders", "prices", "log"]
PLANS = {
    **dict.fromkeys(["whole", "lenient", "strict"], STAGES),
    "loading": [*SOURCES, "copy"],
    "regional": [*GATED, "out"],
    **{stage: [stage] for stage in STAGES},
}


class Content(NamedTuple):
    rows: list  # of the export, those of all its files
    files: dict  # the rows of each that a history source has loaded, by name
    writer: int = 0  # the execution that computed it


EMPTY = Content([], {})


def compute(stage, tables, files, params):
    """Its content after a run. `files` are those in its folder, if it is a source."""
    had = tables[stage]
    if stage in ("orders", "prices"):
        new = [row for name in sorted(files.keys() - had.files.keys()) for row in files[name]]
        rows = had.rows + new if stage == "orders" else dict(had.rows + new).items()
        return Content(sorted(rows), files | had.files)
    if stage == "rates":
        return Content(sorted(row for rows in files.values() for row in rows), {})
    inputs = [tables[name].rows for name in INPUTS[stage]]
    return Content(sorted(_select(stage, had.rows, *inputs, **params)), {})


def _select(stage, had, main, other=(), *, tag, region):
    match stage:
        case "copy":
            return main
        case "totals":
            return [(it, sum(n for where, n in main if where == it)) for it in dict(main)]
        case "mine":
            return [(region, max(n for _, n in other) + dict(main).get(region, 0))]
        case "log":
            return had + [(tag, *row) for row in main]
        case "report":
            return [(tag, where, n, dict(other)[where]) for where, n in main]
        case "out":
            return [row for row in had if row[0] != region] + [(region, *row) for row in main]
