"""The part of the migration to format 2 that SQL cannot do: the contracts of what is stored."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import lru_cache

from rerail.ledger import destinations
from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract, Shape
from rerail.schemas.destinations import Placement
from rerail.schemas.surveys import fields_from_params

_sql = Queries("ledger", "upgrade")
_LOADS_AT_ONCE = 10_000
_UNKNOWN = Contract(history=True, shape=Shape(), logic="")  # nothing replaces such rows unasked

# From a catalog of format 1, the stages that have run as histories, and those seen to be volatile.
UpgradeCatalog = Callable[[str, Collection[str], Collection[str]], Catalog]


async def upgrade_ledger(session: Session, upgrade_catalog: UpgradeCatalog) -> None:
    ran = {row[0]: row[1] for row in await session.fetch(_sql.stages_that_ran)}
    volatile = {stage for (stage,) in await session.fetch(_sql.volatile_stages)}
    histories: set[str] = set()
    catalog = Catalog()
    for (version,) in await session.fetch(_sql.versions):
        catalog = upgrade_catalog(
            await session.fetchval(_sql.catalog, version), histories, volatile
        )
        await session.fetch(_sql.replace_catalog, version, catalog.model_dump_json())
        for stage in catalog.stages.keys() & ran.get(version, ()):
            (histories.add if catalog.is_history(stage) else histories.discard)(stage)
    await destinations.follow_catalog(session, catalog.strategies)


async def upgrade_data(session: Session, ledger: Executor) -> None:
    """Give each load in one database the contract of the version that its step ran with."""
    expired = {schema for (schema,) in await session.fetch(_sql.expired_schemas)}
    parse = lru_cache(maxsize=4)(Catalog.model_validate_json)
    after = 0
    while loads := await session.fetch(_sql.loads, after, _LOADS_AT_ONCE):
        steps = {
            it["id"]: it for it in await ledger.fetch(_sql.steps, [it["step_id"] for it in loads])
        }
        by_version = defaultdict(list)
        for load in loads:
            step = steps.get(load["step_id"])
            by_version[step["version_id"] if step else None].append((load, step))
        contracts: dict[int, Contract] = {}
        for version, of_version in by_version.items():
            catalog = parse(await ledger.fetchval(_sql.catalog, version) or "{}")
            contracts |= {
                it["id"]: _contract(catalog, it, step, expired) for it, step in of_version
            }
        await session.fetch(_sql.set_contracts, contracts)
        after = loads[-1]["id"]
    await session.fetch(_sql.forget_volatility)


def _contract(catalog: Catalog, load: Record, step: Record | None, expired: set[str]) -> Contract:
    stage = catalog.stages.get(load["stage_id"])
    if not (step and stage and load["name"] in stage.outputs):  # the ledger is from a backup
        return _UNKNOWN
    placement = Placement(**step["placement"]) if step["placement"] else None
    if placement and not expired.isdisjoint(map(placement.schema_of, placement.schemas)):
        placement = placement.model_copy(update={"expires": True})
    contract = catalog.contract(stage.name, load["name"], placement)
    # Format 1 asked whether a function is volatile only for the sake of increments.
    calls_unknown = any(sql.calls_unknown for sql in stage.selects.values())
    is_in_doubt = stage.load == "all" and calls_unknown
    is_volatile = contract.is_volatile or load["is_volatile"] or is_in_doubt
    params = fields_from_params(stage, load["name"], step["params"])
    return contract.model_copy(
        update={"is_volatile": is_volatile and bool(stage.selects), **params}
    )
