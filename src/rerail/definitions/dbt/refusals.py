"""What Rerail cannot run exactly as dbt would. An apply refuses it, by node and feature."""

from collections.abc import Callable, Iterator

from rerail.schemas.dbt_facts import Fact, Facts

_MATERIALIZATIONS = ("table", "view", "materialized_view", "ephemeral", "incremental")
_STRATEGIES = (None, "default", "append", "delete+insert", "merge", "microbatch")


def _is(materialization: str) -> Callable[[Fact], object]:
    return lambda it: it.config.get("materialized") == materialization


def _has(*keys: str) -> Callable[[Fact], object]:
    return lambda it: any(map(it.config.get, keys))


def _enforces_contract(node: Fact) -> object:
    contract = node.config.get("contract")
    return isinstance(contract, dict) and contract.get("enforced")


# By the words that follow the node's name.
REFUSED: dict[str, Callable[[Fact], object]] = {
    "is written in Python": lambda it: it.language == "python",
    "is a user-defined function": lambda it: it.resource_type == "function",
    "has a sql_header": _has("sql_header"),
    #
    "is incremental": _is("incremental"),
    #
    "is a snapshot": _is("snapshot"),
    #
    "has an enforced contract": _enforces_contract,
    #
    "has indexes": _has("indexes"),
    #
    "has grants": _has("grants"),
    #
    "has hooks": _has("pre-hook", "post-hook"),
    #
    "is a hook of the project": lambda it: it.resource_type == "operation",
}


def refusals(node: Fact, facts: Facts) -> Iterator[str]:
    yield from (words for words, applies in REFUSED.items() if applies(node))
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
