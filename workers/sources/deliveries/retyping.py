"""Types only widen from run to run. A value that has been withdrawn must not leave one too wide.

A date that was cut off, for one, has made its column text.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Event

from rerail.postgres import Executor
from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import LastLoad
from rerail.schemas.tables import Column
from rerail.storage import files
from rerail.storage.columns import common_type
from rerail.workers.sources.background import Background
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.selection import Selection, Wanted
from rerail.workers.sources.extraction import STATE
from rerail.workers.sources.files import Memory
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.reading import FileBatches


async def has_outlived_types(
    database: Executor, dataset: Dataset, last: LastLoad | None, source: Source, news: Selection
) -> bool:
    """Whether the files now give other columns, and loading them all again would lose nothing."""
    memory = Memory.model_validate(last.state.get(STATE, {}) if last else {})
    with Background() as background:
        plans = _plans(source, news, background.abandoned)
        settled = {*source.columns, *source.exclude_columns}
        if source.bad_rows:  # then a rebuild keeps these
            settled.update(it.name for it in dataset.layout.columns if it.type != "text")
        columns = [it for it in dataset.layout.given if it.name not in settled]
        if await background.run(lambda: _are_needed(columns, memory.notations, plans)):
            return False
    return await can_load_all_again(database, dataset, source, news)


async def can_load_all_again(
    database: Executor, dataset: Dataset, source: Source, news: Selection
) -> bool:
    """Whether the files at hand hold every row of the table, and none that has expired."""
    at_hand = news.intact | {it.number for it in news.withdrawn.values()}
    options = digests_of(source).options
    return (
        not (dataset.expiry and await files.have_rows_expired(database, dataset.id))
        and all(
            it.number in at_hand and it.options == options
            for it in await files.standing(database, dataset.id)
        )
        and await files.are_all_rows_numbered(database, dataset)
    )


def _are_needed(
    columns: Sequence[Column], notations: Mapping[str, str], plans: Iterator[Plan | None]
) -> bool:
    """It reads no further than it must, which is seldom past the files that have changed."""

    def is_needed(column: Column, plan: Plan) -> bool:
        found = next((it for it in plan.columns if it.name == column.name), None)
        if found is None or found.provisional or column.provisional:
            return found is not None and column.provisional
        if found.type != column.type:
            return common_type(column.type, found.type) != column.type
        return notations.get(column.name) in (None, plan.notations.get(column.name))

    with suppress(StepError):  # the load itself will say what is wrong
        return any(plan and all(is_needed(it, plan) for it in columns) for plan in plans)
    return True


def _plans(source: Source, news: Selection, abandoned: Event) -> Iterator[Plan | None]:
    """As a first load would see the files, with more and more of them read."""
    declared = [Column(name=name, type="text") for name in source.columns]
    typing = TableTyping(source, {}, declared)
    for is_changed in True, False:
        some = (it for it in news.matching if (it.name in news.withdrawn) == is_changed)
        wanted = [Wanted(file, 0, file.name, is_news=False) for file in some]
        for batch in FileBatches(replace(news, wanted=wanted), source, (), abandoned):
            typing.observe(batch)
            yield typing.guess()
    yield typing.plan()
