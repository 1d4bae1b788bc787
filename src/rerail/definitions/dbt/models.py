"""The stages of a dbt project, before their inputs are found."""

import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from rerail.definitions.dbt import writes
from rerail.definitions.dbt.names import stage_names
from rerail.definitions.dbt.parsing import Found, parse
from rerail.definitions.dbt.refusals import refusals
from rerail.definitions.dbt.testing import tests_of
from rerail.definitions.problems import Problems
from rerail.schemas.dbt import DbtProject, DbtSettings, Node, Selectable
from rerail.schemas.dbt_facts import Fact, Facts, Failure
from rerail.schemas.definitions import Query
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage

_SELECTED = ("model", "seed", "snapshot", "source")


@dataclass(frozen=True)
class DbtDraft:
    project: DbtProject
    stages: dict[str, ModelStage]  # by unique id
    facts: Facts


def read_dbt(
    home: str, folder: Path, settings: DbtSettings, place: Place, problems: Problems
) -> DbtDraft | None:
    """`place` is that of the key `dbt` of the project `home`."""
    found, shown = parse(folder, settings), (folder / settings.project).resolve().name

    def at(file: str, line: int = 1) -> Place:
        return Place(file=os.path.normpath(f"{shown}/{file}"), line=line)

    if isinstance(found, Failure):
        problems.add(at(found.file, found.line) if found.file else place, found.message)
        return None
    facts = found.facts
    for macro in facts.overrides:
        text = f"The macro {macro.name} changes how dbt writes, which Rerail does not support."
        problems.add(at(macro.file, macro.line), text)
    refused = set()
    for node in facts.nodes.values():
        label = f"{node.resource_type.replace('_', ' ').capitalize()} {node.name}"
        texts = [f"{label} {it}, which Rerail does not support." for it in refusals(node, facts)]
        for text in (*texts, *(f"{label}: {it}." for it in writes.hook_problems(node, facts))):
            problems.add(at(node.file, node.line), text)
            refused.add(node.unique_id)
    if refused:
        return None
    stages = {
        id_: _stage(
            f"{home}.{name}",
            facts.nodes[id_],
            found,
            at(facts.nodes[id_].file, facts.nodes[id_].line),
        )
        for id_, name in stage_names(facts).items()
    }
    watched = {
        id_: (at(it.file).file, it.line) for id_, it in facts.nodes.items() if it.has_freshness
    }
    graph = {
        id_: _selectable(it, facts)
        for id_, it in facts.nodes.items()
        if it.resource_type in _SELECTED or id_ in stages
    }
    project = DbtProject(
        bundle=found.bundle,
        folder=shown,
        database=facts.invocation.database,
        graph=graph,
        tests=tests_of(facts, stages, at),
        watched_sources=watched,
        run_hooks=writes.run_hooks(facts, lambda file: at(file).file),
    )
    return DbtDraft(project, stages, facts)


def _stage(name: str, fact: Fact, found: Found, place: Place) -> ModelStage:
    has_own_file = fact.resource_type not in ("snapshot", "test")
    own_file = found.file_digests[fact.file] if has_own_file else ""
    materialized = fact.config["materialized"]  # a test's stage is the table of its failures
    node = Node(
        unique_id=fact.unique_id,
        materialization="table" if materialized in ("materialized_view", "test") else materialized,
        digest=sha256(f"{fact.digest} {own_file}".encode()).hexdigest()[:24],
        reads=sorted({*found.facts.relations_read(fact)}),
        may_read=_sources_beside(fact, found.facts) if fact.looks_for_tables else (),
        full_refresh=fact.config.get("full_refresh"),
        method=writes.method_of(fact),
        has_rules=writes.has_rules(fact),
        unique_indexes=writes.indexes_of(fact, only_unique=True),
    )
    return ModelStage(
        name=name,
        place=place,
        published_as=None if fact.relation == name else fact.relation,
        node=node,
        definition=_definition(fact),
    )


def _sources_beside(fact: Fact, facts: Facts) -> list[str]:
    sources = (it for it in facts.nodes.values() if it.resource_type == "source")
    return sorted({it.relation for it in sources if it.relation and it.package == fact.package})


def _definition(fact: Fact) -> Query:
    return Query(
        history=bool(writes.method_of(fact)),
        indexes=writes.indexes_of(fact),
        grants=writes.readers_of(fact),
        table_strategy=writes.table_strategy_of(fact),
        description=fact.description.replace("\0", "") or None,
        shared=fact.config.get("access") == "public",
        descriptions={name: it.replace("\0", "") for name, it in fact.column_descriptions.items()},
    )


def _selectable(fact: Fact, facts: Facts) -> Selectable:
    config = {
        key: it for key, it in fact.config.items() if it not in ([], {}) and "hook" not in key
    }
    return Selectable(
        **fact.model_dump(include=Selectable.model_fields.keys() - {"config"}),
        config=config,
        is_in_root_package=fact.package == facts.root_package,
    )
