"""What goes wrong. Each fault mends itself, as a supervisor or an operator would."""

import asyncio
from collections import Counter
from signal import SIGCONT, SIGKILL, SIGSTOP
from typing import NamedTuple

import redis.asyncio

from rerail.broker import Broker, Outgoing
from rerail.ledger.steps import LEASE
from rerail.postgres import Query
from rerail.schemas.messages import COORDINATOR_QUEUE, Advance, StageMessage, step_queue
from tests.chaos.cluster import insist, select

# Has every claim take a lock in shared mode, so that a fault can hold claims up.
CLAIM_GATE = """
    create function public.claim_gate() returns trigger language plpgsql as $$ begin
        perform pg_advisory_xact_lock_shared(hashtext('claims'));
        return new;
    end $$;
    create trigger claim_gate before update on rerail.steps for each row
    when (new.attempt > old.attempt) execute function public.claim_gate()
"""
_HOLD_CLAIMS = Query("select pg_advisory_xact_lock(hashtext('claims'))")
_AGE_LEASES = """
    update rerail.steps set lease_until = now() where id in (
        select id from rerail.steps
        where not passed_on and child_id is null and lease_until < now() + $1::interval
        for no key update skip locked
    )
"""
_CUT = """
    select pg_terminate_backend(pid) from pg_stat_activity
    where backend_type = 'client backend' and pid <> pg_backend_pid()
      and hashint4(pid + $1) % 3 = 0
"""
_REDEFINING = """
    select from rerail.executions
    where action in ('promote', 'rollback', 'redo') and status = 'running'
"""


class Fault(NamedTuple):
    action: str  # a method of Storm
    victim: str
    weight: int


FAULTS = (
    Fault("kill", "worker", 6),
    Fault("freeze", "worker", 10),
    Fault("freeze_at_claim", "worker", 6),
    Fault("kill", "coordinator", 5),
    Fault("freeze", "coordinator", 8),
    Fault("empty", "redis", 8),
    Fault("restart", "redis", 5),
    Fault("cut_redis_connections", "redis", 7),
    Fault("double_messages", "redis", 10),
    Fault("restart", "postgres", 2),
    Fault("crash", "postgres", 3),
    Fault("cut_postgres_connections", "postgres", 8),
    Fault("expire_live_leases", "postgres", 6),
    Fault("restart", "destination", 4),
    Fault("crash", "destination", 5),
    Fault("stay_away", "destination", 1),
    Fault("cut_postgres_connections", "destination", 10),
)


class Storm:
    def __init__(self, cluster, workers, coordinators, random):
        self.cluster, self.random = cluster, random
        self.victims = {
            "worker": workers,
            "coordinator": coordinators,
            "redis": [cluster.redis],
            "postgres": [cluster.postgres],
            "destination": [cluster.destination],
        }
        self.counts = Counter()
        self.has_real_leases = False

    async def rage(self, faults, number):
        """They overlap. All have been mended when it returns."""
        goal = self.counts.total() + number
        async with asyncio.TaskGroup() as tasks:
            while self.counts.total() < goal:
                await self.next_moment()
                (fault,) = self.random.choices(faults, [fault.weight for fault in faults])
                victim = self.random.choice(self.victims[fault.victim])
                if victim and not victim.in_trouble:
                    victim.in_trouble = True
                    self.counts[f"{fault.victim}: {fault.action.replace('_', ' ')}"] += 1
                    tasks.create_task(self._strike(fault, victim))

    async def next_moment(self):
        await asyncio.sleep(self.random.uniform(0, 0.36))

    async def hurry_leases(self):
        """End those that have missed their renewal, so that a round need not wait for them."""
        while True:
            await asyncio.sleep(0.3)
            if not self.has_real_leases:
                await self.cluster.select(_AGE_LEASES, LEASE * 0.75)

    async def _strike(self, fault, victim):
        await getattr(self, fault.action)(victim)
        victim.in_trouble = False

    async def kill(self, service):
        service.signal(SIGKILL)
        await service.exit_status()
        service.start()
        await asyncio.sleep(1.5)  # or many faults would only hit its imports

    async def freeze(self, service):
        service.signal(SIGSTOP)
        longest = LEASE.total_seconds() + 2 if self.has_real_leases else 4
        await asyncio.sleep(self.random.choice([0.2, 0.5, 1, longest]))
        service.signal(SIGCONT)

    async def freeze_at_claim(self, worker):
        """It wakes believing in a claim that is over, with no backend for a takeover to end."""

        async def stop_it_while_claims_wait():
            async with self.cluster.database.transaction() as session:
                await session.fetch(_HOLD_CLAIMS)
                await asyncio.sleep(0.3)
                worker.signal(SIGSTOP)

        await insist(stop_it_while_claims_wait)
        await asyncio.sleep(0.1)
        await self.expire_live_leases()
        await asyncio.sleep(2)
        worker.signal(SIGCONT)

    async def expire_live_leases(self, _=None):
        await self.cluster.select(_AGE_LEASES, LEASE * 2)

    async def restart(self, server):
        await server.stop()
        await asyncio.sleep(self.random.uniform(0, 0.5))
        await server.start()

    async def crash(self, server):
        server.kill()
        await server.start()

    async def stay_away(self, server):
        server.kill()
        await asyncio.sleep(4)
        await server.start()

    async def cut_postgres_connections(self, server):
        await select(server.database, _CUT, self.random.randrange(1000))

    async def cut_redis_connections(self, server):
        async with redis.asyncio.Redis.from_url(server.url) as client:
            await client.client_kill_filter(_type="normal", skipme=True)

    async def empty(self, server):
        async with redis.asyncio.Redis.from_url(server.url) as client:
            await client.flushall()
            await client.script_flush()

    async def double_messages(self, server):
        """Those of the latest steps, whether they are early, on time or late."""
        latest = "select id, execution_id from rerail.steps order by id desc limit 30"
        messages = []
        for step, execution in await self.cluster.select(latest):
            messages.append(Outgoing(step_queue("default"), StageMessage(step=step)))
            messages.append(Outgoing(COORDINATOR_QUEUE, Advance(execution=execution)))
        async with Broker(server.url) as broker:
            await broker.publish(messages * 2)


class PromoteStorm(Storm):
    """Strikes only while a promote or its undo runs. It pauses longer, so that it meets many."""

    async def next_moment(self):
        await asyncio.sleep(self.random.uniform(0, 1.5))
        await self.cluster.until(_REDEFINING)
