"""`load: changed`: recompute the groups in which a row was put in or taken out."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from rerail.postgres import quote
from rerail.schemas.decisions import Change
from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.columns import require
from rerail.storage.rows import all_rows, changed_values
from rerail.workers.incremental.extent import Extent, Increment


@dataclass(frozen=True)
class Groups:
    """The output's rows whose `by` value is among the changed ones."""

    table: str  # of those values
    choices: set[tuple[str, ...]]  # the output's `by` if the SQL shows it, else each input's
    has_nulls: bool = False
    outside = None

    def conditions(self, columns: Sequence[Column]) -> list[str]:
        return self.matching(self.by(columns))

    def by(self, columns: Sequence[Column]) -> tuple[str, ...]:
        names = {column.name for column in columns}
        found = sorted(by for by in self.choices if names.issuperset(by))
        if len(found) != 1:
            wanted = " or ".join(sorted(", ".join(by) for by in self.choices))
            raise StepError(
                f"The result must have the `by` columns of exactly one input ({wanted}), so that "
                "it is clear which rows to replace. Add them, or rename the others with AS."
            )
        return found[0]

    def matching(self, by: Sequence[str]) -> list[str]:
        """Conditions on `heap` that share no row. Only `=` can use an index or a hash."""

        def pairs(operator: str) -> str:
            return " and ".join(f"g{n} {operator} heap.{quote(name)}" for n, name in enumerate(by))

        by_value = f"exists (select from {self.table} where {pairs('=')})"
        if not self.has_nulls:
            return [by_value]
        any_null = " or ".join(f"heap.{quote(name)} is null" for name in by)
        same = pairs("is not distinct from")
        return [
            by_value,
            f"(({any_null}) and exists (select from {self.table} where has_null and {same}))",
        ]


async def extent(increment: Increment) -> Extent:
    session, stage, inputs = increment.session, increment.stage, increment.inputs
    bys = {it.name: stage.inputs[it.name].by for it in inputs}
    for it in inputs:
        require("by", bys[it.name], it.dataset.layout.columns)
    if any(it.change not in Change.ROWS | Change.TAKEN_BACK for it in inputs):
        return Extent()  # which groups have changed is not on record, so all count
    changes = [
        select
        for it in inputs
        if it.read and it.change
        for select in await changed_values(session, it.dataset, it.read, bys[it.name])
    ]
    if not changes:
        return Extent(is_empty=True)
    # The outputs of an analysis share it, as long as they have come equally far.
    table = f"pg_temp.changed_groups_{sha256(''.join(changes).encode()).hexdigest()[:16]}"
    names = ", ".join(f"g{n}" for n in range(len(next(iter(bys.values())))))
    await session.execute(
        f"create temporary table if not exists {table} on commit drop as"
        f" select distinct {names}, num_nulls({names}) > 0 as has_null"
        f" from ({' union all '.join(changes)}) changes ({names});"
        f"analyze {table}"
    )
    ((has_nulls,),) = await session.select(f"select bool_or(has_null) from {table}")
    if has_nulls is None:
        return Extent(is_empty=True)
    sql = stage.selects.get(increment.table)
    groups = Groups(table, {sql.by} if sql and sql.by else {*bys.values()}, has_nulls)
    selects = {
        it.name: " union all ".join(
            all_rows(it.dataset, condition) for condition in groups.matching(bys[it.name])
        )
        for it in inputs
    }
    return Extent(selects, groups)
