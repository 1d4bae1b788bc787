"""Has dbt render for a step."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rerail.connection.server_settings import FOR_EXACT_VALUES
from rerail.schemas.dbt_calls import Call
from rerail.schemas.errors import StepError
from rerail.schemas.selects import Place
from rerail.workers.dbt.binding import RenderedSql
from rerail.workers.dbt.callers import LocalCaller, StepCaller
from rerail.workers.dbt.process import converse
from rerail.workers.dbt.sight import Sight
from rerail.workers.hooks.masking import Secrets
from rerail.workers.runtime.context import Attempt

_MAX_ERROR = 8000  # characters
_SHORTEST_SECRET = 5  # to hide a `1` or a `true` would garble every message


class Renderer:
    """For one node. It gathers what all of its calls have read."""

    def __init__(
        self,
        caller: Attempt | LocalCaller,
        sight: Sight,
        unique_id: str,
        *,
        full_refresh: bool = False,
    ) -> None:
        self.sight = sight
        self.files: list[tuple[str, str]] = []  # that the last call rendered from
        self._caller = StepCaller(caller) if isinstance(caller, Attempt) else caller
        self._unique_id = unique_id
        self._full_refresh = full_refresh
        self.finds_own_table = True  # by `adapter.get_relation`, if it is there
        self._variables = {name for name in os.environ if name.startswith("DBT_ENV_SECRET")}

    async def select(self) -> RenderedSql:
        """The node's own SQL. `sight.bound` makes a statement of it."""
        text = await self.call("rendering:node")
        return self.sight.bind(text, self.files)

    async def macro(self, name: str, *arguments: object, **keywords: object) -> Any:
        return await self.call("rendering:macro", name=name, arguments=arguments, keywords=keywords)

    async def call(self, function: str, **arguments: object) -> Any:
        """Any function of rerail.dbt, as `module:name`. It also gets a `Workshop` and the id."""
        caller, sight = self._caller, self.sight
        _refuse_other_settings(sight)
        hidden = None if self.finds_own_table else sight.own
        kinds = {
            name: it.kind if it and sight.project.relations[name] != hidden else None
            for name, it in sight.known.items()
        }
        call = Call(
            bundle=sight.project.bundle,
            function=function,
            arguments={"unique_id": self._unique_id, **arguments},
            environment=dict(os.environ),
            started_at=(await caller.started_at()).isoformat(),
            invocation_id=str(caller.invocation_id),
            full_refresh=self._full_refresh,
            relations=kinds,
        )
        has_succeeded, outcome = await converse(
            caller, call, partial(sight.answer, changeset=caller.changeset)
        )
        self._variables.update(outcome["variables"])
        self.files = [(f"{sight.project.folder}/{file}", text) for file, text in outcome["files"]]
        sight.is_volatile |= outcome["is_volatile"]
        sight.reads_this |= sight.own in map(sight.project.relations.get, outcome["relations"])
        if outcome["printed"]:
            await caller.log([*map(self._masked, outcome["printed"])])
        if has_succeeded:
            return outcome["value"]
        line = outcome["line"]
        place = Place(file=self.files[-1][0], line=line) if line else sight.place
        raise StepError(f"{place}: {self._masked(outcome['value'])}")

    @contextmanager
    def masking(self) -> Iterator[None]:
        """For errors that may quote rendered SQL, and so a value from the environment."""
        try:
            yield
        except StepError as error:
            raise StepError(self._masked(str(error)), rows=error.rows) from None

    def _masked(self, text: str) -> str:
        names = [it for it in self._variables if len(os.environ.get(it, "")) >= _SHORTEST_SECRET]
        return Secrets(self._caller.hooks.servers, names).shown(text, _MAX_ERROR)


def _refuse_other_settings(sight: Sight) -> None:
    for name in sight.session.connection.overridden:
        wanted = f"{name} = {FOR_EXACT_VALUES[name]}"
        raise StepError(
            f"{sight.place}: Rerail runs SQL with {wanted}, which is not its role's default, so "
            f"values could differ from dbt's. To accept that: ALTER ROLE CURRENT_USER SET {wanted}"
            ", and restart the workers."
        )
