"""The worker's end of one hook process, which serves one version of one project's code."""

import asyncio

from rerail.schemas.projects import Project
from rerail.workers.hooks.protocol import CODE, MAX_MESSAGE_BYTES
from rerail.workers.hooks.supervised import Supervised
from rerail.workers.hooks.tracebacks import of_dump


class HookProcess(Supervised):
    def __init__(self, project: Project) -> None:
        super().__init__("rerail.workers.hooks.runner", self.serving(project), MAX_MESSAGE_BYTES)
        self.project = project
        self.secrets: set[str] = (
            set()
        )  # that dlt has read here. A module may keep one for later calls

    @staticmethod
    def serving(project: Project) -> object:
        return project.name, project.code

    async def prepare(self) -> None:
        await super().prepare()
        await asyncio.to_thread(self._write_code)

    def _traceback(self, dump: str) -> str:
        return of_dump(dump, self.home / CODE, self.project.code)

    def _write_code(self) -> None:
        (self.home / CODE).mkdir()
        for name, text in self.project.code.items():
            file = self.home / CODE / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
