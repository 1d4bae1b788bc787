"""Reads how stages stand in their tables, and what has become of their inputs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rerail.connection.server_settings import OWN_SETTINGS
from rerail.postgres import Executor, Record, Session
from rerail.queries import Queries
from rerail.schemas.addresses import Address, Addresses
from rerail.schemas.records import Dataset, DatasetKey
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import Read, Standing, Survey

_sql = Queries("storage", "surveys")


class Locked(NamedTuple):
    dataset: Dataset
    serial: int  # that its load takes


class Reader(NamedTuple):
    """Which work that is not published a survey sees."""

    changeset: str | None = None  # that one's own, and other tables as it has pinned them
    sees_held: bool = False  # everyone's


PUBLISHED, EVERYTHING = Reader(), Reader(sees_held=True)


class _Wanted:
    """What a survey asks about."""

    def __init__(
        self, addresses: Addresses, stages: Iterable[Stage], tables: Iterable[str], reader: Reader
    ):
        self.addresses = addresses
        self._reader = reader
        self.writers = {
            (stage.name, output): addresses.of(output).key
            for stage in stages
            for output in stage.outputs
        }
        self.keys = {it.key for name in {*tables} for it in addresses.of_input(name)}

    def arguments(self, also: Iterable[DatasetKey] = ()) -> list[object]:
        groups = ([*{*self.keys, *also}], [*self.writers.values()])
        stage_ids = [self.addresses.catalog.id_of(stage) for stage, _ in self.writers]
        parts = ([key[part] for key in keys] for keys in groups for part in range(3))
        return [*parts, stage_ids, *self._reader]

    async def with_tables_behind_views(self, database: Executor, survey: Survey) -> Survey:
        """A view may read other tables than the catalog says, until it has run."""
        asked = {*survey.datasets}
        while keys := {key for it in survey.datasets.values() for key in it.view_inputs} - asked:
            asked |= keys
            parts = ([key[part] for key in keys] for part in range(3))
            (row,) = await database.fetch(_sql.survey, *parts, [], [], [], [], *self._reader)
            survey.datasets |= {
                it.key: it for it in map(Dataset.model_validate_json, row["datasets"])
            }
        return survey

    def survey(self, row: Record) -> Survey:
        datasets = map(Dataset.model_validate_json, row["datasets"])
        standings = zip(self.writers, row["standings"], strict=True)
        return Survey(
            self.addresses,
            {dataset.key: dataset for dataset in datasets},
            {writer: Standing.model_validate_json(found) for writer, found in standings if found},
            row["last_undo"],
            row["time_zone"],
        )


async def survey(
    database: Executor,
    addresses: Addresses,
    stages: Sequence[Stage],
    tables: Iterable[str] = (),
    reader: Reader = PUBLISHED,
) -> Survey:
    """Of these stages, with their inputs and outputs, and of any further tables."""
    inputs = (name for stage in stages for name in stage.inputs)
    wanted = _Wanted(addresses, stages, [*tables, *inputs], reader)
    (row,) = await database.fetch(_sql.survey, *wanted.arguments(wanted.writers.values()))
    return await wanted.with_tables_behind_views(database, wanted.survey(row))


async def open(
    session: Session,
    addresses: Addresses,
    outputs: Sequence[Address],
    inputs: Iterable[str] = (),
    stages: Sequence[Stage] = (),
    params: Mapping[str, str] | None = None,
    changeset: str | None = None,
) -> tuple[dict[str, Locked], Survey]:
    """Lock the outputs, survey the rest, and make the transaction ready for users' SQL."""
    wanted = _Wanted(addresses, stages, inputs, Reader(changeset))
    labelled = [
        it.key._asdict()
        | {"name": it.name, "view": it.view, "execution_id": it.execution, "branch": it.branch}
        for it in outputs
    ]
    (row,) = await session.fetch(
        _sql.open, *wanted.arguments(), labelled, params or {}, [*OWN_SETTINGS]
    )
    found = wanted.survey(row)
    locked = [Locked(Dataset.model_validate_json(it), serial) for it, serial in row["outputs"]]
    by_key = {it.dataset.key: it for it in locked}
    found.datasets |= {key: it.dataset for key, it in by_key.items()}
    await wanted.with_tables_behind_views(session, found)
    return {it.name: by_key[it.key] for it in outputs}, found


async def with_changes(home: Executor, copied: Sequence[Read]) -> list[Read]:
    """Only Rerail's own database knows what has become of the originals of copies."""
    ids, positions = [it.dataset_id for it in copied], [it.position for it in copied]
    reads = []
    for read, (found,) in zip(copied, await home.fetch(_sql.changes, ids, positions), strict=True):
        if (
            found
            and found.pop("undo_heaps")
            and {"UPDATED", "DELETED", "TAKEN_BACK"} & {*found["change"]}
        ):
            found["change"].append("UNRECORDED")  # the rows that went are not copied
        reads.append(
            Read(dataset_id=read.dataset_id, is_copied=True, position=read.position, **found or {})
        )
    return reads


async def lineage(
    database: Executor, seen: Sequence[tuple[int, int]], last_undo: int, first_step: int
) -> list[Record]:
    return await database.fetch(_sql.lineage, *zip(*seen, strict=True), last_undo, first_step)


async def without_view(database: Executor, datasets: Iterable[int]) -> set[int]:
    return {id_ for (id_,) in await database.fetch(_sql.without_view, list(datasets))}
