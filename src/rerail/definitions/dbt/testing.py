"""The tests of a dbt project, and the stages that each reads."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256

from rerail.schemas.catalog import ModelStage, Place
from rerail.schemas.dbt_facts import Fact, Facts
from rerail.schemas.dbt_tests import DbtTest

_THRESHOLDS = ("fail_calc", "warn_if", "error_if")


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
    logic = f"{fact.unique_id} {fact.digest} {model and model.node.digest}"
    return DbtTest(
        unique_id=fact.unique_id,
        name=fact.name,
        kind="unit" if is_unit_test else "data",
        file=place.file,
        line=place.line,
        digest=sha256(logic.encode()).hexdigest()[:16],
        severity="error"
        if str(fact.config.get("severity", "error")).lower() == "error"
        else "warn",
        **{key: fact.config[key] for key in _THRESHOLDS if key in fact.config},
        stores_failures=fact.unique_id in stages,
        model=model.name if model else None,
        gives_this=fact.gives_this,
        relations=model.node.reads
        if model
        else sorted({*facts.relations_read(fact)}, key=lambda it: (it != first, it)),
    )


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
