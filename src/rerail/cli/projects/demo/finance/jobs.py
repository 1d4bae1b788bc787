"""The Python tasks of the month-end close. A folder stands in for the accounting system."""

from pathlib import Path

from rerail import Context

JOURNAL = Path("out/journal")


def book(ctx: Context) -> dict[str, str]:
    JOURNAL.mkdir(parents=True, exist_ok=True)
    _entry(ctx).write_text("Bonuses are due.\n")
    print(f"Wrote {_entry(ctx)}")
    return {"booked": "bonuses"}


def unbook(ctx: Context) -> None:
    _entry(ctx).unlink(missing_ok=True)
    print(f"Removed {_entry(ctx)}")


def pay(ctx: Context) -> None:
    if ctx.params["bank"] != "open":
        raise RuntimeError("The bank is closed.")


def _entry(ctx: Context) -> Path:
    # A retry and the undo get the same key, so neither can book twice or miss the entry.
    return JOURNAL / f"{ctx.idempotency_key}.txt"
