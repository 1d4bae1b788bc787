"""`--accept`: the edits of histories that are to go ahead. Pure."""

from collections.abc import Collection

from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import NotFoundError, UsageError, suggestion


def accepted_id(name: str, before: Catalog, after: Catalog) -> str:
    """What is accepted may be gone from the new definitions, or have another name there."""
    for catalog in (after, before):
        found = sorted(it for it in catalog.names if name in (it, it.partition(".")[2]))
        if found[1:]:
            raise UsageError(f"Several projects have {name}. Write {' or '.join(found)}.")
        if found or name in catalog.projects:
            return catalog.id_of(found[0] if found else name)
    known = {*before.names, *after.names}
    near = suggestion(name, known | {it.partition(".")[2] for it in known})
    raise NotFoundError(f"--accept names {name}, which is not defined, and was not before.{near}")


def accepting(applied: Catalog, catalog: Catalog, ids: Collection[str], version: int) -> Catalog:
    """The next run of these stages, and of the writers of these tables, goes ahead."""
    names = {*map(catalog.name_of, ids)}
    for stage in filter(None, (applied.stages.get(applied.name_of(it)) for it in ids)):
        for table in (catalog.name_of(applied.id_of(it)) for it in stage.outputs):
            writers = catalog.writers.get(table)
            is_left = writers and catalog.name_of(applied.id_of(stage.name)) not in writers
            if is_left and not catalog.keeps_former_histories(table):  # its next writer sweeps it
                names.add(table)
    return catalog.with_contracts(
        lambda name, table, _: {"accepted_in": version} if names & {name, table} else {}
    )
