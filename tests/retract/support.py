from tests.engine.harness import ended


async def retract(shop, name=None, *, expect="succeeded", **options):
    return await ended(await shop.client.retract(name, **options), expect)


async def refusal(shop, name=None, **options):
    """A dry run gives the same reason, and the source stays as it is."""
    before = await shop.rows("s")
    preview = await shop.client.preview_retract(name, **options)
    execution = await retract(shop, name, expect="rejected", **options)
    assert (execution.exit_status, execution.error) == (3, preview.refusal)
    assert await shop.rows("s") == before
    return execution.error
