"""What the child that parses a dbt project reports, and what a bundle holds."""

from collections.abc import Iterator

from pydantic import Field, JsonValue

from rerail.schemas.base import Model

# The parts of a bundle.
FILES, MANIFEST, INVOCATION = "project", "manifest.msgpack", "invocation.json"

BUILT_IN_PACKAGES = ("dbt", "dbt_postgres")


class Invocation(Model):
    """What dbt needs beside the files. Of the profile, it has only what is harmless."""

    dbt_version: str
    profile: str
    target: str
    database: str
    schema_name: str
    user: str
    threads: int
    vars: dict[str, JsonValue]
    environment: str = ""  # a digest of the variables that the project's files read


class Fact(Model):
    """A node of any kind that is enabled: a model, a source, a test, a hook, and so on."""

    unique_id: str
    resource_type: str
    name: str
    package: str
    fqn: tuple[str, ...]
    file: str  # relative to the dbt project
    line: int = 1
    path: str  # relative to its package
    version: str | None = None
    language: str = "sql"
    database: str | None = None
    relation: str | None = None  # schema.identifier, as PostgreSQL reads them
    description: str = ""
    column_descriptions: dict[str, str] = Field(default_factory=dict)
    tags: tuple[str, ...] = ()
    config: dict[str, JsonValue] = Field(default_factory=dict)
    constraints: tuple[str, ...] = ()  # the types of its own, and of its columns'
    parents: tuple[str, ...] = ()
    tested: str | None = None  # of a generic test, the node that it is declared on
    gives_this: bool = False  # of a unit test
    has_freshness: bool = False  # of a source
    digest: str = ""  # of all that makes its rows, but for the file of a seed or a stored model
    looks_for_tables: bool = False  # so its render may choose other sources than parsing did


class MacroFact(Model):
    """A macro of the project's that takes the place of one with which dbt writes tables."""

    name: str
    file: str
    line: int


class Facts(Model):
    invocation: Invocation
    nodes: dict[str, Fact]
    overrides: tuple[MacroFact, ...]
    files: dict[str, str]  # by their names in the bundle, relative to the dbt project
    watched: tuple[str, ...]  # the files and folders that dbt reads, or would if they were there
    variables: tuple[str, ...]  # of the environment
    root_package: str
    fails_on_warnings: bool = False  # of tests, by the flag `warn_error` or its options

    def relations_read(self, node: Fact) -> Iterator[str]:
        """Through ephemeral models."""
        seen, pending = set(node.parents), list(node.parents)
        while pending:
            if (parent := self.nodes.get(pending.pop())) is None:
                continue
            if parent.relation:
                yield parent.relation
            else:
                pending += {*parent.parents} - seen
                seen.update(parent.parents)


class Failure(Model):
    message: str
    file: str | None = None
    line: int = 1
