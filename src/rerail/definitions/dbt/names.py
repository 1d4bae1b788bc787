"""The names of the stages that a dbt project's nodes become."""

import re
from collections import Counter
from hashlib import sha256

from rerail.schemas.dbt_facts import Fact, Facts
from rerail.schemas.values import MAX_NAME_BYTES

_DROPS_THIS = re.compile(
    r"\{%-?\s*do adapter\.drop_relation\(this(\.incorporate\(type=.table.\))?\)\s*-?%\}"
)


def stage_names(facts: Facts) -> dict[str, str]:
    """By unique id. A package's node gives way to another of the same name."""
    nodes = [it for it in facts.nodes.values() if is_stage(it)]
    uses = Counter(_fit(_versioned(it)) for it in nodes)

    def name(node: Fact) -> str:
        plain = _fit(_versioned(node))
        if uses[plain] == 1 or node.package == facts.root_package:
            return plain
        return _fit(f"{node.package}__{_versioned(node)}")

    return {it.unique_id: name(it) for it in nodes}


def is_stage(node: Fact) -> bool:
    if node.resource_type == "test":  # for the table of its failures
        return bool(node.config.get("store_failures"))
    is_built = node.resource_type in ("model", "seed", "snapshot")
    return is_built and node.config.get("materialized") != "ephemeral" and not drops_itself(node)


def drops_itself(node: Fact) -> bool:
    """A seed whose only hook drops it leaves no table, so there is nothing to build."""
    match node.resource_type, node.config.get("pre-hook"), node.config.get("post-hook"):
        case "seed", None | [], [{"sql": str(hook)}]:
            return bool(_DROPS_THIS.fullmatch(hook.strip()))
    return False


def _versioned(node: Fact) -> str:
    return node.name if node.version is None else f"{node.name}_v{node.version}"


def _fit(written: str) -> str:
    name = re.sub(r"^(?=\d)|[^a-z0-9_]", "_", written.lower())
    if len(name) <= MAX_NAME_BYTES and written.isascii():
        return name
    return f"{name[: MAX_NAME_BYTES - 9]}_{sha256(written.encode()).hexdigest()[:8]}"
