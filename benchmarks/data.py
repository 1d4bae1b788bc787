"""Invented orders, the same on every run."""

import random
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

COLUMNS = (
    "id bigint, customer_id bigint, status text, amount numeric, ordered_at timestamp, note text"
)
_STATES = ["open", "paid", "sent", "refunded"]
_WORDS = ["box", "call", "door", "early", "fragile", "gate", "gift", "leave", "ring", "twice"]
_NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)


def write_orders(path: Path, ids: Iterable[int], seed: int = 0) -> Path:
    chance = random.Random(seed)
    notes = [" ".join(chance.choices(_WORDS, k=5)) for _ in range(10_000)]
    days = [f"{_NEW_YEAR + timedelta(days=day):%F}" for day in range(365)]
    times = [f"{_NEW_YEAR + timedelta(seconds=second):%T}" for second in range(86_400)]
    pick, number = chance.choice, chance.randrange
    with path.open("w") as file:
        file.write(",".join(column.split()[0] for column in COLUMNS.split(", ")) + "\n")
        file.writelines(
            f"{id_},{number(100_000)},{pick(_STATES)},{number(100, 100_000) / 100:.2f},"
            f"{pick(days)} {pick(times)},{pick(notes)}\n"
            for id_ in ids
        )
    return path
