"""The settings by which a dbt node's table is written, and those of them that are refused."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rerail.definitions.dbt.names import drops_itself
from rerail.schemas.dbt import RunHook, RunHookTime
from rerail.schemas.dbt_facts import Fact, Facts
from rerail.schemas.dbt_hooks import HookError, settings_in, statements
from rerail.schemas.dbt_writes import listed, strategy_of
from rerail.schemas.definitions import TableStrategy

_COLUMN = re.compile(r'\s*(?:"((?:[^"]|"")+)"|([^\W\d][\w$]*))\s*')
_INDEX_TYPES = ("btree", "hash", "brin")  # a B-tree finds all that these find
_JINJA = re.compile(r"\{\{(?P<value>.*?)\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
_REF = re.compile(r"""ref\(\s*['"](\w+)['"]\s*\)""")
_CHANGING_CALL = re.compile(r"adapter\.(drop|truncate|rename)_relation\(\s*this\b")
_WITH_RULES = ("pre-hook", "post-hook", "sql_header")


def method_of(node: Fact) -> tuple[str, ...]:
    """The strategy of a history, and then its key. Empty for any other node."""
    config = node.config
    key = config.get("unique_key")
    if config["materialized"] == "snapshot":
        return (str(config["strategy"]), *listed(key))
    if config["materialized"] != "incremental" or config.get("full_refresh"):
        return ()
    strategy = strategy_of(config.get("incremental_strategy"), key)
    return (strategy,) if strategy == "append" else (strategy, *listed(key))


def table_strategy_of(node: Fact) -> TableStrategy:
    if not (method := method_of(node)):
        return "view" if node.config["materialized"] == "view" else "overwrite"
    return "append" if method == ("append",) else "merge"


def has_rules(node: Fact) -> bool:
    """Whether there is more to its write than a SELECT that replaces all rows."""
    is_in_parts = node.config["materialized"] in ("incremental", "snapshot")
    return is_in_parts or _has_contract(node) or any(map(node.config.get, _WITH_RULES))


def indexes_of(node: Fact, *, only_unique: bool = False) -> list[tuple[str, ...]]:
    wanted = (it for it in _indexes(node) if it.get("unique") or not only_unique)
    return [*dict.fromkeys(tuple(map(_column, listed(it["columns"]))) for it in wanted)]


def readers_of(node: Fact) -> list[str]:
    roles = listed(_mapping(node.config.get("grants")).get("select"))
    return sorted({*map(_column, roles)})


def run_hooks(facts: Facts, shown: Callable[[str], str]) -> dict[RunHookTime, list[RunHook]]:
    """Those of packages come first, as in dbt. `shown` gives a file as messages name it."""

    def order(hook: Fact) -> tuple[bool, str, int]:
        return hook.package == facts.root_package, hook.package, int(hook.name.rpartition("-")[2])

    found: dict[RunHookTime, list[RunHook]] = {}
    for hook in sorted(
        (it for it in facts.nodes.values() if it.resource_type == "operation"), key=order
    ):
        when: RunHookTime = "on-run-start" if "on-run-start" in hook.tags else "on-run-end"
        found.setdefault(when, []).append(RunHook(unique_id=hook.unique_id, file=shown(hook.file)))
    return found


def unsupported(node: Fact) -> Iterator[str]:
    """Each follows the node's name."""
    config = node.config
    for index in _indexes(node):
        if (type_ := str(index.get("type") or "btree").lower()) not in _INDEX_TYPES:
            yield f"has an index of the type {type_}"
        columns = listed(index.get("columns")) or ["no column"]
        yield from (f"has an index on {it}" for it in columns if not _COLUMN.fullmatch(it))
    for right, roles in _mapping(config.get("grants")).items():
        if right != "select" and roles:
            yield f"grants {right}"
    if _has_contract(node) and "foreign_key" in node.constraints:
        yield "has a foreign_key constraint"
    if config.get("merge_update_columns") and config.get("merge_exclude_columns"):
        yield "has both merge_update_columns and merge_exclude_columns"
    if config.get("incremental_strategy") == "microbatch" and not config.get("unique_key"):
        yield "is a microbatch with no unique_key"


def hook_problems(node: Fact, facts: Facts) -> Iterator[str]:
    """As far as they show without a render. The step finds the others."""
    config = node.config
    hooks = [
        (key, hook["sql"]) for key in ("pre-hook", "post-hook") for hook in _dicts(config.get(key))
    ]
    try:
        settings_in(str(config.get("sql_header") or ""))
    except HookError as error:
        yield f"its sql_header {error}"
    if not hooks or drops_itself(node):
        return
    built = (it for it in facts.nodes.values() if it.resource_type in ("model", "seed", "snapshot"))
    relations = {it.name: it.relation for it in built if it.relation}
    this = None if config.get("materialized") == "view" else node.relation

    def stand_in(tag: re.Match[str]) -> str:
        value = (tag["value"] or "").strip("- \n")
        ref = _REF.fullmatch(value)
        relation = node.relation if value == "this" else relations.get(ref[1]) if ref else None
        if relation:
            return '"{}"."{}"'.format(*relation.split(".", 1))
        return "unknown" if value else " "

    for key, template in hooks:
        try:
            if _CHANGING_CALL.search(template):
                raise HookError.changing(str(node.relation), "Take that out")
            statements(_JINJA.sub(stand_in, template), {*relations.values()}, this)
        except HookError as error:
            yield f"its {key} {error}"


def _has_contract(node: Fact) -> bool:
    return bool(_mapping(node.config.get("contract")).get("enforced"))


def _indexes(node: Fact) -> list[dict[str, Any]]:
    """dbt gives a view none."""
    is_stored = node.config.get("materialized") not in ("view", "ephemeral")
    return _dicts(node.config.get("indexes")) if is_stored else []


def _column(written: str) -> str:
    """A name as PostgreSQL reads it."""
    name = _COLUMN.fullmatch(written)
    if name is None:
        return written
    return name[1].replace('""', '"') if name[1] else name[2].lower()


def _mapping(setting: object) -> dict[str, Any]:
    return setting if isinstance(setting, dict) else {}


def _dicts(setting: object) -> list[dict[str, Any]]:
    return [*map(_mapping, setting)] if isinstance(setting, list) else []
