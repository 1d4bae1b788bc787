"""Has a dbt project parsed by a child process, unless the last result can be used again."""

import fcntl
import hashlib
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, TemplateSyntaxError

from rerail.definitions.dbt.cache import Parsed, cache_for, environment_digest, stamps_of
from rerail.definitions.dbt.packing import contents_of, pack
from rerail.schemas.dbt import DbtSettings
from rerail.schemas.dbt_facts import Facts, Failure

_COMMAND = (sys.executable, "-P", "-X", "utf8", "-m", "rerail.dbt.parsing")
_CAPTURING_TEXT = {"endset", "endcall", "endfilter", "endmacro"}
_TRIES = 3


class Found(NamedTuple):
    folder: Path
    bundle: str
    facts: Facts
    file_digests: dict[str, str]


def parse(project_folder: Path, settings: DbtSettings) -> Found | Failure:
    folder = (project_folder / Path(settings.project).expanduser()).resolve()
    try:
        releases = [version(it) for it in ("dbt-core", "dbt-postgres", "rerail")]
    except PackageNotFoundError:
        return Failure(message="The key dbt needs Rerail's extra: pip install '.[dbt]'")
    if not (folder / "dbt_project.yml").is_file():
        return Failure(message=f"There is no dbt_project.yml in {settings.project}.")
    if settings.profiles_dir:
        profiles = project_folder / Path(settings.profiles_dir).expanduser()
        settings = settings.model_copy(update={"profiles_dir": str(profiles)})
    cache = cache_for(project_folder)
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        parser = _Parser(
            folder, settings, cache, f"{releases} {folder} {settings.model_dump_json()}"
        )
        try:
            return parser.reuse() or parser.parse()
        except OSError as error:
            return Failure(message=f"Cannot read {error.filename}: {error.strerror}.")


class _Parser(NamedTuple):
    folder: Path
    settings: DbtSettings
    cache: Path
    key: str

    def reuse(self) -> Found | None:
        """An edit of a model's SQL that leaves its Jinja alone cannot change what dbt finds."""
        last = Parsed.read(self.cache)
        if not (last and last.settings == self.key and last.has_same_environment()):
            self._forget_partial_parse()
            return None
        stamps, bundle = last.stamps_now(), self.cache / f"{last.bundle}.zip"
        touched = [it for it in stamps | last.stamps if stamps.get(it) != last.stamps.get(it)]
        if any(Path(it).name == "profiles.yml" for it in touched):
            self._forget_partial_parse()
            return None
        facts = self._facts()
        if stamps.keys() != last.stamps.keys() or not bundle.exists():
            return None
        contents = contents_of(bundle, facts)
        models = {
            it.file
            for it in facts.nodes.values()
            if it.resource_type == "model" and it.language == "sql"
            if it.config.get("materialized") != "ephemeral"
        }
        for file in touched:
            if file not in contents:
                return None
            before, contents[file] = contents[file], (self.folder / file).read_bytes()
            if before != contents[file] and not (
                file in models and _has_same_jinja(before, contents[file])
            ):
                return None
        if touched:
            last = last._replace(bundle=pack(self.cache, facts, contents), stamps=stamps)
            last.write(self.cache)
        return self._found(last.bundle, facts, contents)

    def parse(self) -> Found | Failure:
        for _ in range(_TRIES):
            (self.cache / "parsed.json").unlink(missing_ok=True)
            (self.cache / "lock").touch()
            began = (self.cache / "lock").stat().st_ctime_ns
            if failure := self._run_child():
                return failure
            facts = self._facts()
            for name in facts.files:
                if name.startswith(("/", "../")) or "/../" in name:
                    return Failure(message=f"{name} is outside the dbt project. Move it inside.")
            contents = {file: (self.folder / file).read_bytes() for file in facts.files.values()}
            stamps = stamps_of(self.folder, facts.watched)
            if all(changed <= began for *_, changed in stamps.values()):
                bundle, variables = pack(self.cache, facts, contents), [*facts.variables]
                Parsed(
                    settings=self.key,
                    folder=str(self.folder),
                    bundle=bundle,
                    watched=[*facts.watched],
                    stamps=stamps,
                    variables=variables,
                    environment=environment_digest(variables),
                ).write(self.cache)
                return self._found(bundle, facts, contents)
        return Failure(message="The dbt project's files kept changing while they were read.")

    def _forget_partial_parse(self) -> None:
        """dbt overlooks some changes of the environment and of the target."""
        (self.cache / "partial_parse.msgpack").unlink(missing_ok=True)

    def _run_child(self) -> Failure | None:
        failure = self.cache / "failure.json"
        failure.unlink(missing_ok=True)
        child = subprocess.run(
            [*_COMMAND, self.cache],
            cwd=self.folder,
            input=self.settings.model_dump_json().encode(),
            capture_output=True,
        )
        if child.returncode:
            said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            return Failure(message=f"dbt ended with the status {child.returncode}. {said}".strip())
        return Failure.model_validate_json(failure.read_bytes()) if failure.exists() else None

    def _facts(self) -> Facts:
        return Facts.model_validate_json((self.cache / "facts.json").read_bytes())

    def _found(self, bundle: str, facts: Facts, contents: dict[str, bytes]) -> Found:
        digests = {file: hashlib.sha256(it).hexdigest() for file, it in contents.items()}
        return Found(self.folder, bundle, facts, digests)


def _has_same_jinja(before: bytes, after: bytes) -> bool:
    try:
        old, new = (
            [value for _, kind, value in Environment().lex(it.decode()) if kind != "data"]
            for it in (before, after)
        )
    except (TemplateSyntaxError, UnicodeDecodeError):
        return False
    return old == new and _CAPTURING_TEXT.isdisjoint(new) and bool(after.strip())
