"""Sets dbt's globals as `dbt build` would, with no telemetry, no log and no files of its own."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dbt import tracking
from dbt.adapters.factory import get_adapter, register_adapter, reset_adapters
from dbt.cli.flags import Flags
from dbt.cli.main import build
from dbt.config.runtime import RuntimeConfig
from dbt.context.providers import generate_runtime_macro_context
from dbt.flags import set_flags
from dbt.mp_context import get_mp_context
from dbt_common.context import set_invocation_context
from dbt_common.events.event_manager_client import cleanup_event_logger

_QUIET = ("--no-send-anonymous-usage-stats", "--no-write-json", "--log-level-file", "none")
# A request says these, whatever the environment does.
_WHOLE = ("--no-defer", "--no-empty")


def start(project: Path, variables: Mapping[str, object], options: Sequence[str]) -> Any:
    """Gives dbt's flags."""
    os.environ["DO_NOT_TRACK"] = "1"
    for name in ("DBT_FULL_REFRESH", "DBT_ENGINE_FULL_REFRESH"):
        os.environ.pop(name, None)
    set_invocation_context(os.environ)
    cleanup_event_logger()
    arguments = ["--project-dir", str(project), "--vars", json.dumps(variables)]
    flags = Flags(build.make_context("build", [*arguments, *_QUIET, *_WHOLE, *options]))
    set_flags(flags)
    tracking.do_not_track()
    reset_adapters()
    return flags


def adapter_for(config: RuntimeConfig) -> Any:
    register_adapter(config, get_mp_context())
    adapter: Any = get_adapter(config)
    adapter.set_macro_context_generator(generate_runtime_macro_context)
    return adapter
