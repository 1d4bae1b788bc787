"""The line of a YAML file at which a test or a source is declared. dbt keeps only the file."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

_Names = tuple[
    str, ...
]  # for a key of a mapping or an item of a list; the first that is there counts


def declared_line(config: Any, node: Any) -> int:
    """In its own file. That of anything but a test or a source starts with it."""
    file = Path(config.dependencies[node.package_name].project_root, node.original_file_path)
    if not (path := _path(node)):
        return 1
    found, line = _document(file), 0
    for names in path:  # as far as it leads
        if (found := _child(found, names)) is None:
            break
        line = found.start_mark.line
    return line + 1


def _path(node: Any) -> list[_Names]:
    if node.resource_type == "unit_test":
        return [("unit_tests",), (node.name,)]
    if node.resource_type == "source":
        return [("sources",), (node.source_name,), ("tables",), (node.name,)]
    if not getattr(node, "file_key_name", None):
        return []
    kind, _, owner = node.file_key_name.partition(".")
    path: list[_Names] = [(kind,), (owner,)]
    if kind == "sources":
        tested = re.findall(r"'([^']+)'", node.test_metadata.kwargs.get("model", ""))
        path += [("tables",), (*tested[-1:],)]
    if node.column_name:
        path += [("columns",), (node.column_name, node.column_name.strip('"'))]
    macro = ".".join(filter(None, (node.test_metadata.namespace, node.test_metadata.name)))
    return [*path, ("data_tests", "tests"), (node.name, macro)]


@cache
def _document(file: Path) -> yaml.Node | None:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        document: yaml.Node | None = yaml.compose(file.read_bytes(), loader)
    except (OSError, yaml.YAMLError):
        return None
    return document


def _child(node: yaml.Node | None, names: _Names) -> yaml.Node | None:
    for wanted in names:
        if isinstance(node, yaml.MappingNode):
            found = [value for key, value in node.value if key.value == wanted]
        elif isinstance(node, yaml.SequenceNode):
            found = [item for item in node.value if wanted in _names(item)]
        else:
            return None
        if found:
            return found[0] if isinstance(found[0], yaml.Node) else None
    return None


def _names(item: yaml.Node) -> list[object]:
    """A test is a word, a mapping with that word as its key, or one with a `test_name`."""
    if not isinstance(item, yaml.MappingNode):
        return [item.value]
    names = [it.value for key, it in item.value if key.value in ("name", "test_name")]
    if len(item.value) == 1 and not names:
        key, settings = item.value[0]
        names += [key.value, *(_names(settings) if isinstance(settings, yaml.MappingNode) else ())]
    return names
