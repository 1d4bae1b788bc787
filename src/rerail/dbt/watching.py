"""Notes what a render reads besides its project: the clock, the environment, chance."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import jinja2
from dbt_common.clients import jinja
from dbt_common.events.event_manager_client import add_callback_to_manager

# No digest covers these, so they may differ from one run of a definition to the next.
_CHANGING_NAMES = frozenset(
    {"run_started_at", "invocation_id", "env_var", "graph", "lipsum", "dbt_metadata_envs"}
)
_CHANGING_ATTRIBUTES = _CHANGING_NAMES | {"now", "utcnow", "today", "FULL_REFRESH"}


@dataclass
class Notes:
    is_volatile: bool = False
    relations: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)
    printed: list[str] = field(default_factory=list)


class WatchedEnvironment(dict[str, str]):
    def __init__(self, variables: dict[str, str], notes: Notes) -> None:
        super().__init__(variables)
        self._notes = notes

    def __getitem__(self, name: str) -> str:
        self._notes.variables.add(name)
        return super().__getitem__(name)


def watch_templates(notes: Callable[[], Notes]) -> None:
    """Every template and macro of this process looks its names up through these from now on."""
    environment: Any = jinja.MacroFuzzEnvironment

    def watched(look_up: Callable[..., Any], names: frozenset[str]) -> Callable[..., Any]:
        def watching(*arguments: Any) -> Any:
            if isinstance(name := arguments[-1], str) and name in names:
                notes().is_volatile = True
            return look_up(*arguments)

        return watching

    class Context(jinja2.runtime.Context):
        resolve_or_missing = watched(jinja2.runtime.Context.resolve_or_missing, _CHANGING_NAMES)

    @jinja2.pass_context
    def random(context: jinja2.runtime.Context, values: Any) -> Any:
        notes().is_volatile = True
        return jinja2.filters.do_random(context, values)

    environment.context_class = Context
    environment.getattr = watched(environment.getattr, _CHANGING_ATTRIBUTES)
    environment.getitem = watched(environment.getitem, _CHANGING_ATTRIBUTES)
    jinja.TEXT_FILTERS["random"] = jinja.NATIVE_FILTERS["random"] = random


def watch_logging(notes: Callable[[], Notes]) -> None:
    """Keep what `log(..., info=true)` and `exceptions.warn` say."""

    def keep(event: Any) -> None:
        if event.info.name in ("JinjaLogInfo", "JinjaLogWarning"):
            notes().printed.append(event.info.msg)

    add_callback_to_manager(keep)
