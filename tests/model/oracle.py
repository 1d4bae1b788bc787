"""The rows that a run may leave in a table, worked out from the files and the published inputs.

A derived table has one right answer, its rebuild. A history has one too, except where the manual
leaves the engine a choice, as between going on from a derived table's rows and rebuilding it once.
"""

import json
from collections import Counter
from contextlib import suppress

import asyncpg

from tests.model.project import SQL
from tests.model.world import Row

COLUMNS = "id bigint, team bigint, n bigint, gone boolean, serial bigint"


class NoAnswerError(Exception):
    """A step that did this would have to fail."""


async def rebuilt(world, stage):
    settings = world.project.settings(stage)
    if stage.type != "source":
        return write(settings, [], [await select(world, stage, world.rows(stage.input))])
    files = [Counter(rows) for rows in world.files[stage.folder].values()]
    return write(settings, [], files[-1:] if settings.delete_missing else files)


async def continued(world, stage, before):
    """Every bag of rows that a run of this history may leave, given those it had."""
    settings, memory = world.project.settings(stage), world.memory[stage.id]
    answers = []
    # With no rows, or with rows that were derived, there is nothing that it could lose.
    may_start_over = not memory.last or not memory.last.is_history or not before
    if may_start_over or (not settings.accumulates and stage.load == "all"):
        with suppress(NoAnswerError):
            answers.append(await rebuilt(world, stage))
    if not memory.last:
        return answers
    if stage.type == "source":
        files = world.files[stage.folder]
        arrivals = [[Counter(files[name]) for name in files if name not in memory.last.files]]
        if arrivals[0] and not settings.accumulates:
            return answers
    else:
        arrivals = await _results(world, stage, before)
    for batches in arrivals:
        for kept in _orders(memory, before):
            with suppress(NoAnswerError):
                answers.append(write(settings, kept, batches))
    return answers


async def _results(world, stage, before):
    """What its SQL may give in this run. Each is a list of one batch, or of none."""
    now, memory = world.rows(stage.input), world.memory[stage.id]
    last, since = memory.last, world.input_runs(stage)
    results = []

    async def offer(rows):
        with suppress(NoAnswerError):
            results.append([await select(world, stage, rows)])

    if stage.load == "all":
        await offer(now)
        return results
    if last.input == stage.input:
        # A row that went and came back between two readings may count as new, or not.
        stayed = last.input_rows.copy()
        earlier = [it for it in world.memory[stage.input].runs if it.time < last.time]
        restored = earlier[-1].rows if earlier else Counter()
        if memory.saw_rollback:
            stayed &= restored
        for run in since:
            stayed &= run.rows
        # Nor is an older row new that a rollback has put back.
        for seen in (last.input_rows, stayed, *[restored] * memory.saw_rollback):
            if fresh := now - seen:
                await offer(fresh)
            else:
                results.append([])
    read = world.project[stage.input]
    settings = world.project.settings(stage)
    was_rebuilt = any(run.was_rebuild for run in since)
    starts_again = memory.is_accepted or last.input != read.id or world.is_reshaped(stage)
    is_snapshot = since and read.settings.strategy == "overwrite" and read.load != "changed"
    if settings.strategy != "append":
        if was_rebuilt or starts_again or is_snapshot or memory.saw_rollback:
            await offer(now)
    elif is_snapshot:  # it records each result as it is
        await offer(now)
    if starts_again and settings.strategy == "append":
        with suppress(NoAnswerError):
            results.append([await select(world, stage, now) - before])
        results += [[batch - before for batch in batches] for batches in results]
    return results


def _orders(memory, rows):
    """A history's rows from weakest to strongest, for when it starts to merge by another key."""
    loaded_at = {row: run.time for run in memory.runs for row in run.added}
    by_load = sorted(rows.elements(), key=lambda row: (loaded_at.get(row, 0), row.serial))
    return by_load, sorted(by_load, key=lambda row: row.serial)


def write(settings, kept, batches):
    """The table that holds the rows `kept`, after each batch has been written by its strategy."""
    if settings.strategy == "overwrite" and batches:
        kept = []
    if settings.strategy != "merge":
        return sum(batches, Counter(kept))

    def is_deleted(row):
        return settings.deleted_when and row.gone

    table = {key_of(settings, row): row for row in kept}
    for batch in batches:
        for key, row in _winners(settings, batch).items():
            if not (settings.latest_by and key in table and table[key].serial > row.serial):
                table[key] = row
    return Counter(row for row in table.values() if not is_deleted(row))


def _winners(settings, batch):
    rivals = {}
    for row in batch:
        rivals.setdefault(key_of(settings, row), []).append(row)
    winners = {}
    for key, rows in rivals.items():
        latest = max(row.serial for row in rows)
        best = [row for row in rows if row.serial == latest or not settings.latest_by]
        if len(best) > 1:
            raise NoAnswerError(f"{best} have the same key")
        winners[key] = best[0]
    return winners


def key_of(settings, row):
    return tuple(getattr(row, column) for column in settings.key)


async def select(world, stage, rows):
    """The stage's SQL, with `rows` in place of its main input."""
    sql = SQL[stage.sql].format(input="main", joined="joined", mark="", divisor=world.divisor)
    tables = (
        f"main as (select * from json_to_recordset($1) as it({COLUMNS})),"
        f" joined as (select * from json_to_recordset($2) as it({COLUMNS}))"
    )
    bags = (rows, world.rows(stage.joined))
    texts = [json.dumps([row._asdict() for row in bag.elements()]) for bag in bags]
    try:
        records = await world.shop.db.fetch(f"with {tables} {sql}", *texts)
    except asyncpg.DivisionByZeroError as error:
        raise NoAnswerError(error) from None
    return Counter(Row(*record) for record in records)
