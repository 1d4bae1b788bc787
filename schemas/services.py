"""The coordinators and workers that are alive."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal

from rerail.schemas.base import Model


class Service(Model):
    kind: Literal["coordinator", "worker"]
    host: str
    pid: int
    queues: tuple[str, ...]
    slots: int
    started_at: datetime
    seen_at: datetime


class Services(Model):
    live: tuple[Service, ...]
    ready: dict[str, int]  # steps, by queue
    unserved: tuple[str, ...]  # queues that are needed, and that no worker serves

    @property
    def has_coordinator(self) -> bool:
        return any(service.kind == "coordinator" for service in self.live)

    @property
    def obstacles(self) -> list[str]:
        """Why work that is ready does not start."""
        return [*self.lacks(queue for queue in self.unserved if queue in self.ready)]

    def lacks(self, queues: Iterable[str]) -> Iterator[str]:
        if not self.has_coordinator:
            yield "No coordinator is running, so nothing starts. To run one: rerail coordinator"
        for queue in queues:
            yield f"No worker serves the queue {queue}. To run one: rerail worker --queue {queue}"
