"""Opens the servers that the operations work on, and closes them."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from rerail.client.installation import Installation
from rerail.client.operations.branches import Branches
from rerail.client.operations.data import Data
from rerail.client.operations.definitions import Definitions
from rerail.client.operations.going_back import GoingBack
from rerail.client.operations.handover import Handover
from rerail.client.operations.reports import Reports
from rerail.client.operations.running import Running
from rerail.client.operations.serving import Serving
from rerail.client.operations.tokens import Tokens
from rerail.ledger import listing
from rerail.schemas.errors import NotFoundError
from rerail.settings import embedded_home, external_servers

if TYPE_CHECKING:
    from rerail.schemas.discoveries import Discovery
    from rerail.schemas.previews import Preview


class Client(Definitions, Running, GoingBack, Handover, Branches, Reports, Data, Serving, Tokens):
    """Use it as `async with Client() as client:`.

    With both URLs, given here or in the environment, it talks to those servers and their services.
    With neither, or with `home`, it starts servers and services of its own, and applies `projects`.
    """

    def __init__(
        self,
        *,
        database_url: str | None = None,
        redis_url: str | None = None,
        home: Path | str | None = None,
        projects: Sequence[Path | str] | Path | str = ".",
    ) -> None:
        folders = [projects] if isinstance(projects, Path | str) else projects
        super().__init__([Path(folder).absolute() for folder in folders])
        self._external = None if home else external_servers(database_url, redis_url)
        self._home = Path(home).absolute() if home else embedded_home()
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            servers = self._external
            if servers is None:
                from rerail.embedded import leased_servers

                servers = await exits.enter_async_context(leased_servers(self._home))
            self._opened = Installation(servers, self._projects, embedded=not self._external)
            await exits.enter_async_context(self._opened)
            exits.push_async_exit(self._finish_submitted)
            self._exits = exits.pop_all()
        return self

    async def __aexit__(
        self,
        error_type: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        await self._exits.__aexit__(error_type, error, traceback)
        self._opened = None

    @property
    def is_embedded(self) -> bool:
        return self._external is None

    async def preview(
        self, name: str, *, limit: int = 10, params: Mapping[str, object] | None = None
    ) -> "Preview":
        """The types and first rows of a source or a query, by the local definitions.

        It needs no `async with`: a query opens the servers for as long as it takes.
        """
        from rerail.client.preview import preview

        return await preview(
            name, self._projects, limit, params, self._connected, is_embedded=self.is_embedded
        )

    async def discover(
        self,
        url: str,
        *,
        schemas: Sequence[str] = (),
        tables: Sequence[str] = (),
        views: bool = False,
    ) -> "Discovery":
        """Sources for the tables of a database, or for those that match the patterns.

        It needs no `async with`.
        """
        from rerail.client.discovering import discover

        return await discover(url, Path.cwd(), schemas, tables, views=views)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Installation]:
        async with nullcontext() if self._opened else self:
            yield self._installation

    async def _finish_submitted(self, error_type: object, *_: object) -> None:
        """Embedded services end with the client, and nobody else would do its work."""
        while self._submitted and error_type is None:
            handle = self._submitted.pop()
            with suppress(NotFoundError):  # it has ended, and has been pruned since
                await handle.wait()
            started = await listing.started_by(self._installation.database, handle.id)
            self._submitted += map(self.handle, started)
