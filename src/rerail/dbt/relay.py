"""Stands where dbt's connection would: its queries are answered by the worker."""

from collections.abc import Callable
from typing import Any

from dbt.adapters.contracts.connection import ConnectionState
from dbt.adapters.postgres.connections import PostgresConnectionManager
from dbt_common.exceptions import DbtDatabaseError

from rerail.dbt.values import cast_for
from rerail.schemas.dbt_calls import Answer

Ask = Callable[[str], Answer]


class Relay:
    """As much of a psycopg2 connection and cursor as dbt uses."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._rows: list[tuple[Any, ...]] = []
        self.description: list[tuple[Any, ...]] | None = None
        self.rowcount, self.statusmessage = -1, ""

    def cursor(self) -> "Relay":
        return Relay(self._ask)

    def execute(self, sql: str, bindings: object = None) -> None:
        if sql in ("BEGIN", "COMMIT"):  # dbt's own. The step's transaction holds all
            return
        if bindings:
            raise DbtDatabaseError("A query with `bindings` cannot be run while rendering.")
        answer = self._ask(sql)
        if "error" in answer:
            raise DbtDatabaseError(answer["error"])
        casts = [cast_for(type_id) for _, type_id in answer["columns"]]
        self._rows = [
            tuple(
                text if text is None else cast(text) for cast, text in zip(casts, row, strict=True)
            )
            for row in answer["rows"]
        ]
        self.description = [(*column, *[None] * 5) for column in answer["columns"]]
        self.rowcount, self.statusmessage = len(self._rows), f"SELECT {len(self._rows)}"

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self._rows

    def fetchmany(self, limit: int) -> list[tuple[Any, ...]]:
        return self._rows[:limit]

    def rollback(self) -> None:
        """Nothing was written."""

    def close(self) -> None:
        """Nothing was opened."""


def relay_connections(ask: Ask) -> None:
    def open_relay(connection: Any) -> Any:
        connection.handle, connection.state = Relay(ask), ConnectionState.OPEN
        return connection

    manager: Any = PostgresConnectionManager
    manager.open = staticmethod(open_relay)
