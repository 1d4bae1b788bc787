"""Random tables, out through every export format and back in through its source."""

import json
import random
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

PIECES = [
    *" ,;|\t\n\r\"'\\=+-@#<&ö漢🚂\x01\x1f\xa0\u2028\ufeff",
    *["\r\n", '""', "\\N", "\\.", "NULL", "NA", "007", "1.5", "true", "2027-02-05", "_x0041_"],
]
MIDNIGHT = datetime.fromisoformat("2027-01-01")


def text(rng):
    return "".join(rng.choices(PIECES, k=rng.choice([0, 1, 1, 2, 8])))


def numeric(rng):
    bound = 10 ** rng.choice([1, 5, 15, 17, 40])
    return Decimal(f"{rng.randrange(-bound, bound)}e-{rng.choice([0, 1, 2, 20])}")


def timestamp(rng):
    step = rng.choice([timedelta(seconds=1), timedelta(milliseconds=1), timedelta(microseconds=1)])
    return MIDNIGHT + timedelta(days=rng.randint(-60_000, 60_000)) + step * rng.randrange(86_400)


def document(rng):
    pair = f"[{json.dumps(text(rng))}, {numeric(rng):f}]"
    return rng.choice(["{}", "[]", "null", pair, f'{{{json.dumps(text(rng))}: {pair}, "b": null}}'])


COLUMNS = {
    "note": ("text", text),
    "whole": ("bigint", lambda rng: rng.randrange(-(2**63), 2**63) >> rng.choice([0, 10, 50])),
    "amount": ("numeric", numeric),
    "ratio": ("double precision", lambda rng: rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20)),
    "day": ("date", lambda rng: date.fromordinal(rng.randint(600_000, 800_000))),
    "moment": ("timestamp without time zone", timestamp),
    "instant": ("timestamp with time zone", lambda rng: timestamp(rng).replace(tzinfo=UTC)),
    "flag": ("boolean", lambda rng: rng.random() < 0.5),
    "document": ("jsonb", document),
}

# What each format cannot carry: the types that its source has to declare, and what becomes of the
# values of a column. Everything else must return with the same type and the same text.
NO_FLOATS = {"ratio": "double precision"}  # digits in a file are read as numeric
NO_JSON = {"document": "jsonb"}  # it is read as text
NO_NULL_WORD = {"note": "text"}  # it could mean a missing value
NO_TRAILING_ZEROS = {"amount": "trim_scale(amount)"}
NO_JSON_NULL = {"document": "nullif(document, 'null')"}  # beside SQL's NULL
FORMATS = {
    "csv": (NO_FLOATS | NO_JSON | NO_NULL_WORD, {}),
    "csv.gz": (NO_FLOATS | NO_JSON | NO_NULL_WORD, {}),
    "tsv": (NO_FLOATS | NO_JSON | NO_NULL_WORD, {}),
    "jsonl": (NO_FLOATS, NO_JSON_NULL),
    "ndjson.gz": (NO_FLOATS, NO_JSON_NULL),
    "parquet": ({}, NO_TRAILING_ZEROS),  # one scale serves the whole column
    "xlsx": (NO_FLOATS | NO_JSON | NO_NULL_WORD, NO_TRAILING_ZEROS),
}


async def create_random_table(shop, rng):
    columns = rng.sample(list(COLUMNS), len(COLUMNS))
    rows = [
        (id_, *(None if rng.random() < 0.15 else COLUMNS[name][1](rng) for name in columns))
        for id_ in range(150)
    ]
    typed = ", ".join(f"{name} {COLUMNS[name][0]}" for name in columns)
    await shop.db.execute(f"create table public.random (id bigint, {typed})")
    await shop.db.copy_records_to_table("random", records=rows)


async def texts(shop, table, losses):
    values = ", ".join(f"{losses.get(name, name)}::text" for name in COLUMNS)
    rows = await shop.db.fetch(f"select id, {values} from shop.{table}")
    return {(id_, name): it for id_, *row in rows for name, it in zip(COLUMNS, row, strict=True)}


@pytest.mark.parametrize("seed", range(3))
async def test_a_table_returns_from_every_format(shop, seed):
    await create_random_table(shop, random.Random(seed))
    names = {ending: ending.replace(".", "_") for ending in FORMATS}
    exports = {
        f"to_{name}": {"input": "original", "file": f"table.{ending}", "formula_guard": False}
        for ending, name in names.items()
    }
    sources = {
        name: {"file": f"table.{ending}", "columns": FORMATS[ending][0]}
        for ending, name in names.items()
    }
    await shop.define(f"""
        queries:
          original: {{sql: select * from public.random}}
        exports: {json.dumps(exports)}
        sources: {json.dumps(sources)}
    """)
    await shop.run(roots=["original"])
    await shop.run(roots=list(sources))

    columns = list((await shop.columns("original")).items())
    for ending, name in names.items():
        losses = FORMATS[ending][1]
        assert list((await shop.columns(name)).items()) == columns, ending
        assert await texts(shop, name, losses) == await texts(shop, "original", losses), ending
