"""Whatever is edited, run and rolled back, in whatever order:

- a derived table equals its rebuild, and is skipped when it has nothing to do;
- a history never loses or doubles a row unasked;
- what is refused changes nothing, and undoing the newest execution restores every table,
  also where a derived table has to be computed again for that;
- after a redo all is as if the rollback had not happened, but for the readers that ran meanwhile;
- `plan`, `status` and a dry run agree with what then happens;
- a table keeps its kind when its SQL or a neighbour is edited;
- `sql --as-of` and `blame` give what readers saw at any earlier time.

SEEDS=200 tries more projects, and FIRST_SEED=17 SEEDS=1 repeats one. Each move is printed.
"""

from collections import Counter

import pytest

from tests.model import applies, redos, rollbacks, runs
from tests.model.edits import Editor
from tests.model.seeds import seeds
from tests.model.world import World, archive, deliver

EDITS = {
    Editor.strategy: 4,
    Editor.neighbour: 3,
    Editor.key: 1,
    Editor.deleted_when: 2,
    Editor.history: 2,
    Editor.load: 2,
    Editor.sql: 3,
    Editor.comment: 1,
    Editor.add: 1,
    Editor.remove: 1,
    Editor.rename: 2,
    Editor.rename_undeclared: 2,
    Editor.rename_project: 0.5,
    Editor.rename_project_undeclared: 0.5,
}
# A seed goes on until it has seen this much, so that none passes by doing nothing.
ENOUGH = Counter(applied=6, refused=2, accepted=1, succeeded=5, skipped=1, undone=2, redone=1)


async def edit(world):
    [how] = world.random.choices([*EDITS], [*EDITS.values()])
    print(f"  {how.__name__}")
    await applies.edit(world, how)


MOVES = [
    *[deliver, runs.run_track, edit] * 12,
    *[rollbacks.undo_the_newest, rollbacks.undo_one_stage, runs.run_one_stage, archive] * 2,
    *[redos.undo_and_redo] * 3,
    runs.run_with_another_parameter,
    runs.run_dividing_by_zero,
    runs.rebuild_track,
    runs.rebuild_by_name,
]


@pytest.mark.parametrize("seed", seeds(3))
async def test_tables_keep_their_word(shop, seed):
    await play(World(shop, seed), ENOUGH)


@pytest.mark.parametrize("seed", seeds(1))
async def test_derived_tables_keep_it_without_undo_data(shop, seed):
    world = World(shop, seed, is_brief=True)
    await play(world, Counter(recomputed=2), least=15)


async def play(world, enough, least=None):
    moves = [applies.start, runs.run_track, *world.random.sample(MOVES, len(MOVES)), runs.run_track]
    spare = [it for _ in range(4) for it in world.random.sample(MOVES, len(MOVES))]
    for number, move in enumerate(moves + spare):
        if number >= (least or len(moves)) and world.tally >= enough:
            break
        print(f"{number}. {move.__name__}")
        await move(world)
        await world.look_back()
    assert world.tally >= enough
    assert world.past.tally["blamed"] > 10
