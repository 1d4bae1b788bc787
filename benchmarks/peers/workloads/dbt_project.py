"""One dbt project of 240 models, built by Rerail and by `dbt build`."""

from collections.abc import Awaitable, Callable
from itertools import count

from benchmarks.peers import rivals
from benchmarks.peers.arena import OURS, THEIRS, Arena, Command
from benchmarks.peers.race import Comparison, Entrant, Rival, cold, race
from benchmarks.rig import RERAIL

WIDTH, ROWS = 60, 1000  # four layers of that many models
MACROS = """
{% macro in_cents(column) %}round({{ column }} * 100)::bigint{% endmacro %}
{% macro all_columns(relation) %}
  {{- adapter.get_columns_in_relation(relation) | map(attribute='quoted') | join(', ') -}}
{% endmacro %}
"""
STAGED = """{{ config(materialized='view') }}
select id, customer, kind, {{ in_cents('amount') }} + <n> as cents
from {{ source('raw', 'orders') }}
"""
JOINED = """
with own as (select {{ all_columns(ref('staged_<n>')) }} from {{ ref('staged_<n>') }})
select own.*, other.cents as other_cents from own join {{ ref('staged_<next>') }} other using (id)
"""
SUMMED = """
select customer
{% for kind in range(4) %}
  , sum(cents) filter (where kind = {{ kind }}) as kind_{{ kind }}
{% endfor %}
  , sum(other_cents) as total
from {{ ref('joined_<n>') }} group by customer
"""
REPORT = """
select customer, own.total + other.total as total, {{ in_cents('own.kind_0') }} as first_kind
  , <edit> as edit
from {{ ref('summed_<n>') }} own join {{ ref('summed_<next>') }} other using (customer)
"""
LAYERS = {"staged": STAGED, "joined": JOINED, "summed": SUMMED, "report": REPORT}
ORDERS = (
    "select id, id % 50 as customer, id % 7 as kind, id / 8.0 as amount"
    f" from generate_series(1, {ROWS}) id"
)
_REPORTS = " union all ".join(f"table dbt.report_{n}" for n in range(WIDTH))


async def full_build(arena: Arena) -> Comparison:
    """A run would skip what has not changed, so this is a rebuild."""
    commands: list[Command] = [[RERAIL, "apply"], [RERAIL, "rebuild", "build"]]
    return await _compare(arena, "a dbt project of 240 models", commands, 3)


async def one_leaf(arena: Arena) -> Comparison:
    commands: list[Command] = [[RERAIL, "apply"], [RERAIL, "run", "build"]]
    return await _compare(arena, "the same, after an edit of one leaf", commands, 10)


async def _compare(arena: Arena, work: str, commands: list[Command], target: float) -> Comparison:
    async with arena.up() as rig:
        models = {f"{it}_{n}": _model(LAYERS[it], n) for it in LAYERS for n in range(WIDTH)}
        arena.write("dbt/macros/shared.sql", MACROS)
        arena.write("dbt/models/raw.yml", "sources: [{name: raw, tables: [{name: orders}]}]")
        build = rivals.dbt(arena, models, "build")
        await arena.execute(THEIRS, "create schema raw", f"create table raw.orders as {ORDERS}")
        await rig.define("raw", f"queries:\n  orders: {{sql: '{ORDERS}', shared: true}}")
        await rig.define("bench", "dbt: {project: ../dbt}")
        arena.rerail("run", "raw.orders")
        arena.rerail("run", "build")
        others = f"select array_agg(it order by it)::text from ({_REPORTS}) it where edit = 0"
        edits, expected = count(1), {"others": "", "edit": 0}

        async def edit_leaf() -> None:
            expected["edit"] = edit = next(edits)
            arena.write("dbt/models/report_0.sql", _model(REPORT, 0, edit))

        def check(database: str) -> Callable[[str], Awaitable[None]]:
            async def has_the_edit_and_the_same_rows(_output: str) -> None:
                edit = await arena.value(database, "select min(edit) from dbt.report_0")
                rows = await arena.value(database, others)
                expected["others"] = expected["others"] or rows
                assert (edit, rows) == (expected["edit"], expected["others"])

            return has_the_edit_and_the_same_rows

        ours = Entrant(arena, commands, check(OURS), edit_leaf)
        theirs = Entrant(arena, [build], check(THEIRS), edit_leaf, THEIRS)
        seconds, dbt_seconds = await race(ours, theirs)
    return Comparison(work, seconds, await cold(ours), [Rival("dbt", dbt_seconds, target)])


def _model(template: str, number: int, edit: int = 0) -> str:
    values = {"<n>": number, "<next>": (number + 1) % WIDTH, "<edit>": edit}
    for mark, value in values.items():
        template = template.replace(mark, str(value))
    return template
