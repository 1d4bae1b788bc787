"""Where a track's tables go, when that is not each project's own schema. Pure."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from pydantic import Field

from rerail.schemas.base import Model
from rerail.schemas.strategies import (
    DatabaseChoice,
    DataStrategy,
    ExtractedMode,
    Part,
    ProcessedMode,
)
from rerail.schemas.values import fitted

Area = Literal["extracted", "processed"]
AREAS: tuple[Area, ...] = ("extracted", "processed")


class Site(NamedTuple):
    """A database. By default, Rerail's own."""

    connection: str | None = None  # as it was written
    database: str | None = None  # one that Rerail creates on that server

    @property
    def label(self) -> str:
        """For messages. It names a variable, never its value."""
        server = self.connection or "Rerail's own server"
        return f"{self.database} at {server}" if self.database else server


HOME = Site()


class Destination(Model):
    """A track's data strategy with its overrides, the same for all of its runs."""

    track: str
    track_id: str = Field(default_factory=lambda given: given["track"])
    strategy: str | None  # None for a replication
    connection: str | None
    database: DatabaseChoice
    expires: bool = False  # some of its data is deleted after a time
    extracted_mode: ExtractedMode | None
    processed_mode: ProcessedMode
    schemas: Mapping[Area, str]  # a schema for each run gets the execution's id appended

    @classmethod
    def under(
        cls,
        strategy: DataStrategy,
        name: str | None,
        track: str,
        schemas: Mapping[Area, str],
        track_id: str | None = None,
    ) -> Self:
        return cls(
            track=track,
            track_id=track_id or track,
            strategy=name,
            connection=strategy.extracted.connection,
            database=strategy.extracted.database,
            expires=any(days is not None for days in strategy.periods.values()),
            extracted_mode=strategy.extracted_mode,
            processed_mode=strategy.processed_mode,
            schemas=schemas,
        )

    @property
    def by_id(self) -> Self:
        """Given ids for names, it gives keys that no rename changes."""
        return (
            self
            if self.track == self.track_id
            else self.model_copy(update={"track": self.track_id})
        )

    def overwrites(self, area: Area) -> bool:
        """Whether each run loads everything, whatever a stage's own settings say."""
        if area == "extracted":
            return self.extracted_mode != "delta_merge"
        return self.processed_mode != "incremental"

    def has_schema_per_run(self, area: Area) -> bool:
        if area == "extracted":
            return self.extracted_mode == "new_schema"
        return self.processed_mode == "new_result_set"

    def is_per_run(self, area: Area) -> bool:
        return self.database == "new" or self.has_schema_per_run(area)

    def table_name(self, name: str) -> str:
        project, _, bare = name.partition(".")
        return bare if self.track.startswith(f"{project}.") else qualified_table(name)

    def resource(self, name: str, area: Area) -> str:
        """What tells a table from all others. Only a fixed schema can be shared between tracks."""
        if self.database != "existing" or self.has_schema_per_run(area):
            return f"{name} of {self.track}"
        server = f" at {self.connection}" if self.connection else ""
        return f"{self.schemas[area]}.{self.table_name(name)}{server}"


class Placement(Destination):
    """The destination of one execution."""

    execution: int
    database_name: str | None = None

    @property
    def site(self) -> Site:
        return Site(self.connection, self.database_name)

    def resource(self, name: str, area: Area) -> str:
        return super().resource(name, area) + (f" in {self.execution}" * self.is_per_run(area))

    def schema_of(self, area: Area) -> str:
        suffix = f"_{self.execution}" if self.has_schema_per_run(area) else ""
        return fitted(self.schemas[area], suffix)

    def view(self, name: str, area: Area) -> str:
        return f"{self.schema_of(area)}.{self.table_name(name)}"


class Expiry(Model):
    """On a table in a destination: which period governs it, and from which run that counts."""

    part: Part
    execution: int
    run_by_run: bool
    has_cursor: bool


def qualified_table(name: str) -> str:
    """What a table is called among those of another project's track."""
    return fitted(name.replace(".", "__"))
