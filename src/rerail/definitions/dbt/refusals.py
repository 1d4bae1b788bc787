"""What Rerail cannot run exactly as dbt would. An apply refuses it, by node and feature."""

from collections.abc import Callable, Iterator

from rerail.definitions.dbt.writes import unsupported
from rerail.schemas.dbt_facts import Fact, Facts

_MATERIALIZATIONS = ("table", "view", "materialized_view", "ephemeral", "incremental")
_STRATEGIES = (None, "default", "append", "delete+insert", "merge", "microbatch")


def _is(materialization: str) -> Callable[[Fact], object]:
    return lambda it: it.config.get("materialized") == materialization


# By the words that follow the node's name.
REFUSED: dict[str, Callable[[Fact], object]] = {
    "is written in Python": lambda it: it.language == "python",
    "is a user-defined function": lambda it: it.resource_type == "function",
}


def refusals(node: Fact, facts: Facts) -> Iterator[str]:
    yield from (words for words, applies in REFUSED.items() if applies(node))
    yield from unsupported(node)
    config = node.config
    if node.resource_type == "model":
        if config["materialized"] not in _MATERIALIZATIONS:
            yield f"has the materialization {config['materialized']}"
        elif _is("incremental")(node) and config.get("incremental_strategy") not in _STRATEGIES:
            yield f"has the incremental strategy {config['incremental_strategy']}"
    elif node.resource_type in ("seed", "snapshot", "test") and not _is(node.resource_type)(node):
        yield f"has the materialization {config['materialized']}"
    if node.resource_type == "snapshot" and config.get("strategy") not in ("timestamp", "check"):
        yield f"has the snapshot strategy {config.get('strategy')}"
    if node.resource_type != "source":
        read = (facts.nodes[it] for it in node.parents if it.startswith("source."))
        for it in (node, *read):
            database = (it.database or "").strip('"').lower()
            if it.relation and database not in ("", facts.invocation.database.lower()):
                verb = "is in" if it is node else f"reads {it.relation} from"
                yield f"{verb} another database, {it.database}"
