"""What a render tells of how a dbt model's rows are to be written, besides its SELECT."""

from typing import Literal

from rerail.schemas.base import Model

OnSchemaChange = Literal["ignore", "fail", "append_new_columns", "sync_all_columns"]

# What predicates call the table and the arriving rows.
DEST, SOURCE = "DBT_INTERNAL_DEST", "DBT_INTERNAL_SOURCE"


class Increment(Model):
    """How an incremental model's rows meet those of its table. Keys and predicates are SQL."""

    strategy: Literal["append", "delete+insert", "merge"]
    key: tuple[str, ...] = ()
    predicates: tuple[str, ...] = ()  # of a merge, with those that compare the keys
    update_columns: tuple[str, ...] = ()
    exclude_columns: tuple[str, ...] = ()
    on_schema_change: OnSchemaChange = "ignore"


class SnapshotChanges(Model):
    """How to read the rows of dbt's staging query. The first two are columns, as SQL names them."""

    scd_id: str
    valid_to: str
    valid_to_current: str | None = None
    helper_columns: tuple[str, ...]  # which are not stored


class WriteRules(Model):
    increment: Increment | None = None
    snapshot: SnapshotChanges | None = None
    batches: tuple[tuple[str, str], ...] = ()  # of a microbatch model: when each starts and ends
    contract: str | None = None  # its columns and constraints, as CREATE TABLE takes them
    header: str = ""
    pre_hooks: tuple[str, ...] = ()  # templates
    post_hooks: tuple[str, ...] = ()


def strategy_of(configured: object, unique_key: object) -> str:
    """That of an incremental model. With no key, every strategy only appends."""
    if not unique_key:
        return "append"
    return "delete+insert" if configured in (None, "default") else str(configured)


def listed(setting: object) -> list[str]:
    """dbt takes one value in place of a list."""
    if isinstance(setting, list):
        return [*map(str, setting)]
    return [str(setting)] if setting else []
