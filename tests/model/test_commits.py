"""Whatever runs, overlaps, fails and is then resumed, published, discarded or taken over:

- readers see nothing of a held run, and all of a published one;
- each table and export holds its own run's rows, in order of arrival;
- a derived table equals its rebuild, and a history loses and doubles nothing;
- `status` and `sql --held` show what is held;
- `sql --as-of` and `blame` give what readers saw at any earlier time.

SEEDS and FIRST_SEED work as in test_walk.py.
"""

from random import Random

import pytest

from tests.model.commits import moves
from tests.model.commits.pipeline import TABLES
from tests.model.commits.world import World
from tests.model.past import Past
from tests.model.seeds import seeds

MOVES = [
    *[moves.overlap, moves.resume, moves.publish, moves.discard, moves.take_over],
    *[moves.succeed, moves.fail, moves.cancel, moves.run_one_stage, moves.roll_back_the_newest],
    *[moves.change_a_held_file, moves.remove_a_held_file],
]
# A seed goes on until it has seen these, so that none passes by doing nothing.
ENOUGH = {
    *["overlapped", "resumed", "published", "discarded", "taken over", "rolled back"],
    *["file changed", "file gone"],
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(1))
async def test_readers_see_whole_runs(shop, seed):
    world = World(shop, seed)
    past = Past(shop.client, Random(seed))
    await moves.start(world)
    shuffled = [it for _ in range(4) for it in world.random.sample(MOVES, len(MOVES))]
    for number, move in enumerate(shuffled):
        if number >= len(MOVES) and world.tally.keys() >= ENOUGH:
            break
        print(f"{number}. {move.__name__}")
        await move(world)
        await world.check_readers()
        await world.check_held()
        await past.note_and_check({it: f"shop.{it}" for it in TABLES})
    assert world.tally.keys() >= ENOUGH
    assert past.tally["blamed"] > 10
