"""Rounds of faults over working users. After each, all work must end and all data be right."""

import asyncio
from collections import Counter
from random import Random

from tests.chaos.branch_user import BranchUser
from tests.chaos.cluster import open_cluster
from tests.chaos.faults import CLAIM_GATE, FAULTS, PromoteStorm, Storm
from tests.chaos.track_user import FarTrackUser, TrackUser
from tests.chaos.users import QueueUser, SagaUser

_USERS = [SagaUser] * 3 + [TrackUser, FarTrackUser] * 2 + [QueueUser] * 2 + [BranchUser]
_SETTLING_SECONDS = 60
_OPEN_STEPS = """
    select execution.id, execution.status, execution.stop, key, step.status, attempt, step.error
    from rerail.executions execution
    left join rerail.steps step on execution_id = execution.id and not passed_on
    where execution.finished_at is null or step.id is not null and step.finished_at is null
"""
_INTERRUPTED = """
    select action, count(*) from rerail.steps
    join rerail.executions execution on execution.id = execution_id
    where interruptions > 0 group by action
"""


async def survive(
    root, *, seed, rounds, size, faults=FAULTS, kinds=_USERS, storm_type=Storm, command="rerail"
):
    """The seed fixes the choices of the storm and of each user, but not how they interleave."""
    async with open_cluster(root) as cluster:
        if FarTrackUser in kinds:
            await cluster.add_destination()
        users = [kind(cluster, f"user{n}", Random(f"{seed} {n}")) for n, kind in enumerate(kinds)]
        await cluster.define(**{user.project: user.files for user in users})
        async with cluster.database.session() as session:
            await session.execute(CLAIM_GATE)
        workers = [cluster.start("worker", module=command) for _ in range(3)]
        coordinators = [cluster.start("coordinator", module=command) for _ in range(2)]
        await cluster.until("select from rerail.services having count(*) = 5")
        await asyncio.gather(*[user.prepare() for user in users])
        storm = storm_type(cluster, workers, coordinators, Random(seed))
        for number in range(1, rounds + 1):
            storm.has_real_leases = number % 4 == 0
            await _round(cluster, users, storm, faults, size)
            outcomes = sum((user.outcomes for user in users), Counter())
            print(f"Round {number}: {storm.counts.total()} faults")
        for action, steps in await cluster.select(_INTERRUPTED):
            outcomes[f"interrupted steps: {action}"] = steps
        return storm.counts, outcomes


async def survive_promotes(root, **options):
    """One round. Among all users a promote is too rare for many faults to meet it."""
    return await survive(root, rounds=1, kinds=[BranchUser], storm_type=PromoteStorm, **options)


async def _round(cluster, users, storm, faults, size):
    calm = asyncio.Event()
    async with asyncio.TaskGroup() as tasks:
        hurrying = tasks.create_task(storm.hurry_leases())
        working = [tasks.create_task(user.work(calm)) for user in users]
        await storm.rage(faults, size)
        calm.set()
        _, waiting = await asyncio.wait(working, timeout=_SETTLING_SECONDS)
        stuck = await cluster.select(_OPEN_STEPS)
        assert not waiting and not stuck, f"Stuck: {stuck}"
        hurrying.cancel()
    for user in users:  # again, since a woken worker may have written after the last look
        await user.check()
    for service in cluster.services:
        assert service.process.poll() is None, f"A service has ended. See {service.log}."
        assert "Traceback" not in service.log.read_text(), f"See the traceback in {service.log}."
