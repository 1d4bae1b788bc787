"""A handle on one execution."""

from collections.abc import AsyncIterator

from rerail.client.installation import Installation
from rerail.ledger import executions
from rerail.schemas.executions import Execution

_WATCH_SECONDS = 0.2
_WAIT_SECONDS = 1.0  # the end is announced, so this matters only when Redis has lost that


class Handle:
    def __init__(self, installation: Installation, execution: int) -> None:
        self._installation = installation
        self.id = execution

    def __repr__(self) -> str:
        return f"Handle({self.id})"

    async def wait(self) -> Execution:
        """The execution once it has ended, however it ended."""
        async for _ in self._until_ended(_WAIT_SECONDS):
            pass
        return await self._show()

    async def watch(self) -> AsyncIterator[Execution]:
        """The execution as it stands, a few times a second. The last one has ended."""
        async for _ in self._until_ended(_WATCH_SECONDS):
            execution = await self._show()
            if not execution.has_ended:
                yield execution
        yield await self._show()

    async def _until_ended(self, interval: float) -> AsyncIterator[None]:
        installation = self._installation
        await installation.check()
        while not (job := await executions.job(installation.database, self.id)).has_ended:
            await installation.serve()
            yield
            await installation.broker.sleep_until_end(self.id, job.resumes, interval)

    async def _show(self) -> Execution:
        return await executions.show(self._installation.database, self.id)
