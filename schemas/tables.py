"""The shape of a table, and the files that filled it."""

from collections.abc import Iterable

from rerail.schemas.base import Model

MAX_COLUMNS = 1000
FILE = "_rerail_file"  # a hidden column: the number of the file that a row came from
VALID_FROM, VALID_TO = "valid_from", "valid_to"  # the columns that scd2 adds

INTEGER_TYPES = ("smallint", "integer", "bigint")


class Column(Model):
    name: str
    type: str  # as PostgreSQL's format_type spells it
    provisional: bool = False  # it has held only NULLs, so its type is still open


def without_validity(columns: Iterable[Column]) -> tuple[Column, ...]:
    return tuple(column for column in columns if column.name not in (VALID_FROM, VALID_TO))


class ViewInput(Model):
    definition_id: str
    scope: str
    columns: tuple[Column, ...]  # as the view was made over them, which is what its `*` means

    def still_in(self, columns: Iterable[Column]) -> list[str]:
        names = {column.name for column in columns}
        return [column.name for column in self.columns if column.name in names]


class View(Model):
    """What a table shows that keeps no rows."""

    sql: str
    inputs: dict[str, ViewInput]  # by the name that `sql` has for each
    is_volatile: bool = False


class Layout(Model):
    columns: tuple[Column, ...] = ()
    key: tuple[str, ...] = ()  # unique and never NULL
    indexes: tuple[tuple[str, ...], ...] = ()
    accumulates: bool = False  # it holds rows of many loads, so it is indexed by load
    is_versioned: bool = False  # its rows are versions, and its key ends in `valid_from`
    view: View | None = None

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def given(self) -> tuple[Column, ...]:
        """The columns that arrive with its rows."""
        return without_validity(self.columns) if self.is_versioned else self.columns

    @property
    def given_key(self) -> tuple[str, ...]:
        """What the versions of one row share."""
        return self.key[:-1] if self.is_versioned else self.key

    @property
    def without_key(self) -> "Layout":
        return self.model_copy(update={"key": ()})

    @property
    def types(self) -> list[tuple[str, str]]:
        return [(column.name, column.type) for column in self.columns]


class LoadedFile(Model):
    path: str  # relative to the project, when it is inside it
    size: int
    sha256: str
    modified: str  # with `size`, shows without a read that the file is unchanged
    rows: int  # in the whole file, of which an earlier run may have loaded some
    pattern: str  # a digest of the source's `file` at the time
    options: str  # and of its options for reading
    number: int = 0  # that its rows carry
    length: int | None = None  # in bytes, of what `sha256` covers. Format 1 did not record it
    first_name: str = ""  # it keeps its place among the files when it is renamed
    arrived: int | None = None  # the load that brought its last rows, which a rebuild keeps
    rows_before: int = 0  # that had arrived earlier, before it grew
    inode: str = ""  # of a local file
    is_away: bool = False  # a run has not found it

    @property
    def is_gzipped(self) -> bool:
        return self.path.lower().endswith(".gz")
