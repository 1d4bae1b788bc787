"""A `rerail.yaml`, as users write it."""

from typing import Literal

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.values import ByteSize, Duration, Name, Names, PostgresType

TableStrategy = Literal["overwrite", "append", "merge", "layout", "virtual"]


class Retention(Model):
    """How long undo data is kept. A stage's unset values come from its project."""

    keep_runs: int = Field(3, ge=0)
    keep_for: Duration = 7 * 24 * 3600
    keep_size: ByteSize | None = None  # twice the table, and at least 100 MB


class StepSettings(Model):
    """Where and how something runs, as opposed to what it produces."""

    queue: Name = "default"


class TableSettings(Retention):
    table_strategy: TableStrategy = "overwrite"
    key: Names = ()
    latest_by: str | None = None
    shared: bool = False


class FileOptions(Model):
    delimiter: str | None = Field(None, min_length=1, max_length=1)
    encoding: str = "utf-8"
    skip_rows: int | None = Field(None, ge=0)
    skip_footer: int = Field(0, ge=0)
    header: Names | None = None
    nulls: Names = ()
    trim: bool = False
    decimal: Literal[".", ","] | None = None
    date_format: str | None = None


class Source(StepSettings, TableSettings, FileOptions):
    file: str
    columns: dict[str, PostgresType] = Field(default_factory=dict)


class Input(Model):
    """How much of an input a stage reads."""

    load: Literal["all"] = "all"


class Query(StepSettings, TableSettings):
    sql: str | None = None  # or in queries/NAME.sql
    inputs: dict[str, Input] = Field(default_factory=dict)


class Export(StepSettings, Retention):
    input: str
    file: str
    formula_guard: bool = True


class Track(Model):
    roots: Names = Field(min_length=1)
    exclude: Names = ()


class ProjectFile(Retention):
    project: Name
    sources: dict[Name, Source] = Field(default_factory=dict)
    queries: dict[Name, Query] = Field(default_factory=dict)
    exports: dict[Name, Export] = Field(default_factory=dict)
    tracks: dict[Name, Track] = Field(default_factory=dict)
