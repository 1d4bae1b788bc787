"""What becomes of held runs when another execution writes their tables. Pure.

A history's loads may exist nowhere else, and the next run has another window, so those are kept,
with all that they were made from. The rest is computed again, and so is discarded.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rerail.schemas.definitions import CUMULATIVE
from rerail.schemas.records import Load, Run


class Takeover(NamedTuple):
    kept: list[Run]
    discarded: list[Run]  # newest first


def plan(
    held: Sequence[Run],
    tables: Collection[int],
    outdated: Collection[int],
    expired: Collection[int] = (),
) -> Takeover:
    """Of the `held` runs, newest first, those that a writer of `tables` has to deal with.

    `outdated` are the steps whose files or inputs have changed. Nothing made from them is kept.
    The `expired` ones have no rows left to keep, so they stay only beneath what was made from them.
    """
    bases = _bases(held)
    unsound = {*outdated}
    for run in reversed(held):
        if not unsound.isdisjoint(bases[run.step_id]):
            unsound.add(run.step_id)
    needed = {run.step_id for run in held if run.is_history or run.loads_a_window}
    needed -= {*unsound, *expired}
    for run in held:
        if run.step_id in needed:
            needed |= bases[run.step_id]

    # A table is taken with all its runs, a run with all its tables, and a kept one with its bases.
    reached, taken = {*tables}, set[int]()
    while True:
        count = len(taken)
        for run in held:
            if run.step_id in taken or not reached.isdisjoint(_written(run)):
                taken |= {run.step_id, *(bases[run.step_id] if run.step_id in needed else ())}
                reached.update(_written(run))
        if len(taken) == count:
            break
    chosen = [run for run in held if run.step_id in taken]
    return Takeover(
        [run for run in chosen if run.step_id in needed],
        [run for run in chosen if run.step_id not in needed],
    )


def _bases(newest_first: Sequence[Run]) -> dict[int, set[int]]:
    """By step, the earlier runs that wrote what it read, or that cannot be undone beneath it."""
    bases: dict[int, set[int]] = {}
    earlier: dict[int, list[tuple[Run, Load]]] = defaultdict(list)  # by table
    for run in reversed(newest_first):
        bases[run.step_id] = {it.step_id for table in run.reads for it, _ in earlier[table]}
        for load in run.loads:
            bases[run.step_id] |= {
                it.step_id
                for it, beneath in earlier[load.dataset_id]
                if it.stage_id == run.stage_id or not _are_apart(beneath, load)
            }
            earlier[load.dataset_id].append((run, load))
    return bases


def _are_apart(beneath: Load, above: Load) -> bool:
    """Of two writers of a store, each of which has rows of its own."""
    is_refill = beneath.is_whole and beneath.heap_before
    return above.write in CUMULATIVE and not (is_refill or above.swept or beneath.swept)


def _written(run: Run) -> Iterable[int]:
    return (load.dataset_id for load in run.loads)
