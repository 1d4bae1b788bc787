"""The first step of a run in a branch: makes its tables those that its definitions call for."""

from collections.abc import Mapping, Sequence

from rerail.ledger import branches as ledger
from rerail.ledger import turns
from rerail.schemas.addresses import Addresses
from rerail.schemas.branches import Branch
from rerail.schemas.catalog import Catalog
from rerail.schemas.contracts import Contract
from rerail.schemas.decisions import Change
from rerail.schemas.errors import StepError
from rerail.schemas.executions import StepResult
from rerail.schemas.records import Dataset, Writer
from rerail.schemas.stages import Stage
from rerail.schemas.surveys import LastLoad, Read, Survey
from rerail.storage import branches, forks, runs, surveys
from rerail.storage.forks import Fork
from rerail.storage.table import Table
from rerail.workers.branches.clearing import remove
from rerail.workers.runtime.context import Attempt
from rerail.workers.runtime.transaction import Transaction, transaction


async def prepare_branch(attempt: Attempt) -> StepResult:
    """It may be done twice."""
    database, branch = attempt.database, attempt.catalog.branch
    assert branch is not None
    if not await ledger.note_use(database, branch.name):
        raise StepError(f"The branch {branch.name} has been deleted. Run it again.")
    await turns.forget_held(database, [branch.scope])
    wanted = {(it.key, it.view) for it in map(attempt.addresses.of, branch.tables)}
    stored = await branches.datasets_of(database, branch.name)
    forked = [*map(attempt.addresses.of, branch.forks)]
    keys = {it.key for it in forked}
    kept_forks = [it for it in stored if it.key in keys]
    # All or none: a step that was cut short may have removed only some.
    if len(kept_forks) < len(forked) or await _has_lost_its_ground(attempt, branch, kept_forks):
        wanted, kept_forks = {it for it in wanted if it[0] not in keys}, []
    await remove(attempt, [it for it in stored if (it.key, it.view) not in wanted])
    async with database.transaction() as session:
        await runs.hold_fence(session, attempt.claim)
        schemas = {branch.view(table).partition(".")[0] for table in branch.tables}
        await branches.create_schemas(session, branch.name, schemas)
    if forked and not kept_forks:
        async with transaction(attempt, forked) as within:
            await _fork(within, branch)
            return await within.record(runs.Commit(StepResult()))
    return StepResult()


async def _has_lost_its_ground(attempt: Attempt, branch: Branch, forks: Sequence[Dataset]) -> bool:
    """Whether values have left production that the forks were copied from, or have read since."""
    if not forks:
        return False
    survey = await surveys.survey(
        attempt.database, attempt.addresses, _forked(attempt.catalog, branch)
    )
    own = {it.id for it in survey.datasets.values() if it.branch}
    reads = [read for it in survey.standings.values() if it.own for read in it.own.reads]
    originals = [
        Read(dataset_id=it.forked_from, is_copied=False, position=it.forked_at)
        for it in forks
        if it.forked_from
    ]
    reads += await surveys.with_changes(attempt.database, originals)
    losses = Change.DELETED | Change.TAKEN_BACK | Change.REPLACED | Change.ERASED
    reads = [read for read in reads if read.dataset_id not in own]
    if any(read.change & losses for read in reads):
        return True
    return await branches.is_retracted_since(attempt.database, forks, reads)


def _forked(catalog: Catalog, branch: Branch) -> list[Stage]:
    names = {writer for table in branch.forks for writer in catalog.writers[table]}
    return [catalog.stages[name] for name in sorted(names)]


async def _fork(within: Transaction, branch: Branch) -> None:
    """All in one snapshot, since the positions of each refer to the others."""
    session, catalog = within.session, within.attempt.catalog
    stages = _forked(catalog, branch)
    production = await surveys.survey(session, Addresses(catalog.without_branch), stages)
    made: dict[int, Fork] = {}  # by the id of the original
    for name in branch.forks:
        if (original := production.table(name)) and original.built:
            table = Table(session, *within.outputs[name])
            if writers := _writers(production, name):
                made[original.id] = await forks.copy(table, original, [*writers])
    replaced = {it.id for name in branch.tables if (it := production.table(name))}
    for name in branch.forks:
        if (original := production.table(name)) and (fork := made.get(original.id)):
            for writer, (contract, last) in _writers(production, name).items():
                reads = _reads(catalog, writer, last, made, replaced) if last else {}
                state = last.state if last else {}
                await forks.record(
                    session, fork, Writer(writer, branch.scope), contract, state, reads
                )


def _writers(production: Survey, table: str) -> dict[str, tuple[Contract, LastLoad | None]]:
    """Those that have rows in it, by id. A former writer has only its contract."""
    catalog, found = production.addresses.catalog, dict[str, tuple[Contract, LastLoad | None]]()
    for name in catalog.writers[table]:
        standing = production.standing(name, table)
        found = {other: (it, None) for other, it in standing.others.items()} | found
        if standing.own:
            found[catalog.id_of(name)] = standing.own.contract, standing.own
    return found


def _reads(
    catalog: Catalog,
    writer: str,
    last: LastLoad,
    made: Mapping[int, Fork],
    replaced: set[int],
) -> dict[int, int]:
    """How far it has come in the tables that the branch reads. Any other is new to it."""
    reads = {}
    for read in last.reads:
        if read.dataset_id not in replaced:
            reads[read.dataset_id] = read.position
        elif (fork := made.get(read.dataset_id)) and not read.change:
            reads[fork.dataset.id] = fork.dataset.position
        elif fork and _can_catch_up(last.contract, read):
            reads[fork.dataset.id] = read.position
        elif fork and last.contract.history:
            name, behind = catalog.name_of(writer), catalog.name_of(read.definition_id)
            raise StepError(
                f"The history {name} has yet to take in changes of {behind}, so a branch cannot "
                "start from it. Run it in production first."
            )
    return reads


def _can_catch_up(contract: Contract, read: Read) -> bool:
    """Without the input's undo data, which a fork does not have."""
    if read.redone:
        return False
    if not contract.history or contract.shape.load == "changed":
        return read.change == Change.INSERTED
    is_snapshot = read.definition_id in contract.overwritten_inputs
    return read.change in Change.ROWS or is_snapshot or contract.shape.load != "new"
