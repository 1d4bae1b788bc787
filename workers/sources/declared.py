"""The types that a source declares, as PostgreSQL itself spells them."""

from collections.abc import Iterable, Mapping
from itertools import filterfalse

import asyncpg

from rerail.schemas.errors import StepError
from rerail.schemas.tables import Column
from rerail.storage.arrival import column_types
from rerail.storage.scratch import Scratch
from rerail.storage.survival import base_type
from rerail.workers.sources.type_names import is_common

_ALREADY_SPELLED = {"text", "boolean", "smallint", "integer", "bigint", "numeric", "date", "jsonb"}


async def declared_types(declared: Mapping[str, str], scratch: Scratch) -> dict[str, str]:
    """Before PostgreSQL 17, only a table's column shows a type together with its modifiers."""
    written = [kind for kind in dict.fromkeys(declared.values()) if kind not in _ALREADY_SPELLED]
    if not written:
        return dict(declared)
    try:
        await scratch.create([Column(name=f"c{n}", type=kind) for n, kind in enumerate(written)])
    except (
        asyncpg.SyntaxOrAccessError,
        asyncpg.DataError,
        asyncpg.InvalidSchemaNameError,
    ) as error:
        raise StepError(f"A type under `columns` is not valid: {error.args[0]}.") from None
    types = await column_types(scratch.session, scratch.name)
    spelled = dict(zip(written, types.values(), strict=True))
    return {name: spelled.get(kind, kind) for name, kind in declared.items()}


async def bases_of_domains(types: Iterable[str], scratch: Scratch) -> dict[str, str]:
    """For those of the types that are domains, or arrays of one."""
    others = {*filterfalse(is_common, types)}
    bases = {kind: await base_type(scratch.session, kind) for kind in others}
    return {kind: base for kind, base in bases.items() if base != kind}
