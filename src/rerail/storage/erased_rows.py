"""Tells erased rows by their digests, among stored rows and among those that arrive.

Text is compared with text as it is. If either side has another type, both are compared in their
loose forms, so that a row is still known after its column's type has changed.
"""

from collections.abc import Iterable, Mapping, Sequence

from rerail.ledger.erasures import ErasedSet
from rerail.postgres import Session, literal, quote
from rerail.schemas.erasures import NUMBER, Erased, ErasureKey
from rerail.schemas.tables import Column

_NUMBERS = ("smallint", "integer", "bigint", "numeric", "real", "double precision")


async def among_rows(
    session: Session,
    erased: Iterable[ErasedSet],
    columns: Sequence[Column],
    renames: Mapping[str, str] | None = None,
) -> str:
    """A condition on `heap` that is never NULL. It holds until the session is given another."""
    conditions = []
    for index, it in enumerate(erased):
        if found := columns_of(it, columns, renames):
            is_exact = [*map(is_text, found)] == it.are_text
            digests = it.exact if is_exact else it.loose
            text = _text(found, loosely=not is_exact)
            conditions.append(await _is_among(session, index, it.key, text, digests))
    return f"coalesce({' or '.join([*conditions, 'false'])}, false)"


async def among_rejects(session: Session, erased: Iterable[ErasedSet]) -> str:
    """Likewise. A bad row has no columns, so each of its fields and words is tried."""
    conditions = [
        await _is_among(session, index, it.key, _loose("field"), it.loose)
        for index, it in enumerate(erased)
        if not it.is_key
    ]
    fields = "rerail_data.fields_of(coalesce(heap.text, heap.reason)) field"
    return f"exists (select from {fields} where {' or '.join(conditions) or 'false'})"


def columns_of(
    erased: ErasedSet, columns: Sequence[Column], renames: Mapping[str, str] | None = None
) -> list[Column]:
    """Those that it is known by; none unless they are all there."""
    by_name = {column.name: column for column in columns}
    names = [it if it in by_name else (renames or {}).get(it, it) for it in erased.columns]
    return [by_name[name] for name in names] if by_name.keys() >= {*names} else []


async def keys_of(
    session: Session, table: str, where: str, columns: Sequence[Column], key: ErasureKey
) -> set[Erased]:
    """Those of the rows that match. `columns` make up the table's key."""
    secret = await _setting(session, "key", key.secret.hex())
    exact, loose = (_digest(secret, _text(columns, loosely=it)) for it in (False, True))
    alike = {
        "columns": [column.name for column in columns],
        "are_text": [*map(is_text, columns)],
        "key_id": key.id,
    }
    found = await session.select(f"select {exact}, {loose} from only {table} heap where {where}")
    return {Erased(**alike, is_key=True, exact=it[0], loose=it[1]) for it in found if it[0]}


def is_text(column: Column) -> bool:
    return column.type.startswith(("text", "character"))


async def _is_among(
    session: Session, index: int, key: ErasureKey, text: str, digests: Sequence[str]
) -> str:
    secret = await _setting(session, f"key_{index}", key.secret.hex())
    known = await _setting(session, f"digests_{index}", ",".join(digests))
    return f"{_digest(secret, text)} in (select string_to_table({known}, ','))"


async def _setting(session: Session, name: str, value: str) -> str:
    """An expression for it. In a statement's own text, a key could reach the server's log."""
    name = f"rerail.erased_{name}"
    await session.select("select from set_config($1, $2, true)", name, value)
    return f"current_setting('{name}')"


def _digest(secret: str, text: str) -> str:
    return f"encode(sha256((select decode({secret}, 'hex')) || convert_to({text}, 'utf8')), 'hex')"


def _text(columns: Sequence[Column], *, loosely: bool) -> str:
    return " || chr(31) || ".join(_form(column, loosely=loosely) for column in columns)


def _form(column: Column, *, loosely: bool) -> str:
    value, type_ = f"heap.{quote(column.name)}", column.type
    if is_text(column) and not loosely:
        return f"{value}::text"
    if type_ in _NUMBERS[:3]:
        return f"{value}::text"
    if type_.startswith(_NUMBERS) and not type_.endswith("[]"):
        return f"trim_scale({value}::text::numeric)::text"
    if type_.startswith("timestamp") and type_.endswith("zone"):
        value = f"({value} at time zone 'UTC')" if "with time" in type_ else value
        return f"replace({value}::text, ' 00:00:00', '')"
    return _loose(f"{value}::text")


def _loose(text: str) -> str:
    """As `loose_form` does."""
    text = f'btrim({text} collate "C")'
    is_number = f"{text} ~ {literal(NUMBER)}"
    return f"case when {is_number} then trim_scale({text}::numeric)::text else lower({text}) end"
