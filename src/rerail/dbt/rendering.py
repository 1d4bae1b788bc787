"""What a worker can have rendered. Each function is the `function` of a call."""

from typing import Any

from rerail.dbt.workshop import Workshop


def node(workshop: Workshop, unique_id: str) -> str:
    """The SQL of a model, a snapshot or a test, with its ephemeral models."""
    found = workshop.compile(workshop.node(unique_id))
    limit = found.config.limit if found.resource_type == "test" else None
    return str(found.compiled_code) + ("" if limit is None else f"\nlimit {limit}")


def macro(
    workshop: Workshop, unique_id: str, name: str, arguments: list[Any], keywords: dict[str, Any]
) -> Any:
    """What a macro returns in a node's context. Its name may start with its package's."""
    found: Any = workshop.context(workshop.node(unique_id))
    for part in name.split("."):
        found = found[part]
    return found(*arguments, **keywords)
