"""A short round of `make chaos`, and proof that it can fail."""

import pytest

from tests.chaos.faults import FAULTS
from tests.chaos.rounds import survive
from tests.chaos.users import QueueUser


async def test_a_short_round_loses_nothing(tmp_path):
    _, outcomes = await survive(tmp_path, seed=1, rounds=1, size=30)
    assert outcomes["run: succeeded"]


async def test_without_the_fence_a_woken_worker_doubles_rows(tmp_path):
    faults = [fault for fault in FAULTS if fault.action == "freeze_at_claim"]
    setting = {"faults": faults, "kinds": [QueueUser] * 3, "worker": "tests.chaos.unfenced"}
    with pytest.raises((AssertionError, ExceptionGroup)) as caught:
        await survive(tmp_path, seed=1, rounds=3, size=20, **setting)
    assert "log doubled" in repr(caught.value)
