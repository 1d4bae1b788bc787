"""A step of a promote takes the branch's rows, if computing them again would give the same."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rerail.schemas.addresses import Addresses
from rerail.schemas.branches import HAS_READ_BRANCH
from rerail.schemas.decisions import Action, Decision, Situation, decide
from rerail.schemas.executions import RowCounts, StepResult
from rerail.schemas.records import Dataset
from rerail.schemas.surveys import LastLoad, Survey, fields_from_params
from rerail.storage import files, surveys, takeovers, tombstones
from rerail.storage.arrival import Arrival
from rerail.storage.rows import written_by
from rerail.storage.situations import Situations
from rerail.storage.table import SMALL
from rerail.storage.tags import LOAD, RANK
from rerail.storage.takeovers import SinceFork
from rerail.workers.runtime.transaction import Transaction
from rerail.workers.stages.run import StageRun
from rerail.workers.stages.target import Target
from rerail.workers.writes import strategies

TAKEN_OVER = "Taken over from the branch."
_OF_ITS_RUN = ("params", "window", "loaded", "is_volatile")  # fields of a contract


class Offer(NamedTuple):
    """What a stage has in one of a branch's tables."""

    dataset: Dataset
    last: LastLoad
    since: SinceFork
    is_fork: bool  # or it would be, had production had the table
    is_shared: bool  # with other writers
    is_written_since: bool  # production's table, since the branch began


class Offers(NamedTuple):
    survey: Survey  # of the branch
    by_table: Mapping[str, Offer]  # empty unless it has run in all its tables

    @property
    def were_rebuilt(self) -> bool:
        """As someone asked, and production has written nothing that this rebuild did not see."""
        return bool(self.by_table) and all(
            it.since.is_asked and it.is_fork and not it.is_written_since
            for it in self.by_table.values()
        )


async def find_offers(within: Transaction, version: int) -> Offers:
    attempt, session = within.attempt, within.session
    catalog, name = await attempt.versions.catalog(version), attempt.stage.name
    reader = surveys.Reader(attempt.claim.changeset)
    survey = await surveys.survey(session, Addresses(catalog), [catalog.stages[name]], (), reader)
    offers = {}
    for table, (production, _) in within.outputs.items():
        own, standing = survey.table(table), survey.standing(name, table)
        if not (own and own.branch and own.built and standing.own) or own.changeset:
            return Offers(survey, {})
        since = await takeovers.since_fork(session, own, catalog.id_of(name))
        is_fork = bool(catalog.branch and table in catalog.branch.forks)
        is_written = await takeovers.is_written_since_fork(session, production, own)
        offers[table] = Offer(own, standing.own, since, is_fork, bool(standing.others), is_written)
    return Offers(survey, offers if all(it.since.runs for it in offers.values()) else {})


async def taken_over(within: Transaction, found: Situations, offers: Offers) -> StepResult | None:
    """None if the stage has to run."""
    stage, params = within.attempt.stage, within.attempt.claim.params
    situations = await found.of(stage, params, "everything" if offers.were_rebuilt else "nothing")
    if not await _are_current(within, offers, situations):
        return None
    await _take_over(run := StageRun(within, situations), offers)
    return await run.commit()


async def can_repeat_rebuild(within: Transaction, offers: Offers) -> bool:
    """That in the branch, from every file or stage that it read then."""
    stage = within.attempt.stage
    if not offers.were_rebuilt:
        return False
    if stage.kind != "source":
        lasts = [it.last for it in offers.by_table.values()]
        are_same = [await _has_same_inputs(within, offers.survey, it) for it in lasts]
        return all(are_same) and _reads_outside(within, offers)
    if not stage.definition.file:
        return True
    from rerail.workers.sources.deliveries.delivery import compare_files

    loaded = await files.standing(within.session, offers.by_table[stage.name].dataset.id)
    return not any(await compare_files(stage.definition, await within.attempt.folder(), loaded))


async def _are_current(
    within: Transaction, offers: Offers, situations: Mapping[str, Situation]
) -> bool:
    """Only a run can tell whether files, other servers and outside tables have moved."""
    stage, params = within.attempt.stage, within.attempt.claim.params
    if stage.kind in ("source", "export") or not offers.by_table:
        return False
    if _reads_outside(within, offers):
        return False
    if within.attempt.catalog.is_view(stage.name):  # it has no rows to offer
        return False
    has_work = False
    for table, offer in offers.by_table.items():
        now, made = situations[table].now, offer.last.contract
        as_asked = now.model_copy(update=fields_from_params(stage, table, params))
        if (now.terms, as_asked.params, now.time_zone) != (made.terms, made.params, made.time_zone):
            return False
        if offer.is_written_since and offer.is_fork:
            return False
        # What a history has recorded in earlier trials is not production's past.
        if now.history and offer.since.runs > 1 and not offer.since.ends_in_rebuild:
            return False
        if not await _has_same_inputs(within, offers.survey, offer.last):
            return False
        has_work |= decide(situations[table]).action != "skip"
    return has_work


def _reads_outside(within: Transaction, offers: Offers) -> bool:
    """Whether it may read a table that Rerail cannot watch, even through a view or a function.

    A hook that has looked at `ctx.branch` may give other rows in production, so it counts too.
    """
    if any(HAS_READ_BRANCH in it.last.state for it in offers.by_table.values()):
        return True
    stage = within.attempt.stage
    selects, inputs = stage.selects.values(), map(within.survey.input, stage.inputs)
    if any(sql.reads_unmanaged for sql in selects) or any(it and it.is_volatile for it in inputs):
        return True
    may_hide_one = stage.kind == "model" or any(sql.calls_unknown for sql in selects)
    return may_hide_one and any(it.last.contract.is_volatile for it in offers.by_table.values())


async def _has_same_inputs(within: Transaction, branch: Survey, last: LastLoad) -> bool:
    catalog, reads = within.attempt.catalog, {it.dataset_id: it for it in last.reads}
    for name in within.attempt.stage.inputs:
        theirs, ours = branch.table(name), within.survey.input(name)
        if catalog.is_virtual(name) or not (theirs and ours and (read := reads.get(theirs.id))):
            return False
        if theirs.branch:
            writers = map(catalog.id_of, catalog.writers[name])
            if not await takeovers.is_taken_from(within.session, ours, [*writers], read.position):
                return False
        elif read.change:
            return False
    return True


async def _take_over(run: StageRun, offers: Offers) -> None:
    for table, offer in offers.by_table.items():
        run.decide(table)  # production's rules for edits hold
        situation, since = run.situations[table], offer.since
        of_run = {name: getattr(offer.last.contract, name) for name in _OF_ITS_RUN}
        run.situations[table] = replace(situation, now=situation.now.model_copy(update=of_run))
        is_whole = since.is_rebuilt or not since.fork
        action: Action = "rebuild" if is_whole else "increment"
        decision = Decision(action, "it is promoted", restates=since.restates or not since.fork)
        target = run.target_as(table, decision)
        target.taken_from = offer.dataset.position
        writer = run.attempt.catalog.id_of(run.attempt.stage.name)
        if is_whole:
            await tombstones.clear(target.table, writer)
        copy = _changed_rows if await _builds_on_fork(run, target, offer) else _all_rows
        target.note_written(await copy(run, target, offer))
        await takeovers.take_records(target.table, offer.dataset, writer, since.fork)
        run.state = dict(offer.last.state)
    run.notes = [TAKEN_OVER]


async def _builds_on_fork(run: StageRun, target: Target, offer: Offer) -> bool:
    """A rebuild may too. Its readers must not meet as written anew what the branch's did not."""
    since, own = offer.since, offer.dataset
    if not (since.fork and since.is_rebuilt):
        return bool(since.fork)
    if not since.restates and own.layout == target.table.layout:
        return True
    old_rows = f"{_own_rows(run, offer)} and heap.{LOAD} <= {since.fork}"
    return await takeovers.has_rows(run.session, own, old_rows)


async def _all_rows(run: StageRun, target: Target, offer: Offer) -> RowCounts:
    table, how, own = target.table, target.how, offer.dataset
    layout, deleted = how.layout(own.layout.given), table.rows
    rows = takeovers.rows_of(own, _own_rows(run, offer))
    if how.shared_rows is None or not table.before.built:
        # A fork stays, so that the branch is whole if the promote fails.
        may_move = own.rows > SMALL and not (offer.is_shared or offer.is_fork)
        if not (may_move and await takeovers.move_heap(table, own, layout)):
            return await strategies.overwrite(table, _arrival(rows, own), layout)
        return RowCounts(inserted=table.rows, deleted=deleted)
    counts = await strategies.prepare(table, layout, how)
    deleted = await table.take_out(how.own_rows)
    inserted = await table.put_in(rows, own.layout.columns, carried=[RANK])
    return counts + RowCounts(inserted=inserted, deleted=deleted)


async def _changed_rows(run: StageRun, target: Target, offer: Offer) -> RowCounts:
    """Production has the rows that the fork started from, so those that stay keep their past."""
    table, how, own = target.table, target.how, offer.dataset
    layout = how.layout(own.layout.given)
    is_own, is_old = _own_rows(run, offer), f"heap.{LOAD} <= {offer.since.fork}"
    # The rows that go need not fit a new key.
    await table.reshape(layout if layout.key == table.layout.key else layout.without_key)
    deleted = await table.take_out(how.swept_rows) if how.swept_rows else 0
    deleted += await takeovers.take_out_missing(table, how.own_rows, own, f"{is_own} and {is_old}")
    rows = takeovers.rows_of(own, f"{is_own} and not {is_old}")
    inserted = await table.put_in(rows, own.layout.columns, carried=[RANK])
    await table.reshape(layout)
    return RowCounts(inserted=inserted, deleted=deleted)


def _own_rows(run: StageRun, offer: Offer) -> str:
    writer = run.attempt.catalog.id_of(run.attempt.stage.name)
    return written_by(offer.dataset, [writer]) if offer.is_shared else "true"


def _arrival(rows: str, own: Dataset) -> Arrival:
    return Arrival(rows, own.layout.columns, rows=own.rows, tags=(RANK,))
