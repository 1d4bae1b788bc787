"""A dlt source, from its function to staged rows. No dlt pipeline is made, so none leaves files."""

import inspect
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing

from dlt.common.configuration.container import Container
from dlt.common.configuration.resolve import inject_section
from dlt.common.configuration.specs.pluggable_run_context import PluggableRunContext
from dlt.common.schema import Schema
from dlt.extract import DltResource, DltSource
from dlt.extract.pipe_iterator import PipeIterator
from dlt.extract.source import SourceInjectableContext, SourceSchemaInjectableContext

from rerail.schemas.errors import StepError
from rerail.workers.hooks.context import Context
from rerail.workers.hooks.dlt import cursors, hints
from rerail.workers.hooks.dlt.column_types import ColumnTypes
from rerail.workers.hooks.dlt.corrections import corrected
from rerail.workers.hooks.dlt.failures import explained
from rerail.workers.hooks.dlt.rows import rows_of
from rerail.workers.hooks.dlt.secrets import refuse_credentials, reporting_secrets
from rerail.workers.hooks.dlt.state import State
from rerail.workers.hooks.protocol import Rows, Writing
from rerail.workers.hooks.sources import stage_source


def stage_resource(
    make: Callable[[], object],
    context: Context,
    rows: Rows,
    writing: Writing,
    on_secrets: Callable[[list[str]], None],
) -> object:
    """`make` imports the function and calls it. Returns what `stage_source` does."""
    container, state, types = Container(), State(rows["state"], writing), ColumnTypes(rows)
    context.state = state.of_source

    def given() -> Generator[object, None, None]:
        with ExitStack() as stack:
            looked_up = stack.enter_context(reporting_secrets(on_secrets))
            stack.enter_context(corrected(state.highest_rows))
            container[PluggableRunContext].reload()  # secrets.toml may have changed since last time
            stack.enter_context(container.injectable_context(state.as_context()))
            source = _as_source(make())
            resource = _only_resource(source)
            hints.check(resource, writing)
            hints.check_contract(resource, source)
            stack.enter_context(inject_section(source._get_config_section_context()))
            for it in SourceInjectableContext(source), SourceSchemaInjectableContext(source.schema):
                stack.enter_context(container.injectable_context(it))
            # This calls the resource's function, which makes its cursor, but fetches nothing yet.
            items = stack.enter_context(PipeIterator.from_pipes([resource._pipe]))
            state.check_continues(resource, cursors.checked(resource, writing))
            yield from rows_of(items, resource, writing, state, types)
            cursors.checked(resource, writing)  # a transformer makes its own only as it runs
        if not writing["is_complete"]:  # or else the state is not kept
            refuse_credentials(state.of_source, looked_up)
        context.state = state.saved()

    try:
        with closing(given()) as data:
            return stage_source(data, context, rows, types.texts)
    except Exception as error:
        failure = explained(error)
    raise failure  # outside the handler, or the traceback would show dlt's wrapper too


def called(function: Callable[..., object], context: Context) -> object:
    """It gets the context if it has a parameter that nothing else fills."""
    parameters = [*inspect.signature(function).parameters.values()]
    if isinstance(function, DltResource) and function.is_transformer:
        del parameters[:1]  # its parent's rows
    wants_context = any(
        it.default is it.empty and it.kind is it.POSITIONAL_OR_KEYWORD for it in parameters
    )
    return function(context) if wants_context else function()


def _as_source(given: object) -> DltSource:
    if isinstance(given, DltSource):
        return given
    resources = given if isinstance(given, list | tuple) else [given]
    if not resources or not all(isinstance(it, DltResource) for it in resources):
        raise StepError(
            f"The function must return a dlt resource, and gave {type(given).__name__}. "
            "For one that gives rows, use the key python."
        )
    return DltSource(Schema("rerail"), resources[0].section or "rerail", resources)


def _only_resource(source: DltSource) -> DltResource:
    if len(selected := source.selected_resources) != 1:
        example = next(iter(source.resources), "NAME")
        raise StepError(
            f"A source fills one table, and this has {len(selected)} selected resources of: "
            f'{", ".join(source.resources)}. Return one, as in `source.resources["{example}"]`.'
        )
    (resource,) = selected.values()
    *_, root = cursors.pipes_of(resource)
    if inspect.isgenerator(root.gen) and inspect.getgeneratorstate(root.gen) != inspect.GEN_CREATED:
        raise StepError(
            f"The resource {root.name} was used up by an earlier run. Make it inside the function."
        )
    return resource
