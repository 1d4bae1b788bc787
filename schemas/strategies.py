"""Data strategies, as users write them, and what each does to a source's table. Pure."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rerail.schemas.base import Model
from rerail.schemas.values import Name, NonEmpty
from rerail.words import count

DatabaseChoice = Literal["new", "keep", "existing"]
ExtractedMode = Literal["overwrite", "delta_merge", "new_schema"]
ProcessedMode = Literal["overwrite", "new_result_set", "incremental"]
Part = Literal["extracted", "processed", "database"]
SourceWrite = Literal["once", "overwrite", "append", "merge", "scd2", "layout", "discard"]
Days = Annotated[int, Field(ge=0, le=365_000)]


def is_reserved(schema: str) -> bool:
    return schema in ("rerail", "information_schema") or schema.startswith(("rerail_", "pg_"))


def is_shorter(period: int | None, than: int | None) -> bool:
    """None is for ever."""
    return period is not None and (than is None or period < than)


def _not_reserved(schema: str) -> str:
    if is_reserved(schema):
        raise ValueError("must not be a reserved name: rerail, rerail_*, pg_*, information_schema")
    return schema


SchemaName = Annotated[Name, AfterValidator(_not_reserved)]


class _Area(Model):
    model_config = Model.model_config | {"serialize_by_alias": True}

    schema_name: SchemaName | None = Field(None, alias="schema")
    schema_override: bool = False
    delete_after_days: Days | None = None


class Extracted(_Area):
    database: DatabaseChoice = "existing"
    mode: ExtractedMode | None = None  # delta_merge, unless the database is new
    connection: NonEmpty | None = None


class Processed(_Area):
    mode: ProcessedMode | None = None  # incremental with delta_merge, else overwrite


class DataStrategy(Model):
    extracted: Extracted = Extracted()
    processed: Processed = Processed()
    delete_database_after_days: Days | None = None
    renamed_from: Name | None = None

    @property
    def extracted_mode(self) -> ExtractedMode | None:
        return None if self.extracted.database == "new" else self.extracted.mode or "delta_merge"

    @property
    def processed_mode(self) -> ProcessedMode:
        default: ProcessedMode = (
            "incremental" if self.extracted_mode == "delta_merge" else "overwrite"
        )
        return self.processed.mode or default

    @property
    def periods(self) -> dict[Part, int | None]:
        return {
            "extracted": self.extracted.delete_after_days,
            "processed": self.processed.delete_after_days,
            "database": self.delete_database_after_days,
        }

    def deleted_when(self, part: Part) -> str:
        """In words. Data goes with its database, whatever its own period says."""
        days, of_database = self.periods[part], self.delete_database_after_days
        if of_database is not None and is_shorter(of_database, days):
            return f"after {count(of_database, 'day')}, with the database"
        return "never" if days is None else f"after {count(days, 'day')}"

    @property
    def fixed(self) -> dict[str, str | bool | None]:
        """What cannot change once it has been used."""
        return {
            "extracted.database": self.extracted.database,
            "extracted.mode": self.extracted_mode,
            "extracted.connection": self.extracted.connection,
            "extracted.schema": self.extracted.schema_name,
            "extracted.schema_override": self.extracted.schema_override,
            "processed.mode": self.processed_mode,
            "processed.schema": self.processed.schema_name,
            "processed.schema_override": self.processed.schema_override,
        }


class Replicate(Model):
    model_config = Model.model_config | {"serialize_by_alias": True}

    connection: NonEmpty | None = None
    schema_name: SchemaName = Field(alias="schema")
    mode: Literal["merge", "overwrite"] = "merge"

    @property
    def strategy(self) -> DataStrategy:
        mode = "delta_merge" if self.mode == "merge" else "overwrite"
        extracted = {"connection": self.connection, "schema": self.schema_name, "mode": mode}
        return DataStrategy(extracted=Extracted.model_validate(extracted))


def source_write(
    mode: ExtractedMode | None,
    table_strategy: Literal["overwrite", "append", "merge", "scd2", "layout", "virtual", "view"],
) -> SourceWrite:
    """What a run writes to a source's table. With no mode, the database is new."""
    assert table_strategy != "view"
    if table_strategy == "virtual":
        return "discard"
    if table_strategy == "layout" or mode == "delta_merge":
        return table_strategy
    return "overwrite" if mode == "overwrite" else "once"
