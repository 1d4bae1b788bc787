"""Properties of the takeover's plan and of the order among a process's tasks."""

from datetime import UTC, datetime
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from rerail.coordinator.planning.footprint import Footprint
from rerail.coordinator.planning.task_order import TaskOrder
from rerail.schemas import takeovers
from rerail.schemas.contracts import Contract
from rerail.schemas.records import Load, Run

TABLES = st.sets(st.integers(0, 4), max_size=3)


def held_run(step, reads, writes, is_history):
    contract = Contract.model_construct(history=is_history)
    loads = tuple(Load.model_construct(dataset_id=table, contract=contract) for table in writes)
    return Run.model_construct(
        step_id=step,
        ended_at=datetime.now(UTC),
        loads=loads,
        reads=dict.fromkeys(reads - writes, 0),
    )


def written(run):
    return {load.dataset_id for load in run.loads}


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(TABLES, st.sets(st.integers(0, 4), min_size=1, max_size=3), st.booleans()),
        max_size=7,
    ),
    TABLES,
    st.integers(0, 12).map(lambda step: {step}),
)
def test_a_takeover_keeps_exactly_the_sound_histories_and_their_bases(specs, tables, outdated):
    runs = [held_run(step, *spec) for step, spec in enumerate(specs)]
    plan = takeovers.plan(runs[::-1], tables, outdated)
    kept, discarded = ({run.step_id for run in part} for part in plan)
    assert not kept & discarded
    assert [run.step_id for run in plan.discarded] == sorted(discarded, reverse=True)

    made_from = {}  # at any remove, and each from itself
    for run in runs:
        bases = [it for it in runs[: run.step_id] if written(it) & {*run.reads, *written(run)}]
        made_from[run.step_id] = {run.step_id}.union(*(made_from[it.step_id] for it in bases))
    sound = [it.step_id for it in runs if it.is_history and not made_from[it.step_id] & outdated]
    needed = set().union(*(made_from[step] for step in sound))

    assert kept <= needed
    assert not discarded & needed
    assert all(made_from[step] <= kept for step in kept)
    # A table has one position, so none may be left with some runs taken and others held.
    taken = tables.union(*(written(runs[step]) for step in kept | discarded))
    assert kept | discarded == {run.step_id for run in runs if written(run) & taken}
    if not any(written(run) & tables for run in runs):
        assert not kept | discarded


@st.composite
def footprints(draw):
    def some(of):
        return {it for it in sorted(of) if draw(st.booleans())}

    writes = some("abc")
    exclusive = some(writes)
    return Footprint(
        written=writes, exclusive=exclusive, undone_within=some(exclusive), recorded=some("abc")
    )


def clash(one, other):
    return bool(one.exclusive & other.written or one.undone_within & other.recorded)


@settings(max_examples=200)
@given(st.lists(footprints(), max_size=6))
def test_tasks_wait_for_each_other_exactly_where_they_would_clash(tasks):
    order, after = TaskOrder(), {}
    for number, task in enumerate(tasks):
        before = {*map(int, order.add(str(number), task))}
        assert all(it < number for it in before)
        assert all(clash(tasks[it], task) or clash(task, tasks[it]) for it in before)
        after[number] = before.union(*(after[it] for it in before))
    for early, late in combinations(range(len(tasks)), 2):
        if clash(tasks[early], tasks[late]) or clash(tasks[late], tasks[early]):
            assert early in after[late]
