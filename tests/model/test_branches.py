"""A project is edited in a branch while production runs on. A twin gets each edit by `apply`.

- nothing done in the branch changes production's tables, `status` or `plan`;
- a promote is refused just when the apply is, and fails just when the twin's run does;
- after it, and after each later run, every table equals the twin's, which has run each of its
  stages once, however often the branch has;
- after a promote that fails or is rolled back, all is as in a twin that never got the edit.

SEEDS=200 tries more projects, and FIRST_SEED=17 SEEDS=1 repeats one. Each move is printed.
"""

from collections import Counter

import pytest

from tests.model import branching as moves
from tests.model.branching import Pair
from tests.model.promotes import promote
from tests.model.seeds import seeds
from tests.model.twins import Twin
from tests.model.world import deliver

BEFORE = [
    moves.run_sources,
    moves.run_sources,
    moves.run_one_stage,
    moves.change_parameter,
    deliver,
]
MEANWHILE = [
    *[moves.edit, moves.run_branch, moves.rebuild_in_branch] * 2,
    *[moves.edit_histories, moves.run_part_of_branch, moves.undo_in_branch],
    *[deliver, moves.run_track, moves.run_sources, moves.run_one_stage, moves.undo_the_newest],
    moves.change_parameter,
]
# A seed goes on until it has seen this much, so that none passes by doing nothing.
ENOUGH = Counter(["history taken over", "history run after several trials", "rolled back"])


@pytest.fixture
async def twin(admin_servers, fresh_servers, tmp_path_factory):
    with fresh_servers() as servers:
        twin = Twin(admin_servers.database_url, servers, tmp_path_factory.mktemp("twin"))
        async with twin.opened():
            yield twin


def rounds(pair):
    yield from (moves.start, moves.run_track)
    yield from (moves.edit_histories, moves.run_branch, moves.run_branch, promote)
    for number in range(30):
        yield from pair.random.sample(BEFORE, pair.random.randint(0, 2))
        yield from pair.random.sample([moves.edit_histories, *[moves.edit] * 3], 2)
        yield from pair.random.sample(MEANWHILE, pair.random.randint(0, 4))
        yield from [moves.run_branch] * pair.random.choice([0, 1, 1, 1, 2, 2])
        yield from pair.random.sample(MEANWHILE, pair.chance(0.25))
        yield from (promote, deliver, moves.run_track)
        if number and pair.tally >= ENOUGH:
            return
    pytest.fail(f"It has not seen {[*ENOUGH - pair.tally]}.")


@pytest.mark.parametrize("seed", seeds(2))
async def test_a_promote_equals_an_apply_and_a_run(shop, twin, seed):
    pair = Pair(shop, twin, seed)
    for number, move in enumerate(rounds(pair)):
        print(f"{number}. {move.__name__}")
        await move(pair)
    print(pair.tally)
