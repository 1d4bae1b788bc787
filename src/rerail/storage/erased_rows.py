"""Tells erased rows by their digests, among stored rows and among those that arrive.

Text is compared with text as it is. If either side has another type, both are compared in their
loose forms, so that a row is still known after its column's type has changed.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from textwrap import wrap

from rerail.ledger.erasures import ErasedSet
from rerail.postgres import Session, literal, quote
from rerail.schemas.erasures import (
    IDLE_ZEROS,
    LOCAL_TIME,
    NUMBER,
    UUID_TEXT,
    ZONED_TIME,
    Erased,
    ErasureKey,
    Spelling,
)
from rerail.schemas.tables import INTEGER_TYPES, Column

_NUMBERS = (*INTEGER_TYPES, "numeric", "real", "double precision")
_DIGEST_LENGTH = 64
_MAY_BE_ERASED = "It may be a version of an erased row, so its text is not kept."


async def among_rows(
    session: Session,
    erased: Iterable[ErasedSet],
    columns: Sequence[Column],
    renames: Mapping[str, str],
    former: Collection[str] = (),
) -> str:
    """A condition on `heap` that is never NULL. It holds until the session is given another.

    A row with nothing under a value's column counts if it has the value under another name: one
    that `renames` gives, or one of the `former` columns, which the table no longer has.
    """
    conditions: list[str] = []
    for it in erased:
        if found := columns_of(it.columns, columns, renames):
            conditions.append(await _has(session, len(conditions), it, found))
        is_empty = f"heap.{quote(found[0].name)} is null" if found else "true"
        names = () if it.is_key else {*_names_of(it.columns[0], renames), *former}
        for other in (column for column in columns if column.name in names and column not in found):
            conditions.append(f"{is_empty} and {await _has(session, len(conditions), it, [other])}")
    return f"coalesce({' or '.join([*conditions, 'false'])}, false)"


async def first_with(
    session: Session, relation: str, value: ErasedSet, columns: Iterable[Column]
) -> str | None:
    """The first of these columns in which some row has the value, whatever it was erased by."""
    for column in columns:
        where = await _has(session, 0, value, [column])
        if await session.execute(f"select from {relation} heap where {where} limit 1"):
            return column.name
    return None


async def among_rejects(session: Session, erased: Iterable[ErasedSet]) -> str:
    """Likewise. A bad row has no columns, so each of its fields and words is tried."""
    conditions = [
        await _is_field(session, index, it.key, it.loose)
        for index, it in enumerate(erased)
        if not it.is_key
    ]
    return _has_field(" or ".join(conditions) or "false")


async def hide_rejects_of_keys(session: Session, table: str, erased: Iterable[ErasedSet]) -> None:
    """Take the text from those that have all parts of an erased key among their fields.

    A field may only look like a key, so the file and the line stay.
    """
    conditions, index = [], count()
    for it in (it for it in erased if it.is_key):
        parts = zip(*(wrap(digests, _DIGEST_LENGTH) for digests in it.loose), strict=True)
        found = [await _is_field(session, next(index), it.key, of) for of in parts]
        conditions.append(" and ".join(map(_has_field, found)))
    if conditions:
        await session.execute(
            f"update only {table} heap set text = null, reason = {literal(_MAY_BE_ERASED)}"
            f" where {' or '.join(conditions)}"
        )


def _has_field(condition: str) -> str:
    fields = "rerail_data.fields_of(coalesce(heap.text, heap.reason)) field"
    return f"exists (select from {fields} where {condition})"


def columns_of(
    names: Sequence[str], columns: Sequence[Column], renames: Mapping[str, str]
) -> list[Column]:
    """Those that go by these names, or did before a renaming. None unless they are all there."""
    by_name = {column.name: column for column in columns}
    found = [next(filter(None, map(by_name.get, _names_of(it, renames))), None) for it in names]
    return [*filter(None, found)] if all(found) else []


async def keys_of(
    session: Session, table: str, where: str, columns: Mapping[str, Column], key: ErasureKey
) -> set[Erased]:
    """Those of the rows that match. `columns` make up the table's key, by their present names."""
    secret = await _setting(session, "key", key.secret.hex())
    exact, loose = (_digests(secret, columns.values(), loosely=it) for it in (False, True))
    alike = {
        "columns": [*columns],
        "are_text": [*map(is_text, columns.values())],
        "key_id": key.id,
    }
    found = await session.select(f"select {exact}, {loose} from only {table} heap where {where}")
    return {Erased(**alike, is_key=True, exact=it[0], loose=it[1]) for it in found if it[0]}


def is_text(column: Column) -> bool:
    return column.type.startswith(("text", "character"))


def spelling_of(column: Column) -> Spelling | None:
    if column.type.endswith("[]"):
        return None
    if column.type.startswith(_NUMBERS):
        return "number"
    if column.type == "date" or (column.type.startswith("timestamp") and "zone" in column.type):
        return "time"
    return "uuid" if column.type == "uuid" else None


def _names_of(name: str, renames: Mapping[str, str]) -> list[str]:
    """That name first, and then those that it is mapped to or from."""
    return [name, renames.get(name, name), *(it for it, to in renames.items() if to == name)]


async def _has(session: Session, index: int, erased: ErasedSet, columns: Sequence[Column]) -> str:
    is_exact = [*map(is_text, columns)] == erased.are_text
    secret, known = await _given(
        session, index, erased.key, erased.exact if is_exact else erased.loose
    )
    return f"{_digests(secret, columns, loosely=not is_exact)} in ({known})"


async def _is_field(session: Session, index: int, key: ErasureKey, digests: Sequence[str]) -> str:
    secret, known = await _given(session, index, key, digests)
    return f"{_digest(secret, _loose('field'))} in ({known})"


async def _given(
    session: Session, index: int, key: ErasureKey, digests: Sequence[str]
) -> tuple[str, str]:
    """An expression for the key, and a SELECT of the digests."""
    secret = await _setting(session, f"key_{index}", key.secret.hex())
    known = await _setting(session, f"digests_{index}", ",".join(digests))
    return secret, f"select string_to_table({known}, ',')"


async def _setting(session: Session, name: str, value: str) -> str:
    """An expression for it. In a statement's own text, a key could reach the server's log."""
    name = f"rerail.erased_{name}"
    await session.select("select from set_config($1, $2, true)", name, value)
    return f"current_setting('{name}')"


def _digest(secret: str, text: str) -> str:
    return f"encode(sha256((select decode({secret}, 'hex')) || convert_to({text}, 'utf8')), 'hex')"


def _digests(secret: str, columns: Iterable[Column], *, loosely: bool) -> str:
    """One for each column, end to end, so that the parts of a key can be told in a bad row."""
    return " || ".join(_digest(secret, _form(column, loosely=loosely)) for column in columns)


def _form(column: Column, *, loosely: bool) -> str:
    value, type_ = f"heap.{quote(column.name)}", column.type
    if is_text(column) and not loosely:
        return f"{value}::text"
    if type_ in INTEGER_TYPES:
        return f"{value}::text"
    match spelling_of(column):
        case "number":
            return f"trim_scale({value}::text::numeric)::text"
        case "time":
            return _time(_in_utc(value) if "with time" in type_ else f"{value}::timestamp")
        case "uuid":
            return f"{value}::text"
    return _loose(f"{value}::text")


def _loose(text: str) -> str:
    """The same form that a request's value gets before its digest is taken."""
    text = f'lower(btrim({text} collate "C"))'
    forms = {
        NUMBER: f"trim_scale({text}::numeric)::text",
        UUID_TEXT: f"{text}::uuid::text",
        LOCAL_TIME: _time(f"{text}::timestamp"),
        ZONED_TIME: _time(_in_utc(f"{text}::timestamptz")),
    }
    cases = " ".join(f"when {text} ~ {literal(it)} then {form}" for it, form in forms.items())
    return f"case {cases} else {text} end"


def _time(timestamp: str) -> str:
    """A cast to text would go by the server's `DateStyle`."""
    in_full = f"to_char({timestamp}, 'YYYY-MM-DD HH24:MI:SS.US')"
    return f"regexp_replace({in_full}, {literal(IDLE_ZEROS)}, '')"


def _in_utc(instant: str) -> str:
    return f"({instant} at time zone 'UTC')"
