"""A short round of `make chaos`, and proof that it can fail."""

import pytest

from tests.chaos.faults import FAULTS
from tests.chaos.rounds import survive, survive_promotes
from tests.chaos.track_user import TrackUser
from tests.chaos.users import QueueUser

pytestmark = pytest.mark.slow


async def test_a_short_round_loses_nothing(tmp_path):
    _, outcomes = await survive(tmp_path, seed=1, rounds=1, size=30)
    assert outcomes["run: succeeded"] and outcomes["run in a destination: succeeded"]
    assert outcomes["reads: READ COMMITTED"] and outcomes["reads: REPEATABLE READ"]


async def test_readers_see_all_of_a_promote_or_none(tmp_path):
    _, outcomes = await survive_promotes(tmp_path, seed=1, size=6)
    assert outcomes["promote: succeeded"] and outcomes["reads: definitions"]
    assert outcomes["reads: READ COMMITTED"] and outcomes["reads: REPEATABLE READ"]


async def test_without_the_fence_a_woken_worker_doubles_rows(tmp_path):
    faults = [fault for fault in FAULTS if fault.action == "freeze_at_claim"]
    setting = {"faults": faults, "kinds": [QueueUser] * 4, "command": "tests.chaos.unfenced"}
    with pytest.raises((AssertionError, ExceptionGroup)) as caught:
        await survive(tmp_path, seed=1, rounds=5, size=20, **setting)
    assert "log doubled" in repr(caught.value)


async def test_when_steps_publish_one_by_one_a_reader_sees_a_mixture(tmp_path):
    class SteadyUser(TrackUser):
        intents = ("run",)

    faults = [fault for fault in FAULTS if fault.action == "double_messages"]
    setting = {"faults": faults, "kinds": [SteadyUser], "command": "tests.chaos.one_by_one"}
    with pytest.raises(ExceptionGroup) as caught:
        await survive(tmp_path, seed=1, rounds=3, size=20, **setting)
    assert "saw a mixture" in repr(caught.value)
