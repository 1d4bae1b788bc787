"""Plain facts from a parsed project, for a process that does not import dbt."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dbt.version import __version__

from rerail.dbt.declarations import declared_line
from rerail.dbt.digests import Digests, digest, plain_name
from rerail.schemas.dbt_facts import BUILT_IN_PACKAGES, Fact, Facts, Invocation, MacroFact

_SETTINGS_FILES = (
    "dbt_project.yml",
    "packages.yml",
    "dependencies.yml",
    "selectors.yml",
    ".dbtignore",
)
_WRITING_MACROS = ("macros/materializations/", "macros/relations/", "macros/adapters/apply_grants")
_ONLY_RENDERED = ("is_incremental", "should_full_refresh", "get_where_subquery")


def facts_of(config: Any, manifest: Any) -> Facts:
    credentials = config.credentials
    invocation = Invocation(
        dbt_version=__version__,
        profile=config.profile_name,
        target=config.target_name,
        database=credentials.database,
        schema_name=credentials.schema,
        user=credentials.user,
        threads=config.threads,
        vars=config.cli_vars,
    )
    digests = Digests(config, manifest, invocation)
    kinds = (manifest.nodes, manifest.sources, manifest.unit_tests, manifest.functions)
    nodes = {
        id_: _fact(config, node, digests)
        for kind in kinds
        for id_, node in sorted(kind.items())
        if node.config.enabled and node.resource_type != "analysis"
    }
    packages = [it for name, it in config.dependencies.items() if name not in BUILT_IN_PACKAGES]
    read = {*manifest.env_vars, *digests.environment}
    read.update(name for it in packages for name in it.project_env_vars)
    environment = digest({name: os.environ.get(name) for name in read})
    return Facts(
        invocation=invocation.model_copy(update={"environment": environment}),
        nodes=nodes,
        overrides=[*_overrides(config, manifest)],
        files=dict(sorted(_files(config, manifest, packages))),
        watched=sorted({*_watched(config, packages)}),
        variables=sorted({*read, *config.profile_env_vars}),
        root_package=config.project_name,
        fails_on_warnings=bool(
            config.args.WARN_ERROR or config.args.WARN_ERROR_OPTIONS.includes("LogTestResult")
        ),
    )


def file_of(config: Any, package: str, path: str) -> str:
    """Relative to the root project."""
    return os.path.relpath(
        Path(config.dependencies[package].project_root, path), config.project_root
    )


def _fact(config: Any, node: Any, digests: Digests) -> Fact:
    version, is_source = getattr(node, "version", None), node.resource_type == "source"
    has_digest = node.resource_type in (
        "model",
        "seed",
        "snapshot",
        "test",
        "unit_test",
        "operation",
    )
    columns = getattr(node, "columns", {})
    settings = json.loads(json.dumps(node.config.to_dict(omit_none=True), default=str))
    return Fact(
        unique_id=node.unique_id,
        resource_type=node.resource_type.value,
        name=node.name,
        package=node.package_name,
        fqn=node.fqn,
        file=file_of(config, node.package_name, node.original_file_path),
        line=declared_line(config, node),
        path=node.original_file_path,
        version=None if version is None else str(version),
        language=str(getattr(node, "language", "sql")),
        database=getattr(node, "database", None),
        relation=_relation(getattr(node, "relation_name", None)),
        description=node.description,
        column_descriptions={n: it.description for n, it in columns.items() if it.description},
        tags=node.tags,
        config=settings,
        constraints=[
            constraint.type.value
            for it in (node, *columns.values())
            for constraint in getattr(it, "constraints", ())
        ],
        parents=() if is_source else sorted({*node.depends_on_nodes}),
        tested=getattr(node, "attached_node", None),
        gives_this=any(it.input.strip() == "this" for it in getattr(node, "given", ())),
        has_freshness=is_source and node.has_freshness,
        digest=digests.of(node) if has_digest else "",
        looks_for_tables=node.unique_id in digests.searching,
    )


def _relation(rendered: str | None) -> str | None:
    """Without its database. PostgreSQL folds the case of a part that has no quotes."""
    if not rendered:
        return None
    pieces = rendered.split('"')
    pieces[::2] = [it.encode().lower().decode() for it in pieces[::2]]
    return "".join(pieces).partition(".")[2]


def _overrides(config: Any, manifest: Any) -> Iterator[MacroFact]:
    macros = manifest.macros.values()
    writing = {
        plain_name(it.name)
        for it in macros
        if it.package_name in BUILT_IN_PACKAGES
        and it.original_file_path.startswith(_WRITING_MACROS)
    }
    writing |= {f"materialization_{it}_postgres" for it in ("table", "view", "seed", "incremental")}
    writing |= {"materialization_snapshot_postgres", "materialization_test_postgres"}
    searched = {config.project_name, *(config.get_macro_search_order("dbt") or ())} - {
        *BUILT_IN_PACKAGES
    }
    for it in macros:
        if it.package_name in searched and plain_name(it.name) in writing - {*_ONLY_RENDERED}:
            file = file_of(config, it.package_name, it.original_file_path)
            before = Path(config.project_root, file).read_text("utf-8").partition(it.macro_sql)[0]
            yield MacroFact(name=it.name, file=file, line=before.count("\n") + 1)


def _files(config: Any, manifest: Any, packages: list[Any]) -> Iterator[tuple[str, str]]:
    """Not packages.yml, whose URLs may hold a token."""
    paths = [(it.project_name, "dbt_project.yml") for it in packages]
    paths += [(it.project_name, it.path.original_file_path) for it in manifest.files.values()]
    for package, path in paths:
        if package not in BUILT_IN_PACKAGES:
            file = file_of(config, package, path)
            is_root = package == config.project_name
            folder = "" if is_root else Path(config.dependencies[package].project_root).name
            yield str(Path("" if is_root else "dbt_packages", folder, path)), file


def _watched(config: Any, packages: list[Any]) -> Iterator[str]:
    yield str(Path(config.args.PROFILES_DIR, "profiles.yml").absolute())
    yield "profiles.yml"
    yield f"{config.packages_install_path}/*"
    for it in packages:
        for path in (*_SETTINGS_FILES, *it.all_source_paths, *it.test_paths, *it.docs_paths):
            yield file_of(config, it.project_name, path)
