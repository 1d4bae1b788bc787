"""dbt's selectors, answered from the catalog. `shop: tag:daily` is one for a single project."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from rerail.schemas.catalog import Catalog
from rerail.schemas.dbt import Selectable
from rerail.schemas.errors import UsageError

_SIGNS = re.compile(r"[:@, /]|\+\d*$|^\d+\+")
_TERM = re.compile(
    r"(?P<at>@)?(?P<up>\d{0,9}\+)?(?:(?P<method>[\w.]+):)?(?P<value>.*?)(?P<down>\+\d{0,9})?"
)


def is_selector(text: str) -> bool:
    """Rather than a name, a name after a +, or a pattern."""
    return bool(_SIGNS.search(text))


def as_selector(name: str) -> str:
    """For what is no stage's name, but may be that of a folder, a package or an ephemeral model."""
    return "+fqn:" + name[1:] if name.startswith("+") else f"fqn:{name}"


def select(catalog: Catalog, selector: str) -> set[str]:
    """The stages. Its + and @ go on through Rerail's own."""
    home, _, expression = selector.rpartition(": ")
    graph = _Graph(catalog, home)
    found = set[str]()
    for intersection in expression.split():
        found |= set.intersection(*map(graph.select, intersection.split(",")))
    return found & catalog.stages.keys()


def has_fqn(node: Selectable, value: str) -> bool:
    if node.resource_type == "source":
        return False
    names = [node.name, *(f"{node.name}{joint}v{node.version}" for joint in "._" if node.version)]
    if any(fnmatchcase(it, value) for it in names):
        return True
    paths = (".".join(node.fqn), ".".join(node.fqn[1:]))
    return any(fnmatchcase(it, value) or it.startswith(f"{value}.") for it in paths)


def _has_path(node: Selectable, value: str) -> bool:
    wanted, parts = PurePosixPath(value).parts, PurePosixPath(node.path).parts
    if "**" in wanted:
        return fnmatchcase(node.path, value.replace("**/", "*"))
    return len(wanted) <= len(parts) and all(map(fnmatchcase, parts, wanted))


def _has_file(node: Selectable, value: str) -> bool:
    path = PurePosixPath(node.path)
    return fnmatchcase(path.name, value) or fnmatchcase(path.stem, value)


def _is_source(node: Selectable, value: str) -> bool:
    parts = value.split(".")
    wanted = {1: ["*", value, "*"], 2: ["*", *parts], 3: parts}.get(len(parts))
    if node.resource_type != "source" or wanted is None:
        return False
    return all(map(fnmatchcase, (node.package, *node.fqn[-2:]), wanted))


def _has_setting(node: Selectable, keys: Iterable[str], value: str) -> bool:
    setting: object = node.config
    for key in keys:
        setting = setting.get(key) if isinstance(setting, dict) else None
    return any(
        str(it).lower() == value.lower() if isinstance(it, bool) else it == value
        for it in (setting if isinstance(setting, list) else [setting])
    )


_METHODS: dict[str, Callable[[Selectable, str], bool]] = {
    "fqn": has_fqn,
    "tag": lambda node, value: any(fnmatchcase(it, value) for it in node.tags),
    "path": _has_path,
    "file": _has_file,
    "package": lambda node, value: (
        node.is_in_root_package if value == "this" else fnmatchcase(node.package, value)
    ),
    "source": _is_source,
    "resource_type": lambda node, value: node.resource_type == value,
    "group": lambda node, value: fnmatchcase(str(node.config.get("group", "")), value),
    "access": lambda node, value: node.config.get("access") == value,
}


class _Graph:
    """Stages go by their names, and dbt's other nodes by their projects and ids."""

    def __init__(self, catalog: Catalog, home: str) -> None:
        self._nodes: list[tuple[str, Selectable]] = []
        self._parents = defaultdict(set, {name: {*it} for name, it in catalog.upstream.items()})
        for name, project in catalog.projects.items():
            if not (dbt := project.dbt):
                continue
            keys = {
                id_: catalog.writers.get(dbt.relations.get(it.relation or "", ""))
                or [f"{name} {id_}"]
                for id_, it in dbt.graph.items()
            }
            for id_, node in dbt.graph.items():
                for key in keys[id_]:
                    self._nodes += [(key, node)] if home in ("", name) else []
                    if node.resource_type != "source":  # depths count the ephemeral models
                        self._parents[key] = {k for it in node.parents for k in keys.get(it, ())}
        self._children: dict[str, set[str]] = defaultdict(set)
        for key, parents in self._parents.items():
            for parent in parents:
                self._children[parent].add(key)

    def select(self, term: str) -> set[str]:
        parts = _TERM.fullmatch(term)
        if not (parts and parts["value"]) or (parts["at"] and parts["down"]):
            raise UsageError(f"{term!r} is not a selector, such as tag:daily or +orders.")
        matches = _test(parts["method"], parts["value"])
        found = {key for key, node in self._nodes if matches(node)}
        if parts["at"]:
            return _within(_within(found, self._children, "+"), self._parents, "+")
        above = _within(found, self._parents, parts["up"])
        return above | _within(found, self._children, parts["down"])


def _test(method: str | None, value: str) -> Callable[[Selectable], bool]:
    if method is None:
        is_file = value.endswith((".sql", ".csv"))
        method = "path" if "/" in value else "file" if is_file else "fqn"
    name, *keys = method.split(".")
    if name == "config" and keys:
        return lambda node: _has_setting(node, keys, value)
    if method not in _METHODS:
        known = ", ".join([*_METHODS, "config.KEY"])
        raise UsageError(f"Rerail has no selector {method}. It has {known}.")
    return lambda node: _METHODS[method](node, value)


def _within(starts: set[str], edges: Mapping[str, set[str]], operator: str | None) -> set[str]:
    """The operator is a +, with or without a depth."""
    depth = int(operator.strip("+") or len(edges)) if operator else 0
    found, level = {*starts}, starts
    while level and depth:
        level = {it for key in level for it in edges.get(key, ())} - found
        found |= level
        depth -= 1
    return found
