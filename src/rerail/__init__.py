"""Data pipelines on PostgreSQL that can undo any run exactly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rerail.client import Client, Handle
    from rerail.producer import submit
    from rerail.schemas.errors import RerailError
    from rerail.schemas.executions import Execution
    from rerail.workers.hooks.context import Context

__all__ = ["Client", "Context", "Execution", "Handle", "RerailError", "submit"]

_HOMES = {
    "Client": "rerail.client",
    "Context": "rerail.workers.hooks.context",
    "Execution": "rerail.schemas.executions",
    "Handle": "rerail.client",
    "submit": "rerail.producer",
    "RerailError": "rerail.schemas.errors",
}


def __getattr__(name: str) -> Any:
    # Imports are most of a short command's time, so `import rerail` makes none.
    if name not in _HOMES:
        raise AttributeError(f"module 'rerail' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
