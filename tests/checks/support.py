FAMILY = """
sources:
  parents: {file: parents.csv}
  kids: {file: kids.csv, checks: [{references: {parent: parents.id}, severity: %s}]}
tracks:
  t: {roots: [parents, kids], on_failure: %s}
"""


def parents(shop, *ids):
    shop.write("parents.csv", "id\n" + "".join(f"{it}\n" for it in ids))


def kids(shop, *of):
    shop.write("kids.csv", "id,parent\n" + "".join(f"{n},{it}\n" for n, it in enumerate(of)))


async def family(shop, more="", *, severity="error", on_failure="hold"):
    """The parents 1 and 2, and a kid of the first."""
    await shop.define(FAMILY % (severity, on_failure) + more)
    parents(shop, 1, 2)
    kids(shop, 1)
    return await shop.run("t")


def warnings(execution):
    return [text for step in execution.steps for text in step.warnings]


async def results(shop):
    """What is on record of the checks. It differs once one has been made again."""
    return await shop.db.fetch(
        "select xmin::text, * from rerail_data.check_results order by 2, 3, 4"
    )
