"""Small, clean tables, in which chance makes the most rows look like totals or footers."""

from datetime import date, timedelta
from random import Random

import pytest

from rerail.schemas.definitions import Source
from rerail.schemas.errors import StepError
from rerail.workers.sources.delimited.reader import read_delimited

NAMES = ["Ann", "Bob", "Max", "New York", "Rio de Janeiro", "start", "end", "ok"]
COLUMNS = {
    "id": ("bigint", lambda random, row: str(row + 1)),
    "code": ("text", lambda random, row: f"{random.choice('ABC')}{random.randrange(20)}"),
    "zip": ("text", lambda random, row: f"0{random.randrange(100):02}"),
    "ticket": ("text", lambda random, row: f"#{1001 + row}"),
    "name": ("text", lambda random, row: random.choice(NAMES)),
    "flag": ("bigint", lambda random, row: random.choice("01")),
    "paid": ("boolean", lambda random, row: random.choice(["true", "false"])),
    "qty": ("bigint", lambda random, row: str(random.randrange(10))),
    "price": ("numeric", lambda random, row: f"{random.randrange(30) / 10}"),
    "day": ("date", lambda random, row: str(date(2027, 1, 1) + timedelta(random.randrange(99)))),
}


def tables(count):
    """The names, the rows and their CSV. No row is all NULL, since that is a blank line."""
    for random in map(Random, range(count)):
        names, rows = random.sample(sorted(COLUMNS), random.randint(1, 4)), []
        length, share_of_nulls = random.randint(2, 8), random.choice([0, 0.15, 0.4])
        while len(rows) < length:
            values = (COLUMNS[name][1](random, len(rows)) for name in names)
            row = tuple(None if random.random() < share_of_nulls else it for it in values)
            rows += [row] * any(row)
        yield names, rows, "".join(",".join(v or "" for v in it) + "\n" for it in [names, *rows])


def read(content, **options):
    source = Source(file="a.csv", **options)
    return sum(map(len, read_delimited([content.encode()], "a.csv", source, lambda name: True)))


@pytest.mark.slow
async def test_they_load_as_they_are(folder):
    for names, rows, content in tables(150):
        result = await folder.load(content)
        assert result.rows == rows, content
        for name, values in zip(names, zip(*rows, strict=True), strict=True):
            assert result.types[name] == (COLUMNS[name][0] if any(values) else "text"), content


def test_none_is_refused():
    for _, rows, content in tables(3000):
        assert read(content) == len(rows), content


@pytest.mark.parametrize(
    "amount",
    [
        lambda random: random.randrange(1, 20),
        lambda random: random.randint(-50, 50),
        lambda random: 50 * random.randrange(1, 10),
        lambda random: f"{9.99 * random.randrange(1, 6):.2f}",
        lambda random: int(random.lognormvariate(4, 2)),
    ],
)
def test_a_named_row_that_adds_up_by_chance_loads(amount):
    for random in map(Random, range(400)):
        length = random.randint(3, 8)
        rows = (f"{NAMES[n]},{amount(random)},{n + 1}\n" for n in range(length))
        content = "name,amount,id\n" + "".join(rows)
        assert read(content) == length, content


def is_like_totals(rows):
    """The last row alone has no label, and its numbers are the sums, to a decimal's rounding."""
    *above, last = rows
    if last[0] or not all(row[0] for row in above):
        return False
    columns = [(total, parts) for total, *parts in zip(last, *above, strict=True) if total]
    try:
        return all(abs(float(it) - sum(map(float, filter(None, ps)))) < 0.5 for it, ps in columns)
    except ValueError:
        return False


def test_skip_footer_drops_no_row_in_silence():
    for _, rows, content in tables(3000):
        if not is_like_totals(rows):
            with pytest.raises(StepError, match="looks like a row of data"):
                pytest.fail(f"{read(content, skip_footer=1)} rows load of\n{content}")
