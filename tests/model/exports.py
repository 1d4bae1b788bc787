"""What must hold of the exported file after every move."""

import json
from collections import Counter

from tests.model.memory import Row


async def check(world):
    """It shows its input as published, or `status` says that it is stale."""
    project, home = world.project, world.home
    file = world.shop.folder / project.exported_file
    shown = (await home.status())[project.qualified("export")]
    if shown.rows is None:
        assert not file.exists(), "an export that has no run has a file"
    elif not (shown.stale or (home.held and home.held.is_spoiled)):
        assert _rows(file) == home.rows(project.exported.id), "the export does not follow its input"
        world.count("export")


def traces(world, value):
    """The files that show it, the kept ones and those of branches included."""
    files = (it for it in world.shop.folder.rglob("*") if it.is_file() and it.suffix != ".csv")
    return [it for it in files if str(value).encode() in it.read_bytes()]


def _rows(file):
    rows = map(json.loads, file.read_text().splitlines())
    return Counter(Row(*map(row.get, Row._fields)) for row in rows)
