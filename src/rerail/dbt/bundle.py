"""Opens an unpacked bundle as dbt's own objects, without parsing the project again."""

from pathlib import Path
from typing import Any, NamedTuple

from dbt.adapters.factory import load_plugin
from dbt.config.profile import Profile
from dbt.config.runtime import RuntimeConfig, load_project
from dbt.contracts.graph.manifest import Manifest
from dbt.contracts.graph.nodes import ModelNode, SeedNode
from dbt.parser.manifest import extended_mashumuro_decoder
from dbt_common.exceptions import CompilationError

from rerail.dbt.startup import adapter_for, start
from rerail.schemas.dbt_facts import FILES, INVOCATION, MANIFEST, Invocation

_NAMES_OF_TARGET = ("name", "target_name", "profile_name", "type", "threads")
_STORED = frozenset({*_NAMES_OF_TARGET, "user", "database", "dbname", "schema", "search_path"})
_whole_target = Profile.to_target_dict


class Opened(NamedTuple):
    config: RuntimeConfig
    manifest: Manifest
    adapter: Any  # its credentials lead nowhere


def open_bundle(folder: Path) -> Opened:
    """This replaces dbt's flags and adapter, which are globals of the process."""
    invocation = Invocation.model_validate_json((folder / INVOCATION).read_bytes())
    root = folder / FILES
    flags = start(root, invocation.vars, ["--profiles-dir", str(folder)])
    profile = _profile(invocation, folder)
    Profile.to_target_dict = _target_of
    project = load_project(str(root), False, profile, flags.VARS)
    project.packages_install_path = "dbt_packages"
    config = RuntimeConfig.from_parts(project, profile, flags)
    adapter, packages = adapter_for(config), config.load_dependencies()
    packed = (folder / MANIFEST).read_bytes()
    manifest = Manifest.from_msgpack(packed, decoder=extended_mashumuro_decoder)
    for node in manifest.nodes.values():
        package = packages[node.package_name].project_root
        if isinstance(node, SeedNode):
            node.root_path = package
        elif isinstance(node, ModelNode):  # an edit outside its Jinja leaves the manifest as it is
            node.raw_code = Path(package, node.original_file_path).read_bytes().decode().strip()
    manifest.build_flat_graph()
    adapter.set_macro_resolver(manifest)
    return Opened(config, manifest, adapter)


def _profile(invocation: Invocation, nowhere: Path) -> Profile:
    kind: Any = load_plugin("postgres")
    credentials = kind(
        host=str(nowhere),
        port=5432,
        user=invocation.user,
        password="",
        database=invocation.database,
        schema=invocation.schema_name,
    )
    return Profile(invocation.profile, invocation.target, invocation.threads, credentials)


class _Target(dict[str, Any]):
    """The rest of a profile is not stored, and a model must not take a stand-in for it."""

    def __init__(self, whole: dict[str, Any]) -> None:
        super().__init__({name: it for name, it in whole.items() if name in _STORED})
        self._unstored = whole.keys() - _STORED

    def __missing__(self, name: str) -> Any:
        self._refuse_unstored(name)
        raise KeyError(name)

    def get(self, name: str, default: Any = None) -> Any:
        self._refuse_unstored(name)
        return super().get(name, default)

    def _refuse_unstored(self, name: str) -> None:
        if name in self._unstored:
            raise CompilationError(
                f"It uses `target.{name}`, which Rerail does not store. Go by `target.name`, "
                "or by a `var`."
            )


def _target_of(profile: Profile) -> _Target:
    return _Target(_whole_target(profile))
