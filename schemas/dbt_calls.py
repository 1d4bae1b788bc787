"""What a worker and its dbt process say to each other: JSON, one message a line.

worker: Call        dbt: ["query", SQL]          any number of times, each given an Answer
                    dbt: ["returned", Outcome]   or ["failed", Outcome]
"""

from typing import Any, NotRequired, TypedDict


class Call(TypedDict):
    bundle: str  # its digest, and the folder in the process's own where it has been unpacked
    function: str  # `module:name` in rerail.dbt. It is given a `Workshop`, and the arguments
    arguments: dict[str, Any]
    environment: dict[str, str]
    started_at: str
    invocation_id: str
    full_refresh: bool
    # What is known without a query, by `schema.identifier`: "table", "view", or None for absent.
    relations: dict[str, str | None]


class Answer(TypedDict):
    """A query's rows as PostgreSQL spells them, or else its error."""

    columns: list[tuple[str, int]]  # names and type ids
    rows: list[list[str | None]]
    error: NotRequired[str]


class Outcome(TypedDict):
    value: Any  # of a failure, its message
    line: int | None  # of a failure, in the last of `files`
    files: list[tuple[str, str]]  # the path and text of each ephemeral model, and then the node's
    is_volatile: bool  # it read the clock, the environment or the like
    relations: list[str]  # those of the call's that it asked about
    variables: list[str]  # of the environment, that it read
    printed: list[str]
