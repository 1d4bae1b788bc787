"""What a resource yields, as the dicts and frames that any hook may give."""

from collections.abc import Iterable, Iterator
from enum import Enum

from dlt.extract import DltResource
from dlt.extract.extractors import ImportFileMeta
from dlt.extract.hints import HintsMeta
from dlt.extract.items import PipeItem, TableNameMeta
from pydantic import AnyUrl, BaseModel

from rerail.schemas.errors import StepError
from rerail.workers.hooks.dlt import hints
from rerail.workers.hooks.dlt.column_types import ColumnTypes
from rerail.workers.hooks.dlt.state import State
from rerail.workers.hooks.protocol import Writing


def rows_of(
    items: Iterable[PipeItem],
    resource: DltResource,
    writing: Writing,
    state: State,
    types: ColumnTypes,
) -> Iterator[object]:
    types.follow(resource)
    for item in items:
        if isinstance(item.meta, ImportFileMeta):
            raise StepError(
                f"The resource {resource.name} hands dlt a file, not rows. "
                "Yield the rows, or load it with the key file."
            )
        marked = item.meta.table_name if isinstance(item.meta, TableNameMeta) else None
        if isinstance(item.meta, HintsMeta):
            resource.merge_hints(item.meta.hints)
            hints.check(resource, writing)
            types.follow(resource)
        is_validated = resource.validator is not None  # by a model, whose values it then has
        table = marked or resource.table_name
        for row in item.item if isinstance(item.item, list) else [item.item]:
            state.check_table(resource, table(row) if callable(table) else table)
            yield types.applied(_plain(row) if is_validated or isinstance(row, BaseModel) else row)


def _plain(value: object) -> object:
    """A model's values. pydantic's JSON mode would make text of times and decimals too."""
    match value:
        case BaseModel():
            return _plain(value.model_dump(by_alias=True))
        case dict():
            return {key: _plain(part) for key, part in value.items()}
        case list():
            return [*map(_plain, value)]
        case Enum():
            return value.value
        case AnyUrl():
            return str(value)
    return value
