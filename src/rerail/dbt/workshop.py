"""An opened bundle, with dbt's globals set for one call after another."""

import os
import re
from contextlib import AbstractContextManager
from copy import deepcopy
from datetime import datetime
from pathlib import Path
from traceback import walk_tb
from typing import Any, NoReturn

import pytz
from dbt import selected_resources, tracking
from dbt.compilation import Compiler
from dbt.context.providers import generate_runtime_model_context
from dbt.flags import get_flags
from dbt_common import invocation
from dbt_common.context import get_invocation_context
from dbt_common.exceptions import CompilationError

from rerail.dbt.bundle import open_bundle
from rerail.dbt.facts import file_of
from rerail.dbt.relay import Ask, relay_connections
from rerail.dbt.watching import Notes, WatchedEnvironment, watch_logging, watch_templates
from rerail.schemas.dbt_calls import Call, Outcome
from rerail.schemas.dbt_facts import BUILT_IN_PACKAGES


class Workshop:
    config: Any
    manifest: Any
    adapter: Any

    def __init__(self, ask: Ask) -> None:
        self.notes = Notes()
        self._bundle = ""
        self._relations: dict[str, str | None] = {}
        self._rendered: list[Any] = []  # the call's node, and then its ephemeral models
        self._originals: dict[str, Any] = {}  # of the manifest's nodes that a call has replaced
        relay_connections(ask)
        watch_templates(lambda: self.notes)
        selected_resources.SELECTED_RESOURCES = _UnknownSelection()

    def begin(self, call: Call) -> None:
        self.notes, self._rendered, self._relations = Notes(), [], call["relations"]
        if dict(os.environ) != call["environment"]:
            os.environ.clear()
            os.environ.update(call["environment"])
        if self._bundle != call["bundle"]:
            self._bundle, self._originals = "", {}
            self.config, self.manifest, self.adapter = open_bundle(Path(call["bundle"]).absolute())
            self._answer_from_the_step()
            watch_logging(lambda: self.notes)
            self._bundle = call["bundle"]
        self.manifest.nodes.update(self._originals)
        get_invocation_context()._env = WatchedEnvironment(call["environment"], self.notes)
        started_at = datetime.fromisoformat(call["started_at"])
        user: Any = tracking.active_user
        user.run_started_at = started_at.astimezone(pytz.utc)
        invocation._INVOCATION_ID = call["invocation_id"]
        for name in ("FULL_REFRESH", "full_refresh"):
            object.__setattr__(get_flags(), name, call["full_refresh"])

    def connected(self) -> AbstractContextManager[None]:
        connection: AbstractContextManager[None] = self.adapter.connection_named("render")
        return connection

    def node(self, unique_id: str) -> Any:
        """A copy that lasts for this call, since dbt writes what it has rendered into a node."""
        original = self._originals.setdefault(unique_id, self.manifest.nodes[unique_id])
        node = self.manifest.nodes[unique_id] = deepcopy(original)
        self._rendered.append(node)
        return node

    def context(self, node: Any) -> dict[str, Any]:
        context: dict[str, Any] = generate_runtime_model_context(node, self.config, self.manifest)
        return context

    def compile(self, node: Any, names: dict[str, Any] | None = None, manifest: Any = None) -> Any:
        """The node, with its `compiled_code`. A unit test has a `manifest` of its own."""
        return _Compiler(self).compile_node(node, manifest or self.manifest, names, write=False)

    def outcome(self, value: object, line: int | None = None) -> Outcome:
        notes = self.notes
        return Outcome(
            value=value,
            line=line,
            files=[self._file(it) for it in reversed(self._rendered) if it.resource_type != "seed"],
            is_volatile=notes.is_volatile,
            relations=sorted(notes.relations),
            variables=sorted(notes.variables),
            printed=notes.printed,
        )

    def failure(self, error: Exception) -> Outcome:
        """It belongs to the node that was begun last."""
        del self._rendered[:-1]
        message = str(getattr(error, "msg", None) or f"{type(error).__name__}: {error}")
        message = re.split(r"Vars supplied|\. This can happen when", message)[0].strip()
        stack = [it for it in getattr(error, "stack", ()) if it.resource_type == "macro"]
        if macro := next((it for it in stack if it.package_name not in BUILT_IN_PACKAGES), None):
            message += f"\nIn the macro {macro.name} of {self._file(macro)[0]}."
        outcome = self.outcome(message)
        if outcome["files"] and (line := _line_in_template(error)):
            before, code, _ = outcome["files"][0][1].partition(self._rendered[0].raw_code)
            outcome["line"] = line + before.count("\n") if code else None
        return outcome

    def _file(self, node: Any) -> tuple[str, str]:
        path = file_of(self.config, node.package_name, node.original_file_path)
        file = Path(self.config.project_root, path)
        return path, file.read_bytes().decode(errors="replace") if file.is_file() else ""

    def _answer_from_the_step(self) -> None:
        """dbt's cache of relations would outlast the step that filled it."""
        adapter, look_up = self.adapter, self.adapter.get_relation

        def get_relation(database: str, schema: str, identifier: str) -> Any:
            match = adapter._make_match_kwargs(database, schema, identifier)
            name = f"{match.get('schema')}.{match.get('identifier')}"
            if name not in self._relations:
                return look_up(database, schema, identifier)
            self.notes.relations.add(name)
            if kind := self._relations[name]:
                return adapter.Relation.create(**match, type=kind, quote_policy=_QUOTED)
            return None

        def list_relations(database: str | None, schema: str) -> Any:
            within = adapter.Relation.create(database, schema, quote_policy=self.config.quoting)
            return adapter.list_relations_without_caching(within)

        adapter.get_relation, adapter.list_relations = get_relation, list_relations


_QUOTED = {"database": True, "schema": True, "identifier": True}


class _UnknownSelection(list[str]):
    """Rerail selects stages, and skips some. No list would mean what dbt's does."""

    def _refuse(self, *_: object) -> NoReturn:
        raise CompilationError(
            "It uses `selected_resources`, which Rerail does not support. "
            "An on-run-end hook can read `results`."
        )

    __iter__ = __reversed__ = __len__ = __contains__ = __getitem__ = _refuse
    __eq__ = __ne__ = __add__ = __radd__ = __repr__ = _refuse


class _Compiler(Compiler):  # type: ignore[misc]
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop.config)
        self._workshop = workshop
        self._is_first = True

    def _compile_code(self, node: Any, manifest: Any, extra_context: Any = None) -> Any:
        if not self._is_first and manifest is self._workshop.manifest:  # an ephemeral model
            node = self._workshop.node(node.unique_id)
        self._is_first = False
        return super()._compile_code(node, manifest, extra_context)

    def _write_node(self, node: Any, split_suffix: str | None = None) -> Any:
        return node


def _line_in_template(error: BaseException | None) -> int | None:
    """Jinja has put the lines of templates into the traceback. The outermost is the node's."""
    while error:
        for frame, line in walk_tb(error.__traceback__):
            if frame.f_code.co_filename == "<template>":
                return line
        error = error.__cause__ or error.__context__
    return None
