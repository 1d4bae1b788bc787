"""What the worker and the runner say to each other: JSON, one message a line.

    worker: Call        runner: Reply "ready"        once the hook is imported
    worker: GO_ON       runner: Reply "checkpoint"   any number of times, each answered with GO_ON
                        runner: Reply "returned"

A dlt source is not announced with "ready". It replies "secrets" for those that it reads, and waits
for GO_ON. The runner may reply "failed" at any point, which ends the call, or "unreachable" if
another attempt is worth making.
"""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

MAX_VALUE_BYTES = 16 << 20
MAX_MESSAGE_BYTES = MAX_VALUE_BYTES + 1024

GO_ON = b"\n"

# In the temporary folder that each process has to itself.
CODE = "code"
LAST_STACK = "stack"  # where the hook was when the process ended


class Tables(TypedDict):
    """Where an analysis finds and leaves its rows, by full name."""

    project: str
    inputs: dict[str, str]
    outputs: dict[str, str]


class Rows(TypedDict):
    """Where a source leaves its rows, and what it starts from."""

    folder: str
    declared: dict[str, str]  # types, by column
    not_times: list[str]  # columns of the table whose strings must stay as they are written
    excluded: list[str]
    renames: dict[str, str]
    state: dict[str, Any]


class Writing(TypedDict):
    """How a dlt source's rows are written, which its resource must agree with."""

    source: str
    strategy: str
    is_by_key: bool  # a row that comes twice is kept once
    is_complete: bool  # the table loses the rows that a run does not give
    key: list[str]
    deleted_when: str | None
    latest_by: str | None


class Call(TypedDict):
    target: str
    folder: str
    environment: dict[str, str]
    params: dict[str, str]
    idempotency_key: str
    branch: str | None
    is_undo: bool
    result: Any
    progress: Any
    tables: Tables | None
    rows: Rows | None
    dlt: Writing | None


class Reply(NamedTuple):
    kind: Literal["ready", "checkpoint", "secrets", "returned", "failed", "unreachable"]
    value: Any = None
    params_read: Sequence[str] = ()  # those that a hook which has returned had looked up
    has_read_branch: bool = False


def encode(message: Call | Reply) -> bytes:
    return json.dumps(message).encode() + b"\n"
