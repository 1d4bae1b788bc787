"""A seed's columns and rows as dbt reads them, spelled for SQL."""

from datetime import date, datetime
from decimal import Decimal
from typing import Any

from rerail.dbt.workshop import Workshop


def table(workshop: Workshop, unique_id: str) -> dict[str, list[str]]:
    seed, adapter = workshop.node(unique_id), workshop.adapter
    read = workshop.context(seed)["load_agate_table"]()
    columns = [
        f"{adapter.quote_seed_column(str(name), seed.config.quote_columns)} "
        f"{seed.config.column_types.get(name) or adapter.convert_type(read, index)}"
        for index, name in enumerate(read.column_names)
    ]
    return {"columns": columns, "rows": [f"({','.join(map(_literal, it))})" for it in read.rows]}


def _literal(value: Any) -> str:
    """The constants of dbt's driver, so that PostgreSQL converts each in the same way."""
    match value:
        case None:
            return "null"
        case Decimal() if not value.is_finite():
            return "'NaN'::numeric"
        case bool() | int() | Decimal():
            return str(value)
        case datetime():
            return f"'{value.isoformat()}'::{'timestamptz' if value.tzinfo else 'timestamp'}"
        case date():
            return f"'{value.isoformat()}'::date"
    return "E'" + str(value).replace("\\", "\\\\").replace("'", "''") + "'"
