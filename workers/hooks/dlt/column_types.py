"""Gives the values of dicts the types that a resource's `columns` hint names."""

from collections.abc import Mapping
from typing import Any

from dlt.common.data_types.type_helpers import PY_TYPE_TO_SC_TYPE, coerce_value
from dlt.common.normalizers.naming.snake_case import NamingConvention
from dlt.extract import DltResource

from rerail.schemas.errors import StepError
from rerail.workers.hooks.protocol import Rows

_CONVERTED = ("text", "bigint", "double")  # what JSON has. A driver's own types are exact already.


class ColumnTypes:
    def __init__(self, rows: Rows) -> None:
        self._renames = rows["renames"]
        self._settled = {*rows["declared"], *rows["excluded"]}  # the definition has the last word
        self._naming = NamingConvention()  # by which dlt matches `createdAt` with `created_at`
        self._hinted: dict[str, str] = {}
        self._by_key: dict[str, str | None] = {}
        self.texts: set[str] = set()  # the table's columns whose strings are not to become times

    def follow(self, resource: DltResource) -> None:
        """Its hints may change as it runs."""
        self._by_key.clear()
        self._hinted = {
            self._naming.normalize_path(name): type_
            for name, column in ((resource._hints or {}).get("columns") or {}).items()
            if (type_ := column.get("data_type")) not in (None, "json")
        }

    def applied(self, row: object) -> object:
        if not (self._hinted and isinstance(row, Mapping)):
            return row
        return {key: self._converted(key, value) for key, value in row.items()}

    def _wanted(self, key: str) -> str | None:
        if key not in self._by_key:
            name = self._renames.get(key, key)
            is_open = isinstance(key, str) and key.strip() and self._settled.isdisjoint((key, name))
            type_ = self._hinted.get(self._naming.normalize_path(key)) if is_open else None
            self._by_key[key] = type_
            if type_ == "text":
                self.texts.add(name)
        return self._by_key[key]

    def _converted(self, key: str, value: Any) -> object:
        wanted, given = self._wanted(key), PY_TYPE_TO_SC_TYPE.get(type(value))
        if wanted in (None, given) or given not in _CONVERTED:
            return value
        try:
            converted = coerce_value(wanted, given, value)
        except ValueError:
            raise StepError(
                f"Column {key}: {value!r:.80} is no {wanted}, as the resource's `columns` hint has "
                "it. Change the hint, or give the source its own `columns`."
            ) from None
        is_rounded = given != "text" and wanted in ("double", "bool") and converted != value
        return value if is_rounded else converted
