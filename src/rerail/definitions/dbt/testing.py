"""The tests of a dbt project, and the stages that each reads."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256

from rerail.schemas.dbt_facts import Fact, Facts
from rerail.schemas.dbt_tests import DbtTest
from rerail.schemas.selects import Place
from rerail.schemas.stages import ModelStage


def tests_of(
    facts: Facts, stages: Mapping[str, ModelStage], at: Callable[[str, int], Place]
) -> list[DbtTest]:
    """`stages` are by unique id."""
    tests = (it for it in facts.nodes.values() if it.resource_type in ("test", "unit_test"))
    return [_test(it, facts, stages, at(it.file, it.line)) for it in tests]


def _test(fact: Fact, facts: Facts, stages: Mapping[str, ModelStage], place: Place) -> DbtTest:
    is_unit_test = fact.resource_type == "unit_test"
    model = stages.get(fact.parents[0]) if is_unit_test else None
    tested = facts.nodes.get(fact.tested or "")
    first = tested.relation if tested else None
    verdict = {} if is_unit_test else _verdict(fact, facts)
    logic = f"{fact.unique_id} {fact.digest} {verdict} {model and model.node.digest}"
    return DbtTest(
        unique_id=fact.unique_id,
        name=fact.name,
        kind="unit" if is_unit_test else "data",
        file=place.file,
        line=place.line,
        digest=sha256(logic.encode()).hexdigest()[:16],
        **verdict,
        stores_failures=fact.unique_id in stages,
        model=model.name if model else None,
        gives_this=fact.gives_this,
        relations=model.node.reads
        if model
        else sorted({*facts.relations_read(fact)}, key=lambda it: (it != first, it)),
    )


def _verdict(test: Fact, facts: Facts) -> dict[str, str]:
    """The settings that make a result of its rows."""
    total, warn_if, error_if = (str(test.config[it]) for it in ("fail_calc", "warn_if", "error_if"))
    severity = str(test.config["severity"]).lower()
    if facts.fails_on_warnings:
        error_if = f"{warn_if} or {total} {error_if}" if severity == "error" else warn_if
        severity = "error"
    return {"severity": severity, "fail_calc": total, "warn_if": warn_if, "error_if": error_if}


def linked_test(
    test: DbtTest, relations: Mapping[str, str], models: Sequence[ModelStage]
) -> DbtTest:
    """`relations` has the stage that each of dbt's names stands for."""
    reads = (
        [test.model] if test.model else [relations[it] for it in test.relations if it in relations]
    )
    guards = [] if reads else [it.name for it in models if {*it.node.reads} & {*test.relations}]
    return test.model_copy(
        update={
            "reads": tuple(dict.fromkeys(reads)),
            "reads_outside": not relations.keys() >= {*test.relations},
            "guards": tuple(guards),
        }
    )
