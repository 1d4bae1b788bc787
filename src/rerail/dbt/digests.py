"""A digest of what makes a node's rows.

dbt records only the macros that parsing calls, and so misses those under `{% if execute %}`. This
goes by the words in the Jinja instead, which may find too much but not too little.
"""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError

from rerail.schemas.dbt_facts import BUILT_IN_PACKAGES, Invocation

# These settings count only if the code mentions them.
_WITHOUT_EFFECT = {"docs", "persist_docs", "tags", "meta", "group", "access", "grants", "freshness"}
_DISPATCHED = re.compile(r"^(default|postgres)__")
_LEXER = Environment()


class Mentions(NamedTuple):
    words: frozenset[str]
    vars: frozenset[str]  # "*" stands for a name that is computed
    environment: frozenset[str]


class Digests:
    def __init__(self, config: Any, manifest: Any, invocation: Invocation) -> None:
        self.environment: set[str] = set()  # the variables that the digests so far depend on
        self.searching: set[str] = set()  # the nodes so far that look whether a table exists
        self._config, self._manifest, self._invocation = config, manifest, invocation
        self._known: dict[str, str] = {}
        self._macros: dict[str, list[Any]] = defaultdict(list)
        self._builtins: dict[str, list[Any]] = defaultdict(list)
        for macro in manifest.macros.values():
            is_builtin = macro.package_name in BUILT_IN_PACKAGES
            for name in {macro.name, plain_name(macro.name)}:
                (self._builtins if is_builtin else self._macros)[name].append(macro)
        self._behind_builtin = cache(self._macros_behind)
        # With one of these, the name of a macro may be computed.
        self._lookups = {"context", "dispatch(", *(f"{it}[" for it in config.dependencies)}

    def of(self, node: Any) -> str:
        if node.unique_id not in self._known:
            self._known[node.unique_id] = ""  # a cycle is reported once there are stages
            self._known[node.unique_id] = digest([*self._parts(node)])
        return self._known[node.unique_id]

    def _parts(self, node: Any) -> Iterator[object]:
        settings, code = node.config.to_dict(omit_none=True), getattr(node, "raw_code", "")
        arguments = getattr(getattr(node, "test_metadata", None), "kwargs", None)
        if node.resource_type == "unit_test":
            arguments = [it and it.to_dict() for it in (*node.given, node.expect, node.overrides)]
        texts = [code, *_strings([settings, arguments])]
        words, used = self._reached(node, texts)
        if "get_relation" in words:
            self.searching.add(node.unique_id)
        yield used, arguments, getattr(node, "relation_name", None)
        yield {
            key: it for key, it in settings.items() if key in words or key not in _WITHOUT_EFFECT
        }
        if node.resource_type != "model" or node.is_ephemeral:
            yield code
        if getattr(getattr(node, "contract", None), "enforced", False) or (
            {"model", "columns"} <= words
        ):
            yield [it.to_dict() for it in getattr(node, "constraints", ())]
            for it in getattr(node, "columns", {}).values():
                yield it.name, it.data_type, it.quote, [c.to_dict() for c in it.constraints]
                yield [getattr(it, key) for key in ("meta", "tags", "description") if key in words]
        if {"model", "description"} <= words:
            yield node.description
        if "target" in words:
            yield self._invocation.model_dump(exclude={"vars", "environment", "dbt_version"})
        if "graph" in words:
            yield self._graph()
        for id_ in sorted(node.depends_on_nodes):
            if parent := self._manifest.nodes.get(id_) or self._manifest.sources.get(id_):
                yield parent.relation_name, parent.config.get("event_time")
                if getattr(parent, "is_ephemeral", False):
                    yield self.of(parent)

    def _reached(self, node: Any, texts: list[str]) -> tuple[set[str], dict[str, object]]:
        """The words in these texts and in all that they lead to, and what those stand for."""
        variables = self._vars(node)
        words, used = set[str](), dict[str, object]()
        while texts:
            found = _mentions(texts.pop())
            new = found.words - words
            words |= new
            called = new.union(*map(self._behind_builtin, new & self._builtins.keys()))
            for word in self._macros if new & self._lookups else called & self._macros.keys():
                for macro in self._macros[word]:
                    if macro.unique_id not in used:
                        used[macro.unique_id] = macro.macro_sql
                        texts.append(macro.macro_sql)
            for name in variables if "*" in found.vars else found.vars & variables.keys():
                if f"var {name}" not in used:
                    used[f"var {name}"] = repr(variables[name])
                    texts += _strings(variables[name])
            for name in found.environment - {"*"}:
                self.environment.add(name)
                used[f"env_var {name}"] = os.environ.get(name)
        if "dispatch" in words:
            used["dispatch"] = self._config.dispatch
        return words, used

    def _macros_behind(self, builtin: str) -> set[str]:
        """The names of the project's macros that one of dbt's own may call, as by dispatch."""
        seen, pending = {builtin}, [builtin]
        while pending:
            for macro in self._builtins.get(pending.pop(), ()):
                new = _mentions(macro.macro_sql).words - seen
                seen |= new
                pending += new
        return seen & self._macros.keys()

    def _vars(self, node: Any) -> dict[str, object]:
        found: dict[str, object] = {}
        for project in (self._config.dependencies[node.package_name], self._config):
            found |= project.vars.vars_for(node, "postgres")
        return found | self._invocation.vars

    def _graph(self) -> str:
        if "graph" not in self._known:
            nodes = {**self._manifest.nodes, **self._manifest.sources}
            self._known["graph"] = digest(
                {id_: _without_times(it.to_dict()) for id_, it in nodes.items()}
            )
        return self._known["graph"]


def plain_name(macro: str) -> str:
    """The name that a macro is dispatched by."""
    return _DISPATCHED.sub("", macro)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:24]


def _without_times(node: dict[str, object]) -> dict[str, object]:
    left_out = ("created_at", "root_path", "raw_code", "checksum")
    return {key: value for key, value in node.items() if key not in left_out}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


@cache
def _mentions(text: str) -> Mentions:
    try:
        tokens = [
            (kind, value)
            for _, kind, value in _LEXER.lex(text)
            if kind in ("name", "string", "operator")
        ]
    except TemplateSyntaxError:
        return Mentions(frozenset(re.findall(r"\w+", text)), frozenset("*"), frozenset())
    words, read = set[str](), {"var": set[str](), "env_var": set[str]()}
    for at, (kind, value) in enumerate(tokens):
        words.update(re.findall(r"\w+", value))
        match tokens[at + 1 : at + 4]:
            case [(_, "(" | "["), ("string", _), (_, "," | ")" | "]")]:
                pass
            case [(_, "(" | "[" as bracket), *_] if kind == "name":
                words.add(value + bracket)  # what it is given is computed
        if kind == "string" and "{" in value:  # it may be rendered in its turn, as a hook is
            inner = _mentions(value[1:-1])
            read["var"] |= inner.vars
            read["env_var"] |= inner.environment
        elif kind == "name" and value in read:
            match tokens[at + 1 : at + 4]:
                case [(_, "("), ("string", name), (_, "," | ")")]:
                    read[value].add(name[1:-1])
                case _:
                    read[value].add("*")
    return Mentions(frozenset(words), frozenset(read["var"]), frozenset(read["env_var"]))
