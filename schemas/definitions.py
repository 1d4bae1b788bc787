"""A `rerail.yaml`, as users write it."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rerail.schemas.base import Model
from rerail.schemas.dbt import DbtSettings
from rerail.schemas.processes import Process
from rerail.schemas.step_settings import StepSettings
from rerail.schemas.strategies import DataStrategy, Replicate, SchemaName
from rerail.schemas.values import (
    ByteSize,
    Count,
    CountOrShare,
    Delimiter,
    Duration,
    Encoding,
    FormerName,
    Hook,
    KeyPath,
    Name,
    Names,
    NonEmpty,
    OrEmpty,
    PostgresType,
    SomeNames,
    Storable,
    Timeout,
    Words,
    as_list,
)
from rerail.schemas.watched import Watched

TableStrategy = Literal["overwrite", "append", "merge", "scd2", "layout", "virtual", "view"]
ROWLESS: tuple[TableStrategy, ...] = ("layout", "virtual", "view")  # these keep no rows
CUMULATIVE: tuple[TableStrategy, ...] = ("append", "merge", "scd2")  # earlier runs' rows stay
LoadKind = Literal["all", "new", "changed", "window"]


class Retention(Model):
    """How long undo data is kept. A stage's unset values come from its project."""

    keep_runs: Count = 3
    keep_for: Duration = 7 * 24 * 3600.0
    keep_size: ByteSize | None = None  # twice the table, and at least 100 MB


class Renamed(Model):
    renamed_from: FormerName | None = (
        None  # its rows, its past and its readers' positions follow it
    )


class Described(Model):
    description: Storable | None = None  # for people; it is no part of what makes the rows


class Fresh(Model):
    column: NonEmpty
    within: Timeout


class Check(Model):
    """Exactly one kind, and its severity."""

    not_null: Names = ()
    unique: Names = ()
    min_rows: Count | None = None
    values: dict[NonEmpty, Annotated[Words, Field(min_length=1)]] = Field(default_factory=dict)
    references: dict[NonEmpty, NonEmpty] = Field(default_factory=dict)  # column: table.column
    fresh: Fresh | None = None
    sql: NonEmpty | None = None
    severity: Literal["warn", "error"] = "error"

    @property
    def kinds(self) -> list[str]:
        return [key for key, value in self if key != "severity" and value not in (None, (), {})]

    @property
    def label(self) -> str:
        """What messages call it, unless it is SQL."""
        if self.min_rows is not None:
            return f"min_rows: {self.min_rows}"
        fresh = [self.fresh.column] if self.fresh else []
        columns = [*self.not_null, *self.unique, *self.values, *self.references, *fresh]
        return f"{self.kinds[0]}: {', '.join(columns)}"


class TableSettings(Retention, Renamed, Described):
    history: bool | None = None  # unless it is stated, the first apply settles it
    table_strategy: TableStrategy = "overwrite"
    key: Names = ()
    latest_by: NonEmpty | None = None
    deleted_when: NonEmpty | None = None
    delete_missing: bool = False
    track_columns: Names = ()  # under scd2, those whose change makes a new version; by default all
    # Under scd2, "later" lets a version that a late row cuts short keep values from after its end.
    untracked_values: Literal["exact", "later"] = "exact"
    new_columns: Literal["add", "ignore", "fail"] = "add"
    checks: Annotated[tuple[Check, ...], BeforeValidator(as_list)] = ()
    indexes: Annotated[tuple[SomeNames, ...], BeforeValidator(as_list)] = ()
    grants: Names = ()
    shared: bool = False
    descriptions: OrEmpty[dict[NonEmpty, Storable]] = Field(default_factory=dict)  # by column

    def comments(self, columns: Collection[str]) -> dict[str, str]:
        """By column, with the table's own under the empty name."""
        given = {"": self.description, **self.descriptions}
        return {name: text for name, text in given.items() if text and name in ("", *columns)}

    @property
    def keeps_rows(self) -> bool:
        return self.table_strategy in CUMULATIVE


class FileOptions(Model):
    delimiter: Delimiter | None = None
    encoding: Encoding = "utf-8"
    skip_rows: Count | None = None
    skip_footer: Count = 0
    footer_prefix: NonEmpty | None = None
    check_footer: bool = True
    header: Names | None = None
    nulls: Words = ()
    trim: bool = False
    decimal: Literal[".", ","] | None = None
    date_format: NonEmpty | None = None
    earliest_year: Annotated[int, Field(ge=1000, le=9900)] | None = None  # of those with two digits
    sheet: NonEmpty | None = None
    records: KeyPath | None = None
    format: Literal["csv", "tsv", "json", "jsonl", "parquet", "xlsx"] | None = None


class DeliveryOptions(Model):
    """What a file means that comes late, or comes again with other content."""

    changed_files: Literal["replace", "add"] | None = None
    known_rows: Literal["skip", "load"] | None = None
    file_order: Literal["name", "arrival"] | None = None


class BadRows(Model):
    to: Name  # a store, which need not be declared
    max: CountOrShare | None = None  # of the rows that one run reads

    def allows(self, bad: int, total: int) -> bool:
        if isinstance(self.max, str):
            return 100 * bad <= Decimal(self.max.removesuffix("%")) * total
        return bad < total if self.max is None else bad <= self.max


class DatabaseOptions(Model):
    table: NonEmpty | None = None
    sql: NonEmpty | None = None
    cursor: NonEmpty | None = None
    lookback: Duration | None = None  # for a cursor that is a number, in its units


class PostgresOptions(DatabaseOptions):
    allow_row_security: bool = False


class Source(StepSettings, TableSettings, FileOptions, DeliveryOptions, PostgresOptions):
    """Exactly one of the keys from `file` to `dlt` says where its rows come from."""

    file: NonEmpty | None = None
    postgres: NonEmpty | None = None
    database: NonEmpty | None = None
    python: Hook | None = None
    dlt: Hook | None = None
    exclude_columns: Names = ()
    bad_rows: BadRows | None = None
    rename_columns: OrEmpty[dict[NonEmpty, NonEmpty]] = Field(default_factory=dict)  # new: old
    columns: OrEmpty[dict[str, PostgresType]] = Field(default_factory=dict)

    @property
    def hook(self) -> str | None:
        """The user's code that gives its rows."""
        return self.python or self.dlt

    @property
    def database_url(self) -> str | None:
        """As it is written, with its variables."""
        return self.postgres or self.database

    @property
    def reads_last_file(self) -> bool:
        """Of complete sets, a merge needs no other."""
        return self.delete_missing and self.table_strategy == "merge"


class Input(Model):
    """How much of an input a stage reads."""

    load: LoadKind = "all"
    by: Names = ()  # for `changed`
    column: NonEmpty | None = None  # for `window`


def by_name(inputs: object) -> object:
    """Inputs that have no settings may be given as a list."""
    names = as_list(inputs)
    if isinstance(names, list | tuple) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names)
    return inputs


Inputs = Annotated[dict[str, OrEmpty[Input]], BeforeValidator(by_name)]


class Query(StepSettings, TableSettings):
    sql: str | None = None  # or in queries/NAME.sql
    inputs: Inputs = Field(default_factory=dict)


class Store(TableSettings):
    """A table that analyses write to."""


class Analysis(StepSettings, Renamed, Described):
    inputs: Inputs = Field(default_factory=dict)
    python: Hook | None = None
    # By store, the SQL that gives its rows. For Python it is a list of stores.
    outputs: Annotated[dict[str, str | None], BeforeValidator(by_name)] = Field(min_length=1)


class Export(StepSettings, Retention, Renamed, Described):
    input: NonEmpty
    file: NonEmpty
    formula_guard: bool = True


class Track(Watched):
    roots: Names = Field(min_length=1)
    exclude: Names = ()
    on_failure: Literal["hold", "continue", "rollback"] = "hold"
    data_strategy: Name | None = None
    extracted_schema: SchemaName | None = None
    processed_schema: SchemaName | None = None
    replicate: Replicate | None = None


class RowSettings(FileOptions):
    """The rows of a test in their long form, with either `rows` or `file`."""

    rows: tuple[dict[str, object], ...] | None = None
    file: NonEmpty | None = None
    columns: OrEmpty[dict[str, PostgresType]] = Field(default_factory=dict)


Rows = tuple[dict[str, object], ...] | NonEmpty | RowSettings


class UnitTest(Model):
    stage: NonEmpty
    given: OrEmpty[dict[str, Rows]] = Field(default_factory=dict)  # by input
    expect: Rows | dict[str, Rows]  # for an analysis, by store
    params: OrEmpty[dict[Storable, Storable]] = Field(default_factory=dict)


Settings = OrEmpty[dict[str, object]]


class Defaults(Model):
    """For each kind, any of its keys."""

    sources: Settings = Field(default_factory=dict)
    queries: Settings = Field(default_factory=dict)
    stores: Settings = Field(default_factory=dict)
    analyses: Settings = Field(default_factory=dict)
    exports: Settings = Field(default_factory=dict)


class ProjectFile(Retention):
    project: SchemaName
    renamed_from: SchemaName | None = None
    dbt: DbtSettings | None = None
    defaults: OrEmpty[Defaults] = Field(default_factory=Defaults)
    keep_history: Duration | None = None  # of executions; None keeps them all
    on_problem: Names = ()
    pools: OrEmpty[dict[Name, Annotated[Count, Field(ge=1)]]] = Field(default_factory=dict)
    sources: OrEmpty[dict[Name, Source]] = Field(default_factory=dict)
    queries: OrEmpty[dict[Name, Query]] = Field(default_factory=dict)
    stores: OrEmpty[dict[Name, Store]] = Field(default_factory=dict)
    analyses: OrEmpty[dict[Name, Analysis]] = Field(default_factory=dict)
    exports: OrEmpty[dict[Name, Export]] = Field(default_factory=dict)
    tracks: OrEmpty[dict[Name, Track]] = Field(default_factory=dict)
    processes: OrEmpty[dict[Name, Process]] = Field(default_factory=dict)
    data_strategies: OrEmpty[dict[Name, DataStrategy]] = Field(default_factory=dict)
    tests: OrEmpty[dict[Name, UnitTest]] = Field(default_factory=dict)
