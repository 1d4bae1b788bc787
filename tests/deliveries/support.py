import gzip

APPEND = "table_strategy: append"
MERGE = "table_strategy: merge, key: id"


async def source(shop, settings, more=""):
    await shop.define(f"sources: {{s: {{file: 'in/**', {settings}}}}}\n{more}")


async def deliver(shop, expect="succeeded", **files):
    """Write each file, as `in/NAME.csv` without its leading `_`, and run the source."""
    for name, text in files.items():
        shop.write(f"in/{name.lstrip('_')}.csv", text)
    return await shop.run("s", expect=expect)


async def refusal(shop, **files):
    """The error of a run that leaves the table as it was."""
    before = await shop.rows("s")
    error = (await deliver(shop, "failed", **files)).steps[0].error
    assert await shop.rows("s") == before
    return error


def move(shop, old, new):
    target = shop.folder / "in" / new
    target.parent.mkdir(parents=True, exist_ok=True)
    (shop.folder / "in" / old).rename(target)


def archive(shop, *names):
    for name in names:
        move(shop, name, f"../archive/{name}")


def pack(shop, name, *, keep=False):
    plain = shop.folder / "in" / name
    plain.with_name(f"{plain.name}.gz").write_bytes(gzip.compress(plain.read_bytes()))
    if not keep:
        plain.unlink()
