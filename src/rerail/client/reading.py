"""Runs a user's own SELECT, so that it can change nothing."""

import json
from decimal import Decimal
from functools import partial

import asyncpg

from rerail.postgres import TRANSIENT_ERRORS, Database, describe_error
from rerail.schemas.errors import UsageError
from rerail.schemas.reports import Rows


async def read(database_url: str, sql: str) -> Rows:
    # A connection of its own, since a SELECT can still leave settings and locks behind.
    async with Database(database_url, size=1) as database, database.session() as session:
        connection = session.connection
        for type_ in ("json", "jsonb"):
            decode = partial(json.loads, parse_float=Decimal)
            await connection.set_type_codec(type_, schema="pg_catalog", encoder=str, decoder=decode)
        try:
            await session.execute("begin read only")
            statement = await connection.prepare(sql, name="")
            if statement.get_parameters():
                raise UsageError("The SQL has a $ parameter, and nothing to fill it with.")
            rows = await statement.fetch()
        except TRANSIENT_ERRORS:
            raise
        except asyncpg.PostgresError as error:
            raise UsageError(describe_error(error)) from None
        columns = [column.name for column in statement.get_attributes()]
        return Rows.model_construct(columns=tuple(columns), rows=[tuple(row) for row in rows])
