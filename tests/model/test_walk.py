"""Whatever is edited, run, held, branched, erased, retracted, undone and redone, in any order:

- a derived table equals its rebuild, and is skipped when it has nothing to do;
- a history never loses or doubles a row unasked, and keeps its kind;
- readers see nothing of a held run or a branch, and what is refused changes nothing;
- a rollback and a redo restore what readers saw, and `sql --as-of` and `blame` give it again;
- an erased value is in no table, and a retracted file is as if it had never come;
- `plan`, `status` and a dry run agree with what then happens.

SEEDS=200 tries more projects, and FIRST_SEED=17 SEEDS=1 repeats one. Each move is printed.
"""

from functools import partial

import asyncpg
import pytest

from tests.model import (
    applies,
    branching,
    erasures,
    expiries,
    holds,
    meetings,
    processes,
    redos,
    rollbacks,
    runs,
)
from tests.model.edits import Editor
from tests.model.project import Traits
from tests.model.seeds import seeds
from tests.model.world import World, archive, deliver

MOVES = {
    applies.edit: 12,
    runs.load: 8,
    runs.run_track: 3,
    deliver: 2,
    archive: 1,
    runs.run_one_stage: 2,
    runs.run_with_another_parameter: 1,
    runs.run_dividing_by_zero: 1,
    runs.rebuild_track: 1,
    runs.rebuild_by_name: 1,
    rollbacks.undo_the_newest: 2,
    rollbacks.undo_one_stage: 2,
    redos.undo_and_redo: 3,
    processes.run_undo_and_redo: 2,
    expiries.expire: 1,
    meetings.hold: 5,
    meetings.branch: 3,
    meetings.retract: 3,
    meetings.erase: 2,
    erasures.erase_before_a_redo: 2,
}


def _is_scd2(source):
    return source.settings.strategy == "scd2"


def _feeds_dbt(source):
    return source.id == 1


async def _load_and_undo(place):
    await runs.load(place)
    await runs.load(place)
    await rollbacks.undo_the_newest(place)


async def _mend_and_run_a_process(place):
    await runs.catch_up(place.world.home)
    await processes.run_undo_and_redo(place, fails=False)


def _hold(ending, meanwhile=None):
    return partial(meetings.hold, ending=ending, meanwhile=meanwhile)


def _branch(ending, meanwhile=None):
    return partial(meetings.branch, ending=ending, meanwhile=meanwhile)


# Each default seed goes on until it has seen these, so that none passes by doing nothing.
# Beside each is a place, and a move that may bring it about there.
GOALS = [
    {
        "expiry under a held run": ("away", _hold(meetings.take_over, expiries.expire)),
        "held run taken over": ("away", _hold(meetings.take_over)),
        "held run resumed": ("away", _hold(holds.resume)),
        "held run published": ("away", _hold(holds.publish)),
        "erase in a destination": ("away", erasures.erase),
        "child in a destination redone": ("away", _mend_and_run_a_process),
        "edit accepted": ("home", partial(applies.edit, how=Editor.strategy)),
    },
    {
        "retract from scd2": ("home", partial(meetings.retract, of=_is_scd2)),
        "erase under a branch": ("home", _branch(branching.promote, erasures.erase)),
        "promote with a rename": ("home", _branch(branching.promote)),
        "promote rolled back": ("home", _branch(branching.promote)),
        "branch deleted": ("home", _branch(branching.delete)),
        "erase under a held run": ("home", _hold(holds.resume, erasures.erase)),
        "held run discarded": ("home", _hold(holds.discard)),
    },
    {
        "retract under dbt": ("home", partial(meetings.retract, of=_feeds_dbt)),
        "failed process redone": ("home", partial(processes.run_undo_and_redo, fails=True)),
        "redo": ("home", redos.undo_and_redo),
        "redo past an erase": ("home", erasures.erase_before_a_redo),
        "skipped": ("home", runs.run_track),
    },
    {"rollback recomputed": ("home", _load_and_undo)},
]


def traits_of(seed):
    return Traits(
        has_scd2=seed % 3 == 1, has_dbt=seed % 10 == 2, is_far=seed % 2 == 0, is_brief=seed % 8 == 3
    )


@pytest.fixture
async def world(fresh_servers, shop, seed, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    traits = traits_of(seed)
    if not traits.is_far:
        yield World(shop, shop.db, seed, traits)
        return
    with fresh_servers() as far:
        monkeypatch.setenv("FAR", far.database_url)
        db = await asyncpg.connect(far.database_url, statement_cache_size=0)
        yield World(shop, db, seed, traits)
        await db.close()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", seeds(len(GOALS)))
async def test_tables_keep_their_word(world, seed):
    goals = GOALS[seed] if seed < len(GOALS) else {}
    await applies.start(world)
    for place in world.places:
        await meetings.move(place, runs.load)
    for _ in range(6 if goals else 24):
        [how] = world.random.choices([*MOVES], [*MOVES.values()])
        await meetings.move(world.away if world.chance(0.35) else world.home, how)
    for event, (place, how) in goals.items():
        for _ in range(10):
            if not world.tally[event]:
                await meetings.move(getattr(world, place), how)
    print(world.tally)
    assert [event for event in goals if not world.tally[event]] == []
    assert world.past.tally["blamed"]
