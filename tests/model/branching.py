"""What the model of branches knows, and its moves in production and in the branch."""

import re
import shutil
from collections import Counter
from contextlib import asynccontextmanager
from typing import NamedTuple

from rerail.schemas.errors import DefinitionError
from tests.engine.harness import ended
from tests.model import applies
from tests.model.edits import Editor
from tests.model.project import Project, Settings
from tests.model.test_edits import EDITS
from tests.model.twins import outlook, tables
from tests.model.world import World

BRANCH = "b"
_DATASETS = "select name, id from rerail_data.datasets where branch is not null"


class Trial(NamedTuple):
    """One stage's run in the branch, other than a skip."""

    execution: int
    stage: int  # its id
    dataset: int  # the id of its table, which is another whenever the branch starts that again
    is_rebuild: bool  # that was asked for
    params: dict
    draft: Project
    production: Counter | None  # the rows of its table there at the time


class Pair(World):
    """`project` is production's, and `draft` the branch's."""

    def __init__(self, shop, twin, seed):
        super().__init__(shop, seed)
        self.twin, self.draft = twin, None
        self.executions, self.trials = [], []  # in the branch, and not undone

    @property
    def shops(self):
        return self.shop, self.twin.shop

    def write_file(self, source):
        super().write_file(source)
        folders = (it.folder / source.folder for it in self.shops)
        shutil.copytree(*folders, dirs_exist_ok=True, ignore=self._delivered)

    def _delivered(self, folder, names):
        return sorted(names)[:-1]

    async def outlook(self, shop, project=None):
        return await outlook(shop, (project or self.project).track, self.params)

    def production_rows(self, table):
        known = table.id in self.project
        return self.tables.get(self.project.full_name(self.project[table.id])) if known else None

    def forget_draft(self):
        self.draft, self.executions, self.trials = None, [], []

    async def standing_trials(self):
        datasets = {id_ for _, id_ in await self.shop.db.fetch(_DATASETS)}
        return [it for it in self.trials if it.dataset in datasets]

    async def compare(self):
        self.tables, theirs = [await tables(it) for it in self.shops]
        assert_same(self.tables, theirs)

    @asynccontextmanager
    async def leaving_production_alone(self):
        before = await self.outlook(self.shop)
        yield
        assert_same(await tables(self.shop), self.tables)
        assert await self.outlook(self.shop) == before


def assert_same(ours, theirs):
    for name in sorted({*ours, *theirs}):
        assert ours.get(name) == theirs.get(name), f"{name} differs"


async def refusals(shop, project, **options):
    """Apply it, and give the problems if it is refused."""
    shop.write("rerail.yaml", project.as_yaml())
    try:
        await shop.client.apply(shop.folder, **options)
    except DefinitionError as error:
        return error.problems
    return []


def to_accept(text):
    return sorted({*re.findall(r"--accept (\w+(?:\.\w+)?)", text)})


def report(execution):
    print(f"  {execution.action} {execution.id}: {execution.status} {execution.error or ''}")
    for step in (it for it in execution.steps if it.stage):
        print(f"    {step.stage}: {step.action or step.status} {step.error or ''}", *step.notes)
    return execution


async def start(pair):
    project = pair.editor.with_histories(pair.editor.first_project())
    for source in project.of_type("source"):
        pair.write_file(source)
    await _apply_to_both(pair, project)


async def _apply_to_both(pair, project):
    applies.print_changes(pair.project, project)
    accept = []
    while problems := await refusals(pair.shop, project, accept=accept):
        if "--accept" not in problems[0]:
            project = applies.declare(pair, project, problems[0])
        accept += to_accept("\n".join(problems))
    assert not await refusals(pair.twin.shop, project, accept=accept)
    pair.project, pair.undoable = project, []


async def _in_both(pair, verb, name):
    ours, theirs = [
        await getattr(it, verb)(name, params=pair.params, expect=None) for it in pair.shops
    ]
    report(ours)
    outcomes = [{it.stage: it.status for it in run.steps} for run in (ours, theirs)]
    assert outcomes[0] == outcomes[1], report(theirs).error
    pair.undoable.append((ours.id, theirs.id))
    await pair.compare()
    return ours


async def run_track(pair):
    """Gets past each failure as a user would, so that the seed does not stay stuck."""
    for _ in range(4):
        run = await _in_both(pair, "run", pair.project.track)
        failed = next((it for it in run.steps if it.status == "failed"), None)
        if failed and "--accept" in failed.error:
            await _in_both(pair, "rebuild", failed.stage)
        elif failed and not pair.draft:
            await delete_branch(pair)
            await _apply_to_both(pair, appending(pair.project, failed.stage))
        else:
            return


def appending(project, name):
    """The way out for a stage in whose rows a key comes twice."""
    [stage] = (it for it in project.writers if project.full_name(it) == name)
    return project.with_stage(project.table_of(stage), settings=Settings("append"))


async def change_parameter(pair):
    pair.divisor = 3 - pair.divisor


async def run_sources(pair):
    """Their readers then lag behind."""
    for source in pair.project.of_type("source"):
        pair.write_file(source)
        await _in_both(pair, "run", pair.project.full_name(source))


async def run_one_stage(pair):
    await _in_both(pair, "run", pair.project.full_name(pair.random.choice(pair.project.writers)))


async def undo_the_newest(pair):
    if pair.undoable:
        ids = zip(pair.shops, pair.undoable.pop(), strict=True)
        ours, theirs = [await it.rollback(execution=id_, expect=None) for it, id_ in ids]
        assert report(ours).status == theirs.status, theirs.error
        await pair.compare()


async def edit(pair):
    [how] = pair.random.choices([*EDITS], [*EDITS.values()])
    print(f"  {how.__name__}")
    await submit(pair, pair.editor.make(how, pair.draft or pair.project))


async def edit_histories(pair):
    await submit(pair, pair.editor.make(Editor.sql_of_histories, pair.draft or pair.project))


async def submit(pair, draft):
    applies.print_changes(pair.draft or pair.project, draft)
    async with pair.leaving_production_alone():
        while problems := await refusals(pair.shop, draft, branch=BRANCH):
            assert await refusals(pair.twin.shop, draft, dry_run=True), problems
            draft = applies.declare(pair, draft, problems[0])
    pair.draft = draft


async def run_branch(pair):
    await _try(pair, "run", None)


async def run_part_of_branch(pair):
    await _try(pair, "run", await _own_stage(pair))


async def rebuild_in_branch(pair):
    if name := await _own_stage(pair):
        await _try(pair, "rebuild", name)


async def _own_stage(pair):
    steps = (await pair.client.plan(branch=BRANCH, params=pair.params)).steps
    return pair.random.choice(steps).stage if steps else None


async def _try(pair, verb, name):
    async with pair.leaving_production_alone():
        start = getattr(pair.shop, verb)
        run = report(await start(name, branch=BRANCH, params=pair.params, expect=None))
        if run.held:
            await pair.shop.rollback(execution=run.id)
    pair.tally[f"{run.status} in the branch"] += 1
    assert "Take the edit back" not in (run.error or ""), "a harmful edit goes ahead in a branch"
    if not run.published:
        return
    pair.executions.append(run.id)
    draft, datasets = pair.draft, dict(map(tuple, await pair.shop.db.fetch(_DATASETS)))
    written = {it.stage for it in run.steps if it.status == "succeeded" and it.action != "skip"}
    for stage in (it for it in draft.writers if draft.full_name(it) in written):
        table = draft.table_of(stage)
        trial = Trial(
            execution=run.id,
            stage=stage.id,
            dataset=datasets[draft.full_name(table)],
            is_rebuild=verb == "rebuild" and draft.full_name(stage) == name,
            params=pair.params,
            draft=draft,
            production=pair.production_rows(table),
        )
        pair.trials.append(trial)


async def undo_in_branch(pair):
    if not pair.executions:
        return
    async with pair.leaving_production_alone():
        undo = report(await pair.shop.rollback(execution=pair.executions[-1], expect=None))
    if undo.status == "succeeded":
        undone = pair.executions.pop()
        pair.trials = [it for it in pair.trials if it.execution != undone]


async def delete_branch(pair):
    if await pair.client.branches():
        async with pair.leaving_production_alone():
            await ended(await pair.client.delete_branch(BRANCH))
    pair.forget_draft()
