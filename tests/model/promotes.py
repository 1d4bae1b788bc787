"""The move that promotes, while the twin applies the same files and runs each stage once."""

from typing import NamedTuple

from tests.engine.harness import ended
from tests.model import branching
from tests.model.branching import BRANCH, assert_same, refusals, report, to_accept
from tests.model.twins import tables


class Expectation(NamedTuple):
    """What the model knows before a promote."""

    stages: list  # that it is to run, in order
    histories: set  # the ids of the stages that the twin calls so
    trials: dict  # of each stage, by its id
    has_params: bool


async def promote(pair, *, tries=3):
    await pair.twin.save()
    before, accept = await pair.outlook(pair.shop), await _accepted(pair)
    expected = await _expectation(pair, accept)
    params = pair.params if expected.has_params else {}
    print(f"  with {params}")
    run = report(await pair.shop.promote(BRANCH, accept=accept, params=params, expect=None))
    failure = await _do_the_same(pair, run, expected)
    assert bool(failure) == (run.status != "succeeded"), failure or run.error
    pair.tally[f"promote {run.status}"] += 1
    if failure:
        await _as_before(pair, before)
        await _try_again(pair, run, tries - 1)
        return
    pair.tally.update(_fate(pair, run, expected, it) for it in expected.stages)
    pair.tally["accepted"] += bool(accept)
    await _assert_twins(pair)
    if pair.chance(0.5) or not pair.tally["rolled back"]:
        undo = report(await pair.shop.rollback(execution=run.id))
        pair.tally["rolled back"] += 1
        if pair.chance(0.5):
            await _as_before(pair, before)
            await branching.delete_branch(pair)
            return
        await _assert_restored(pair, before)
        report(await ended(await pair.client.redo(undo.id)))
        await _assert_twins(pair)
    pair.project, pair.undoable = pair.draft, []
    pair.forget_draft()
    await pair.compare()


async def _accepted(pair):
    """The twin's apply, which is refused just when the promote is. Gives what both accept."""
    accept = []
    while True:
        refusal = (await pair.client.preview_promote(BRANCH, accept=accept)).refusal
        problems = "\n".join(await refusals(pair.twin.shop, pair.draft, accept=accept))
        print(f"  the promote: {refusal or 'goes ahead'}\n  the apply: {problems or 'goes ahead'}")
        assert (bool(refusal), to_accept(refusal or "")) == (bool(problems), to_accept(problems))
        if not refusal:
            return accept
        async with pair.leaving_production_alone():
            await pair.shop.promote(BRANCH, accept=accept, expect="rejected")
        assert {*to_accept(refusal)} - {*accept}, "accepting does not settle it"
        accept += to_accept(refusal)


async def _expectation(pair, accept):
    draft, standing = pair.draft, await pair.standing_trials()
    by_name = {draft.full_name(it): it for it in draft.writers}
    names = (await pair.client.preview_promote(BRANCH, accept=accept)).stages
    statuses = (await pair.twin.shop.client.status()).stages
    histories = {by_name[it.name].id for it in statuses if it.history and it.name in by_name}
    stages = [by_name[it] for it in names]
    assert _must_run(pair, histories) <= {it.id for it in stages}
    trials = {it.id: [trial for trial in standing if trial.stage == it.id] for it in stages}
    knows_params = all(
        any(trial.draft == draft for trial in trials[it.id])
        for it in stages
        if it.sql == "parameter"
    )
    return Expectation(stages, histories, trials, not knows_params or pair.chance(0.4))


def _must_run(pair, histories):
    """The ids of the edited stages, and of the derived ones downstream."""
    old, new = pair.project, pair.draft
    edited = {
        it.id for it in new.writers if it.id not in old or old.recipe(old[it.id]) != new.recipe(it)
    }
    return edited | {it.id for it in new.writers if new.upstream(it) & edited} - histories


async def _do_the_same(pair, run, expected):
    """The error of the twin's first run that fails."""
    steps = {it.stage: it for it in run.steps}
    for stage in expected.stages:
        name, trials = pair.draft.full_name(stage), expected.trials[stage.id]
        params, is_history = pair.params, stage.id in expected.histories
        if stage.sql == "parameter" and not expected.has_params:
            if is_history and name not in _taken_over(run):
                continue
            params = trials[-1].params
        twin = pair.twin.shop
        is_rebuild = _may_rebuild(pair, stage, trials, is_history) and _has_rebuilt(steps[name])
        direct = await (twin.rebuild if is_rebuild else twin.run)(name, params=params, expect=None)
        print(f"  the twin's {direct.action} of {name}: {direct.steps[0].action or direct.error}")
        if direct.status != "succeeded":
            return direct.error
    return None


def _may_rebuild(pair, stage, trials, is_history):
    """If that was asked for in the branch, and loses nothing that production has recorded since."""
    rows = pair.production_rows(pair.draft.table_of(stage))
    return any(it.is_rebuild and (it.production == rows or not is_history) for it in trials)


def _has_rebuilt(step):
    is_outdated = any("out of date" in note for note in step.notes)
    return step.action == "rebuild" and not is_outdated


def _fate(pair, run, expected, stage):
    kind = "history" if stage.id in expected.histories else "derived"
    if pair.draft.full_name(stage) in _taken_over(run):
        return f"{kind} taken over"
    return f"{kind} run after several trials" if expected.trials[stage.id][1:] else f"{kind} run"


def _taken_over(run):
    return {it.stage for it in run.steps if any("Taken over" in note for note in it.notes)}


async def _assert_twins(pair):
    assert_same(*[await tables(it) for it in pair.shops])
    ours, theirs = [await pair.outlook(it, pair.draft) for it in pair.shops]
    assert ours == theirs


async def _assert_restored(pair, before):
    assert_same(await tables(pair.shop), pair.tables)
    assert await pair.outlook(pair.shop) == before
    pair.shop.write("rerail.yaml", pair.project.as_yaml())
    assert not (await pair.client.apply(pair.shop.folder, dry_run=True)).changes


async def _as_before(pair, before):
    await _assert_restored(pair, before)
    await pair.twin.restore()


async def _try_again(pair, run, tries):
    failed = next(it for it in run.steps if it.status == "failed")
    if not tries or "--accept" in failed.error:
        await branching.delete_branch(pair)
        return
    await branching.submit(pair, branching.appending(pair.draft, failed.stage))
    await branching.run_branch(pair)
    await promote(pair, tries=tries)
