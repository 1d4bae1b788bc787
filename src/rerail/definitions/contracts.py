"""Settles the contract of every stage, from its definition and from the one that it had before."""

from collections.abc import Callable, Collection, Iterator
from operator import attrgetter

from rerail.definitions.code import Code
from rerail.definitions.foreign_sql import may_read_clock
from rerail.definitions.graphs import in_order
from rerail.definitions.influences import reads_clock
from rerail.definitions.kinds import Kind, infer
from rerail.definitions.logic import logic_of
from rerail.definitions.problems import Problems
from rerail.definitions.statements import SqlError, parse_select
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract, Shape
from rerail.schemas.stages import Stage

# Whether an undeclared table is a history, given the contract that its definition alone gives it.
Settle = Callable[[Stage, str, Contract, Kind], bool]


def with_contracts(catalog: Catalog, settle: Settle) -> Catalog:
    # The stages of this copy are replaced one by one, each after those that it reads.
    settling = catalog.with_projects(catalog.projects.values())
    code = {name: Code(project.code) for name, project in catalog.projects.items()}
    for name in in_order(catalog.upstream):
        stage, contracts = catalog.stages[name], dict[str, Contract]()
        for table in stage.outputs:
            if stage.kind == "source" and table == stage.rejects:
                contracts[table] = _of_rejects(contracts[name])
                continue
            contract, kind = _contract(settling, stage, table, code[stage.project])
            settings = catalog.table(table)
            history = settings.history if settings else False
            if history is None:
                history = settle(stage, table, contract, kind)
            contracts[table] = contract.model_copy(update={"history": history})
        settling.stages[name] = stage.model_copy(update={"contracts": contracts})
    return catalog.with_stages(settling.stages)


def settled_since(applied: Catalog, catalog: Catalog, problems: Problems) -> Catalog:
    """A table keeps its kind until its own shape is edited, whatever becomes of its neighbours."""

    def settle(stage: Stage, table: str, contract: Contract, kind: Kind) -> bool:
        before = _applied_contract(applied, catalog, stage.name, table)
        if before and (
            before.shape != contract.shape or _was_declared_derived(applied, catalog, table)
        ):
            before = None
        if kind.doubt and not (before and before.logic == contract.logic):
            problems.add(stage.place, f"{_doubt(stage, table, kind)} {_ways_to_say(stage, table)}")
        return before.history if before else kind.history

    settled = with_contracts(catalog, settle)

    def carried_over(name: str, table: str, now: Contract) -> dict[str, object]:
        return _carried_over(_applied_contract(applied, catalog, name, table), now)

    settled = settled.with_contracts(carried_over)
    return settled.model_copy(update={"adoptions": _adoptions(applied, settled)})


def undeclared_histories(catalog: Catalog, projects: Collection[str]) -> Iterator[str]:
    """Warnings of the tables that are histories only since a rebuild might lose rows of theirs."""
    for stage in (it for it in catalog.stages.values() if it.project in projects):
        for table, contract in stage.contracts.items():
            settings = catalog.table(table)
            if stage.kind == "source" or not (
                contract.history and settings and settings.history is None
            ):
                continue
            if (kind := infer(catalog, stage, table, contract.shape)).doubt:
                yield (
                    f"{stage.place}: {_doubt(stage, table, kind)} It is kept as a history. "
                    f"{_ways_to_say(stage, table)}"
                )


def _contract(catalog: Catalog, stage: Stage, table: str, code: Code) -> tuple[Contract, Kind]:
    shape, sql = _shape(catalog, stage, table), stage.selects.get(table)
    kind = infer(catalog, stage, table, shape)
    in_part = (name for name, it in stage.inputs.items() if it.load != "all")
    contract = Contract(
        history=kind.history,
        shape=shape,
        logic=logic_of(catalog, stage, table, code),
        follows=kind.follows,
        is_volatile=sql.reads_clock or sql.reads_unmanaged if sql else _is_volatile(stage),
        reads_its_window=shape.load == "window" and bool(sql and sql.reads_window),
        overwritten_inputs=sorted(map(catalog.id_of, filter(catalog.is_overwritten, in_part))),
    )
    return contract, kind


def _of_rejects(source: Contract) -> Contract:
    """Bad rows stay for as long as the rows beside them would have."""
    own = source.shape
    reads_in_part = own.cursor or (own.strategy == "scd2" and own.origin == "file")
    piles_up = own.keeps_rows and (reads_in_part or not own.delete_missing)
    shape = Shape(strategy="append" if piles_up else "overwrite", origin=own.origin)
    return source.model_copy(update={"shape": shape})


def _is_volatile(stage: Stage) -> bool:
    """Of one that runs no SELECT here."""
    if stage.kind == "model":
        return stage.reads_unmanaged
    if stage.kind == "source" and stage.definition.sql:
        if stage.definition.database:
            return may_read_clock(stage.definition.sql)
        statement = parse_select(stage.definition.sql)
        tree = statement.tree
        return not isinstance(tree, SqlError) and reads_clock(tree, statement.tokens)
    return stage.kind == "analysis" and stage.load == "all"


def _shape(catalog: Catalog, stage: Stage, table: str) -> Shape:
    if (settings := catalog.table(table)) is None:
        return Shape()
    source = stage.definition if stage.kind == "source" else None
    origins = (
        it for it in ("file", "postgres", "database", "python", "dlt") if getattr(source, it, None)
    )
    cursor = source.cursor if source else None
    return Shape(
        strategy=settings.table_strategy,
        key=sorted(settings.key) if settings.table_strategy in ("merge", "scd2") or cursor else (),
        deleted_when=settings.deleted_when,
        delete_missing=settings.delete_missing,
        timed_by=settings.latest_by if settings.table_strategy == "scd2" else None,
        origin=next(origins, None),
        cursor=cursor,
        records=source.records if source else None,
        dbt_method=stage.node.method if stage.kind == "model" else (),
        inputs={catalog.id_of(name): it for name, it in stage.inputs.items() if it.load != "all"},
    )


def _applied_contract(applied: Catalog, now: Catalog, stage: str, table: str) -> Contract | None:
    stage, table = (applied.name_of(now.id_of(name)) for name in (stage, table))
    return applied.stages[stage].contracts.get(table) if stage in applied.stages else None


def _carried_over(before: Contract | None, now: Contract) -> dict[str, object]:
    if before is None:
        return {}
    is_declared_a_history = now.history and not before.history
    adopts = is_declared_a_history and (now.shape, now.logic) == (before.shape, before.logic)
    # What was accepted under some terms does not hold under others.
    terms = attrgetter("history", "shape", "overwritten_inputs")
    carried = {
        "adopted": before.mark if adopts else before.adopted,
        "accepted_in": before.accepted_in if terms(before) == terms(now) else 0,
    }
    return {key: value for key, value in carried.items() if value}


def _adoptions(applied: Catalog, catalog: Catalog) -> tuple[tuple[str, str], ...]:
    is_adopted = dict.fromkeys(applied.adoptions, True) | {
        (catalog.id_of(name), catalog.id_of(table)): bool(it.adopted) and it.history
        for name, stage in catalog.stages.items()
        for table, it in stage.contracts.items()
    }
    return tuple(sorted(filter(is_adopted.get, is_adopted)))


def _was_declared_derived(applied: Catalog, now: Catalog, table: str) -> bool:
    """To take `history: false` out is an edit of its own, after which it must not lose rows."""
    settings = applied.table(applied.name_of(now.id_of(table)))
    return settings is not None and settings.history is False


def _doubt(stage: Stage, table: str, kind: Kind) -> str:
    label = f"{stage.kind.title()} {stage.name.partition('.')[2]}"
    label += "" if table == stage.name else f", for {table},"
    return f"{label} {kind.doubt}, so its runs could differ from its rebuild."


def _ways_to_say(stage: Stage, table: str) -> str:
    whom = "it" if table == stage.name else "the store"
    first = "Use `load: changed`; or give" if stage.load == "new" else "Give"
    return (
        f"{first} {whom} `history: true` to keep what each run gave, or `history: false` to have "
        "it rebuilt whenever needed."
    )
