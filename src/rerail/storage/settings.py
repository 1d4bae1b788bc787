"""Server settings for one part of a step's transaction."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from rerail.postgres import Query, Session

_SWAP = Query("""
    select current_setting(name), set_config(name, value, true)
    from unnest($1::text[], $2::text[]) setting (name, value)
""")


@asynccontextmanager
async def settings_of(session: Session, values: Mapping[str, str]) -> AsyncIterator[None]:
    """If the block raises, the settings go with the transaction."""
    names = list(values)
    before = await session.fetch(_SWAP, names, list(values.values()))
    yield
    await session.fetch(_SWAP, names, [row[0] for row in before])
