"""Types only widen from run to run. A value that has been withdrawn must not leave one too wide.

A date that was cut off, for one, has made its column text.
"""

from collections.abc import Iterator, Mapping, Sequence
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
from rerail.storage.table import Table
from rerail.words import some
from rerail.workers.sources.background import Background
from rerail.workers.sources.deliveries.digests import digests_of
from rerail.workers.sources.deliveries.evidence import needed_columns
from rerail.workers.sources.deliveries.selection import Selection, Wanted
from rerail.workers.sources.extraction import STATE
from rerail.workers.sources.files import Memory
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.reading import FileBatches


async def outlived_columns(
    dataset: Dataset, last: LastLoad | None, source: Source, news: Selection
) -> dict[str, Column | None]:
    """Those that the files at hand would not give the table, each with what they give instead."""
    memory = Memory.model_validate(last.state.get(STATE, {}) if last else {})
    with Background() as background:
        plans = _plans(source, news, background.abandoned)
        settled = {*source.columns, *source.exclude_columns}
        if source.bad_rows:  # then a rebuild keeps these
            settled.update(it.name for it in dataset.layout.columns if it.type != "text")
        columns = [it for it in dataset.layout.given if it.name not in settled]
        return await background.run(lambda: _not_needed(columns, memory.notations, plans))


async def refuse_outlived_types(
    table: Table,
    source: Source,
    news: Selection,
    outlived: Mapping[str, Column | None],
    withdrawn: str,
    as_typed: str,
) -> None:
    """Where the source cannot be loaded again unasked, the rows that stay have to need them."""
    instead = {name: it.type for name, it in outlived.items() if it and not it.provisional}
    wider = [it for it in table.layout.columns if instead.get(it.name, it.type) != it.type]
    others = [it for it in table.layout.columns if it not in wider]
    staying, doubtful = await needed_columns(table, source, f"not {withdrawn}", others)
    for column in (it for it in wider if it in doubtful or it not in staying):
        has_all = await can_load_all_again(table.session, table.before, source, news)
        way_on = f"rerail rebuild {as_typed}" if has_all else "put all files back and rebuild it"
        raise StepError(
            f"{some([*news.withdrawn])} has changed, and now no value needs {column.name} "
            f"to be {column.type}. To keep that type, or to change it after this run, set "
            f"`columns: {{{column.name}: {column.type}}}`. "
            f"For {instead[column.name]} at once: {way_on}"
        )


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


def _not_needed(
    columns: Sequence[Column], notations: Mapping[str, str], plans: Iterator[Plan | None]
) -> dict[str, Column | None]:
    """It reads no further than it must, which is seldom past the files that have changed."""

    def is_needed(column: Column, plan: Plan) -> bool:
        found = next((it for it in plan.columns if it.name == column.name), None)
        if found is None or found.provisional or column.provisional:
            return found is not None and column.provisional
        if found.type != column.type:
            return common_type(column.type, found.type) != column.type
        return notations.get(column.name) in (None, plan.notations.get(column.name))

    outlived = {}
    try:
        for plan in filter(None, plans):
            given = {it.name: it for it in plan.columns}
            outlived = {it.name: given.get(it.name) for it in columns if not is_needed(it, plan)}
            if not outlived:
                break
    except StepError:  # the load itself will say what is wrong
        return {}
    return outlived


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
