"""Builds a dbt project with dbt in one database and with Rerail in another, and compares them.

`python -m tests.dbt.parity FOLDER` does that for any project, on servers of its own.
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import asyncpg
import yaml

from rerail.embedded import running_servers
from rerail.postgres import column_list, quote
from tests.engine.harness import open_shop

DBT = str(Path(sys.executable).with_name("dbt"))
QUIET = {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}
_RELATIONS = """
select nspname, relname, array(
    select array[attname::text, format_type(atttypid, atttypmod)] from pg_attribute
    where attrelid = class.oid and attnum > 0 and not attisdropped order by attnum
)
from pg_class class join pg_namespace space on space.oid = relnamespace
where relkind in ('r', 'v', 'm', 'p') and nspname !~ '^(pg_|information_schema$|rerail(_data)?$)'
"""


class Twins:
    """One project, and a database for each of the two. `shop` has Rerail's."""

    def __init__(self, shop, project, dbt_url, *, ignored=()):
        """`ignored` names the columns whose values differ from build to build."""
        self.shop, self.project, self.dbt_url, self.ignored = shop, project, dbt_url, {*ignored}
        self.scratch = shop.root / "twins"
        self.scratch.mkdir(exist_ok=True)
        write_profile(self.scratch, project, dbt_url)

    async def execute(self, sql):
        """In both databases, as to fill the project's sources."""
        await self.shop.db.execute(sql)
        connection = await asyncpg.connect(self.dbt_url)
        try:
            await connection.execute(sql)
        finally:
            await connection.close()

    async def build(self, **variables):
        """Both at once. Gives the differences."""
        return differences(*await asyncio.gather(self.by_dbt(variables), self.by_rerail(variables)))

    async def by_dbt(self, variables, command="build"):
        options = ["--project-dir", self.project, "--profiles-dir", self.scratch]
        options += ["--target-path", self.scratch / "target", "--log-path", self.scratch]
        results = self.scratch / "target" / "run_results.json"
        results.unlink(missing_ok=True)
        ran = await asyncio.to_thread(
            subprocess.run,
            [DBT, *command.split(), *options, "--vars", json.dumps(variables)],
            env=os.environ | QUIET,
            capture_output=True,
            text=True,
        )
        assert results.exists(), ran.stdout + ran.stderr
        nodes = json.loads(results.read_text())["results"]
        broken = [it for it in nodes if it["status"] == "error" and not _is_test(it)]
        assert not broken, [it["message"] for it in broken]
        tests = {it["unique_id"]: _outcome(it) for it in nodes if _is_test(it)}
        return {"relations": await relations(self.dbt_url, self.ignored), "tests": tests}

    async def by_rerail(self, variables, seconds=60):
        key = {"project": str(self.project), "profiles_dir": str(self.scratch), "vars": variables}
        await self.shop.define(f"dbt: {json.dumps(key)}")
        async with asyncio.timeout(seconds):
            execution = await (await self.shop.client.run("build")).wait()
        assert execution.status == "succeeded", [it.error for it in execution.steps if it.error]
        steps = execution.model_dump()["steps"]
        tests = {it["unique_id"]: _outcome(it) for step in steps for it in step.get("tests", ())}
        found = await relations(self.shop.servers.database_url, self.ignored)
        return {"relations": found, "tests": tests}


def write_profile(folder, project, url):
    """It keeps the schema and the name of the project's own target, which SQL may depend on."""
    name = yaml.safe_load((project / "dbt_project.yml").read_text())["profile"]
    own = project / "profiles.yml"
    profile = yaml.safe_load(own.read_text())[name] if own.exists() else {"target": "dev"}
    target, parts = profile["target"], urlsplit(url)
    query = dict(parse_qsl(parts.query))
    output = {
        "type": "postgres",
        "host": query.get("host") or parts.hostname,
        "port": int(query.get("port") or parts.port or 5432),
        "user": query.get("user") or parts.username,
        "password": query.get("password") or parts.password or "",
        "dbname": parts.path.lstrip("/"),
        "schema": profile.get("outputs", {}).get(target, {}).get("schema", "analytics"),
        "threads": 4,
    }
    profiles = {name: {"target": target, "outputs": {target: output}}}
    (folder / "profiles.yml").write_text(json.dumps(profiles))


async def relations(url, ignored=()):
    """By name: the columns with their types, and the rows as text, sorted."""
    connection, found = await asyncpg.connect(url, statement_cache_size=0), {}
    try:
        for schema, table, columns in await connection.fetch(_RELATIONS):
            compared = column_list(name for name, _ in columns if name not in ignored)
            try:
                rows = await connection.fetch(
                    f"select row({compared})::text from {quote(schema, table)}"
                )
            except asyncpg.UndefinedTableError:  # it is undone, and upkeep has yet to drop its view
                continue
            found[f"{schema}.{table}"] = {"columns": columns, "rows": sorted(it for (it,) in rows)}
    finally:
        await connection.close()
    return found


def differences(theirs, ours):
    """A line for each, given what `by_dbt` and `by_rerail` have returned."""
    lines = []
    for name in sorted({*theirs["relations"], *ours["relations"]}):
        wanted, got = theirs["relations"].get(name), ours["relations"].get(name)
        if not (wanted and got):
            lines.append(f"{name}: only {'dbt' if wanted else 'Rerail'} has it")
        elif wanted["columns"] != got["columns"]:
            lines.append(f"{name}: the columns are {got['columns']}, not {wanted['columns']}")
        elif wanted["rows"] != got["rows"]:
            dbts, rerails = Counter(wanted["rows"]), Counter(got["rows"])
            lacking, spare = [*(dbts - rerails)][:2], [*(rerails - dbts)][:2]
            lines.append(f"{name}: it lacks rows such as {lacking}, and has {spare}")
    for name in sorted({*theirs["tests"], *ours["tests"]}):
        if (wanted := theirs["tests"].get(name)) != (got := ours["tests"].get(name)):
            lines.append(f"{name}: the result is {got}, not {wanted}")
    return lines


def _outcome(test):
    """With its count, where it has one."""
    return f"{test['status']} {test['failures']}" if test["failures"] else test["status"]


def _is_test(result):
    return result["unique_id"].startswith(("test.", "unit_test."))


async def _compare(root, servers, options):
    async with open_shop(servers, root) as shop:
        await shop.db.execute("create database warehouse")
        url = urlsplit(servers.database_url)
        dbt_url = f"{url.scheme}://{url.netloc}/warehouse?{url.query}"
        twins = Twins(shop, options.folder.resolve(), dbt_url, ignored=options.ignore)
        builds = [*map(yaml.safe_load, options.vars or ["{}"])]
        if options.keep and options.keep.exists():
            expected = json.loads(options.keep.read_text())
        else:
            if options.seed_first:
                await twins.by_dbt(builds[0], "seed")
            expected = [await twins.by_dbt(variables) for variables in builds]
            if options.keep:
                options.keep.write_text(json.dumps(expected))
        is_equal = True
        for variables, theirs in zip(builds, expected, strict=True):
            lines = differences(theirs, await twins.by_rerail(variables, seconds=None))
            compared = f"{len(theirs['relations'])} relations and {len(theirs['tests'])} tests"
            print(*lines, f"{compared}: {len(lines)} differ.", sep="\n")
            is_equal &= not lines
        return is_equal


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.dbt.parity")
    parser.add_argument("folder", type=Path, help="of the dbt project, which stays as it is")
    parser.add_argument("--vars", action="append", help="as for dbt; repeat it for further builds")
    parser.add_argument("--ignore", action="append", default=[], metavar="COLUMN")
    parser.add_argument("--seed-first", action="store_true", help="if its sources are seeds")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="dbt's results, for next time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, running_servers(Path(folder, "home")) as servers:
        os.environ.update(QUIET, XDG_CACHE_HOME=folder)
        sys.exit(not asyncio.run(_compare(Path(folder), servers, options)))


if __name__ == "__main__":
    main()
