"""However its files are delivered, a source holds what one load of them all gives, or refuses."""

import json
from random import Random

import pytest

from tests.deliveries.inbox import NOTATIONS, Inbox
from tests.model.seeds import seeds

RUNS = 12


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(12))
async def test_a_source_equals_one_load_of_all_its_files(shop, seed):
    random = Random(seed)
    inbox = Inbox(shop.folder / "in", random)
    await define(shop, inbox)
    for run in range(RUNS):
        for _ in range(random.randint(1, 4)):
            inbox.move()
        before = await rows(shop)
        if run and random.random() < 0.1:
            await deliver_in_another_notation(shop, inbox)
        if not (execution := await run_by_its_advice(shop, inbox)):
            return
        inbox.note_load(run)
        assert await rows(shop) == inbox.table(), inbox.settings
        if run and execution.steps[0].files and random.random() < 0.2:
            await shop.rollback(execution=execution.id)
            assert await rows(shop) == before
            assert await run_by_its_advice(shop, inbox)
        elif not inbox.earlier_rows and random.random() < 0.15:
            inbox.restore_archived()
            columns = await shop.columns("s")
            await shop.rebuild("s")
            assert await shop.columns("s") == columns
        assert await rows(shop) == inbox.table(), inbox.settings


async def define(shop, inbox):
    await shop.define(f"sources: {{s: {json.dumps({'file': 'in/*', **inbox.settings})}}}")


async def rows(shop):
    return sorted(await shop.rows("s") or [])


async def deliver_in_another_notation(shop, inbox):
    file = inbox.add(next(name for name in NOTATIONS if name != inbox.notation))
    await shop.run("s", expect="failed")
    inbox.withdraw(file)


async def run_by_its_advice(shop, inbox):
    """None if it needs content that no longer exists."""
    before = await rows(shop)
    while (execution := await shop.run("s", expect=None)).status != "succeeded":
        error, settings = execution.error, inbox.settings
        assert await rows(shop) == before
        if "was loaded with other content" in error:
            assert "changed_files" not in settings
            assert any(file.is_corrected for file in inbox.files)
            settings["changed_files"] = inbox.random.choice(["replace", "add"])
        elif "They disagree on the key" in error:
            assert "file_order" not in settings
            settings["file_order"] = "name"
        elif "an earlier" in error:
            assert inbox.earlier_rows
            return None
        else:
            assert "that file is gone" in error
            assert inbox.restore_archived()
        await define(shop, inbox)
    return execution
