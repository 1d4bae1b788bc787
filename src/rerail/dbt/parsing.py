"""The child that parses the dbt project in its current folder. It writes only to its argument."""

import gc
import os
import sys
from pathlib import Path
from typing import Any

from dbt.config.profile import Profile, read_profile
from dbt.config.project import load_raw_project
from dbt.config.renderer import ProfileRenderer
from dbt.config.runtime import RuntimeConfig, load_profile, load_project
from dbt.contracts.graph.manifest import ManifestStateCheck
from dbt.parser.manifest import ManifestLoader, extended_mashumaro_encoder
from dbt_common.constants import SECRET_ENV_PREFIX

from rerail.dbt.facts import facts_of
from rerail.dbt.failures import failure_of
from rerail.dbt.startup import adapter_for, start
from rerail.schemas.dbt import DbtSettings
from rerail.schemas.dbt_facts import MANIFEST

_STORED_KEYS = ("user", "dbname", "database", "schema")  # of the target


def main(cache: Path) -> None:
    packages: dict[str, Path] = {}
    try:
        config = _config(DbtSettings.model_validate_json(sys.stdin.read()), cache)
        adapter_for(config)
        packages = {name: Path(it.project_root) for name, it in config.load_dependencies().items()}
        manifest = ManifestLoader.get_full_manifest(config)
        (cache / "facts.json").write_text(facts_of(config, manifest).model_dump_json(), "utf-8")
        # These serve only the next parse, and hold the values of environment variables.
        manifest.files, manifest.env_vars, manifest.state_check = {}, {}, ManifestStateCheck()
        manifest.metadata.env = {}
        (cache / MANIFEST).write_bytes(manifest.to_msgpack(extended_mashumaro_encoder))
    except Exception as error:
        (cache / "failure.json").write_text(failure_of(error, packages).model_dump_json(), "utf-8")


def _config(settings: DbtSettings, cache: Path) -> RuntimeConfig:
    options = ["--target-path", str(cache), "--log-path", str(cache)]
    options += ["--target", settings.target] if settings.target else []
    options += ["--profiles-dir", settings.profiles_dir] if settings.profiles_dir else []
    root = Path.cwd()
    flags = start(root, settings.vars, options)
    _check_target(root, flags)
    profile = load_profile(str(root), flags.VARS, flags.PROFILE, flags.TARGET)
    project = load_project(str(root), flags.VERSION_CHECK, profile, flags.VARS, validate=True)
    if profile.credentials.search_path:
        raise ValueError(
            f"The target {profile.target_name} has a search_path, which Rerail does not support. "
            "Use a target without one, and set it in `sql_header` for the models that need it."
        )
    for name in (name for name, it in project.selectors.items() if it["default"]):
        raise ValueError(
            f"The selector {name} is the default, which Rerail does not support. Take `default` "
            "out of selectors.yml, and give a track those `roots` and `exclude`."
        )
    return RuntimeConfig.from_parts(project, profile, flags)


def _check_target(root: Path, flags: Any) -> None:
    """Asked first, or dbt would tell the user to install another adapter."""
    renderer, profiles = ProfileRenderer(flags.VARS), read_profile(flags.PROFILES_DIR)
    name = flags.PROFILE or renderer.render_value(load_raw_project(str(root)).get("profile"))
    if name not in profiles:
        raise ValueError(
            f"There is no profile named {name} in {flags.PROFILES_DIR}. "
            "Give the folder that has it as `profiles_dir`."
        )
    target, data = Profile.render_profile(profiles[name], name, flags.TARGET, renderer)
    if (kind := data.get("type")) != "postgres":
        raise ValueError(f"The target {target} is of the type {kind}. Choose a postgres `target`.")
    written = profiles[name]["outputs"][target]
    for key in (it for it in _STORED_KEYS if SECRET_ENV_PREFIX in str(written.get(it))):
        raise ValueError(
            f"The target {target} takes its {key} from a {SECRET_ENV_PREFIX} variable, but Rerail "
            "stores that value, as models can read it. Use an ordinary variable, or another target."
        )


if __name__ == "__main__":
    gc.set_threshold(100_000)  # nearly all that it makes is kept
    main(Path(sys.argv[1]))
    os._exit(0)  # freeing a manifest takes long
