"""A shop whose customer Ada asks to be forgotten, and a search for what is left of her."""

import asyncio
from subprocess import check_output
from urllib.parse import urlsplit

from rerail.embedded.postgres import postgres_programs
from tests.destinations.support import Server
from tests.engine.harness import ended

ADA = "ada@example.org"
PEOPLE = "people: {file: in/*.csv, table_strategy: merge, key: id}"
STAGES = f"sources: {{{PEOPLE}}}\nqueries: {{mails: {{sql: table people}}}}"
PROJECT = f"""
sources:
  {PEOPLE}
queries:
  mails: {{sql: "select id, email from people"}}
  passing: {{sql: table mails, table_strategy: virtual}}
  total: {{sql: "select count(*)::int as n, min(email) as first from passing"}}
exports:
  list: {{input: mails, file: out/list.csv}}
tracks:
  daily: {{roots: [people]}}
"""


def deliver(shop, number, *lines, header="id,email"):
    shop.write(f"in/{number}.csv", "\n".join([header, *lines, ""]))


async def load(shop, number, *lines, name="daily", **options):
    deliver(shop, number, *lines)
    return await shop.run(name, **options)


async def erase(shop, name="people", *, expect="succeeded", **match):
    return await ended(await shop.client.erase(name, match=match or {"email": ADA}), expect)


async def analyse(server):
    """As autovacuum does sooner or later."""
    await server.fetch("set client_min_messages = error", "analyze")


async def traces(shop, *servers, value=ADA):
    """Wherever the value is, but for the files that were delivered."""
    found = [
        str(path)
        for path in shop.folder.rglob("*")
        if path.is_file() and path.parent.name != "in" and value.encode() in path.read_bytes()
    ]
    for server in (Server(shop.servers.database_url), *servers):
        url = urlsplit(server.url)
        url = url._replace(path=f"/{server.database}") if server.database else url
        target = f"{url.scheme}://{url.netloc}{url.path}?{url.query}"
        dump = await asyncio.to_thread(check_output, [postgres_programs() / "pg_dump", target])
        found += (line for line in dump.decode().splitlines() if value in line)
        found += await server.fetch(
            f"select tablename, attname from pg_stats it where strpos(it::text, '{value}') > 0"
        )
    return found
