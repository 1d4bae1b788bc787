"""Has PostgreSQL itself parse new SQL, since Rerail's parser also takes other dialects."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import asyncpg

from rerail.coordinator.planning.resolution import resolve_track
from rerail.definitions.selects import new_selects
from rerail.postgres import Session
from rerail.schemas.catalog import Catalog
from rerail.schemas.errors import DefinitionError, StepError, StrategyGoneError, UsageError
from rerail.workers.user_sql import BoundSql


async def check_syntax(session: Session, before: Catalog, after: Catalog) -> None:
    """Inside a transaction. Raises DefinitionError, with the place of each mistake."""
    selects = [
        BoundSql(sql, dict.fromkeys(sql.relations.values(), "select"))
        for sql in new_selects(before, after, without={*_on_other_servers(after)})
    ]
    if not selects or await _parses(session, selects):
        return
    problems = []
    for select in selects:
        try:
            with select.blamed(is_whole_statement=True):
                await _parse(session, [select])
        except StepError as error:
            problems.append(str(error))
    if problems:
        raise DefinitionError(problems)


async def _parses(session: Session, selects: Sequence[BoundSql]) -> bool:
    try:
        await _parse(session, selects)
    except (asyncpg.SyntaxOrAccessError, asyncpg.DataError, asyncpg.FeatureNotSupportedError):
        return False
    return True


async def _parse(session: Session, selects: Sequence[BoundSql]) -> None:
    """PostgreSQL parses all of a text before it declines to prepare several statements.

    So no name is looked up and nothing runs. That refusal is the one that has no position.
    """
    try:
        async with session.savepoint():
            await session.describe("".join(f"{it.text};" for it in selects) + "select")
    except asyncpg.PostgresSyntaxError as error:
        if error.position:
            raise


def _on_other_servers(catalog: Catalog) -> Iterator[str]:
    """Another server may be of a later version, which knows more syntax."""
    yield from (name for name, stage in catalog.stages.items() if stage.kind == "source")
    for track in catalog.tracks:
        with suppress(StrategyGoneError, UsageError):  # such a track cannot run
            if (destination := catalog.destination(track)) and destination.connection:
                for step in resolve_track(catalog, track).steps:
                    yield from (step.stage, *catalog.stages[step.stage].outputs)
