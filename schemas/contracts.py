"""What a stage promises about its rows in one table. Each load is stored with its contract."""

import re
from hashlib import sha256
from typing import Literal

from pydantic import Field
from pydantic_core import to_json

from rerail.schemas.base import Model
from rerail.schemas.definitions import CUMULATIVE, Input, LoadKind, TableStrategy
from rerail.schemas.executions import Write
from rerail.schemas.windows import Bounds

# Which changes of its inputs an increment takes in so that the table still equals its rebuild.
Follows = Literal["nothing", "inserts", "updates", "rows", "windows", "everything"]

# How a text starts that PostgreSQL reads by the clock: 'now', '10:00 today', '[2026-01-01,now)'.
MOVING_DATE = re.compile(r"[\W\d]*(now|today|yesterday|tomorrow)\b", re.IGNORECASE)
# SQL that has one of these may give other rows each time.
CHANGING_KEYWORDS = frozenset(
    {"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"}
    | {"current_role", "current_user", "session_user", "tablesample"}
)
CHANGING_FUNCTIONS = re.compile(
    r"""now | timeofday | (clock|statement|transaction)_timestamp
      | random(_normal)? | array_(sample|shuffle) | gen_random_\w+ | gen_salt
      | uuidv[47] | uuid_generate_v(1|1mc|4) | (next|curr|last|set)val
      | current_setting | txid_\w+ | pg_(current|last|stat)_\w+ | pg_backend_pid | pg_\w+_size
      | enum_(range|first|last)
      | \w+_to_xml\w* | to_reg\w+ | has_\w+_privilege | (obj|col)_description | pg_get_\w+""",
    re.VERBOSE,
)

ADOPTED = "adopted"  # as the logic of derived rows that `rerail adopt` has taken over


class Shape(Model):
    """How the rows of a run meet those of earlier runs. A history needs it to stay as it is."""

    strategy: TableStrategy = "overwrite"
    key: tuple[str, ...] = ()
    deleted_when: str | None = None
    delete_missing: bool = False
    timed_by: str | None = None  # the `latest_by` of scd2
    origin: Literal["file", "postgres", "database", "python", "dlt"] | None = None  # of a source
    cursor: str | None = None
    records: str | tuple[str, ...] | None = Field(None, exclude_if=lambda it: it is None)
    dbt_method: tuple[str, ...] = ()  # see `Node.method`
    inputs: dict[str, Input] = Field(default_factory=dict)  # those that it reads in part, by id

    @property
    def load(self) -> LoadKind:
        return next((it.load for it in self.inputs.values()), "all")

    @property
    def is_incremental_model(self) -> bool:
        """Of dbt's, and no snapshot."""
        return bool(self.dbt_method) and self.dbt_method[0] not in ("timestamp", "check")

    @property
    def keeps_rows(self) -> bool:
        """Whether rows of earlier runs stay."""
        return self.strategy in CUMULATIVE or self.load in ("changed", "window")

    @property
    def write(self) -> Write:
        """What a run does, unless it is a rebuild."""
        if self.strategy == "virtual":
            return "discard"
        replaces = self.load in ("changed", "window") and self.strategy != "scd2"
        return "replace" if replaces else self.strategy

    @property
    def appends(self) -> bool:
        return self.strategy == "append" and self.load in ("all", "new")


class Loaded(Model):
    """The windows of a load and of all before it, merged. So the last load alone tells them."""

    covered: tuple[Bounds, ...]  # whose rows the table has
    settled: tuple[Bounds, ...]  # that are no gaps, even once their rows have been deleted
    # The gaps that a history which loads by tick has made up.
    made_up: tuple[Bounds, ...] = Field((), exclude_if=lambda it: not it)


class Contract(Model):
    history: bool  # otherwise the table is derived
    shape: Shape
    logic: str  # a digest of the SQL or code, and of the other settings that affect the rows
    follows: Follows = "nothing"
    is_volatile: bool = False  # it reads the clock, or something that Rerail cannot watch
    reads_its_window: bool = False  # its SQL reads `start` or `end` too
    overwritten_inputs: tuple[str, ...] = ()  # those of `shape.inputs` whose runs replace all rows
    accepted_in: int = 0  # the last version whose `apply --accept` named it
    adopted: str = ""  # the `mark` of the derived rows that it last took over as a history's

    # A run fills these in.
    params: str = ""  # a digest of the parameters that it reads
    window: Bounds | None = None  # `start` and `end`, if it loads a window
    loaded: Loaded | None = None
    time_zone: str = ""  # the server's, which turns instants into dates and text

    @property
    def mark(self) -> str:
        """The same for all loads of one definition, and never again once they are adopted."""
        return sha256(to_json([self.logic, self.shape, self.adopted])).hexdigest()[:16]

    @property
    def terms(self) -> tuple[bool, Shape, str]:
        """What an edit changes."""
        return self.history, self.shape, self.logic

    def as_seen_by(self, now: "Contract") -> "Contract":
        """A table is a history from the `apply` that says so, with the rows that it has by then."""
        is_adopted = now.adopted and not self.history and now.adopted == self.mark
        return self.model_copy(update={"history": True}) if is_adopted else self

    def is_like(self, other: "Contract | None") -> bool:
        """Whether the next run would decide the same from either, if no row has changed."""
        heeds_params = not (self.history or self.is_volatile or self.shape.origin)
        left_out = {"window"} if heeds_params else {"window", "params"}
        return other is not None and self.model_dump(exclude=left_out) == other.model_dump(
            exclude=left_out
        )

    @property
    def only_appends(self) -> bool:
        """Whether, in the ordinary course, a row that it has written stays as it is."""
        return self.shape.appends and (self.history or self.follows == "inserts")
