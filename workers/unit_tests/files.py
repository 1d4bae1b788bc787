"""Rows and types from files, which are read just as a source's are."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from threading import Event

from rerail.schemas.definitions import Source
from rerail.schemas.tables import Column
from rerail.schemas.unit_tests import Fixture
from rerail.workers.sources.batches import Batch
from rerail.workers.sources.deliveries.selection import Selector
from rerail.workers.sources.inference.table import Plan, TableTyping
from rerail.workers.sources.names import plain_name
from rerail.workers.sources.preview.values import raise_if_unreadable
from rerail.workers.sources.reading import FileBatches
from rerail.workers.unit_tests.rows import Rows
from rerail.workers.unit_tests.shapes import Shape

_BATCHES_SAMPLED = 4


def read_file(fixture: Fixture, shape: Shape) -> Rows:
    source = Source(**fixture.settings.model_dump(exclude={"rows"}, exclude_unset=True))
    # A heading becomes a plain name, and a query's column need not have one.
    names = {plain_name(it): it for it in shape.types if plain_name(it) not in shape.types}
    batches = [batch.renamed(names) for batch in _batches(source, fixture.folder)]
    if not any(batch.rows.num_columns for batch in batches):  # as in JSON with no rows
        return Rows((), [() for batch in batches for _ in range(len(batch))], lambda *_: "")
    plan = _plan(source, batches, shape)
    texts, origins = [], []
    for batch in batches:
        converted = plan.convert(batch)
        raise_if_unreadable(batch, converted, plan.columns)
        texts += [tuple(row.values()) for row in converted.to_pylist()]
        origins += [(batch, row) for row in range(len(batch))]
    return Rows(plan.columns, texts, lambda at, _: origins[at][0].place(origins[at][1]))


def sampled_shape(source: Source, folder: Path) -> Shape:
    """By the first rows of a source's files, if those are in its project."""
    pattern = source.file or ""
    if "://" in pattern or "${" in pattern or Path(pattern).is_absolute():
        return Shape()
    batches = [*islice(_batches(source, folder), _BATCHES_SAMPLED)]
    is_complete = len(batches) < _BATCHES_SAMPLED
    if source.bad_rows:  # a load would not let those decide the types
        return Shape({name: None for it in batches for name in it.rows.schema.names}, is_complete)
    plan = _plan(source, batches, Shape().declaring(source.columns))
    return Shape.of(plan.columns, is_complete=is_complete)


def _batches(source: Source, folder: Path) -> Iterator[Batch]:
    never = Event()
    return iter(FileBatches(Selector(source, {}, never).select(folder, "all"), source, (), never))


def _plan(source: Source, batches: Sequence[Batch], shape: Shape) -> Plan:
    present = {name for batch in batches for name in batch.rows.schema.names}
    types = {name: type_ for name, type_ in shape.types.items() if type_ and name in present}
    known = [Column(name=name, type=it) for name, it in types.items() if name in shape.may_widen]
    declared = {name: type_ for name, type_ in types.items() if name not in shape.may_widen}
    typing = TableTyping(source, declared, known)
    for batch in batches:
        typing.observe(batch)
    return typing.plan()
